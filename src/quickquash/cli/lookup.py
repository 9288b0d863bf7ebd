"""The games and bots, by their names on the command line."""

import os
import pkgutil
import sys
from collections.abc import Callable

from quickquash import AnyGame, QuashGame, QuickyGame, RulesError
from quickquash.bots import Bot, GreedyBot, RandomBot, SearchBot
from quickquash.wording import quote

GAMES: dict[str, type[AnyGame]] = {"quash": QuashGame, "quicky": QuickyGame}
BOTS: dict[str, Callable[..., Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
}


class BotNames(list[str]):
    """The choices of ``--bots``: ours, or any ``module:Class``."""

    def __contains__(self, name: object) -> bool:
        return name in BOTS or ":" in str(name)


def bot_name(typed: str) -> str:
    return typed if ":" in typed else typed.lower()


def bot_named(name: str) -> Callable[..., Bot]:
    if name in BOTS:
        return BOTS[name]
    if os.getcwd() not in sys.path:  # As `python -m` would have it.
        sys.path.append(os.getcwd())
    try:
        factory: Callable[..., Bot] = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise RulesError(f"Cannot find the bot {quote(name)}: {error}.") from error
    return factory
