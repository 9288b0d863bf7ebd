"""Parsing JSON that came from outside."""

import json
import re
from collections import Counter

from quickquash.errors import QuickquashError, RecordError
from quickquash.wording import quote

MAX_DEPTH = 32  # Far deeper than our own data, and far short of any limit on recursion.
_MOST_DIGITS = 40  # Enough for 128 bits. Converting a very long number takes quadratic time.
# Each ends at the end of the text if it must, so that no character is scanned twice.
_JSON_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_TOML_TEXT = "|".join(
    [
        r"#[^\n]*",
        r"'{3}.*?(?:'{3,5}|\Z)",
        r"'[^'\n]*'?",
        r'"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)',
        _JSON_STRING,
    ]
)


def is_too_deep(text: str, *, toml: bool = False) -> bool:
    """Asked before parsing, because on some platforms a parser's recursion kills the process."""
    depth = 0
    strings_and_comments = _TOML_TEXT if toml else _JSON_STRING
    bare = re.sub(strings_and_comments, "", text, flags=re.DOTALL)
    # In TOML, a dotted key nests with no brackets.
    if toml and any(key.count(".") > MAX_DEPTH for key in re.split("[\n,=]", bare)):
        return True
    brackets = re.sub(r"[^\[\]{}]+", "", bare)
    for bracket in brackets:
        if bracket in "[{":
            depth += 1
        elif depth:
            depth -= 1
        if depth > MAX_DEPTH:
            return True
    return False


def decoded(text: str | bytes | bytearray, what: str) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, without a byte order mark."""
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text), "surrogatepass")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise RecordError(f"{what} is not UTF-8, at line {line}. Save it as UTF-8.") from None
    return text.lstrip("\ufeff")


def parse_json(text: str | bytes, what: str) -> object:
    """The data in the text. ``what`` begins a sentence, as "The save" does."""

    def integer(digits: str) -> int:
        if len(digits) > _MOST_DIGITS:
            raise RecordError(f"{what} has a number of more than {_MOST_DIGITS} digits.")
        return int(digits)

    def fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found = dict(pairs)
        if len(found) < len(pairs):
            [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
            raise RecordError(f"{what} has the field {quote(name)} twice.")
        return found

    try:
        text = decoded(text, what)
        if is_too_deep(text):
            raise RecordError(f"{what} is nested too deeply: over {MAX_DEPTH} levels.")
        return json.loads(text, object_pairs_hook=fields, parse_int=integer)
    except QuickquashError:
        raise
    except ValueError as error:
        raise RecordError(f"{what} is not valid JSON, and may be cut short: {error}.") from None
