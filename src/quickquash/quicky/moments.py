"""The moments of Quicky that house rules can hear. ``transitions.py`` resolves them."""

import attrs

from quickquash.cards.card import Card
from quickquash.combos.combo import Combo
from quickquash.engine.actions import Seat
from quickquash.engine.outcome import Reason
from quickquash.engine.places import Place
from quickquash.house_engine.moments import AfterMoment, Moment


class _Before(Moment):
    __slots__ = ()
    game = "quicky"


class _After(AfterMoment):
    __slots__ = ()
    game = "quicky"


@attrs.frozen
class Declaring(_Before):
    """The opening question is about to be asked. If cancelled, anyone may go out at any time."""

    tag = "declaring"
    can_cancel = True


@attrs.frozen
class AfterDeclare(_After):
    """A seat has answered the opening question, and the turn has yet to pass on."""

    tag = "after_declare"
    player: Seat
    going_out: bool


@attrs.frozen
class StartingTurn(_Before):
    """A turn has come to this seat, which has yet to act."""

    tag = "starting_turn"
    player: Seat


@attrs.frozen
class Drawing(_Before):
    """A seat is about to draw the top card of ``source``. If cancelled, the draw is used up."""

    tag = "drawing"
    can_cancel = True
    can_cause = True
    can_amend = ("source",)
    player: Seat
    source: Place = Place.DRAW_PILE


@attrs.frozen
class AfterDraw(_After):
    """A seat has made its turn's draw. A draw that a rule or a hook forces is not reported."""

    tag = "after_draw"
    player: Seat


@attrs.frozen
class SpendingPlay(_Before):
    """Only a rule causes this, so that an action of its own counts as one of the turn's plays."""

    tag = "spending_play"
    can_cause = True
    player: Seat


@attrs.frozen
class AfterPlay(_After):
    """A combo is on the discard pile. If it emptied the hand, that has been dealt with."""

    tag = "after_play"
    player: Seat
    combo: Combo


@attrs.frozen
class Stealing(_Before):
    """The thief's wild is down, and a card is to be picked. If cancelled, the play is spent."""

    tag = "stealing"
    can_cancel = True
    can_amend = ("victim",)
    player: Seat
    victim: Seat
    wild: Card


@attrs.frozen
class AfterSteal(_After):
    """The thief has kept or discarded the card. If that emptied a hand, it has been dealt with."""

    tag = "after_steal"
    player: Seat
    victim: Seat
    kept: bool


@attrs.frozen
class Failing(_Before):
    """This seat has broken its declaration, and is about to lose."""

    tag = "failing"
    can_cancel = True
    can_cause = True
    player: Seat
    reason: Reason


@attrs.frozen
class Skipping(_Before):
    """Only a rule causes this: the next opponent who is not due to miss a turn will miss one."""

    tag = "skipping"
    can_cancel = True
    can_cause = True


@attrs.frozen
class Reversing(_Before):
    """Only a rule causes this: turns will go round the other way."""

    tag = "reversing"
    can_cancel = True
    can_cause = True


@attrs.frozen
class EndingTurn(_Before):
    """The turn is about to end. A promise to go out has not been checked yet."""

    tag = "ending_turn"
    can_cause = True
    player: Seat


@attrs.frozen
class AfterTurn(_After):
    """The turn is over, and has yet to pass to the next seat."""

    tag = "after_turn"
    player: Seat
