"""The games and bots, by their names on the command line."""

from collections.abc import Callable

from quickquash import AnyGame, QuashGame, QuickyGame
from quickquash.bots import Bot, GreedyBot, RandomBot, SearchBot

GAMES: dict[str, type[AnyGame]] = {"quash": QuashGame, "quicky": QuickyGame}
BOTS: dict[str, Callable[..., Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
}
