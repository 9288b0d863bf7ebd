"""The saved game as a document: its fields, its limits and its digest."""

import json
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import TypeVar
from unicodedata import normalize

from quickquash.errors import RecordError
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.serialization.json_text import parse_json
from quickquash.wording import quote

FORMAT = 1
MAX_SAVE_LENGTH = 20_000_000
_TOO_MANY_MARKS = r"(?<![^\x00-\x7f])[^\x00-\x7f]{501}"

Document = dict[str, Data]
R = TypeVar("R")

_FIELD_TYPES = {
    "format": int,
    "game": str,
    "rules": dict,
    "seed": str,
    "start": dict,
    "actions": list,
    "digest": str,
}


def write(
    *,
    game: str,
    rules: object,
    seed: int,
    start: Document,
    moves: Sequence[tuple[int, object]],
    past: Sequence[object],
    reached: Mapping[str, object],
) -> str:
    document = {
        "format": FORMAT,
        "game": game,
        "rules": codec.write(rules),
        "seed": str(seed),
        "start": start,
        "actions": [{"player": seat, "action": codec.write(action)} for seat, action in moves],
    }
    if past:
        document["past"] = codec.write(past)
    document = _as_javascript_would(document)
    digest = _digest(_canonical(document, _as_javascript_would(codec.write(reached))))
    text = json.dumps({**document, "digest": digest}, separators=(",", ":"))
    if len(text) > MAX_SAVE_LENGTH:
        raise RecordError(f"This game is too long to save: over {MAX_SAVE_LENGTH:,} characters.")
    return text


class Save:
    """A save's fields, each known to be of the right JSON type."""

    def __init__(self, document: Document) -> None:
        self._digest: str = document.pop("digest")
        self._body = document
        self.game: str = document["game"]
        self.seed = int(document["seed"])
        self.start: Document = document["start"]
        self.past: list[object] = document.get("past", [])
        self.actions: list[object] = document["actions"]

    def read_rules(self, rules_type: type[R]) -> R:
        return codec.read(self._body["rules"], rules_type, "the save", at="rules")

    def check_digest(self, reached: Mapping[str, object]) -> None:
        position = codec.write(reached)
        if self._digest == _digest(_canonical(self._body, position)):
            return  # Saves from before 0.3.0 can have 1.0 in what is digested.
        text = _canonical(_as_javascript_would(self._body), _as_javascript_would(position))
        # A save that was stored with its accents decomposed matches once they are composed again.
        # That depends on the Unicode version, and is slow on a long run of marks, so it comes last.
        if self._digest != _digest(text) and (
            re.search(_TOO_MANY_MARKS, text) or self._digest != _digest(normalize("NFC", text))
        ):
            raise RecordError(
                "The save's digest does not match the game that it replays to: it was edited or "
                "damaged, or a hook now behaves differently."
            )


def read(text: str | bytes) -> Save:
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"A save must be JSON text, not {quote(text)}.")
    if len(text) > MAX_SAVE_LENGTH:
        raise RecordError(f"A save may be at most {MAX_SAVE_LENGTH:,} characters long.")
    document = parse_json(text, "The save")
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
    if type(document.get("past", [])) is not list:
        raise RecordError('The save\'s "past" must be a list of events.')
    if unknown := document.keys() - {*_FIELD_TYPES, "past"}:
        raise RecordError(f"The save has an unknown field, {quote(min(unknown))}.")
    if not re.fullmatch("-?[0-9]{1,400}", document["seed"]):
        raise RecordError('The save\'s "seed" must be a whole number, written as text.')
    if document["start"].keys() & {"rules", "seed"}:
        raise RecordError('The save\'s "start" cannot hold rules or a seed.')
    return Save(document)


def _as_javascript_would(data: Data) -> Data:
    """JavaScript has one type of number, and so rewrites 1.0 as 1 in any save that it handles."""
    if isinstance(data, dict):
        return {key: _as_javascript_would(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_javascript_would(item) for item in data]
    if isinstance(data, float) and data.is_integer() and abs(data) < 2**53:
        return int(data)
    return data


def _canonical(body: Document, position: Data) -> str:
    # The body is covered too, or a changed seed or option could pass as the same game.
    parts = [body, position]
    return json.dumps(parts, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def _digest(canonical: str) -> str:
    return sha256(canonical.encode(errors="surrogatepass")).hexdigest()
