"""Quash: everyone lays a card at once, and the lowest takes the pile."""

from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.house_engine.events import Acted, Announced, Asked, Moved, Showed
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
    TurnedUp,
)
from quickquash.quash.game import QuashGame
from quickquash.quash.judging import loser_of, strength
from quickquash.quash.options import QuashRules
from quickquash.quash.view import QuashView

__all__ = [
    "Acted",
    "Action",
    "Announced",
    "Asked",
    "Dealt",
    "Discard",
    "Discarded",
    "Drew",
    "Event",
    "GameOver",
    "Laid",
    "Lay",
    "Moved",
    "PlayerLeft",
    "QuashGame",
    "QuashRules",
    "QuashView",
    "Removed",
    "Resumed",
    "Revealed",
    "Showed",
    "Started",
    "TookPile",
    "TurnedUp",
    "loser_of",
    "strength",
]
