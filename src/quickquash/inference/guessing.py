"""Filling in what a view does not show: hidden cards, and other seats' secret answers."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import cast

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, first_lacking, without
from quickquash.engine.builtin.definition import KnownCards
from quickquash.engine.builtin.rules import rule_set
from quickquash.engine.builtin.state import S
from quickquash.engine.builtin.validation import require
from quickquash.engine.builtin.view import AnyBuiltinView
from quickquash.engine.house.legality import choices_of
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.house.state import House, Pending, shown_piles
from quickquash.engine.places import Place, pile_of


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

    slots = {
        place: [*map(claimed, known.get(place, ())[:size]), *[None] * size][:size]
        for place, size in sizes.items()
    }
    spare = len(unseen) - sum(cards.count(None) for cards in slots.values())
    for place, cards in known.items():
        if spare > 0 and place not in sizes and place == Place.out_of_play(place.seat):
            for card in cards:
                spare -= spare > 0 and claimed(card) is not None
    dealer = iter(shuffle(unseen, seed, 0))
    return {
        place: tuple([card or next(dealer) for card in cards]) for place, cards in slots.items()
    }


def with_shown(known: KnownCards, house: House) -> KnownCards:
    """What is known, corrected by any cards that an open question shows."""
    for pile in shown_piles(house):
        cards = pile.cards or ()
        known = {place: [None if c in cards else c for c in held] for place, held in known.items()}
        known = {**known, pile.place: cards}
    return known


def hidden_pile_sizes(house: House) -> dict[Place, int]:
    return {pile.place: pile.count for pile in house.piles if pile.cards is None}


def with_house_guessed(
    state: S, dealt: Mapping[Place, Cards], view_of: Callable[[S, int], AnyBuiltinView]
) -> S:
    """Complete and validate a state that holds a view's ``house``.

    Each hidden pile gets its cards from ``dealt``, and each secret answer becomes one that the
    seat's guessed cards allow.
    """
    if not state.rules.house_rules:
        return state.checked()
    house, rng = state.house, Random(state.seed)
    piles = (attrs.evolve(p, cards=p.cards or dealt.get(p.place)) for p in house.piles)
    state.house = attrs.evolve(house, piles=tuple(piles))
    state.checked()

    def guess(pending: Pending, seat: int) -> HouseAction | None:
        asker = rule_set(state.rules).by_name[pending.asker or ""]
        choices = choices_of(asker, view_of(state, seat), pending.moment)
        types = sorted(choices.types, key=lambda action_type: action_type.__name__)
        return cast(HouseAction, choices.pick(rng.choice(types), rng)) if types else None

    def answered(pending: Pending) -> Pending:
        given = zip(pending.answered, pending.answers, strict=True)
        return attrs.evolve(pending, answers=tuple(a or guess(pending, seat) for seat, a in given))

    def revealed(pending: Pending) -> Pending:
        if pending.shown is None:
            return pending
        place = pending.shown.place
        cards = state.places().get(place) or state.house.cards(place)
        return attrs.evolve(pending, shown=pile_of(cards, place))

    for complete in (revealed, answered):
        state.house = attrs.evolve(state.house, agenda=tuple(map(complete, state.house.agenda)))
    return state
