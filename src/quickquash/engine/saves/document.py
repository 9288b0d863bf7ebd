"""The saved game as a document: its fields, its limits and its digest.

Format 1 holds a start and the actions, and its digest also covers the position that they lead to.
Format 2 holds that position and the log themselves, so its digest covers the document alone.
"""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from unicodedata import normalize

from quickquash.errors import RecordError
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.serialization.json_text import parse_json
from quickquash.wording import quote

MAX_SAVE_LENGTH = 20_000_000
#: Normalizing takes time by the square of a run of combining marks, so a long run is not tried.
_TOO_MANY_MARKS = r"(?<![^\x00-\x7f])[^\x00-\x7f]{501}"

Document = dict[str, Data]

_FORMAT_1 = {
    "format": int,
    "game": str,
    "rules": dict,
    "seed": str,
    "start": dict,
    "actions": list,
    "past": list,
    "own_rules": list,
    "digest": str,
}
#: By format, the JSON type of each field.
_FIELDS = {1: _FORMAT_1, 2: {**_FORMAT_1, "position": dict, "log": list, "deal": list}}
_OPTIONAL = ("past", "own_rules", "deal")


def write(document: Document, reached: Mapping[str, object] | None = None) -> str:
    """The text of a save. ``reached`` is the position, for format 1."""
    document = codec.for_javascript(document)
    position = codec.for_javascript(codec.write(reached), large=int)
    digest = _digest(_canonical([document, position]))
    text = json.dumps({**document, "digest": digest}, separators=(",", ":"))
    if len(text) > MAX_SAVE_LENGTH:
        raise RecordError(f"This game is too long to save: over {MAX_SAVE_LENGTH:,} characters.")
    return text


def read(text: str | bytes) -> Document:
    """A save's fields, each known to be of the right JSON type."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"A save must be JSON text, not {quote(text)}.")
    if len(text) > MAX_SAVE_LENGTH:
        raise RecordError(f"A save may be at most {MAX_SAVE_LENGTH:,} characters long.")
    document = parse_json(text, "The save")
    if not isinstance(document, dict) or "format" not in document:
        raise RecordError('This is not a saved game: it has no "format" field.')
    version = document["format"]
    if type(version) is not int or version < 1:
        raise RecordError(f'The save\'s "format" cannot be {quote(version)}.')
    if version not in _FIELDS:
        raise RecordError(
            f"This save has format {quote(version)}, from a newer quickquash; this one reads up "
            f"to format {max(_FIELDS)}. Upgrade to load it."
        )
    for name, json_type in _FIELDS[version].items():
        if name not in document and name not in _OPTIONAL:
            raise RecordError(f'The save has no "{name}" field.')
        if name in document and type(document[name]) is not json_type:
            raise RecordError(f'The save\'s "{name}" cannot be {quote(document[name])}.')
    if unknown := document.keys() - _FIELDS[version].keys():
        raise RecordError(f"The save has an unknown field, {quote(min(unknown))}.")
    if not re.fullmatch("-?[0-9]{1,400}", document["seed"]):
        raise RecordError('The save\'s "seed" must be a whole number, written as text.')
    if document["start"].keys() & {"rules", "seed"}:
        raise RecordError('The save\'s "start" cannot hold rules or a seed.')
    return document


def verified(document: Document, reached: Mapping[str, object] | None = None) -> Document:
    """The save as it was written, if its digest matches. ``reached`` is as for ``write``."""
    body = dict(document)
    digest = body.pop("digest")
    parts = [body, codec.write(reached)]
    if digest == _digest(_canonical(parts)):
        return document
    text = _canonical(codec.for_javascript(parts, large=int))
    # A save in format 1 may have digested infinity as a number, and not as text.
    if digest in (_digest(text), _digest(re.sub('"(-?Infinity|NaN)"', r"\1", text))):
        return document
    # A save that was stored with its accents decomposed matches once they are composed again.
    # That depends on the Unicode version, and is slow on a long run of marks, so it comes last.
    if not re.search(_TOO_MANY_MARKS, text) and digest == _digest(normalize("NFC", text)):
        composed: Document = json.loads(normalize("NFC", text))[0]
        return composed
    raise RecordError("The save's digest does not match: it was edited or damaged.")


def _canonical(parts: list[Data]) -> str:
    return json.dumps(parts, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def _digest(canonical: str) -> str:
    return sha256(canonical.encode(errors="surrogatepass")).hexdigest()
