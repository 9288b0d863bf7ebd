"""Giving each slot of a ledger a different card, at random.

The cards with the fewest possible slots are placed first. If a card finds all of its slots taken,
others are moved along to make room (an augmenting path), so no attempt is ever thrown away. That
order favours some arrangements, so a few rounds of random swaps follow, to even out the chances.
"""

from collections.abc import Sequence
from random import Random

from quickquash.combos.tally import bits_of
from quickquash.errors import RulesError

NOT_ONE_LOG = "These are not one reader's events of one game, in order."
_SWAP_ROUNDS = 3


def random_matching(slots: Sequence[int], rng: Random) -> list[int]:
    """One bit of each slot, with no bit used twice."""
    alike: dict[int, list[int]] = {}
    for index, slot in enumerate(slots):
        alike.setdefault(slot, []).append(index)
    homes: dict[int, list[int]] = {}  # By card, the slots that could hold it.
    for slot, indexes in alike.items():
        for bit in bits_of(slot):
            homes.setdefault(bit, []).extend(indexes)
    held = [0] * len(slots)

    def place(bit: int, visited: set[int]) -> bool:
        if free := [index for index in homes[bit] if not held[index]]:
            held[rng.choice(free)] = bit
            return True
        for index in rng.sample(homes[bit], len(homes[bit])):
            if index not in visited:
                visited.add(index)
                if place(held[index], visited):
                    held[index] = bit
                    return True
        return False

    order = sorted(homes, key=lambda bit: (len(homes[bit]), rng.random()))
    if len(order) != len(slots) or not all(place(bit, set()) for bit in order):
        raise RulesError(NOT_ONE_LOG)
    # Swapping matters only for a card whose possible slots are not all alike.
    torn = [bit for bit in order if slots[homes[bit][0]] != slots[homes[bit][-1]]]
    for bit in torn * _SWAP_ROUNDS:
        here = held.index(bit)
        there = rng.choice(homes[bit])
        if slots[here] & held[there]:
            held[here] = held[there]
            held[there] = bit
    return held
