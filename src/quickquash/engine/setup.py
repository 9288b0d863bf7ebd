"""Validating the arguments with which a game is set up."""

from collections.abc import Iterable
from typing import TypeVar

from quickquash import checks
from quickquash.cards.hands import Cards, CardsLike, parse_cards
from quickquash.errors import RulesError
from quickquash.wording import quote

R = TypeVar("R")


def settle_rules(rules: R | None, standard: R) -> R:
    """The rules that were given, or the standard ones if none were."""
    if rules is None:
        return standard
    if type(rules) is not type(standard):
        raise RulesError(f"rules must be {type(standard).__name__}, not {quote(rules)}.")
    return rules


def cards_by_seat(name: str, piles: Iterable[CardsLike], most_players: int) -> list[Cards]:
    parsed = [parse_cards(pile) for pile in checks.collection(name, piles, most_players)]
    if len(parsed) < 2 or not all(parsed):
        raise RulesError(f"{name} must have at least 2 items, each with at least one card.")
    return parsed
