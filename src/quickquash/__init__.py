"""A rules engine for the card games Quash and Quicky."""

from quickquash import quash, quicky
from quickquash.cards.card import JOKER, Card
from quickquash.cards.deck import Deck, deal, shuffled, standard_deck
from quickquash.cards.faces import Rank, Suit
from quickquash.cards.hands import CardsLike, format_cards, parse_cards, remove_cards, sort_cards
from quickquash.cards.pictures import card_svg, hand_svg
from quickquash.combos.combo import Combo, ComboKind, Face
from quickquash.combos.explain import NearMiss, explain, nearest_miss
from quickquash.combos.find import FoundCombos, find_combos
from quickquash.combos.partition import Partition, best_partition
from quickquash.combos.pattern import Pattern
from quickquash.combos.plan import plan_going_out
from quickquash.combos.recognize import is_combo, is_wild, placings, readings, recognize
from quickquash.combos.rules import ComboRules
from quickquash.descriptions import describe, describe_rules
from quickquash.engine.actions import Forfeit
from quickquash.engine.buttons import Button
from quickquash.engine.extensions import Hook
from quickquash.engine.game import AnyGame, Game
from quickquash.engine.history import State
from quickquash.engine.legality import LegalActions
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.places import Transfer
from quickquash.engine.view import Update, View
from quickquash.errors import (
    CardError,
    CommandError,
    ErrorCode,
    HookError,
    IllegalActionError,
    QuickquashError,
    RecordError,
    RulesError,
    WorkLimitError,
)
from quickquash.house_engine.rule import HouseRule
from quickquash.inference.memory import Memory
from quickquash.loading import load
from quickquash.messages import from_data, json_schema, to_data
from quickquash.quash import QuashGame, QuashRules, QuashView
from quickquash.quicky import QuickyGame, QuickyRules, QuickyView
from quickquash.quicky.odds import chance_of_going_out
from quickquash.rule_files.reading import read_rules
from quickquash.rule_files.writing import write_rules

__version__ = "0.6.0"

__all__ = [
    "JOKER",
    "AnyGame",
    "Button",
    "Card",
    "CardError",
    "CardsLike",
    "Combo",
    "ComboKind",
    "ComboRules",
    "CommandError",
    "Deck",
    "ErrorCode",
    "Face",
    "Forfeit",
    "FoundCombos",
    "Game",
    "Hook",
    "HookError",
    "HouseRule",
    "IllegalActionError",
    "LegalActions",
    "Memory",
    "NearMiss",
    "Outcome",
    "Partition",
    "Pattern",
    "QuashGame",
    "QuashRules",
    "QuashView",
    "QuickquashError",
    "QuickyGame",
    "QuickyRules",
    "QuickyView",
    "Rank",
    "Reason",
    "RecordError",
    "RulesError",
    "State",
    "Suit",
    "Transfer",
    "Update",
    "View",
    "WorkLimitError",
    "best_partition",
    "card_svg",
    "chance_of_going_out",
    "deal",
    "describe",
    "describe_rules",
    "explain",
    "find_combos",
    "format_cards",
    "from_data",
    "hand_svg",
    "is_combo",
    "is_wild",
    "json_schema",
    "load",
    "nearest_miss",
    "parse_cards",
    "placings",
    "plan_going_out",
    "quash",
    "quicky",
    "read_rules",
    "readings",
    "recognize",
    "remove_cards",
    "shuffled",
    "sort_cards",
    "standard_deck",
    "to_data",
    "write_rules",
]
