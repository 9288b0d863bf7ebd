"""Putting what happens into words for players."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import final

from quickquash.cards.card import Card
from quickquash.cards.hands import CardsLike, cards_in_words
from quickquash.checks import flag
from quickquash.errors import IllegalActionError, QuickquashError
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
        self._symbols = flag("symbols", symbols)

    def name(self, seat: int) -> str:
        """The seat's name as plain text, or "Seat 0" if it has none."""
        return plain(str(self._names.get(seat, f"Seat {seat}")))

    def names(self, seats: Iterable[int]) -> str:
        """Several seats, as in "Ana, Bo and Cy"."""
        return listed(map(self.name, seats))

    def cards(self, cards: CardsLike) -> str:
        """One card or several, as ``Td`` or as ``10♦``. A joker is spelt out."""
        return cards_in_words(cards, self._symbols)


# What is in quotes is the user's own text, or shows them what to type.
_QUOTED = r"""(?<!\w)'[^']*'|"[^"]*\""""
_CLEAR_CARD = "(?:[2-9TJQK][cdhs]|Ac)"
# "As", "Ah" and "Ad" are English too. They are cards where English would have no capital.
_ACE_WITHIN = r"(?<=[\w,] )A[dhs](?! hoc| lib| [A-Z][a-z]{2})"
_ACE_FIRST = rf"A[dhs](?= {_CLEAR_CARD}| A[dhs]\b| is not | is a | and a joker| \()"
_CARD = rf"(?<![\w'])(?P<card>{_CLEAR_CARD}|{_ACE_WITHIN}|{_ACE_FIRST})\b"
_SEAT = r"\b[Ss]eat (?P<seat>[0-9]{1,4})\b(?P<owns>'s)?"


def reworded(text: str, words: Words) -> str:
    """Finished text that has "seat 0" and "Td" in it, with this reader's names and symbols.

    This is for what cannot be written again: a house rule's text, or an error that came as JSON.
    """

    def replacement(found: re.Match[str]) -> str:
        if found["card"]:
            return words.cards(found["card"])
        if not found["seat"] or int(found["seat"]) not in words._names:
            return found[0]
        seat = int(found["seat"])
        return possessive(seat, words) if found["owns"] else words.name(seat)

    return re.sub(f"{_QUOTED}|{_CARD}|{_SEAT}", replacement, text)


def error_in_words(error: QuickquashError, words: Words) -> str:
    """An error's message, with this reader's names and symbols."""
    if isinstance(error, IllegalActionError) and error._wording:
        return error._wording(words)
    return reworded(str(error), words)


def the_card(card: Card, words: Words) -> str:
    return "the joker" if card.is_joker else f"the {words.cards(card)}"


def possessive(seat: int, words: Words) -> str:
    return "your" if words.name(seat) == "You" else f"{words.name(seat)}'s"


def with_small_you(text: str, words: Words) -> str:
    """A front end often calls its own seat "You", which is "you" in the middle of a sentence."""
    if "You" not in words._names.values():
        return text
    return re.sub(r"(?<=[\w,;] )You\b", "you", text)
