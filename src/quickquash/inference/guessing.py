"""The parts of a guess that both games share: hidden cards, and other seats' secret answers."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import cast

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, first_lacking, without
from quickquash.engine.places import Place, pile_of
from quickquash.house_engine.definition import KnownCards
from quickquash.house_engine.legality import open_choices
from quickquash.house_engine.rule import HouseAction
from quickquash.house_engine.state import House, Pending, S, shown_piles
from quickquash.house_engine.validation import require
from quickquash.house_engine.view import AnyHouseView


def redeal(
    deck: Cards, seen: Iterable[Card], sizes: Mapping[Place, int], known: KnownCards, seed: int
) -> dict[Place, Cards]:
    """Cards for each hidden place: those known to be there, and others shuffled from the unseen.

    Whatever part of ``known`` does not fit the view is ignored.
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

    slots: dict[Place, list[Card | None]] = {}
    spare = len(unseen) - sum(sizes.values())
    for place, size in sizes.items():
        cards = [claimed(card) for card in known.get(place, ())[:size]]
        slots[place] = cards + [None] * (size - len(cards))
    # Cards that are known to have left the game are kept out, while enough remain to deal.
    for place, gone in known.items():
        if place in sizes or place != Place.out_of_play(place.seat):
            continue
        for card in gone:
            if spare > 0 and claimed(card):
                spare -= 1
    dealer = iter(shuffle(unseen, seed, 0))
    dealt = {}
    for place, cards in slots.items():
        dealt[place] = tuple([card or next(dealer) for card in cards])
    return dealt


def with_shown(known: KnownCards, house: House) -> KnownCards:
    """What is known, corrected by any cards that an open question shows."""
    corrected = dict(known)
    for pile in shown_piles(house):
        shown = pile.cards or ()
        for place, held in corrected.items():
            corrected[place] = [None if card in shown else card for card in held]
        corrected[pile.place] = shown
    return corrected


def hidden_pile_sizes(house: House) -> dict[Place, int]:
    return {pile.place: pile.count for pile in house.piles if pile.cards is None}


def with_house_guessed(
    state: S, dealt: Mapping[Place, Cards], view_of: Callable[[S, int], AnyHouseView]
) -> S:
    """Complete and validate a state that holds a view's ``house``.

    Each hidden pile gets its cards from ``dealt``, and each secret answer becomes one that the
    seat's guessed cards allow.
    """
    if not state.rules.house_rules:
        return state.checked()
    piles = []
    for pile in state.house.piles:
        piles.append(attrs.evolve(pile, cards=pile.cards or dealt.get(pile.place)))
    state.house = attrs.evolve(state.house, piles=tuple(piles))
    state.checked()
    # An answer may depend on what its question shows, so that is filled in first.
    agenda = list(state.house.agenda)
    if agenda and agenda[0].shown:
        place = agenda[0].shown.place
        cards = state.places().get(place) or state.house.cards(place)
        agenda[0] = attrs.evolve(agenda[0], shown=pile_of(cards, place))
    state.house = attrs.evolve(state.house, agenda=tuple(agenda))
    rng = Random(state.seed)
    for index, pending in enumerate(agenda):
        answers = []
        for seat, answer in zip(pending.answered, pending.answers, strict=True):
            answers.append(answer or _any_answer(pending, view_of(state, seat), rng))
        agenda[index] = attrs.evolve(pending, answers=tuple(answers))
    state.house = attrs.evolve(state.house, agenda=tuple(agenda))
    return state


def _any_answer(pending: Pending, view: AnyHouseView, rng: Random) -> HouseAction | None:
    """A random answer that the seat of this view could have given."""
    choices = open_choices(view, pending)
    if not choices.types:
        return None
    types = sorted(choices.types, key=lambda action_type: action_type.__name__)
    return cast(HouseAction, choices.pick(rng.choice(types), rng))
