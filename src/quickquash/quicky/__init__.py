"""Quicky: shed your hand as poker combos, with wild cards."""

from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.house_engine.events import Acted, Announced, Asked, Moved, Showed
from quickquash.quicky.actions import (
    Action,
    Declare,
    DiscardStolen,
    Draw,
    EndTurn,
    KeepStolen,
    Play,
    Steal,
)
from quickquash.quicky.events import (
    Dealt,
    Declared,
    DiscardedStolen,
    Event,
    ForcedToDraw,
    KeptStolen,
    Played,
    PlayedWild,
    Reshuffled,
    Resumed,
    Reversed,
    Skipped,
    Started,
    Stole,
    StoleCard,
    TurnEnded,
    TurnMissed,
    TurnStarted,
)
from quickquash.quicky.game import QuickyGame
from quickquash.quicky.hooks import Effect, ForceDraw, Reverse, Skip
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.state import Phase
from quickquash.quicky.view import QuickyView

__all__ = [
    "Acted",
    "Action",
    "Announced",
    "Asked",
    "Dealt",
    "Declare",
    "Declared",
    "DiscardStolen",
    "DiscardedStolen",
    "Draw",
    "Drew",
    "Effect",
    "EndTurn",
    "Event",
    "ForceDraw",
    "ForcedToDraw",
    "GameOver",
    "KeepStolen",
    "KeptStolen",
    "Moved",
    "Phase",
    "Play",
    "Played",
    "PlayedWild",
    "PlayerLeft",
    "QuickyGame",
    "QuickyRules",
    "QuickyView",
    "Reshuffled",
    "Resumed",
    "Reverse",
    "Reversed",
    "Showed",
    "Skip",
    "Skipped",
    "Started",
    "Steal",
    "Stole",
    "StoleCard",
    "TurnEnded",
    "TurnMissed",
    "TurnStarted",
]
