"""Fitting free groups when no greedy choice will do: several odd sizes, or ranks that must differ.

The ranks are taken one by one. All that matters of those done is which odd groups they hold and how
many of the even ones, so for each such pair only the way that costs the fewest wilds is kept. With
groups of 2, 3, 4, 4 and 4, the odd ones are the 2 and the 3, and there are 4 x 4 pairs to keep.
"""

from collections.abc import Iterator, Sequence

#: A rank and a size for each group. The rank is None for a free group that is all wilds.
Layout = tuple[tuple[int | None, int], ...]
Counts = bytes | bytearray


def largest_fit(
    odd: Sequence[int], even: int, most: int, distinct: bool, need: Counts, have: Counts, wilds: int
) -> Layout | None:
    """Every odd group and as many even ones as can be filled, up to ``most``, holding ``need``."""
    subsets = [
        [size for bit, size in enumerate(odd) if bits >> bit & 1] for bits in range(1 << len(odd))
    ]
    cheapest: dict[tuple[int, int], tuple[int, Layout]] = {(0, 0): (0, ())}
    for rank in filter(have.__getitem__, range(len(have))):
        ways = list(_ways(subsets, even, distinct, need[rank], have[rank], wilds))
        before, cheapest = cheapest, {}
        for (placed, evens), (spent, layout) in before.items():
            for bits, more, cost in ways:
                key, total = (placed | bits, evens + more), spent + cost
                if placed & bits or key[1] > most or total > wilds:
                    continue
                if key not in cheapest or total < cheapest[key][0]:
                    groups = ((rank, size) for size in (*subsets[bits], *[even] * more))
                    cheapest[key] = total, (*layout, *groups)
    finished = []
    for (placed, evens), (spent, layout) in cheapest.items():
        unplaced = subsets[len(subsets) - 1 - placed]
        if (spare := wilds - spent - sum(unplaced)) >= 0:
            all_wild = (*unplaced, *[even] * min(most - evens, spare // even))
            finished.append((*layout, *((None, size) for size in all_wild)))
    return max(finished, key=len, default=None)


def _ways(
    subsets: list[list[int]], even: int, distinct: bool, need: int, have: int, wilds: int
) -> Iterator[tuple[int, int, int]]:
    """What one rank can hold: a bit for each odd group, a number of even ones, and the wilds."""
    for bits, sizes in enumerate(subsets):
        held = sum(sizes)
        for evens in range(1 + max(0, -((held - have) // even))):
            cards = held + evens * even
            if need <= cards <= have + wilds and not (distinct and len(sizes) + evens > 1):
                yield bits, evens, max(0, cards - have)
