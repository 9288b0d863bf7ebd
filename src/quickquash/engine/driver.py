"""What :class:`Game` needs of a game beyond its public :class:`Definition`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from quickquash.checks import whole_number
from quickquash.engine.actions import Action
from quickquash.engine.definition import AnyDefinition
from quickquash.engine.events import Event
from quickquash.engine.legality import Validator, validator_of
from quickquash.engine.state import Position
from quickquash.engine.view import AnyView
from quickquash.errors import RecordError, RulesError
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.wording import quote

S = TypeVar("S", bound=Position)
R = TypeVar("R")


class Driver(ABC, Generic[S, R]):
    """A game that accepts house rules implements this itself. Any other gets a PlainDriver."""

    @abstractmethod
    def validator(self, state: S, player: int) -> Validator:
        """What that seat may do."""

    @abstractmethod
    def actions_under(self, rules: R) -> Sequence[type[Action]]:
        """Every class of action that a game with these options can have."""

    @abstractmethod
    def write_start(self, start: S) -> dict[str, Data]:
        """The starting position, for a save."""

    @abstractmethod
    def read_start(self, data: dict[str, Data], seed: int, rules: R) -> S:
        """The reverse of ``write_start``."""

    def begin(self, start: S) -> tuple[S, Sequence[Event]]:
        """What happens between the deal and the first action."""
        return start, ()

    def past_for(self, past: Sequence[Event], reader: int | None) -> Sequence[Event]:
        """The events that ``from_events`` was given, as a reader may have them."""
        return past


class PlainDriver(Driver[Position, object]):
    """Runs a game by the public methods of its definition alone."""

    def __init__(self, definition: AnyDefinition) -> None:
        self._definition = definition

    def validator(self, state: Position, player: int) -> Validator:
        return validator_of(self._definition.view(state, player).legal_actions())

    def actions_under(self, rules: object) -> Sequence[type[Action]]:
        return self._definition.action_types

    def write_start(self, start: Position) -> dict[str, Data]:
        return {"players": len(start.hands)}

    def read_start(self, data: dict[str, Data], seed: int, rules: object) -> Position:
        if data.keys() == {"view"}:
            view = codec.read(data["view"], self._definition.view_type, "the view")
            return guess_start(self._definition, view, seed)
        if data.keys() != {"players"}:
            raise RecordError('Expected an object with just "players".')
        return deal_game(self._definition, data["players"], seed, rules)


def driver_of(definition: AnyDefinition) -> Driver[Position, object]:
    return definition if isinstance(definition, Driver) else PlainDriver(definition)


def guess_start(definition: AnyDefinition, view: AnyView, seed: int) -> Position:
    if not isinstance(view, definition.view_type):
        raise RulesError(f"view must be a {definition.view_type.__name__}, not {quote(view)}.")
    start: Position = definition.guess(view, seed)
    if definition.view(start, view.player) != view:
        raise RulesError(
            f"{type(definition).__name__}.guess gave a state that does not fit the view."
        )
    return start


def deal_game(definition: AnyDefinition, players: int, seed: int, rules: object) -> Position:
    counts = definition.player_counts
    players = whole_number("players", players, counts[0], counts[-1])
    start: Position = definition.start(players, seed, rules)
    return start
