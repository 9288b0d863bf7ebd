"""Refusing to start a game whose options could be saved, but would not load as they were."""

import json

import attrs

from quickquash.engine.extensions import hooks_in, using
from quickquash.errors import RecordError, RulesError
from quickquash.fields import field_values
from quickquash.serialization import codec
from quickquash.serialization.json_text import parse_json


def check_options_can_be_saved(options: object) -> None:
    """``options`` is a user's house rule, or the options of a user's game."""
    try:
        text = json.dumps(codec.write(options))
    except RecordError:
        return  # Such a game can be played, and `to_json` refuses it loudly.
    name = type(options).__name__
    try:
        with using(hooks_in(options), ()):
            data = codec.for_javascript(parse_json(text, "The save"))
            loaded = codec.read(data, type(options), name)
    except RecordError as error:
        raise RulesError(f"A save with these options would not load. {error}") from error
    if loaded == options:
        return
    loaded_values = field_values(loaded)
    for option, value in field_values(options).items():
        if _comparable(value) != _comparable(loaded_values[option]):
            raise RulesError(
                f"{name}.{option} would come back from a save as another value. Annotate it with "
                "its full type, such as tuple[Card, ...]."
            )


def _comparable(value: object) -> object:
    """An option may be given a list where its type says tuple, and the other way round."""
    if isinstance(value, tuple | list):
        return [_comparable(item) for item in value]
    if isinstance(value, dict):
        return {key: _comparable(item) for key, item in value.items()}
    if attrs.has(type(value)):
        return _comparable(field_values(value))
    return value
