"""What the recognizer returns."""

from collections.abc import Iterator
from enum import StrEnum
from typing import ClassVar

import attrs

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank, Suit
from quickquash.cards.hands import cards_html, format_cards
from quickquash.wording import in_words, with_article


class ComboKind(StrEnum):
    """The built-in kinds, in the order that :func:`recognize` prefers them."""

    PAIR = "pair"
    TRIPLE = "triple"
    QUADRUPLE = "quadruple"
    TWO_PAIR = "two_pair"
    MANY_PAIR = "many_pair"
    FULL_HOUSE = "full_house"
    FULLER_HOUSE = "fuller_house"
    FLUSH = "flush"
    RUN = "run"


@attrs.frozen
class Face:
    """What a card counts as in a combo. A part that the combo leaves open is ``None``."""

    rank: Rank | None
    suit: Suit | None

    def __str__(self) -> str:
        if self.rank is None:
            return with_article(self.suit[:-1]) if self.suit else "any card"
        rank = self.rank.name.lower()
        return f"the {rank} of {self.suit}" if self.suit else with_article(rank)


@attrs.frozen(kw_only=True)
class Combo:
    """One reading of some cards. It iterates over them, so it goes wherever cards do.

    >>> combo = recognize("4d 5c 2s 7h 8d")
    >>> print(combo)
    run: 4d 5c 2s 7h 8d
    >>> print(combo.stands_for[2])
    a six
    """

    #: A :class:`ComboKind`, or the name of a :class:`Pattern`.
    kind: str
    #: The cards in display order: group by group, each wild in the place that it fills.
    cards: tuple[Card, ...]
    #: One face for each card. A card that plays as itself has its own rank and suit.
    stands_for: tuple[Face, ...]

    tag: ClassVar[str] = "combo"

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return f"{kind_name(self.kind)}: {format_cards(self.cards)}"

    def _repr_html_(self) -> str:
        from html import escape  # Slow to import, and only notebooks need it.

        return f"<div><b>{escape(kind_name(self.kind))}</b> {cards_html(self.cards)}</div>"


def kind_name(kind: str) -> str:
    return kind.replace("_", " ")


def kind_phrase(kind: str, size: int) -> str:
    """A combo of that many cards as it stands in a sentence: "a run", but "two pair"."""
    if kind == ComboKind.MANY_PAIR:
        return f"{in_words(size // 2)} pairs"
    return kind_name(kind) if kind == ComboKind.TWO_PAIR else with_article(kind_name(kind))


def plural(rank: Rank) -> str:
    return "sixes" if rank is Rank.SIX else f"{rank.name.lower()}s"


def several(face: Face, count: int) -> str:
    """So many cards with one face, as in "two diamonds"."""
    if count == 1:
        return str(face)
    if face.rank is None:
        return f"{in_words(count)} {face.suit}" if face.suit else f"any {in_words(count)} cards"
    return f"{in_words(count)} {plural(face.rank)}" + (f" of {face.suit}" if face.suit else "")
