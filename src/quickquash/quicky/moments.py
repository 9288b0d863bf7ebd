"""The moments of Quicky that house rules can hear. ``transitions.py`` gives each its effect."""

import attrs

from quickquash.cards.card import Card
from quickquash.combos.combo import Combo
from quickquash.engine.actions import Seat
from quickquash.engine.outcome import Reason
from quickquash.engine.places import Place
from quickquash.house_engine.moments import AfterMoment, Moment


@attrs.frozen
class Declaring(Moment):
    """The opening question is about to be asked. If cancelled, anyone may go out at any time."""

    tag = "declaring"
    game = "quicky"
    can_cancel = True


@attrs.frozen
class AfterDeclare(AfterMoment):
    """A seat has answered the opening question, and the turn has yet to pass on."""

    tag = "after_declare"
    game = "quicky"
    player: Seat
    going_out: bool


@attrs.frozen
class StartingTurn(Moment):
    """A turn has come to this seat, which has yet to act."""

    tag = "starting_turn"
    game = "quicky"
    player: Seat


@attrs.frozen
class Drawing(Moment):
    """A seat is about to draw the top card of ``source``. If cancelled, the draw is used up."""

    tag = "drawing"
    game = "quicky"
    can_cancel = True
    can_cause = True
    can_amend = ("source",)
    player: Seat
    source: Place = Place.DRAW_PILE


@attrs.frozen
class AfterDraw(AfterMoment):
    """A seat has made its turn's draw. A draw that a rule or a hook forces is not reported."""

    tag = "after_draw"
    game = "quicky"
    player: Seat


@attrs.frozen
class SpendingPlay(Moment):
    """Only a rule causes this, so that an action of its own counts as one of the turn's plays."""

    tag = "spending_play"
    game = "quicky"
    can_cause = True
    player: Seat


@attrs.frozen
class AfterPlay(AfterMoment):
    """A combo is on the discard pile. If it emptied the hand, that has been dealt with."""

    tag = "after_play"
    game = "quicky"
    player: Seat
    combo: Combo


@attrs.frozen
class Stealing(Moment):
    """The thief's wild is down, and a card is to be picked. If cancelled, the play is spent."""

    tag = "stealing"
    game = "quicky"
    can_cancel = True
    can_amend = ("victim",)
    player: Seat
    victim: Seat
    wild: Card


@attrs.frozen
class AfterSteal(AfterMoment):
    """The thief has kept or discarded the card. If that emptied a hand, it has been dealt with."""

    tag = "after_steal"
    game = "quicky"
    player: Seat
    victim: Seat
    kept: bool


@attrs.frozen
class Failing(Moment):
    """This seat has broken its declaration, and is about to lose."""

    tag = "failing"
    game = "quicky"
    can_cancel = True
    can_cause = True
    player: Seat
    reason: Reason


@attrs.frozen
class Skipping(Moment):
    """Only a rule causes this: the next opponent who is not due to miss a turn will miss one."""

    tag = "skipping"
    game = "quicky"
    can_cancel = True
    can_cause = True


@attrs.frozen
class Reversing(Moment):
    """Only a rule causes this: turns will go round the other way."""

    tag = "reversing"
    game = "quicky"
    can_cancel = True
    can_cause = True


@attrs.frozen
class EndingTurn(Moment):
    """The turn is about to end. A promise to go out has not been checked yet."""

    tag = "ending_turn"
    game = "quicky"
    can_cause = True
    player: Seat


@attrs.frozen
class AfterTurn(AfterMoment):
    """The turn is over, and has yet to pass to the next seat."""

    tag = "after_turn"
    game = "quicky"
    player: Seat
