"""What a moment is, and the moments that every game has.

A moment whose name ends in -ing is about to take effect. An ``After...`` moment reports something
that has happened, and no rule can undo it.

Fields are validated by their type, whatever they are called: a ``Seat`` must be at the table, and a
tuple of cards has one entry for each seat.
"""

from typing import ClassVar

import attrs

from quickquash.cards.card import Card
from quickquash.checks import printable_name
from quickquash.combos.combo import Combo
from quickquash.engine.actions import Seat
from quickquash.engine.outcome import Outcome, Reason, are_seats, fits_seats
from quickquash.engine.places import Place, is_at_table
from quickquash.house_engine.rule import HouseAction
from quickquash.serialization import registry
from quickquash.serialization.forms import CustomForm
from quickquash.serialization.hints import field_types, fields_marked


@registry.extensible
@attrs.frozen
class Moment(CustomForm):
    """A point in the game that house rules can hear. Its fields are known to everyone."""

    #: The ``"type"`` of its JSON form. The handler is ``on_`` and this tag, or the tag alone
    #: for an ``After...`` moment.
    tag: ClassVar[str]
    #: The name of the game that has it, or ``None`` if every game does.
    game: ClassVar[str | None] = None
    #: Whether :meth:`Table.cancel` can stop it.
    can_cancel: ClassVar[bool] = False
    #: Whether :meth:`Table.then` can bring it about.
    can_cause: ClassVar[bool] = False
    #: The fields that :meth:`Table.amend` can change.
    can_amend: ClassVar[tuple[str, ...]] = ()

    def _fits(self, players: int) -> bool:
        """Whether its fields make sense at a table of this size."""
        are_sound = all(_field_fits(value, players) for value in fields_of(self))
        return are_sound and are_seats(seats_in(self), range(players))


class AfterMoment(Moment):
    """A moment that reports the past. It is delivered even if its seats have since left."""

    __slots__ = ()


@attrs.frozen
class AfterDeal(AfterMoment):
    """The cards are dealt, and nobody has acted."""

    tag = "after_deal"


@attrs.frozen
class Acting(Moment):
    """A seat takes an action that a rule offered. That rule's ``act`` runs, and others hear it."""

    tag = "acting"
    player: Seat
    rule: str
    action: HouseAction | None  #: ``None`` unless the action ``is_public``.


@attrs.frozen
class GoingOut(Moment):
    """These seats have no cards, and so win. If cancelled, it comes again after each action."""

    tag = "going_out"
    can_cancel = True
    can_cause = True
    can_amend = ("players",)
    players: tuple[Seat, ...]


@attrs.frozen
class AfterLeaving(AfterMoment):
    """These seats have left, and their cards are in ``Place.out_of_play(seat)``."""

    tag = "after_leaving"
    players: tuple[Seat, ...]
    reason: Reason


@attrs.frozen
class Ending(Moment):
    """The game is about to end with this outcome."""

    tag = "ending"
    can_cancel = True
    can_cause = True
    can_amend = ("outcome",)
    outcome: Outcome
    players: tuple[Seat, ...] = ()  #: The seats that end it, by going out or by failing.


@attrs.frozen
class FollowUp(Moment):
    """The next stage of a rule's own work. Only the rule that caused it hears it.

    A handler cannot ask once it has changed the table, but it can cause this, and ask then.
    """

    tag = "follow_up"
    can_cause = True
    stage: str = attrs.field(converter=printable_name)  #: The rule's own name for it.
    player: Seat | None = None  #: If this seat leaves first, the moment is dropped.


def fields_of(moment: Moment) -> tuple[object, ...]:
    return tuple(map(moment.__getattribute__, moment.__match_args__))  # Twice as fast as astuple.


def handler_name(moment: type[Moment]) -> str:
    return moment.tag if issubclass(moment, AfterMoment) else f"on_{moment.tag}"


def is_well_formed(moment: Moment, game: str, players: int) -> bool:
    """Whether it is one of this game's moments, and fits the table."""
    return moment.game in (None, game) and moment._fits(players)


def seat_groups(moment: Moment) -> list[tuple[int, ...]]:
    """The seats in each field that holds any."""
    groups = []
    for name in fields_marked(type(moment), Seat):
        value = getattr(moment, name)
        if value not in (None, ()):
            groups.append(value if isinstance(value, tuple) else (value,))
    return groups


def seats_in(moment: Moment) -> tuple[int, ...]:
    return sum(seat_groups(moment), ())


def takes_seats(moment: Moment) -> bool:
    """Whether it has a field for a group of seats."""
    types = field_types(type(moment))
    return any(types[name] == tuple[int, ...] for name in fields_marked(type(moment), Seat))


def _field_fits(value: object, players: int) -> bool:
    match value:
        case Outcome():
            return fits_seats(value, players)
        case Place():
            return is_at_table(value, players)
        case (Card() | None, *_):
            return len(value) == players
        case None | int() | str() | tuple() | Card() | Combo() | HouseAction():
            return True
    raise NotImplementedError(f"No check is written for a moment's {type(value).__name__} field.")
