"""Where cards lie, and who sees them there."""

from functools import lru_cache
from typing import ClassVar, Literal, final

import attrs

from quickquash import checks

_SEATS = 64  # A seat's places are asked for at every guess, and are slow to build.


@final
@attrs.frozen(cache_hash=True)
class Place:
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
    MIDDLE: ClassVar["Place"]  #: Face up: in Quash, the cards that the round's loser will take.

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
    def out_of_play(seat: int | None) -> "Place":
        """What a seat had when it left. With ``None``, cards that are nobody's."""
        return Place("cards out of play", seat)

    def is_seen_by(self, reader: int | None) -> bool:
        """Whether that seat, or a spectator (``None``), may look at the cards here."""
        is_owner = reader is not None and reader == self.seat
        return self.seen_by == "all" or (self.seen_by == "owner" and is_owner)

    @property
    def _is_a_games_own(self) -> bool:
        return self.name in (
            "hand",
            "deck",
            "laid card",
            "draw pile",
            "discard pile",
            "stolen card",
        )

    def _fits(self, players: int) -> bool:
        """Whether its seat exists, and it is no look-alike of one of the games' own places."""
        seat = self.seat or 0
        own = [Place.DRAW_PILE, Place.DISCARD_PILE]
        own += [Place.hand(seat), Place.deck(seat), Place.laid(seat)]
        return seat < players and (self in own or not self._is_a_games_own)


Place.DRAW_PILE = Place("draw pile")
Place.DISCARD_PILE = Place("discard pile", seen_by="all")
Place.MIDDLE = Place("middle", seen_by="all")
