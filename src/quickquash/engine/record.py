"""The saved game: writing it, and replaying it under its limits and its digest."""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, TypeVar
from unicodedata import normalize

from quickquash.engine.codec import structure, structure_tagged, unstructure
from quickquash.engine.game import Forfeit, Game
from quickquash.engine.hook import Hook
from quickquash.errors import QuickquashError, RecordError
from quickquash.wording import listed, quote

FORMAT = 1
MAX_SAVE_LENGTH = 20_000_000
_MOST_DIGITS = 15

Document = dict[str, Any]
G = TypeVar("G", bound=Game)

_FIELD_TYPES = {
    "format": int,
    "game": str,
    "rules": dict,
    "seed": str,
    "start": dict,
    "actions": list,
    "digest": str,
}


def save(game: Game) -> str:
    start, reached = game._start, game._state
    document = {
        "format": FORMAT,
        "game": game._name,
        "rules": unstructure(start.rules),
        "seed": str(start.seed),
        "start": _position(start),
        "actions": [{"player": seat, "action": unstructure(move)} for seat, move in game.history],
    }
    text = json.dumps({**document, "digest": _digest(document, reached)}, separators=(",", ":"))
    if len(text) > MAX_SAVE_LENGTH:
        raise RecordError(f"This game is too long to save: over {MAX_SAVE_LENGTH:,} characters.")
    return text


def load(text: str | bytes, game_types: Iterable[type[G]], hooks: Iterable[Hook[Any]]) -> G:
    document = _read(text)
    by_name = {game_type._name: game_type for game_type in game_types}
    if (game_type := by_name.get(document["game"])) is None:
        wanted = listed(map(quote, by_name), "or")
        raise RecordError(f"This is a save of {quote(document['game'])}, not of {wanted}.")
    start = _starting_state(document, game_type._state_type, game_type._hook_option, hooks)
    place = "starting position"
    try:
        game = game_type._at(start)
        for index, move in enumerate(document["actions"]):
            place = f"actions[{index}]"
            _replay(game, move)
    except QuickquashError as error:
        raise RecordError(f"The save does not replay, at its {place}. {error}") from error
    if document.pop("digest") != _digest(document, game._state):
        raise RecordError(
            "The save's digest does not match the game that it replays to: it was edited or "
            "damaged, or a hook now behaves differently."
        )
    return game


def _replay(game: Game, move: object) -> None:
    if not isinstance(move, dict) or move.keys() != {"player", "action"}:
        raise RecordError('Expected an object with just "player" and "action".')
    action = structure_tagged(move["action"], (*game._action_types, Forfeit), "the action")
    if isinstance(action, Forfeit):
        game.forfeit(move["player"])
    else:
        game.apply(move["player"], action)


def _read(text: str | bytes) -> Document:
    """A save's fields, each of the right JSON type."""
    document = _parse(text)
    if not isinstance(document, dict) or "format" not in document:
        raise RecordError('This is not a saved game: it has no "format" field.')
    version = document["format"]
    if type(version) is int and version > FORMAT:
        raise RecordError(
            f"This save has format {quote(version)}, from a newer quickquash; this one reads up "
            f"to format {FORMAT}. Upgrade to load it."
        )
    for name, json_type in _FIELD_TYPES.items():
        if name not in document:
            raise RecordError(f'The save has no "{name}" field.')
        if type(document[name]) is not json_type or (name == "format" and version < 1):
            raise RecordError(f'The save\'s "{name}" cannot be {quote(document[name])}.')
    if unknown := document.keys() - _FIELD_TYPES.keys():
        raise RecordError(f"The save has an unknown field, {quote(min(unknown))}.")
    return document


def _starting_state(
    document: Document, state_type: type, hook_option: str, hooks: Iterable[Hook[Any]]
) -> Any:
    if not re.fullmatch("-?[0-9]{1,400}", document["seed"]):
        raise RecordError('The save\'s "seed" must be a whole number, written as text.')
    if document["start"].keys() & {"rules", "seed"}:
        raise RecordError('The save\'s "start" cannot hold rules or a seed.')
    rules = dict(document["rules"])
    by_name = _by_name(hooks)
    if isinstance(name := rules.get(hook_option), str):
        name = normalize("NFC", name)
        if name not in by_name:
            raise RecordError(
                f"This save needs the hook {name[:100]!r}: pass it in hooks=[Hook(name, function)]."
            )
        rules[hook_option] = by_name[name]
    fields = {**document["start"], "rules": rules, "seed": int(document["seed"])}
    return structure(fields, state_type, "the save's rules and start")


def _parse(text: str | bytes) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"A save must be JSON text, not {quote(text)}.")
    if len(text) > MAX_SAVE_LENGTH:
        raise RecordError(f"A save may be at most {MAX_SAVE_LENGTH:,} characters long.")
    try:
        if isinstance(text, str):
            text = text.lstrip("\ufeff")
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except RecordError:
        raise
    except RecursionError:
        raise RecordError("The save is nested too deeply to be a game.") from None
    except ValueError as error:
        raise RecordError(f"The save is not valid JSON, and may be cut short: {error}.") from None


def _integer(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise RecordError(f"The save has a number of more than {_MOST_DIGITS} digits.")
    return int(digits)


def _object(pairs: list[tuple[str, object]]) -> Document:
    fields: Document = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError(f"The save has the field {quote(name)} twice.")
        fields[name] = value
    return fields


def _by_name(hooks: Any) -> dict[str, Hook[Any]]:
    given: list[Any] = list(hooks) if isinstance(hooks, Iterable) else [None]
    if not all(isinstance(hook, Hook) for hook in given):
        raise RecordError("hooks must be a list of Hook(name, function).")
    return {hook.name: hook for hook in given}


def _position(state: Any) -> Document:
    return {k: v for k, v in unstructure(state).items() if k not in ("rules", "seed")}


def _digest(body: Document, reached: Any) -> str:
    # The body is covered too, or a changed seed or option could pass as the same game.
    parts = [body, _position(reached)]
    canonical = json.dumps(parts, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(normalize("NFC", canonical).encode(errors="surrogatepass")).hexdigest()
