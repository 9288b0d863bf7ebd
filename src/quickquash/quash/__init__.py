"""Quash: everyone lays a card at once, and the lowest takes the pile."""

from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.quash.actions import Action, Discard, Lay
from quickquash.quash.events import (
    Dealt,
    Discarded,
    Event,
    Laid,
    Removed,
    Resumed,
    Revealed,
    Started,
    TookPile,
)
from quickquash.quash.game import QuashGame
from quickquash.quash.judging import loser_of
from quickquash.quash.rules import QuashRules
from quickquash.quash.view import QuashView

__all__ = [
    "Action",
    "Dealt",
    "Discard",
    "Discarded",
    "Drew",
    "Event",
    "GameOver",
    "Laid",
    "Lay",
    "PlayerLeft",
    "QuashGame",
    "QuashRules",
    "QuashView",
    "Removed",
    "Resumed",
    "Revealed",
    "Started",
    "TookPile",
    "loser_of",
]
