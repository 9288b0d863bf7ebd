"""What the author of a card game imports."""

from quickquash.cards.chance import shuffle
from quickquash.cards.hands import to_card, to_cards
from quickquash.engine.action import Action
from quickquash.engine.definition import Definition
from quickquash.engine.events import Drew, Event, GameOver, PlayerLeft, PublicEvent
from quickquash.engine.narration import Words
from quickquash.engine.outcome import won_by
from quickquash.engine.place import Place
from quickquash.engine.state import Position

__all__ = [
    "Action",
    "Definition",
    "Drew",
    "Event",
    "GameOver",
    "Place",
    "PlayerLeft",
    "Position",
    "PublicEvent",
    "Words",
    "shuffle",
    "to_card",
    "to_cards",
    "won_by",
]
