"""Filling in what a seat cannot see of house rules' piles and answers."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import attrs

from quickquash.cards.hands import Cards
from quickquash.engine.house.legality import choices_of
from quickquash.engine.house.rule import HouseRule
from quickquash.engine.house.state import House, Pending
from quickquash.engine.places import Place


def with_piles(house: House, dealt: Mapping[Place, Cards]) -> House:
    """``dealt`` has cards for each pile that the seat cannot see."""
    piles = (attrs.evolve(pile, cards=pile.cards or dealt[pile.place]) for pile in house.piles)
    return attrs.evolve(house, piles=tuple(piles))


def with_answers(
    house: House, rules: Sequence[HouseRule], view_of: Callable[[int], Any], seed: int
) -> House:
    """Each secret answer becomes one that the seat's guessed cards would allow."""
    rng, by_name = Random(seed), {rule.name: rule for rule in rules}

    def guess(pending: Pending, seat: int) -> Any:
        choices = choices_of(by_name[pending.asker or ""], view_of(seat), pending.moment)
        types = sorted(choices.types(), key=lambda action_type: action_type.__name__)
        return choices.pick(rng.choice(types), rng) if types else None

    def answered(pending: Pending) -> Pending:
        given = zip(pending.answered, pending.answers, strict=True)
        return attrs.evolve(pending, answers=tuple(a or guess(pending, seat) for seat, a in given))

    return attrs.evolve(house, agenda=tuple(map(answered, house.agenda)))
