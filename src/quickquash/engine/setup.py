"""Setting a table: from options, from given cards, or from what one seat has seen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, CardsLike, first_lacking, parse_cards, without
from quickquash.engine.house.state import House
from quickquash.engine.house.step import StepState
from quickquash.engine.places import Place
from quickquash.engine.soundness import require
from quickquash.errors import RulesError
from quickquash.wording import quote

R = TypeVar("R")
S = TypeVar("S", bound=StepState)
#: The cards that are known to be in each place, with ``None`` for any that is not.
Known = Mapping[Place, Sequence[Card | None]]

STOLEN_CARD = Place("card in mid-steal")
_OUT_OF_PLAY = Place.out_of_play(None).name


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


def cards_in_piles(house: House) -> list[Card]:
    return [card for pile in house.piles for card in pile.cards or ()]


def redeal(
    deck: Cards, seen: Iterable[Card], sizes: Mapping[Place, int], known: Known, seed: int
) -> dict[Place, Cards]:
    """Cards for each hidden place: those known to be there, and others shuffled from the unseen.

    Whatever of ``known`` does not fit the view is passed over, as a house rule may have moved it.
    """
    seen = tuple(seen)
    require(first_lacking(deck, seen) is None, "it shows a card that the deck lacks")
    unseen = list(without(deck, seen))
    fits = min(sizes.values()) >= 0 and sum(sizes.values()) <= len(unseen)
    require(fits, "it holds more cards than the deck")

    def claimed(card: Card | None) -> Card | None:
        if card is None or card not in unseen:
            return None
        unseen.remove(card)
        return card

    slots = {
        place: [*map(claimed, known.get(place, ())[:size]), *[None] * size][:size]
        for place, size in sizes.items()
    }
    spare = len(unseen) - sum(cards.count(None) for cards in slots.values())
    gone = (card for place, cards in known.items() if place.name == _OUT_OF_PLAY for card in cards)
    for card in gone:
        spare -= spare > 0 and claimed(card) is not None
    dealer = iter(shuffle(unseen, seed, 0))
    return {
        place: tuple([card or next(dealer) for card in cards]) for place, cards in slots.items()
    }


def unseen_piles(house: House) -> dict[Place, int]:
    """The sizes of the house rules' piles that a view does not show."""
    return {pile.place: pile.count for pile in house.piles if pile.cards is None}


def with_house_guessed(
    state: S, dealt: Mapping[Place, Cards], view_of: Callable[[S, int], object]
) -> S:
    """Complete and check a state that holds a view's ``house``, given its unseen piles."""
    if not state.rules.house_rules:
        return state.checked()
    from quickquash.inference.guessing import with_answers, with_piles

    state.house = with_piles(state.house, dealt)
    house, rules = state.checked().house, state.rules.house_rules
    state.house = with_answers(house, rules, partial(view_of, state), state.seed)
    return state
