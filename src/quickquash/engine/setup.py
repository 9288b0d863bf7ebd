"""Setting a table: from options, from given cards, or from what one seat has seen."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, CardsLike, parse_cards, without
from quickquash.engine.soundness import require
from quickquash.errors import RulesError
from quickquash.wording import quote

R = TypeVar("R")


def settle_rules(rules: R | None, standard: R) -> R:
    if rules is None:
        return standard
    if type(rules) is not type(standard):
        raise RulesError(f"rules must be {type(standard).__name__}, not {quote(rules)}.")
    return rules


def cards_by_seat(name: str, piles: Iterable[CardsLike], most_players: int) -> list[Cards]:
    parsed = [parse_cards(pile) for pile in checks.collection(name, piles, most_players)]
    if len(parsed) < 2 or not all(parsed):
        raise RulesError(f"{name} must be for at least 2 players, with a card or more each.")
    return parsed


def redeal(deck: Cards, seen: Iterable[Card], sizes: Sequence[int], seed: int) -> list[Cards]:
    """Piles of the given sizes, shuffled from the cards not seen."""
    unseen = without(deck, seen)
    require(min(sizes) >= 0 and sum(sizes) <= len(unseen), "it holds more cards than the deck")
    dealer = iter(shuffle(unseen, seed, 0))
    return [tuple(islice(dealer, size)) for size in sizes]
