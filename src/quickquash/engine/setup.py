"""Setting a table: from options, from given cards, or from what one seat has seen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, CardsLike, first_lacking, parse_cards, without
from quickquash.engine.house.state import House
from quickquash.engine.soundness import require
from quickquash.engine.step import StepState
from quickquash.errors import RulesError
from quickquash.wording import quote

R = TypeVar("R")
S = TypeVar("S", bound=StepState)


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


def unseen_piles(house: House) -> list[int]:
    """The sizes of the house rules' piles that a view does not show."""
    return [pile.count for pile in house.piles if pile.cards is None]


def cards_in_piles(house: House) -> list[Card]:
    return [card for pile in house.piles for card in pile.cards or ()]


def redeal(deck: Cards, seen: Iterable[Card], sizes: Sequence[int], seed: int) -> list[Cards]:
    """Piles of the given sizes, shuffled from the cards not seen."""
    seen = tuple(seen)
    require(first_lacking(deck, seen) is None, "it shows a card that the deck lacks")
    unseen = without(deck, seen)
    require(min(sizes) >= 0 and sum(sizes) <= len(unseen), "it holds more cards than the deck")
    dealer = iter(shuffle(unseen, seed, 0))
    return [tuple(islice(dealer, size)) for size in sizes]


def with_house_guessed(state: S, unseen: Sequence[Cards], view_of: Callable[[S, int], object]) -> S:
    """Complete and check a state that holds a view's ``house``, given its unseen piles."""
    if not state.rules.house_rules:
        return state.checked()
    from quickquash.engine.house.guessing import with_answers, with_piles

    state.house = with_piles(state.house, iter(unseen))
    house, rules = state.checked().house, state.rules.house_rules
    state.house = with_answers(house, rules, partial(view_of, state), state.seed)
    return state
