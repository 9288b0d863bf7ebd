"""What a command line asks for: its rules, and the game and house rules of a save."""

import json
from argparse import Namespace
from collections.abc import Container
from pathlib import Path
from typing import Any

from quickquash import AnyGame, HouseRule, QuashRules, QuickyRules, load, read_rules, write_rules
from quickquash.cli.lookup import GAMES, game_named, house_rule_named
from quickquash.errors import RecordError, RulesError
from quickquash.wording import as_name, quote

# Past the limit that load enforces, so that a huge file is refused without being read whole.
_MOST_BYTES = 21_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except (OSError, ValueError) as error:
        raise RecordError(f"Cannot read {path}: {cause_of(error)}.") from error


def cause_of(error: Exception) -> str:
    """The error's words, to end a sentence of ours."""
    words = error.strerror if isinstance(error, OSError) else None
    return (words or str(error)).rstrip(".")


def house_rules_named(arguments: Namespace) -> list[type[HouseRule]]:
    return list(dict.fromkeys(map(house_rule_named, arguments.house_rule or ())))


def saved_game(arguments: Namespace, path: Path, contents: bytes) -> AnyGame:
    """Load a save. It must be of the game that the command line names, if that names one."""
    wanted = [game_named(arguments.game)] if arguments.game else []
    game = load(contents, games=wanted, house_rules=house_rules_named(arguments))
    if wanted and type(game) not in wanted:
        raise RulesError(f"{path} is not a game of {arguments.game}.")
    return game


def rules_in_file(arguments: Namespace, game: type[AnyGame] | None, path: Path) -> object:
    known = house_rules_named(arguments)
    try:
        return read_rules(read_bytes(path), game, house_rules=known)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from error


def rules_to_compare(arguments: Namespace, game: type[AnyGame], paths: list[Path]) -> list[object]:
    """A user's own rule that any of the files names is left to the files to switch on."""
    left_to_files: set[type] = set()
    for path in paths:
        rules = rules_in_file(arguments, game, path)
        if isinstance(rules, QuashRules | QuickyRules):
            left_to_files.update(map(type, rules.house_rules))
    imported = {house_rule_named(name) for name in arguments.house_rule or () if ":" in name}
    return [chosen_rules(arguments, game, path, left_to_files & imported) for path in paths]


def chosen_rules(
    arguments: Namespace, game: type[AnyGame], path: Path | None, only_known: Container[type] = ()
) -> object:
    """The rules of the file, changed by ``--house-rule`` and then by ``--set``."""
    rules = rules_in_file(arguments, game, path) if path else read_rules("", game)
    classes = house_rules_named(arguments)
    if not (classes or arguments.set):
        return rules
    if classes and game not in GAMES.values():
        raise RulesError("House rules are for Quash and Quicky only.")
    # The changes are made to a rules file, so that values are read just as they are in one.
    options = json.loads(write_rules(rules, "json"))
    tables = {cls.name: {"name": cls.name} for cls in classes if cls not in only_known}
    for table in options.get("house_rules", ()):
        tables[table["name"]] = table  # A rule that the file has keeps its options.
    if tables:
        options["house_rules"] = list(tables.values())
    for setting in arguments.set or ():
        _apply_setting(setting, options, tables)
    return read_rules(json.dumps(options), game, house_rules=classes)


def _apply_setting(setting: str, options: dict[str, Any], rules: dict[str, Any]) -> None:
    """Carry out one ``--set``, on the game's options or on those of a house rule."""
    name, has_value, text = setting.partition("=")
    owner, _, option = as_name(name).rpartition(".")
    if not has_value:
        raise RulesError(f"--set takes OPTION=VALUE, such as decks=2, not {quote(setting)}.")
    if owner and owner not in rules:
        raise RulesError(f"--set {quote(name)} needs the house rule {quote(owner)} to be on.")
    table = rules[owner] if owner else options
    spellings = {as_name(key): key for key in table}
    table[spellings.get(option, option)] = _value(text.strip())


def _value(text: str) -> object:
    try:
        return json.loads(text) if text.startswith(("[", "{", '"')) else text
    except (ValueError, RecursionError) as error:
        raise RulesError(f"--set cannot read {quote(text)} as JSON: {error}.") from error
