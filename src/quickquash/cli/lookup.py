"""Games, bots and house rules, by their names on the command line.

A name with a colon is imported, as ``module:Class``. Only a flag can do that, never a file.
"""

import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable
from functools import partial

from quickquash import AnyGame, Game, HookError, HouseRule, QuashGame, QuickyGame, RulesError
from quickquash.bots import Bot, GreedyBot, RandomBot, SearchBot
from quickquash.bots.search import can_guess
from quickquash.house_rules import SHIPPED
from quickquash.wording import as_name, nearest, quote

GAMES: dict[str, type[AnyGame]] = {"quash": QuashGame, "quicky": QuickyGame}
BOTS: dict[str, Callable[..., Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
}


_HOW_TO_NAME = (
    "For the class JumpIn in the file examples/jump_in.py, write examples.jump_in:JumpIn."
)


class Choices(list[str]):
    """For argparse: one of these names, or anything that is meant as ``module:Class``."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or _names_code(str(name))


def _names_code(typed: str) -> bool:
    return ":" in typed or typed.endswith(".py")


def normalized(typed: str) -> str:
    return typed if _names_code(typed) else typed.lower()


def game_named(name: str) -> type[AnyGame]:
    found = GAMES.get(name) or _imported(name, "game")
    if not (isinstance(found, type) and issubclass(found, Game) and found is not Game):
        raise RulesError(f"{quote(name)} is not a game. Name a subclass of quickquash.Game.")
    return found


def fewest_players(game: type[AnyGame]) -> int:
    return max(2, game.definition.player_counts[0])


def default_bot(game: type[AnyGame]) -> str:
    if game in GAMES.values():
        return "greedy"
    return "search" if can_guess(game) else "random"


def bot_named(name: str, game: type[AnyGame]) -> Callable[..., Bot]:
    """The factory for this bot, if it can play this game."""
    if name not in BOTS:
        if not callable(found := _imported(name, "bot")):
            raise RulesError(f"{quote(name)} is not a bot. Name a class with a choose method.")
        return found
    if game in GAMES.values() or name == "random":
        return BOTS[name]
    if name == "search" and can_guess(game):
        return partial(SearchBot, game=game)
    why = "has no guess method" if name == "search" else "is neither Quash nor Quicky"
    raise RulesError(f"The {name} bot cannot play {game.__name__}, which {why}.")


def house_rule_named(name: str) -> type[HouseRule]:
    if _names_code(name):
        found = _imported(name, "house rule")
        if not (isinstance(found, type) and issubclass(found, HouseRule)):
            raise RulesError(f"{quote(name)} is not a house rule. Name a subclass of HouseRule.")
        if not hasattr(found, "name"):
            raise RulesError(f"{quote(name)} has no name. Name a subclass of HouseRule that has.")
        return found
    shipped = {rule.name: rule for rule in SHIPPED}
    if as_name(name) not in shipped:
        hint = nearest(as_name(name), shipped) or f" {_HOW_TO_NAME}"
        raise RulesError(f"No house rule is named {quote(name)}.{hint}")
    return shipped[as_name(name)]


def with_origin(error: Exception) -> str:
    """For a fault in a user's own class: the error, and then its file, line and cause.

    The traceback is read as text, because that is all that a worker process sends back.
    """
    if not isinstance(error, HookError):
        return str(error)
    text = "".join(traceback.format_exception(error))
    *causes, _ = text.split("\nThe above exception")
    for block in causes:
        frames = re.findall(r'File "(.+)", line ([0-9]+)', block)
        for file, line in reversed(frames):
            if _is_users_file(file):
                # The last line with no indent names the exception. Its module is left out.
                cause = re.findall(r"^(?:\w+\.)*(\w.*)", block, re.MULTILINE)[-1]
                return f"{error} {file}, line {line}: {cause}"
    return str(error)


def _is_users_file(file: str) -> bool:
    """False for our own code, for generated code, and for the standard library's go-betweens."""
    package = os.path.dirname(os.path.dirname(__file__)) + os.sep
    if file.startswith((package, "<")):
        return False
    return not file.endswith(("contextlib.py", "process.py"))


def _imported(name: str, what: str) -> object:
    """What ``module:name`` refers to. ``what`` says what it should be, for the error."""
    if sys.path[:1] != [os.getcwd()]:  # As `python -m` would have it.
        sys.path.insert(0, os.getcwd())
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        message = f"Cannot find the {what} {quote(name)}: {error}. {_HOW_TO_NAME}"
        raise RulesError(message) from error
