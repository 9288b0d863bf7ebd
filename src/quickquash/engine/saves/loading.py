"""Saving a game, and loading it again. This is part of ``Game``, and uses its private fields.

Loading replays the actions, which makes every past state again, and so keeps ``undo``. That is
enough while only our own code runs, so such a game is saved in format 1.

A user's rule, hook or game may run differently the second time: it may pick from a set, call
``random``, or have been edited. So its save, in format 2, also holds what that code produced:

============  ==============================================================================
``position``  The state reached
``log``       The events before the first action, and those of each action
``deal``      For a user's game: its first state, and its opening events for each reader, or
              once if all get the same
============  ==============================================================================

If the replay does not produce just those, the game is built from them instead.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.definition import AnyDefinition
from quickquash.engine.events import Event
from quickquash.engine.extensions import hooks_in, using
from quickquash.engine.history import Entry
from quickquash.engine.saves import document as saves
from quickquash.engine.saves.document import Document
from quickquash.errors import QuickquashError, RecordError
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.serialization.json_text import parse_json
from quickquash.wording import listed, quote

if TYPE_CHECKING:
    from quickquash.engine.game import Game

G = TypeVar("G", bound="Game")
Moves = Sequence[tuple[int, Action]]

_LIKELY_CAUSES = (
    "If it is as it was written, then your own code has run differently this time. The likely "
    "causes are the order of a set, the random module, or a rule that has changed."
)


def save_game(game: "Game") -> str:
    definition = game.definition
    document = {
        "format": 1,
        "game": definition.name,
        "rules": codec.write(game.rules),
        "seed": str(game._seed),
        "start": codec.write(game._start_data) or definition._start_to_data(game._start),
        "actions": [{"player": seat, "action": codec.write(act)} for seat, act in game.history],
    }
    if game._past:
        document["past"] = codec.write(game._past)
    if definition._runs_users_code(game.rules) and not why_not_stored(game):
        return saves.write({**document, "format": 2, **_produced(game)})
    return saves.write(document, definition.saved(game._now.state))


def why_not_stored(game: "Game") -> str | None:
    """Why the states and events of a user's game cannot be written and read back, if so."""
    if game.definition._is_ours:
        return None
    try:
        stored: Data = parse_json(json.dumps(_produced(game)), "The save")
        with using(hooks_in(game.rules), ()):
            twin = _restored(type(game), stored, game._seed, game.rules, game.history)
    except RecordError as error:
        return str(error)
    if (twin._start, twin.state) != (game._start, game.state):
        return "Its state would come back as another value."
    for reader in _readers(game):
        if twin.events(reader) != game.events(reader):
            return "Its events would come back as other values."
    return None


def _produced(game: "Game") -> Document:
    definition = game.definition
    parts = {
        "position": definition._position_to_data(game._now.state, game.rules),
        "log": [codec.write(entry.events) for entry in game._log],
    }
    if not definition._is_ours:
        openings = [codec.write(game._opening(reader)[0]) for reader in _readers(game)]
        if openings.count(openings[0]) == len(openings):
            del openings[1:]
        parts["deal"] = [codec.write(game._start), *openings]
    portable: Document = codec.for_javascript(parts)
    return portable


def _readers(game: "Game") -> list[int | None]:
    return [*range(game.players), None]


def load_game(text: str | bytes, games_by_name: Mapping[str, type[G]]) -> G:
    save = saves.read(text)
    if save["game"] not in games_by_name:
        wanted = listed(map(quote, games_by_name), "or")
        raise RecordError(f"This is a save of {quote(save['game'])}, not of {wanted}.")
    game_type = games_by_name[save["game"]]
    definition = game_type.definition
    if save["format"] == 2:
        save = saves.verified(save)
    rules = codec.read(save["rules"], type(definition.default_rules), "the save", at="rules")
    moves = list(_moves(save, (*definition._action_types_under(rules), Forfeit)))
    if save["format"] == 1:
        game = _load_format_1(game_type, save, rules, moves)
    else:
        game = _load_format_2(game_type, save, rules, moves)
    if "view" in save["start"]:
        game._start_data = save["start"]
    game._past = _events(save.get("past", []), codec.tagged_reader(definition.event_types))
    return game


