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
from quickquash.engine.outcome import Outcome, Reason, fits_seats
from quickquash.engine.places import Place, is_at_table
from quickquash.house_engine.rule import HouseAction
from quickquash.serialization import registry
from quickquash.serialization.forms import CustomForm
from quickquash.serialization.hints import fields_marked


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

    def _why_unfit(self, players: int) -> str | None:
        """Which field makes no sense at a table of this size, if any, and why."""
        for name, value in fields_by_name(self).items():
            if fault := _why_field_is_unfit(value, players):
                return f"{name} {fault}"
        named: tuple[int, ...] = ()
        for name, seats in seats_by_field(self).items():
            if not all(seat in range(players) for seat in seats):
                return f"{name} names a seat that does not exist"
            named += seats
            if len(set(named)) < len(named):
                return f"{name} names a seat that the moment has named already"
        return None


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


def fields_by_name(moment: Moment) -> dict[str, object]:
    return dict(zip(moment.__match_args__, fields_of(moment), strict=True))


def handler_name(moment: type[Moment]) -> str:
    """The method by which a rule hears this moment, such as ``on_stealing``."""
    return moment.tag if issubclass(moment, AfterMoment) else f"on_{moment.tag}"


def why_malformed(moment: Moment, game: str, players: int) -> str | None:
    """Why it is not one of this game's moments, or does not fit the table."""
    if moment.game not in (None, game):
        return f"it is a moment of {moment.game}, and not of {game}"
    return moment._why_unfit(players)


def seats_by_field(moment: Moment) -> dict[str, tuple[int, ...]]:
    """The seats in each field that is meant for them, unless it is ``None``."""
    fields = {}
    for name in fields_marked(type(moment), Seat):
        value = getattr(moment, name)
        if value is not None:
            fields[name] = value if isinstance(value, tuple) else (value,)
    return fields


def _why_field_is_unfit(value: object, players: int) -> str | None:
    match value:
        case Outcome() if not fits_seats(value, players):
            return "does not fit the seats, so make it with kit.won_by"
        case Place() if not is_at_table(value, players):
            return "is not a place at this table"
        case (Card() | None, *_) if len(value) != players:
            return "must have a card, or None, for each seat"
        case None | int() | str() | tuple() | Card() | Combo() | HouseAction():
            return None
        case Outcome() | Place():
            return None
    raise NotImplementedError(f"No check is written for a moment's {type(value).__name__} field.")
