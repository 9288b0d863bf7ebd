"""The interface between the engine and a game that takes house rules.

Such a game supplies the abstract methods of :class:`HouseDefinition` and of ``Step``. They return,
or work on, the game's subclasses of the other base classes in this folder:

================  ===============  ==========================================
``HouseOptions``  ``rule_set.py``  The options, with the house rules in force
``HouseState``    ``state.py``     A position, with its secrets
``HouseView``     ``view.py``      What one seat sees of it
``Step``          ``step.py``      What each action does
================  ===============  ==========================================
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.actions import Action
from quickquash.engine.definition import A, Definition, E
from quickquash.engine.events import Event, PublicEvent
from quickquash.engine.extensions import hooks_in
from quickquash.engine.legality import Validator
from quickquash.engine.parsing import commands
from quickquash.engine.places import Place, Transfer
from quickquash.engine.saves.options import check_options_can_be_saved
from quickquash.engine.words import Words
from quickquash.errors import CardError, CommandError, RecordError
from quickquash.fields import field_values, rebuilt_as
from quickquash.house_engine.legality import StandardValidator, with_house_rules
from quickquash.house_engine.moments import Moment
from quickquash.house_engine.rule import HouseAction, SkipQuestion
from quickquash.house_engine.rule_set import HouseOptions, rule_set
from quickquash.house_engine.state import HouseState, S
from quickquash.house_engine.step import Step
from quickquash.house_engine.view import AnyHouseView
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.wording import listed

V = TypeVar("V", bound=AnyHouseView)
R = TypeVar("R", bound=HouseOptions)

#: The cards that are thought to be in each place, with ``None`` for each that is unknown.
KnownCards = Mapping[Place, Sequence[Card | None]]


class StartEvent(PublicEvent):
    """The first event of a game that begins with the deal."""

    __slots__ = ()

    players: int
    rules: HouseOptions


class ResumeEvent(PublicEvent):
    """The first event of a game that begins in mid-play."""

    __slots__ = ()

    view: AnyHouseView


class HouseDefinition(Definition[S, A, E, V, R]):
    state_type: type[S]
    step_type: type[Step[S]]
    #: The fields of the state that a save's digest covers. Released saves depend on this list, so
    #: it never changes: a new field is saved, but is left out of the digest.
    digest_fields: tuple[str, ...]

    @property
    def moments(self) -> tuple[type[Moment], ...]:
        return self.step_type.moment_types

    # What the game supplies, beside `start`, `view`, `opening` and `revealed`.

    @abstractmethod
    def deck(self, rules: R) -> Cards:
        """Every card that a game with these options can have."""

    @abstractmethod
    def transfers(self, event: E) -> Iterable[Transfer]:
        """The cards that an event moves."""

    @abstractmethod
    def standard_validator(self, view: V) -> StandardValidator:
        """What the seat could do if there were no house rules."""

    @abstractmethod
    def state_validator(self, state: S, player: int) -> StandardValidator:
        """The same, without the cost of building a view."""

    @abstractmethod
    def parse_standard(self, state: S, text: str) -> A:
        """Read a command for one of the game's own actions."""

    @abstractmethod
    def guess(self, view: V, seed: int, known: KnownCards | None = None) -> S:
        """A state that agrees with the view and with ``known``. Other cards are dealt afresh."""

    @abstractmethod
    def view_after(self, past: Sequence[E], piles: KnownCards, reader: int | None) -> V:
        """A reader's view of a standard game, from their events and the cards that those place."""

    @abstractmethod
    def prompt(self, view: V, words: Words) -> Iterable[str]:
        """What an active seat is asked, in a game that is not over."""

    @abstractmethod
    def describe_rules(self, rules: R, words: Words) -> Iterable[str]:
        """The rules in force, as paragraphs."""

    @abstractmethod
    def warning(self, view: V, action: Action, words: Words) -> str | None:
        """A sentence if this legal action is certain to lose."""

    def implied_transfers(self, event: E) -> Iterable[Transfer]:
        """The transfers, with any cards that a reader can deduce from the event filled in."""
        return self.transfers(event)

    def state_to_data(self, state: S) -> dict[str, object]:
        """The fields that a save holds: all that differ from their defaults."""
        fields = field_values(state)
        for field in attrs.fields(cast(type[attrs.AttrsInstance], type(state))):
            if field.name in ("rules", "seed") or fields[field.name] == field.default:
                del fields[field.name]
        return fields

    # What the engine builds on that.

    _is_ours = True

    def _runs_users_code(self, rules: R) -> bool:
        return bool(hooks_in(rules)) or not rule_set(rules).is_trusted

    def step(self, state: S, player: int, action: Action) -> tuple[S, Sequence[E]]:
        step = self.step_type(state)
        if step.agenda:
            step.agenda.take(player, action)
        else:
            step.take(player, action)
            step.go_on()
        return step.state, step.events  # type: ignore[return-value]

    def _before_first_action(self, start: S) -> tuple[S, Sequence[Event]]:
        for rule in start.rules.house_rules:
            rule.check(len(start.hands))
            if not rule._is_trusted:
                check_options_can_be_saved(rule)
        has_moments_to_run = start.house.agenda and not start.house.agenda[0].waiting_for
        if not has_moments_to_run:
            return start, ()
        step = self.step_type(start)
        assert step.agenda
        step.agenda.run()
        return step.state, step.events

    def _seat_validator(self, state: S, player: int) -> Validator:
        rules = state.rules
        if rules.house_rules and (state.house.agenda or rule_set(rules).affects_legality):
            view = self.view(state, player)
            return with_house_rules(self.standard_validator(view), view)
        return self.state_validator(state, player)

    def view_validator(self, view: V) -> Validator:
        """What a seat may do under the game's own rules and its house rules together."""
        standard = self.standard_validator(view)
        if view.house.agenda or rule_set(view.rules).affects_legality:
            return with_house_rules(standard, view)
        return standard

    def _action_types_under(self, rules: R) -> Sequence[type[Action]]:
        if not rules.house_rules:
            return self.action_types
        return (*self.action_types, *rule_set(rules).owners, SkipQuestion)

    def parse_command(self, state: S, text: str) -> A:
        if not state.rules.house_rules:
            return self.parse_standard(state, text)
        return cast(A, parse_with_house_rules(text, state, partial(self.parse_standard, state)))

    def places(self, state: S) -> Mapping[Place, Sequence[Card]]:
        house_piles = {pile.place: pile.cards or () for pile in state.house.piles}
        return {**state.places(), **house_piles}

    def check_view(self, view: V) -> None:
        """Raise unless some position of the game has this view."""
        if self.view(self.guess(view, 0), view.player) != view:
            raise RecordError("no game can have this view")

    def _past_for_reader(self, past: Sequence[Event], reader: int | None) -> Sequence[Event]:
        """A log that begins with one seat's view shows every other reader a spectator's."""
        first = past[0]
        if not isinstance(first, ResumeEvent) or first.view.player == reader:
            return past
        public = self.view(self.guess(cast(V, first.view), 0), None)
        return [rebuilt_as(type(first), first, view=public), *past[1:]]

    def saved(self, state: S) -> Mapping[str, object]:
        fields = self.state_to_data(state)
        return {name: fields[name] for name in self.digest_fields if name in fields}

    def _start_to_data(self, start: S) -> dict[str, Data]:
        return {name: codec.write(value) for name, value in self.state_to_data(start).items()}

    def _start_from_data(self, data: dict[str, Data], seed: int, rules: R) -> S:
        fields = {"rules": codec.write(rules), **data, "seed": seed}
        return codec.read(fields, self.state_type, "it").checked()

    def _position_to_store(self, state: S, rules: R) -> object:
        fields = self.state_to_data(state)
        if state.rules != rules:
            fields["rules"] = state.rules
        return fields

    def _position_from_data(self, data: Data, seed: int, rules: R) -> S:
        state = self._start_from_data(data, seed, rules)
        for option in ("house_rules", *self.step_type.fixed_options):
            if field_values(state.rules)[option] != field_values(rules)[option]:
                raise RecordError(f"Its position has another value of {option}.")
        return state