def _events(data: Data, read_event: Callable[[Data, str], Event]) -> list[Event]:
    if not isinstance(data, list):
        raise RecordError(f"Expected a list of events, not {quote(data)}.")
    return [read_event(event, "an event of the save") for event in data]


def _moves(save: Document, action_types: Sequence[type[Action]]) -> Iterator[tuple[int, Action]]:
    read_action = codec.tagged_reader(action_types)
    for index, move in enumerate(save["actions"]):
        what = f"the save's actions[{index}]"
        if not isinstance(move, dict) or move.keys() != {"player", "action"}:
            raise RecordError(f'Cannot read {what}. Expected an object with "player" and "action".')
        yield move["player"], read_action(move["action"], what)


def _load_format_1(game_type: type[G], save: Document, rules: object, moves: Moves) -> G:
    try:
        game = _replayed(game_type, save, rules, moves)
        saves.verified(save, game.definition.saved(game._now.state))
    except RecordError as error:
        if game_type.definition._runs_users_code(rules):
            raise RecordError(f"{error} {_LIKELY_CAUSES}") from error
        raise
    return game


def _load_format_2(game_type: type[G], save: Document, rules: object, moves: Moves) -> G:
    with suppress(Exception):  # Whatever a user's code raises, the stored game can still open.
        game = _replayed(game_type, save, rules, moves)
        if all(save.get(name) == part for name, part in _produced(game).items()):
            return game
    return _restored(game_type, save, int(save["seed"]), rules, moves)


def _replayed(game_type: type[G], save: Document, rules: object, moves: Moves) -> G:
    seed, place = int(save["seed"]), "starting position"
    try:
        start = game_type.definition._start_from_data(save["start"], seed, rules)
        game = game_type._at(start, seed, rules)
        for index, (seat, action) in enumerate(moves):
            place = f"actions[{index}]"
            if isinstance(action, Forfeit):
                game.forfeit(seat)
            else:
                game.apply(seat, action)
    except Exception as error:  # A user's game may raise anything.
        raise RecordError(f"The save does not replay, at its {place}. {_cause(error)}") from error
    return game


def _restored(game_type: type[G], save: Document, seed: int, rules: object, moves: Moves) -> G:
    """The game as it was stored, without running any of its moves."""
    definition: AnyDefinition = game_type.definition
    game = game_type.__new__(game_type)
    try:
        if definition._is_ours:
            game._set_start(definition._start_from_data(save["start"], seed, rules), seed, rules)
        else:
            _restore_deal(game, save.get("deal", []), seed, rules)
        position = definition._position_from_data(save["position"], seed, rules)
        if len(position.hands) != game.players or len(save["log"]) != len(moves) + 1:
            raise RecordError("Its parts do not agree.")
        game._log, logged = [], 0
        read_event = codec.tagged_reader(definition.event_types)
        for move, data in zip([None, *moves], save["log"], strict=True):
            if move:
                game._seat(move[0])
            events = _events(data, read_event)
            logged += len(events)
            # The earlier states are lost. Nothing looks at them, since undo stops here.
            game._log.append(Entry(move, position, events, logged))
    except Exception as error:
        raise RecordError(f"The save's stored game is not valid. {_cause(error)}") from error
    game._undo_limit = len(game._log)
    return game


def _restore_deal(game: "Game", deal: list[Data], seed: int, rules: object) -> None:
    start, *openings = deal
    game._set_start(game.definition._position_from_data(start, seed, rules), seed, rules)
    if len(openings) == 1:
        openings *= game.players + 1
    read_event = codec.tagged_reader(game.definition.event_types)
    game._openings = {}
    for reader, data in zip(_readers(game), openings, strict=True):
        game._openings[reader] = _events(data, read_event)


def _cause(error: Exception) -> str:
    """Another error's own text could show a hidden card."""
    if isinstance(error, QuickquashError):
        return str(error)
    return f"It raised {type(error).__name__}."
