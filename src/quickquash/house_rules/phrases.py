"""Small pieces of English that several rules share."""

from collections.abc import Sequence

from quickquash import kit


def blanks(seats: Sequence[int]) -> str:
    """For ``Table.say``: "{}, {} and {}", with a blank for each seat."""
    return kit.Words(dict.fromkeys(seats, "{}")).names(seats)


def names_or_you(seats: Sequence[int], reader: int | None, words: kit.Words) -> str:
    names = {seat: "You" if seat == reader else words.name(seat) for seat in seats}
    return kit.Words(names).names(sorted(seats, key=lambda seat: seat != reader))


def cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"
