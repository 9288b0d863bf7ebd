"""The moments that the two games announce.

One whose name ends in -ing is about to take effect. One that begins with After has done so, and
no rule can undo it.
"""

from typing import final, get_args

import attrs

from quickquash.cards.card import Card
from quickquash.combos.combo import Combo
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.house.state import Moment
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.places import Place


@final
@attrs.frozen
class AfterDeal(Moment):
    """The cards are dealt, and nobody has acted."""

    tag = "after_deal"


@final
@attrs.frozen
class Acting(Moment):
    """A seat takes an action that a rule offered. That rule's ``act`` runs, and others hear it."""

    tag = "acting"
    player: int
    rule: str
    action: HouseAction | None  #: ``None`` unless the action ``is_public``.


@final
@attrs.frozen
class GoingOut(Moment):
    """These seats have no cards, and so win. If cancelled, it comes again after each action."""

    tag, can_cancel, can_cause, can_amend = "going_out", True, True, ("players",)
    players: tuple[int, ...]


@final
@attrs.frozen
class AfterLeaving(Moment):
    """These seats have left, and their cards are in ``Place.out_of_play(seat)``."""

    tag = "after_leaving"
    players: tuple[int, ...]
    reason: Reason


@final
@attrs.frozen
class Ending(Moment):
    """The game is about to end so."""

    tag, can_cancel, can_cause, can_amend = "ending", True, True, ("outcome",)
    outcome: Outcome
    players: tuple[int, ...] = ()  #: Those still in who end it, by going out or by failing.


@final
@attrs.frozen
class StartingRound(Moment):
    """These seats are to lay a card, and the others sit the round out."""

    tag, game, can_cause, can_amend = "starting_round", "quash", True, ("players",)
    players: tuple[int, ...]


@final
@attrs.frozen
class Judging(Moment):
    """The cards are face up in ``Place.MIDDLE``, and the loser is to be found."""

    tag, game, can_amend = "judging", "quash", ("players",)
    cards: tuple[Card | None, ...]  #: By seat.
    players: tuple[int, ...]  #: Those who can lose. If there is just one, they do.


@final
@attrs.frozen
class TakingPile(Moment):
    """The loser is to take all of ``Place.MIDDLE``. If cancelled, it stays for the next loser."""

    tag, game, can_cancel, can_cause, can_amend = "taking_pile", "quash", True, True, ("player",)
    player: int
    cards: tuple[Card | None, ...] = ()  #: By seat, the cards of the round that decided it.


@final
@attrs.frozen
class AfterPile(Moment):
    """The loser has taken the pile. Hands are not refilled yet, and nobody has gone out."""

    tag, game = "after_pile", "quash"
    player: int
    cards: tuple[Card | None, ...]  #: By seat, the cards of the round that decided it.


@final
@attrs.frozen
class AfterRound(Moment):
    """A round is over, and hands are refilled."""

    tag, game = "after_round", "quash"


@final
@attrs.frozen
class Declaring(Moment):
    """The opening question is to be asked. If cancelled, anyone may go out on any turn."""

    tag, game, can_cancel = "declaring", "quicky", True


@final
@attrs.frozen
class StartingTurn(Moment):
    """A turn has come to this seat, which has yet to act."""

    tag, game = "starting_turn", "quicky"
    player: int


@final
@attrs.frozen
class Drawing(Moment):
    """The turn's draw is to take the top card of ``source``. If cancelled, it is still spent."""

    tag, game, can_cancel, can_cause, can_amend = "drawing", "quicky", True, True, ("source",)
    player: int
    source: Place = Place.DRAW_PILE


@final
@attrs.frozen
class SpendingPlay(Moment):
    """Only a rule causes this, so that an action of its own counts as one of the turn's plays."""

    tag, game, can_cause = "spending_play", "quicky", True
    player: int


@final
@attrs.frozen
class AfterPlay(Moment):
    """A combo is on the discard pile. If it emptied the hand, that has been dealt with."""

    tag, game = "after_play", "quicky"
    player: int
    combo: Combo


@final
@attrs.frozen
class Stealing(Moment):
    """The thief's wild is down, and a card is to be picked. If cancelled, the play is spent."""

    tag, game, can_cancel, can_amend = "stealing", "quicky", True, ("victim",)
    player: int
    victim: int
    wild: Card


@final
@attrs.frozen
class Failing(Moment):
    """This seat is to lose by its declaration."""

    tag, game, can_cancel, can_cause = "failing", "quicky", True, True
    player: int
    reason: Reason


@final
@attrs.frozen
class Skipping(Moment):
    """Only a rule causes this: the next opponent who is not due to miss a turn will miss one."""

    tag, game, can_cancel, can_cause = "skipping", "quicky", True, True


@final
@attrs.frozen
class Reversing(Moment):
    """Only a rule causes this: turns will go round the other way."""

    tag, game, can_cancel, can_cause = "reversing", "quicky", True, True


@final
@attrs.frozen
class EndingTurn(Moment):
    """The turn is to end. A promise to go out has not been judged yet."""

    tag, game, can_cause = "ending_turn", "quicky", True
    player: int


@final
@attrs.frozen
class AfterTurn(Moment):
    """The turn is over, and has yet to pass to the next seat."""

    tag, game = "after_turn", "quicky"
    player: int


SharedMoment = AfterDeal | Acting | GoingOut | AfterLeaving | Ending
QuashMoment = StartingRound | Judging | TakingPile | AfterPile | AfterRound
QuickyMoment = (
    Declaring
    | StartingTurn
    | Drawing
    | SpendingPlay
    | AfterPlay
    | Stealing
    | Failing
    | Skipping
    | Reversing
    | EndingTurn
    | AfterTurn
)
MOMENTS: tuple[type[Moment], ...] = get_args(SharedMoment | QuashMoment | QuickyMoment)


def handler_name(moment: Moment | type[Moment]) -> str:
    return moment.tag if moment.tag.startswith("after_") else f"on_{moment.tag}"
