"""The moments of Quash that house rules can hear. ``transitions.py`` resolves them."""

import attrs

from quickquash.cards.card import Card
from quickquash.engine.actions import Seat
from quickquash.house_engine.moments import AfterMoment, Moment


@attrs.frozen
class StartingRound(Moment):
    """These seats are to lay a card, and the others sit the round out."""

    tag = "starting_round"
    game = "quash"
    can_cause = True
    can_amend = ("players",)
    players: tuple[Seat, ...]


@attrs.frozen
class AfterLay(AfterMoment):
    """A seat has laid a card face down. If it was the last, the cards have yet to be turned up."""

    tag = "after_lay"
    game = "quash"
    player: Seat


@attrs.frozen
class AfterDiscard(AfterMoment):
    """A seat has discarded these cards, and its hand is refilled."""

    tag = "after_discard"
    game = "quash"
    player: Seat
    cards: tuple[Card, ...]

    def _why_unfit(self, players: int) -> str | None:
        # These cards are not by seat, so only the seat is checked.
        return AfterLay(self.player)._why_unfit(players)


@attrs.frozen
class Judging(Moment):
    """The cards are face up in ``Place.MIDDLE``, and the loser is to be found."""

    tag = "judging"
    game = "quash"
    can_amend = ("players",)
    cards: tuple[Card | None, ...]  #: By seat.
    players: tuple[Seat, ...]  #: Those who can lose. If there is just one, they do.

    def _why_unfit(self, players: int) -> str | None:
        if fault := Moment._why_unfit(self, players):
            return fault
        showing = {seat for seat, card in enumerate(self.cards) if card}
        return None if showing.issuperset(self.players) else "players names a seat with no card up"


@attrs.frozen
class TakingPile(Moment):
    """The loser is about to take ``Place.MIDDLE``. If cancelled, the next loser gets it."""

    tag = "taking_pile"
    game = "quash"
    can_cancel = True
    can_cause = True
    can_amend = ("player",)
    player: Seat
    cards: tuple[Card | None, ...] = ()  #: By seat, the cards of the round that decided it.


@attrs.frozen
class AfterPile(AfterMoment):
    """The loser has taken the pile. Hands are not refilled yet, and nobody has gone out."""

    tag = "after_pile"
    game = "quash"
    player: Seat
    cards: tuple[Card | None, ...]  #: By seat, the cards of the round that decided it.


@attrs.frozen
class AfterRound(AfterMoment):
    """A round is over, and hands are refilled."""

    tag = "after_round"
    game = "quash"
