"""Parsing JSON that came from outside."""

from typing import Any

from quickquash.errors import QuickquashError, RecordError
from quickquash.wording import quote

_MOST_DIGITS = 15


def parse_json(text: str | bytes, what: str) -> object:
    """The data in the text. ``what`` begins a sentence, as "The save" does."""
    import json  # Slow to import, and a program without JSON never needs it.

    def integer(digits: str) -> int:
        if len(digits) > _MOST_DIGITS:
            raise RecordError(f"{what} has a number of more than {_MOST_DIGITS} digits.")
        return int(digits)

    def fields(pairs: list[tuple[str, object]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, value in pairs:
            if name in found:
                raise RecordError(f"{what} has the field {quote(name)} twice.")
            found[name] = value
        return found

    try:
        if isinstance(text, str):
            text = text.lstrip("\ufeff")
        return json.loads(text, object_pairs_hook=fields, parse_int=integer)
    except QuickquashError:
        raise
    except RecursionError:
        raise RecordError(f"{what} is nested too deeply.") from None
    except ValueError as error:
        raise RecordError(f"{what} is not valid JSON, and may be cut short: {error}.") from None
