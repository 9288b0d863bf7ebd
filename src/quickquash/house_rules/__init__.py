"""The house rules that ship. Each uses public names only, so each is also an example."""

from quickquash.house_rules.for_both import PlayOn, ScoreCardsLeft, Teams
from quickquash.house_rules.for_quash import DiscardTriples, Jokers, War
from quickquash.house_rules.for_quicky import (
    AllowSteal,
    BlockSteal,
    BlockSteals,
    NoDeclarations,
    PassCards,
    PassLeft,
    PenaltyCards,
    TakeDiscard,
    TakeTopDiscard,
)
from quickquash.kit import HouseRule

#: Every rule's class. ``load``, ``read_rules`` and ``from_data`` know these without being told.
SHIPPED: tuple[type[HouseRule], ...] = (
    *(NoDeclarations, PenaltyCards, TakeDiscard, BlockSteals, PassLeft),
    *(DiscardTriples, Jokers, War),
    *(PlayOn, Teams, ScoreCardsLeft),
)

__all__ = [
    "SHIPPED",
    "AllowSteal",
    "BlockSteal",
    "BlockSteals",
    "DiscardTriples",
    "Jokers",
    "NoDeclarations",
    "PassCards",
    "PassLeft",
    "PenaltyCards",
    "PlayOn",
    "ScoreCardsLeft",
    "TakeDiscard",
    "TakeTopDiscard",
    "Teams",
    "War",
]
