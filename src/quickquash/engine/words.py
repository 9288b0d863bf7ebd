"""Putting what happens into words for players."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import final

from quickquash.cards.card import Card
from quickquash.cards.hands import CardsLike, cards_in_words
from quickquash.errors import QuickquashError
from quickquash.wording import listed, plain, quote

Names = Sequence[str] | Mapping[int, str] | None
_MOST_SEATS = 1000  # A lazy sequence of names may be far longer than any table.


@final
class Words:
    """How one reader wants seats and cards written. Every ``describe`` method is given one."""

    __slots__ = ("_names", "_symbols")

    def __init__(self, names: Names = None, *, symbols: bool = False) -> None:
        if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
            raise QuickquashError(f"names must be a list or a mapping by seat, not {quote(names)}.")
        if not isinstance(names, Mapping):
            names = dict(enumerate(islice(names or (), _MOST_SEATS)))
        self._names = names
        self._symbols = symbols

    def name(self, seat: int) -> str:
        """The seat's name as plain text, or "Seat 0" if it has none."""
        return plain(str(self._names.get(seat, f"Seat {seat}")))

    def names(self, seats: Iterable[int]) -> str:
        """Several seats, as in "Ana, Bo and Cy"."""
        return listed(map(self.name, seats))

    def cards(self, cards: CardsLike) -> str:
        """One card or several, as ``Td`` or as ``10♦``. A joker is spelt out."""
        return cards_in_words(cards, self._symbols)


# What is in quotes is the user's own text, or shows them what to type. And "As a rule" is English.
_QUOTED = r"""(?<!\w)'[^']*'|"[^"]*\""""
_CARD = r"(?<![\w'])(?!A[sh],? (?!is |and )[a-z])(?P<card>[2-9TJQKA][cdhs])\b"
_SEAT = r"\b[Ss]eat (?P<seat>[0-9]{1,4})\b(?!'s)"


def reworded(text: str, words: Words) -> str:
    """Text that was written with "seat 0" and "Td", with this reader's names and symbols."""

    def replacement(found: re.Match[str]) -> str:
        if found["seat"] and int(found["seat"]) in words._names:
            return words.name(int(found["seat"]))
        return words.cards(found["card"]) if found["card"] else found[0]

    return re.sub(f"{_QUOTED}|{_CARD}|{_SEAT}", replacement, text)


def the_card(card: Card, words: Words) -> str:
    return "the joker" if card.is_joker else f"the {words.cards(card)}"


def possessive(seat: int, words: Words) -> str:
    return "your" if words.name(seat) == "You" else f"{words.name(seat)}'s"


def with_small_you(text: str) -> str:
    """A front end often calls its own seat "You", which is "you" in the middle of a sentence."""
    return re.sub(r"(?<=[\w,;] )You\b", "you", text)
