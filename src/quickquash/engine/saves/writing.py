"""Writing a save. One that depends on a user's code is opened before it is handed over."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from quickquash.engine.extensions import code_in, namesakes_in
from quickquash.engine.saves import document
from quickquash.engine.saves.document import Document
from quickquash.engine.saves.loading import SaveReader
from quickquash.errors import RecordError
from quickquash.serialization import codec, registry
from quickquash.serialization.comparing import changed_field

if TYPE_CHECKING:
    from quickquash.engine.game import Game


def save_game(game: "Game") -> str:
    """Text that opens as this game under the same code. If there is none, this raises."""
    if not game.definition._runs_users_code(game.rules):
        return _in_format_1(game)
    try:
        return _stored(game)
    except RecordError as error:
        cause = error
    text = _in_format_1(game)
    try:
        _check_opens(game, text, SaveReader.replayed_format_1)
    except RecordError:
        raise RecordError(
            f"This game cannot be saved. {cause} Its actions alone would not do, because "
            "they do not replay in the same way."
        ) from cause
    return text


def why_not_stored(game: "Game") -> str | None:
    """Why a save cannot hold this game's states and events, if it cannot."""
    try:
        _stored(game)
    except RecordError as error:
        return str(error)
    return None


def _stored(game: "Game") -> str:
    """The save in format 2, once it is known to open from what it stores."""
    text = document.write({**_start_and_actions(game), "format": 2, **_produced(game)})
    _check_opens(game, text, SaveReader.restored)
    return text


def _in_format_1(game: "Game") -> str:
    reached = game.definition.saved(game._log[-1].state)
    return document.write(_start_and_actions(game), reached)


def _start_and_actions(game: "Game") -> Document:
    origin = game._origin
    if origin.guessed_from is None:
        start = game.definition._start_to_data(origin.start)
    else:
        start = {"view": codec.write(origin.guessed_from)}
    save = {
        "format": 1,
        "game": game.definition.name,
        "rules": codec.write(origin.rules),
        "seed": str(origin.seed),
        "start": start,
        "actions": [{"player": seat, "action": codec.write(act)} for seat, act in game.history],
    }
    if origin.past:
        save["past"] = codec.write(origin.past)
    # Without this, the rule that ships could take the place of a user's with no error.
    own_rules = [name for name, is_own in namesakes_in(origin.rules).items() if is_own]
    if own_rules:
        save["own_rules"] = own_rules
    return save


def _produced(game: "Game") -> Document:
    """What format 2 adds."""
    definition = game.definition
    origin = game._origin
    position = definition._position_to_store(game._log[-1].state, origin.rules)
    parts = {
        "position": codec.write(position),
        "log": [codec.write(entry.events) for entry in game._log],
    }
    if not definition._is_ours:
        openings = [codec.write(origin.opening(definition, reader)) for reader in origin.readers]
        if all(opening == openings[0] for opening in openings):
            del openings[1:]
        parts["deal"] = [codec.write(origin.start), *openings]
    return parts


def _check_opens(
    game: "Game", text: str, open_game: Callable[[SaveReader["Game"]], "Game"]
) -> None:
    """Raise unless the text, opened in this way, gives back all that the game holds."""
    with registry.using(code_in(game.rules)):
        twin = open_game(SaveReader(type(game), document.read(text)))
    returned = _contents(twin)
    for part, value in _contents(game).items():
        # The options were compared when the game began, where a list may stand for a tuple.
        field = changed_field(value, returned[part], ignoring=type(game.rules))
        if field is not None:
            raise RecordError(f"{field or part} would come back from a save as another value.")


def _contents(game: "Game") -> dict[str, object]:
    """All that a save must give back, under the words that an error has for it."""
    origin = game._origin
    return {
        "Its state": game._log[-1].state,
        "Its first state": origin.start,
        "An action": game.history,
        "An event": [list(entry.events) for entry in game._log],
        "An opening event": [
            list(origin.opening(game.definition, each)) for each in origin.readers
        ],
    }
