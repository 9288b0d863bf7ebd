"""The sets of four that may be discarded.

The ranks in a hand are one bit each, so that one expression looks for every straight at once.
Take 3c 4d 5h 5s 6c::

    rank                                 7 6 5 4 3 2 A
    ranks held                           0 1 1 1 1 0 0
    neighbours: with the next rank       0 0 1 1 1 0 0
    straights: with the next two too     0 0 0 0 1 0 0    one begins at the three

Most hands have no bit left by then, and too many ranks to hold four of one. Only the others are
sorted into ranks:

>>> discards(parse_cards("3c 4d 5h 5s 6c"), wrap=False)
[(<3c>, <4d>, <5h>, <6c>), (<3c>, <4d>, <5s>, <6c>)]
"""

from itertools import product

from quickquash.cards.hands import Cards

# Each rank comes again 13 bits up, so that the ace follows the king. A joker has no bit.
_RANK_BITS = [(1 | 1 << 13) << index // 4 for index in range(52)] + [0]
_ANY_START = (1 << 13) - 1
_UNWRAPPED_STARTS = (1 << 11) - 1  # From A-2-3-4 to J-Q-K-A.


def discards(hand: Cards, wrap: bool) -> list[Cards]:
    """Fours of a kind and then straights, each from the ace up. The hand must be sorted."""
    ranks = 0
    for card in hand:
        ranks |= _RANK_BITS[card._index]
    neighbours = ranks & ranks >> 1
    straights = neighbours & neighbours >> 2 & (_ANY_START if wrap else _UNWRAPPED_STARTS)
    may_hold_four = len(hand) - ranks.bit_count() // 2 >= 3
    if not (straights or may_hold_four):
        return []

    by_rank: list[Cards] = [()] * 14
    previous = None
    for card in hand:
        if card is not previous:  # A house rule may have added a second copy.
            by_rank[card._index >> 2] += (card,)
        previous = card
    found: list[Cards] = [cards for cards in by_rank if len(cards) == 4] if may_hold_four else []
    by_rank[13:] = by_rank[:3]
    while straights:
        start = (straights & -straights).bit_length() - 1
        found += product(*by_rank[start : start + 4])
        straights &= straights - 1
    return found
