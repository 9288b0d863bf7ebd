"""Reading a rules file: from text to data, and from data to rules."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar, overload

from quickquash.engine.extensions import AnyHook, KnownRules, using
from quickquash.engine.game import Game, definition_of
from quickquash.errors import RecordError, RulesError
from quickquash.house_engine.rule_set import HouseOptions
from quickquash.loading import GAMES
from quickquash.quash.options import QuashRules
from quickquash.quicky.options import QuickyRules
from quickquash.rule_files.coercion import as_table, strict_form
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.serialization.hints import field_types
from quickquash.serialization.json_text import MAX_DEPTH, decoded, is_too_deep, parse_json
from quickquash.wording import as_name, listed, nearest, quote

MAX_LENGTH = 100_000
R = TypeVar("R")

_LOOK_ALIKES = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff")
_MENDABLE = (
    r"""(?P<string>"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?)"""
    r"|\b(?P<truth>(?i:true|false|null))\b"
    r"|(?:#|//|```)[^\n]*|,(?=\s*+[]}])"  # A comment, a code fence, or a trailing comma.
)


@overload
def read_rules(
    text: str | bytes,
    game: type[Game[Any, Any, Any, R]],
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> R: ...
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
    game: type[Game] | None = None,
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> object:
    """Read a rules file, in TOML or JSON. It names only what differs from the standard game.

    :param text: The file's text, or its bytes.
    :param game: The class of the game that the rules must be for, which may be your own. Without
        it, the file must name Quash or Quicky.
    :param house_rules: Your own house rules' classes. The rules that ship are always known.
    :param hooks: Must include any hook that the file names.
    :raises RulesError: If the file is invalid. For a misspelt name, the message suggests the right
        one.

    >>> read_rules('game = "quash"\\nhouse_rules = ["war"]').house_rules
    (War(),)
    """
    try:
        options = as_table(_parse(_checked(text)), "A rules file")
        standard = _standard_rules(options, game)
        with using(hooks, house_rules):
            data = strict_form(options, type(standard))
            # The class of a user's options may have other defaults, or none.
            if not isinstance(standard, HouseOptions):
                data = codec.write(standard) | data
            return codec.read(data, type(standard), "the rules")
    except RecordError as error:
        raise RulesError(str(error)) from None


def _standard_rules(options: dict[str, Data], game: type[Game] | None) -> object:
    """Takes the game's name out of the options. ``type`` is how ``to_data`` gives it."""
    wanted = None if game is None else definition_of(game, "game")
    definitions = filter(None, [*map(definition_of, GAMES), wanted])
    known = {as_name(each.name): each for each in definitions}
    own_options = []  # A user's game may have an option called "game" or "type".
    if wanted:
        own_options = [as_name(name) for name in field_types(type(wanted.default_rules))]
    for key in ("game", "type"):
        if key in options and key not in own_options:
            typed = options.pop(key)
            name = as_name(typed).removesuffix("_rules")
            if name not in known:
                names = listed((f'"{each}"' for each in known), "or")
                raise RulesError(f"game must be {names}, not {quote(typed)}.{nearest(name, known)}")
            if wanted and wanted is not known[name]:
                raise RulesError(f"These rules are for {name}, not for {wanted.name}.")
            wanted = known[name]
    if wanted is None:
        raise RulesError('A rules file begins by naming its game: game = "quash" or "quicky".')
    return wanted.default_rules


def _checked(text: object) -> str:
    """The file as text, with plain line endings."""
    if not isinstance(text, str | bytes | bytearray):
        raise RulesError(f"read_rules takes the text of a file, not {quote(text)}.")
    if len(text) > MAX_LENGTH:
        raise RulesError(f"A rules file may be at most {MAX_LENGTH:,} characters long.")
    return re.sub("\r\n?", "\n", decoded(text, "The rules file"))


def _parse(text: str) -> object:
    """The data in the text. Only if the text is not valid is it mended and tried again."""
    try:
        return _parse_exactly(text)
    except RecordError as error:
        # What word processors, chats and Python habits do to a file. Valid text is never touched.
        mended = text.translate(_LOOK_ALIKES)
        mended = re.sub(_MENDABLE, _mended, mended)
        if mended == text:
            raise error from None
        return _parse_exactly(mended)


def _mended(match: re.Match[str]) -> str:
    """Keep a string, put ``True`` and its like in lower case, and drop anything else."""
    if match["string"]:
        return match["string"]
    if match["truth"]:
        return match["truth"].lower()
    return ""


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