AnyHouseDefinition = HouseDefinition[Any, Action, Event, Any, HouseOptions]


class Setup(NamedTuple):
    rules: HouseOptions
    players: int


def setup_in(event: Event) -> Setup | None:
    """The options and the number of seats, if this is the first event of a log."""
    if isinstance(event, StartEvent):
        return Setup(event.rules, event.players)
    if isinstance(event, ResumeEvent):
        return Setup(event.view.rules, len(event.view.hand_sizes))
    return None


def parse_with_house_rules(
    text: str, state: HouseState, parse_standard: Callable[[str], Action]
) -> Action:
    """A whole tag comes first, then the game's own commands, then a tag's first word.

    While a question is open, its answers come before the game's commands, and cards alone will do.
    """
    command = commands.tidy(text)
    owners = rule_set(state.rules).owners
    asker = state.house.agenda[0].asker if state.house.agenda else None
    added = list(owners)
    answers = [each for each in added if owners[each].name == asker]
    standard = partial(parse_standard, text)
    readers: list[Callable[[], Action | None]] = [
        partial(commands.match_tag, command, [*added, SkipQuestion]),
        partial(commands.match_first_word, command, answers),
        partial(_fields_alone, command, answers),
        standard,
        partial(commands.match_first_word, command, added),
    ]
    errors: dict[object, Exception] = {}
    for read in readers:
        try:
            if action := read():
                return action
        except (CommandError, CardError) as error:
            errors[read] = error
    refusal = errors.pop(standard)
    if errors:  # A house rule's word was typed, so its complaint is the one that helps.
        raise next(iter(errors.values()))
    if added and isinstance(refusal, CommandError):
        usage = listed(f"'{commands.usage_of(each)}'" for each in added)
        raise CommandError(f"{refusal} The house rules add {usage}.")
    raise refusal


def _fields_alone(command: str, answers: list[type[HouseAction]]) -> Action | None:
    """The one answer that the text fills in, with its tag left out."""
    if not command:
        return None
    fitting = []
    for action_type in answers:
        with suppress(CommandError, CardError):
            fitting.append(commands.with_fields(action_type, command))
    return fitting[0] if len(fitting) == 1 else None
