"""Where cards lie, who sees them there, and how they move from place to place."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import ClassVar, Literal

import attrs

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.serialization.pydantic import Serializable

_SEATS = 64  # A seat's places are asked for at every guess, and are slow to build.


@attrs.frozen(cache_hash=True)
class Place(Serializable):
    """Somewhere that cards lie. The usual ones are ready-made, and you may name your own.

    >>> kit.Place.hand(1).is_seen_by(1), kit.Place("kitty").is_seen_by(1)
    (True, False)
    """

    name: str = attrs.field(converter=checks.printable_name)
    #: Whose it is, if anyone's.
    seat: int | None = attrs.field(default=None, validator=checks.between(0, optional=True))
    #: Who may look at its cards. Everyone may count them.
    seen_by: Literal["all", "owner", "nobody"] = attrs.field(
        default="nobody", kw_only=True, validator=checks.one_of("all", "owner", "nobody")
    )

    DRAW_PILE: ClassVar["Place"]  #: Face down, top card first.
    DISCARD_PILE: ClassVar["Place"]  #: Face up, top card first.
    MIDDLE: ClassVar["Place"]  #: Face up: the cards that are played for, such as a round's pile.

    @staticmethod
    @lru_cache(_SEATS, typed=True)
    def hand(seat: int) -> "Place":
        """A seat's hand."""
        return Place("hand", seat, seen_by="owner")

    @staticmethod
    @lru_cache(_SEATS, typed=True)
    def deck(seat: int) -> "Place":
        """A seat's own face-down deck, top card first."""
        return Place("deck", seat)

    @staticmethod
    @lru_cache(_SEATS, typed=True)
    def laid(seat: int) -> "Place":
        """What a seat has laid face down, and so still knows."""
        return Place("laid card", seat, seen_by="owner")

    @staticmethod
    @lru_cache(_SEATS, typed=True)
    def stolen(seat: int) -> "Place":
        """A card that a seat has stolen, and has yet to keep or discard. Its victim sees it too."""
        return Place("stolen card", seat, seen_by="owner")

    @staticmethod
    def out_of_play(seat: int | None) -> "Place":
        """What a seat had when it left. With ``None``, cards that are nobody's."""
        return Place("cards out of play", seat)

    def is_seen_by(self, reader: int | None) -> bool:
        """Whether that seat, or a spectator (``None``), may look at the cards here."""
        is_owner = reader is not None and reader == self.seat
        return self.seen_by == "all" or (self.seen_by == "owner" and is_owner)


Place.DRAW_PILE = Place("draw pile")
Place.DISCARD_PILE = Place("discard pile", seen_by="all")
Place.MIDDLE = Place("middle", seen_by="all")


@attrs.frozen
class Pile(Serializable):
    """The cards in one place, as one reader sees them."""

    place: Place
    count: int
    cards: tuple[Card, ...] | None  #: ``None`` for a reader who may not see them.


@attrs.frozen
class Transfer(Serializable):
    """Some cards going from one place to another, as one reader sees it.

    >>> (transfer,) = QuickyGame.transfers(quicky.Drew(player=1, count=1, cards=None))
    >>> transfer.source == kit.Place.DRAW_PILE, transfer.target == kit.Place.hand(1)
    (True, True)
    """

    #: ``None`` for cards that are put on the table as the game is set up or resumed.
    source: Place | None
    target: Place
    #: ``None`` means all the cards in the source, as when a player leaves.
    count: int | None
    cards: tuple[Card, ...] | None  #: ``None`` for a reader who may not see them.

    #: Whether a house rule put them under a pile that takes cards on top.
    bottom: bool = attrs.field(default=False, repr=False, metadata=checks.OMIT_DEFAULT)

    tag: ClassVar[str] = "transfer"


def transfer_of(cards: Iterable[Card], source: Place | None, target: Place) -> Transfer:
    """A transfer of cards that the reader sees."""
    cards = tuple(cards)
    return Transfer(source, target, len(cards), cards)


def pile_of(cards: Iterable[Card], place: Place) -> Pile:
    """A pile that the reader sees."""
    cards = tuple(cards)
    return Pile(place, len(cards), cards)


def face_down(pile: Pile) -> Pile:
    return Pile(pile.place, pile.count, None)


def pile_seen_by(pile: Pile, reader: int | None) -> Pile:
    return pile if pile.place.is_seen_by(reader) else face_down(pile)


def reserved_places(seat: int) -> tuple[Place, ...]:
    """The places that a game's state holds itself. A house rule's pile cannot take their names."""
    own = Place.hand(seat), Place.deck(seat), Place.laid(seat), Place.stolen(seat)
    return (*own, Place.DRAW_PILE, Place.DISCARD_PILE)


_RESERVED_NAMES = frozenset(place.name for place in reserved_places(0))


def is_reserved(place: Place) -> bool:
    return place.name in _RESERVED_NAMES


def is_at_table(place: Place, players: int) -> bool:
    """Whether the place's seat exists, and the place is not an imitation of a reserved one."""
    seat = place.seat or 0
    return seat < players and (not is_reserved(place) or place in reserved_places(seat))


def hand_owner(place: Place) -> int | None:
    """The seat whose hand this is, or ``None`` for any other place."""
    if place.seat is not None and place == Place.hand(place.seat):
        return place.seat
    return None


def is_deck(place: Place) -> bool:
    """A seat's deck is the one place that takes new cards at the bottom."""
    return place.seat is not None and place == Place.deck(place.seat)


def setting_up(piles: Iterable[Pile]) -> Iterator[Transfer]:
    """The transfers that put these piles on an empty table."""
    return (Transfer(None, pile.place, pile.count, pile.cards) for pile in piles)
