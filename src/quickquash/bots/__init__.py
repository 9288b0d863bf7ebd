"""Players that see only a view, and matches between them."""

from quickquash.bots.base import Bot, RandomBot
from quickquash.bots.greedy import GreedyBot
from quickquash.bots.matches import play_out, simulate
from quickquash.bots.report import Report, wilson_interval
from quickquash.bots.search import SearchBot

__all__ = [
    "Bot",
    "GreedyBot",
    "RandomBot",
    "Report",
    "SearchBot",
    "play_out",
    "simulate",
    "wilson_interval",
]
