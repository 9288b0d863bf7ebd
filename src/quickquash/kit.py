"""What the author of a card game or of a house rule imports."""

from quickquash.cards.chance import shuffle
from quickquash.cards.hands import to_card, to_cards
from quickquash.checks import between
from quickquash.engine.actions import Action, Seat
from quickquash.engine.definition import Definition
from quickquash.engine.events import Drew, Event, GameOver, PlayerLeft, PublicEvent
from quickquash.engine.history import Position
from quickquash.engine.offers import ChooseCards
from quickquash.engine.outcome import won_by
from quickquash.engine.places import Pile, Place
from quickquash.engine.words import Words
from quickquash.house_engine.moments import (
    Acting,
    AfterDeal,
    AfterLeaving,
    Ending,
    FollowUp,
    GoingOut,
    Moment,
)
from quickquash.house_engine.rule import HouseAction, HouseRule
from quickquash.house_engine.state import House, Pending
from quickquash.house_engine.table import Table
from quickquash.quash.moments import (
    AfterDiscard,
    AfterLay,
    AfterPile,
    AfterRound,
    Judging,
    StartingRound,
    TakingPile,
)
from quickquash.quicky.moments import (
    AfterDeclare,
    AfterDraw,
    AfterPlay,
    AfterSteal,
    AfterTurn,
    Declaring,
    Drawing,
    EndingTurn,
    Failing,
    Reversing,
    Skipping,
    SpendingPlay,
    StartingTurn,
    Stealing,
)

__all__ = [
    "Acting",
    "Action",
    "AfterDeal",
    "AfterDeclare",
    "AfterDiscard",
    "AfterDraw",
    "AfterLay",
    "AfterLeaving",
    "AfterPile",
    "AfterPlay",
    "AfterRound",
    "AfterSteal",
    "AfterTurn",
    "ChooseCards",
    "Declaring",
    "Definition",
    "Drawing",
    "Drew",
    "Ending",
    "EndingTurn",
    "Event",
    "Failing",
    "FollowUp",
    "GameOver",
    "GoingOut",
    "House",
    "HouseAction",
    "HouseRule",
    "Judging",
    "Moment",
    "Pending",
    "Pile",
    "Place",
    "PlayerLeft",
    "Position",
    "PublicEvent",
    "Reversing",
    "Seat",
    "Skipping",
    "SpendingPlay",
    "StartingRound",
    "StartingTurn",
    "Stealing",
    "Table",
    "TakingPile",
    "Words",
    "between",
    "shuffle",
    "to_card",
    "to_cards",
    "won_by",
]
