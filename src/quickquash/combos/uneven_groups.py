"""Fitting free groups when no greedy choice will do: several odd sizes, or ranks that must differ.

The ranks are taken one by one. All that matters of those done is which odd groups they hold and how
many of the even ones, so for each such pair only the way that costs the fewest wilds is kept. With
groups of 2, 3, 4, 4 and 4, the odd ones are the 2 and the 3, and there are 4 x 4 pairs to keep.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

#: A rank and a size for each group. The rank is None for a free group that is all wilds.
Layout = tuple[tuple[int | None, int], ...]
#: The number of natural cards of each rank, from the ace.
Counts = bytes | bytearray


class _Placed(NamedTuple):
    """The groups that some ranks hold."""

    odd: int  #: A bit for each odd group.
    evens: int  #: The number of even groups.


#: For each choice of groups: the fewest wilds that fill them, and the layout that does so.
_Cheapest = dict[_Placed, tuple[int, Layout]]


def largest_fit(
    odd: Sequence[int], even: int, most: int, distinct: bool, need: Counts, have: Counts, wilds: int
) -> Layout | None:
    """Every odd group and as many even ones as can be filled, up to ``most``, holding ``need``.

    ``odd`` has the size of each odd group, and ``even`` is the size of the others.
    """
    sizes_by_bits = [_chosen(odd, bits) for bits in range(1 << len(odd))]
    cheapest: _Cheapest = {_Placed(0, 0): (0, ())}
    for rank, held in enumerate(have):
        if not held:
            continue
        ways: list[tuple[_Placed, int, Layout]] = []
        for placed, cost in _ways(sizes_by_bits, even, distinct, need[rank], held, wilds):
            sizes = [*sizes_by_bits[placed.odd], *[even] * placed.evens]
            ways.append((placed, cost, tuple([(rank, size) for size in sizes])))
        cheapest = _with_one_more_rank(cheapest, ways, most, wilds)

    # The groups that no rank holds are made of wilds alone.
    finished = []
    for placed, (spent, layout) in cheapest.items():
        unplaced = _chosen(odd, ~placed.odd)
        spare = wilds - spent - sum(unplaced)
        if spare >= 0:
            more_evens = min(most - placed.evens, spare // even)
            all_wild = [(None, size) for size in unplaced + [even] * more_evens]
            finished.append((*layout, *all_wild))
    return max(finished, key=len, default=None)


def _chosen(sizes: Sequence[int], bits: int) -> list[int]:
    return [size for bit, size in enumerate(sizes) if bits >> bit & 1]


def _with_one_more_rank(
    before: _Cheapest, ways: list[tuple[_Placed, int, Layout]], most: int, wilds: int
) -> _Cheapest:
    cheapest: _Cheapest = {}
    for placed, (spent, layout) in before.items():
        for added, cost, groups in ways:
            evens = placed.evens + added.evens
            total = spent + cost
            if placed.odd & added.odd or evens > most or total > wilds:
                continue
            both = _Placed(placed.odd | added.odd, evens)
            if both not in cheapest or total < cheapest[both][0]:
                cheapest[both] = total, layout + groups
    return cheapest


def _ways(
    sizes_by_bits: list[list[int]], even: int, distinct: bool, need: int, have: int, wilds: int
) -> Iterator[tuple[_Placed, int]]:
    """Each choice of groups that one rank can hold, with the wilds that it takes."""
    for bits, sizes in enumerate(sizes_by_bits):
        in_odd_groups = sum(sizes)
        most_evens = max(0, ceil((have - in_odd_groups) / even))  # More would be all wilds.
        for evens in range(most_evens + 1):
            cards = in_odd_groups + evens * even
            shares_its_rank = distinct and len(sizes) + evens > 1
            if need <= cards <= have + wilds and not shares_its_rank:
                yield _Placed(bits, evens), max(0, cards - have)
