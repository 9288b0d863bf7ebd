"""Opening a save: by replaying its actions, or else from the position that it holds."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from os.path import basename
from traceback import extract_tb
from typing import TYPE_CHECKING, Generic, TypeVar

from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.definition import AnyDefinition
from quickquash.engine.events import Event
from quickquash.engine.extensions import code_in, namesakes_in
from quickquash.engine.history import Entry, Position
from quickquash.engine.origin import Origin
from quickquash.engine.saves import document
from quickquash.engine.saves.document import Document
from quickquash.errors import QuickquashError, RecordError
from quickquash.serialization import codec, registry
from quickquash.serialization.comparing import agrees
from quickquash.serialization.forms import Data
from quickquash.wording import listed, quote

if TYPE_CHECKING:
    from quickquash.engine.game import Game

G = TypeVar("G", bound="Game")

_LIKELY_CAUSES = (
    "If it is as it was written, then your own code has run differently this time. The likely "
    "causes are the order of a set, the random module, or a rule that has changed."
)


def load_game(text: str | bytes, games_by_name: Mapping[str, type[G]]) -> G:
    """Open a save of one of these games."""
    save = document.read(text)
    if save["game"] not in games_by_name:
        wanted = listed(map(quote, games_by_name), "or")
        raise RecordError(f"This is a save of {quote(save['game'])}, not of {wanted}.")
    game_type = games_by_name[save["game"]]
    if save["format"] == 1:
        return _load_format_1(SaveReader(game_type, save))
    return _load_format_2(SaveReader(game_type, document.verified(save)))


def _load_format_1(reader: "SaveReader[G]") -> G:
    try:
        return reader.replayed_format_1()
    except RecordError as error:
        if reader.runs_users_code:
            raise RecordError(f"{error} {_LIKELY_CAUSES}") from error
        raise


def _load_format_2(reader: "SaveReader[G]") -> G:
    try:
        return reader.replayed_format_2()
    except RecordError as problem:
        return reader.restored(replay_problem=str(problem))


class SaveReader(Generic[G]):
    """Building one reads the options and the actions, which every way to open a save needs."""

    def __init__(self, game_type: type[G], save: Document) -> None:
        self._game_type = game_type
        self._definition: AnyDefinition = game_type.definition
        self._save = save
        self._seed = int(save["seed"])
        options_type = type(self._definition.default_rules)
        self._rules = codec.read(save["rules"], options_type, "the save", at="rules")
        self.runs_users_code = self._definition._runs_users_code(self._rules)
        self._check_no_rule_is_replaced()
        self._read_event = codec.tagged_reader(self._definition.event_types)
        with self._own_code():
            self._moves = self._read_moves()
            self._past = self._read_events(save.get("past", []))

    def _check_no_rule_is_replaced(self) -> None:
        """A user's rule may have the name of one that ships, and must then be passed in too."""
        shipped = [name for name, is_own in namesakes_in(self._rules).items() if not is_own]
        if "own_rules" in self._save:
            replaced = [name for name in shipped if name in self._save["own_rules"]]
        elif self._save["format"] == 2 and not self.runs_users_code:
            replaced = shipped  # An older save does not say which of them was the user's.
        else:
            return
        if replaced:
            raise RecordError(
                f"This save needs your own house rule {listed(map(quote, replaced), 'or')}, and "
                "not the one of that name that ships. Pass its class in house_rules=[...]."
            )

    def _own_code(self) -> AbstractContextManager[None]:
        """A host may pass in other rules too, whose actions have the same tags as this game's."""
        return registry.preferring(code_in(self._rules))

    def _read_moves(self) -> list[tuple[int, Action]]:
        action_types: list[type[Action]] = [
            *self._definition._action_types_under(self._rules),
            Forfeit,
        ]
        read_action = codec.tagged_reader(action_types)
        moves = []
        for index, move in enumerate(self._save["actions"]):
            what = f"the save's actions[{index}]"
            if not isinstance(move, dict) or move.keys() != {"player", "action"}:
                expected = 'Expected an object with "player" and "action".'
                raise RecordError(f"Cannot read {what}. {expected}")
            moves.append((move["player"], read_action(move["action"], what)))
        return moves

    def _read_events(self, data: Data) -> list[Event]:
        if not isinstance(data, list):
            raise RecordError(f"Expected a list of events, not {quote(data)}.")
        return [self._read_event(event, "an event of the save") for event in data]

    def _origin(self, start: Position) -> Origin:
        guessed_from = self._save["start"].get("view")
        return Origin(self._seed, self._rules, start, self._past, guessed_from)

    def _start(self) -> Position:
        with self._own_code():
            start: Position = self._definition._start_from_data(
                self._save["start"], self._seed, self._rules
            )
        return start

    # By replaying.

    def replayed_format_1(self) -> G:
        """The replayed game, if the save's digest covers the position that it reaches."""
        game = self._replayed()
        state = game._log[-1].state
        try:
            self._check_digest(state)
        except RecordError:
            self._check_digest(self._definition._as_once_saved(state))
        return game

    def _check_digest(self, state: Position) -> None:
        try:
            reached = self._definition.saved(state)
        except Exception as error:
            raise RecordError(f"The replay cannot be checked. {_cause(error)}") from error
        document.verified(self._save, reached)

    def replayed_format_2(self) -> G:
        """The replayed game, if it agrees with all that the save holds."""
        game = self._replayed()
        try:
            difference = self._first_difference(game)
        except Exception as error:
            raise RecordError(f"The replay cannot be checked. {_cause(error)}") from error
        if difference:
            raise RecordError(f"The replay differs from the save in {difference}.")
        return game

    def _replayed(self) -> G:
        game = None
        try:
            game = self._game_type._at(self._origin(self._start()))
            for seat, action in self._moves:
                if isinstance(action, Forfeit):
                    game.forfeit(seat)
                else:
                    game.apply(seat, action)
        except Exception as error:  # A user's game may raise anything.
            place = "starting position" if game is None else f"actions[{len(game.history)}]"
            cause = _cause(error)
            raise RecordError(f"The save does not replay, at its {place}. {cause}") from error
        return game

    def _first_difference(self, game: G) -> str | None:
        """The first part of the save that the replayed game does not agree with, in words."""
        definition = self._definition
        origin = game._origin
        if not definition._is_ours:
            start, openings = self._stored_deal(origin.readers)
            if not agrees(origin.start, start):
                return "the deal"
            for reader, opening in openings.items():
                if not agrees(list(origin.opening(definition, reader)), opening):
                    return "the events of the deal"
        for index, (entry, events) in enumerate(zip(game._log, self._save["log"], strict=True)):
            if not agrees(list(entry.events), events):
                return f"the events of actions[{index - 1}]" if index else "its first events"
        position = definition._position_to_store(game._log[-1].state, self._rules)
        return None if agrees(position, self._save["position"]) else "the position reached"

    def _stored_deal(self, readers: Sequence[int | None]) -> tuple[Data, dict[int | None, Data]]:
        """For a user's game: its first state, and each reader's opening events."""
        start, *openings = self._save["deal"]
        if len(openings) == 1:
            openings *= len(readers)
        return start, dict(zip(readers, openings, strict=True))

    # From the stored position.

    def restored(self, replay_problem: str | None = None) -> G:
        """The game as it was stored, without running any of its moves."""
        try:
            with self._own_code():
                origin = self._stored_origin()
                log = self._stored_log(players=len(origin.start.hands))
        except Exception as error:
            raise RecordError(f"The stored game cannot be read. {_cause(error)}") from error
        origin.replay_problem = replay_problem
        origin.undo_limit = len(log)
        return self._game_type._at(origin, log)

    def _stored_origin(self) -> Origin:
        if self._definition._is_ours:
            return self._origin(self._start())
        origin = self._origin(self._position(self._save["deal"][0]))
        _, openings = self._stored_deal(origin.readers)
        origin.openings = {reader: self._read_events(data) for reader, data in openings.items()}
        return origin

    def _stored_log(self, players: int) -> list[Entry]:
        """A log with the stored moves and events, in which every entry has the last state."""
        position = self._position(self._save["position"])
        are_seats = all(type(seat) is int and 0 <= seat < players for seat, _ in self._moves)
        has_each_move = len(self._save["log"]) == len(self._moves) + 1
        if not (len(position.hands) == players and are_seats and has_each_move):
            raise RecordError("Its parts do not agree.")
        log = []
        logged = 0
        for move, data in zip([None, *self._moves], self._save["log"], strict=True):
            events = self._read_events(data)
            logged += len(events)
            # The earlier states are lost. Nothing looks at them, since undo stops here.
            log.append(Entry(move, position, events, logged))
        return log

    def _position(self, data: Data) -> Position:
        position: Position = self._definition._position_from_data(data, self._seed, self._rules)
        return position


def _cause(error: Exception) -> str:
    """Another error's own text could show a hidden card, so only its type and place are given."""
    if isinstance(error, QuickquashError):
        return str(error)
    frame = extract_tb(error.__traceback__)[-1]
    place = f"{basename(frame.filename)}, line {frame.lineno}"
    return f"It raised {type(error).__name__} in {frame.name} ({place})."
