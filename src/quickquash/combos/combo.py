"""What the recognizer returns."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from html import escape
from typing import ClassVar

import attrs

from quickquash.cards.card import Card
from quickquash.cards.faces import Order, Rank, RankOrder, Suit, SuitOrder
from quickquash.cards.hands import format_cards
from quickquash.cards.pictures import hand_svg
from quickquash.checks import OMIT_DEFAULT
from quickquash.serialization.pydantic import Serializable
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
            return with_article(self.suit.removesuffix("s")) if self.suit else "any card"
        rank = self.rank.name.lower()
        return f"the {rank} of {self.suit}" if self.suit else with_article(rank)


@attrs.frozen(kw_only=True)
class Combo(Serializable):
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
    #: Whether it is a consecutive :class:`Pattern`, whose cards rise as those of a run do.
    is_ladder: bool = attrs.field(default=False, eq=False, repr=False, metadata=OMIT_DEFAULT)

    tag: ClassVar[str] = "combo"

    def strength(
        self, ranks: RankOrder = "23456789TJQKA", suits: SuitOrder | None = None
    ) -> tuple[int, ...]:
        """A key that sorts combos of one kind and size, from the weakest.

        A run goes by its last card, a flush by its cards from the highest, and the rest by their
        groups from the largest. What a wild leaves open counts as the highest that there is. If a
        wild stands for a rank that ``ranks`` leaves out, the combo sorts below all others.

        :param ranks: The ranks or their letters, lowest first.
        :param suits: The suits or their letters, lowest first. If given, the best suit among the
            deciding cards breaks a tie.
        :raises RulesError: If an order cannot be read, or leaves a card out.

        >>> recognize("3c 3d 9h 9s 9c").strength() > recognize("Qc Qd 8h 8s 8c").strength()
        True
        """
        order = Order(Rank, ranks)
        for card, face in zip(self.cards, self.stands_for, strict=True):
            is_substitute = face != Face(card.rank, card.suit)
            if is_substitute and face.rank not in (None, *order.members):
                return (-1,)
        places = [_place_or_highest(order, face.rank) for face in self.stands_for]
        key = self._deciding(places)
        if suits is not None:
            suit_order = Order(Suit, suits)
            faces = zip(self.stands_for, places, strict=True)
            leading_suits = [face.suit for face, place in faces if place == key[0]]
            key.append(max(_place_or_highest(suit_order, suit) for suit in leading_suits))
        return tuple(key)

    def _deciding(self, places: list[int]) -> list[int]:
        """Of the places of the cards' ranks, those that are compared, the most important first."""
        if self.is_ladder or self.kind == ComboKind.RUN:
            return places[-1:]
        if self.kind == ComboKind.FLUSH:
            return sorted(places, reverse=True)
        sizes = Counter(places)
        return sorted(places, key=lambda place: (sizes[place], place), reverse=True)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return f"{kind_name(self.kind)}: {format_cards(self.cards)}"

    def _repr_html_(self) -> str:
        return f"<div><b>{escape(kind_name(self.kind))}</b><br>{hand_svg(self.cards)}</div>"


def _place_or_highest(order: Order, member: Rank | Suit | None) -> int:
    return len(order.members) - 1 if member is None else order.place(member)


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
        return f"{in_words(count)} {face.suit or 'cards of one rank'}"
    of_suit = f" of {face.suit}" if face.suit else ""
    return f"{in_words(count)} {plural(face.rank)}{of_suit}"
