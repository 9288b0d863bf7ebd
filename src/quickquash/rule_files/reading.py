"""Reading a rules file: from text to data, and from data to rules."""

import codecs
import re
from collections.abc import Iterable
from typing import overload

from quickquash.engine.data.registry import KnownRules, using
from quickquash.engine.hooks import AnyHook
from quickquash.errors import RecordError, RulesError
from quickquash.quash.game import QuashGame
from quickquash.quash.options import QuashRules
from quickquash.quicky.game import QuickyGame
from quickquash.quicky.options import QuickyRules
from quickquash.rule_files.coercion import as_name, as_table, strict_form
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.serialization.json_text import MAX_DEPTH, is_too_deep, parse_json
from quickquash.wording import nearest, quote

MAX_LENGTH = 100_000
RULES_TYPES: dict[str, type[QuashRules | QuickyRules]] = {
    "quash": QuashRules,
    "quicky": QuickyRules,
}

_LOOK_ALIKES = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff")
_MENDABLE = (
    r"""(?P<string>"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?)"""
    r"|\b(?P<truth>(?i:true|false|null))\b"
    r"|(?:#|//|```)[^\n]*|,(?=\s*+[]}])"  # A comment, a code fence, or a trailing comma.
)


@overload
def read_rules(
    text: str | bytes,
    game: type[QuashGame],
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> QuashRules: ...
@overload
def read_rules(
    text: str | bytes,
    game: type[QuickyGame],
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> QuickyRules: ...
@overload
def read_rules(
    text: str | bytes,
    game: None = None,
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> QuashRules | QuickyRules: ...
def read_rules(
    text: str | bytes,
    game: type[QuashGame | QuickyGame] | None = None,
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> QuashRules | QuickyRules:
    """Read a rules file, in TOML or JSON. It names only what differs from the standard game.

    :param game: The game that the rules must be for. Without it, the file must name one.
    :param house_rules: Your own house rules' classes. Those that ship need no handing in.
    :param hooks: Must include any hook that the file names.
    :raises RulesError: With the nearest right name, for one that is misspelt.

    >>> read_rules('game = "quash"\\nhouse_rules = ["war"]').house_rules
    (War(),)
    """
    try:
        options = as_table(_parse(_decoded(text)), "A rules file")
        rules_type = _rules_type(options, game)
        with using(hooks, house_rules):
            return codec.read(strict_form(options, rules_type), rules_type, "the rules")
    except RecordError as error:
        raise RulesError(str(error)) from None


def _rules_type(options: dict[str, Data], game: object) -> type[QuashRules | QuickyRules]:
    """Takes the game's name out of the options. ``type`` is how ``to_data`` gives it."""
    if game not in (None, QuashGame, QuickyGame):
        raise RulesError(f"game must be QuashGame, QuickyGame or None, not {quote(game)}.")
    wanted = {QuashGame: "quash", QuickyGame: "quicky", None: None}[game]
    for key in ("game", "type"):
        if key in options:
            typed = options.pop(key)
            name = as_name(typed).removesuffix("_rules")
            if name not in RULES_TYPES:
                hint = nearest(name, RULES_TYPES)
                raise RulesError(f'game must be "quash" or "quicky", not {quote(typed)}.{hint}')
            if wanted not in (None, name):
                raise RulesError(f"These rules are for {name}, not for {wanted}.")
            wanted = name
    if wanted is None:
        raise RulesError('A rules file begins by naming its game: game = "quash" or "quicky".')
    return RULES_TYPES[wanted]


def _decoded(text: object) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise RulesError(f"read_rules takes the text of a file, not {quote(text)}.")
    if len(text) > MAX_LENGTH:
        raise RulesError(f"A rules file may be at most {MAX_LENGTH:,} characters long.")
    if not isinstance(text, str):
        is_wide = text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = text.decode("utf-16" if is_wide else "utf-8")
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise RulesError(f"Line {line} of the rules is not UTF-8. Save it as UTF-8.") from None
    return re.sub("\r\n?", "\n", text.lstrip("\ufeff"))


def _parse(text: str) -> object:
    try:
        return _parse_exactly(text)
    except RecordError as error:
        # What word processors, chats and Python habits do to a file. Valid text is never touched.
        mended = text.translate(_LOOK_ALIKES)
        mended = re.sub(_MENDABLE, lambda it: it["string"] or (it["truth"] or "").lower(), mended)
        if mended == text:
            raise error from None
        return _parse_exactly(mended)


def _parse_exactly(text: str) -> object:
    import tomllib  # Slow to import, and only rules files need it.

    if text.lstrip().startswith("{"):
        return parse_json(text, "The rules file")
    if is_too_deep(text, toml=True):
        raise RecordError(f"The rules file is nested too deeply: over {MAX_DEPTH} levels.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise RecordError(f"The rules file is not valid TOML: {error}.") from None
