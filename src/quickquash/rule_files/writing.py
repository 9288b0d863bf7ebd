"""Writing rules out, as a file that people can edit."""

import json
import re
from collections.abc import Iterator
from textwrap import wrap
from typing import Literal

import attrs

from quickquash.cards.faces import RANKS, SUITS
from quickquash.combos.pattern import Pattern
from quickquash.combos.rules import ComboRules
from quickquash.engine.extensions import Hook
from quickquash.errors import RulesError
from quickquash.house_engine.rule import rule_classes
from quickquash.house_engine.rule_set import HouseOptions, definition_for, house_rules_of
from quickquash.rule_files.coercion import as_table, strict_form
from quickquash.serialization import codec
from quickquash.serialization.forms import Data
from quickquash.serialization.hints import Hint, field_types, members, origin
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import quote

_WIDTH = 96
_TABLES = ("patterns", "house_rules")
_PREAMBLE = "To change the game, take the # from the start of a line, and edit its value."
_PATTERN = Pattern("tractor", groups=(2, 2, 2), consecutive=True)


def write_rules(
    rules: object, format: Literal["toml", "json"] = "toml", *, comments: bool = False
) -> str:
    """The text of a file that :func:`read_rules` reads back. It names what is not standard.

    :param rules: The options of Quash, of Quicky or of your own game. For your own game every
        option is written, and the game is not named.
    :param format: ``"toml"`` or ``"json"``.
    :param comments: For TOML: explain every other option, and every house rule that ships, in
        lines that are commented out and ready to edit.
    :raises RulesError: If these are not a game's options, the format is unknown, or the value of
        one of your own options would be read back as another.

    >>> print(write_rules(QuickyRules(decks=2, max_rounds=None)), end="")
    game = "quicky"
    decks = 2
    max_rounds = "unlimited"
    """
    is_message = isinstance(rules, Serializable) and not isinstance(rules, HouseOptions)
    if is_message or not attrs.has(type(rules)):
        raise RulesError(f"write_rules takes a game's options, not {quote(rules)}.")
    if format not in ("toml", "json"):
        raise RulesError(f"format must be 'toml' or 'json', not {quote(format)}.")
    _check_reads_back(rules)
    if not isinstance(rules, HouseOptions):
        return _own_options(rules, format, comments)
    definition = definition_for(rules)
    game = definition.name
    standard = _options(definition.default_rules)
    options = _options(rules)
    changed = {name: value for name, value in options.items() if value != standard.get(name)}
    if format == "json":
        return _json({"game": game, **changed})
    if comments:
        return "\n".join(_explained(game, type(rules), standard, changed)) + "\n"
    plain = {name: value for name, value in changed.items() if name not in _TABLES}
    lines = [*_lines({"game": game, **plain}), *_tables(changed)]
    return "\n".join(lines) + "\n"


def _check_reads_back(rules: object) -> None:
    """The reader is lenient, so it would take the text "none", say, for ``None``."""
    owners = house_rules_of(rules) if isinstance(rules, HouseOptions) else [rules]
    for owner in owners:
        options = _options(owner)
        read = strict_form(as_table(options, type(owner).__name__), type(owner))
        for name, written in options.items():
            if codec.write(read[name]) != written:
                raise RulesError(f"A rules file cannot hold this value of the option {name}.")


def _own_options(rules: object, format: str, comments: bool) -> str:
    """The file for the options of a user's own game, which names every one of them."""
    options = _options(rules)
    notes = _option_notes(type(rules)) if comments else {}
    if format == "json":
        return _json(options)
    lines = []
    for name, value in options.items():
        lines += [*_comment(notes.get(name, "")), *_lines({name: value})]
    return "".join(f"{line}\n" for line in lines)


def _json(options: dict[str, Data]) -> str:
    return json.dumps(options, indent=2, ensure_ascii=False) + "\n"


def _options(rules: object) -> dict[str, Data]:
    """Every option as a file has it."""
    options = {name: codec.write(getattr(rules, name)) for name in field_types(type(rules))}
    if isinstance(rules, ComboRules):
        options["wilds"] = _as_ranks(options["wilds"])
    return options


def _as_ranks(cards: list[str]) -> list[str]:
    """These cards, with a rank in place of all four cards of that rank."""
    shortened = []
    for rank in RANKS:
        of_rank = [card for card in cards if card[0] == rank.letter]
        if len(of_rank) == len(SUITS):
            shortened.append(rank.letter)
        else:
            shortened += of_rank
    return shortened


def _explained(
    game: str, cls: Hint, standard: dict[str, Data], changed: dict[str, Data]
) -> Iterator[str]:
    """The lines of a file that describes every option and house rule, with the unused ones off."""
    yield from _comment(_PREAMBLE)
    yield ""
    yield from _lines({"game": game})
    notes = _option_notes(cls)
    for name, hint in field_types(cls).items():
        is_code = origin(members(hint)[0]) is Hook
        if name not in _TABLES and (name in changed or not is_code):
            (line,) = _lines({name: changed.get(name, standard[name])})
            yield ""
            yield from _comment(notes.get(name, ""))
            yield line if name in changed else f"#{line}"
    yield from _tables(changed)
    if "patterns" in standard:
        yield from _switched_off("patterns", "A new combo. Repeat it for more.", _PATTERN)
    in_force = [table["name"] for table in changed.get("house_rules", ())]
    for name, rule_class in rule_classes().items():
        if rule_class.game in (None, game) and name not in in_force:
            rule = rule_class()
            mixes = "".join(f" It does not mix with {other}." for other in rule.excludes)
            yield from _switched_off("house_rules", rule.describe() + mixes, rule)


def _tables(options: dict[str, Data]) -> list[str]:
    """The lines of each pattern and house rule. TOML needs them to follow the plain options."""
    lines = []
    for name in _TABLES:
        for table in options.get(name, ()):
            lines += ["", f"[[{name}]]", *_lines(table)]
    return lines


def _option_notes(cls: type) -> dict[str, str]:
    """From the ``:param name:`` lines of the docstrings, without their markup."""
    text = "\n".join(base.__doc__ or "" for base in cls.__mro__ if attrs.has(base))
    text = re.sub(r":\w+:`~?(?:\w+\.)*(\w+)`", r"\1", text)  # A cross-reference becomes its name.
    text = text.replace("``None``", '"unlimited"')
    found = re.findall(r":param (\w+): (.*?)(?=\n\s*(?::param|:raises|\n|$))", text, re.DOTALL)
    return {name: " ".join(note.replace("``", "").split()) for name, note in found}


def _switched_off(name: str, note: str, example: object) -> list[str]:
    """An example of a table, with a note above it and a ``#`` before each line."""
    table = [f"[[{name}]]", *_lines(codec.write(example))]
    return ["", *_comment(note), *(f"#{line}" for line in table)]


def _comment(text: str) -> list[str]:
    return [f"## {line}" for line in wrap(text, _WIDTH)]


def _lines(table: dict[str, Data]) -> list[str]:
    return [f"{_key(key)} = {_toml(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _toml(key)


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(_lines(value))}}}"
    # TOML writes the rest as JSON does, except that it has no null and forbids a raw DEL.
    text = json.dumps("unlimited" if value is None else value, ensure_ascii=False)
    return text.replace("\x7f", r"\u007f")
