"""Refusing options that could be saved, but never loaded again."""

import json
from functools import lru_cache
from typing import cast

import attrs

from quickquash.engine.extensions import hooks_in, using
from quickquash.errors import RecordError, RulesError
from quickquash.serialization import codec
from quickquash.serialization.json_text import parse_json


def check_options_can_be_saved(options: object) -> None:
    """``options`` is a user's house rule, or the options of a user's game."""
    try:
        hash(options)
    except TypeError:
        _check(options)
    else:
        _check_once(options)


def _check(options: object) -> None:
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
    before, after = (attrs.asdict(cast(attrs.AttrsInstance, each)) for each in (options, loaded))
    for option in before:
        if _as_lists(before[option]) != _as_lists(after[option]):
            raise RulesError(
                f"{name}.{option} would come back from a save as another value. Annotate it with "
                "its full type, such as tuple[Card, ...]."
            )


_check_once = lru_cache(64, typed=True)(_check)


def _as_lists(value: object) -> object:
    return [*map(_as_lists, value)] if isinstance(value, tuple | list) else value
