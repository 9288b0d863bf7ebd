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

#: The number of cards in a discard.
DISCARD_SIZE = 4

_RANKS = 13
_SUITS = 4
# By a card's index. Each rank comes again 13 bits up, so that the ace follows the king.
_RANK_BITS = [(1 | 1 << _RANKS) << (index // _SUITS) for index in range(_RANKS * _SUITS)]
_RANK_BITS.append(0)  # The joker has no rank.
_ANY_START = (1 << _RANKS) - 1
_UNWRAPPED_STARTS = (1 << 11) - 1  # From A-2-3-4 to J-Q-K-A.


def discards(hand: Cards, wrap: bool) -> list[Cards]:
    """Fours of a kind and then straights, each from the ace up. The hand must be sorted."""
    ranks = 0
    for card in hand:
        ranks |= _RANK_BITS[card._index]
    neighbours = ranks & (ranks >> 1)
    straights = neighbours & (neighbours >> 2)
    straights &= _ANY_START if wrap else _UNWRAPPED_STARTS
    repeats = len(hand) - ranks.bit_count() // 2
    may_hold_four_of_a_kind = repeats >= DISCARD_SIZE - 1
    if not (straights or may_hold_four_of_a_kind):
        return []

    by_rank: list[Cards] = [()] * (_RANKS + 1)  # The last is for jokers.
    previous = None
    for card in hand:
        if card is not previous:  # A house rule may have added a second copy.
            by_rank[card._index // _SUITS] += (card,)
        previous = card
    found: list[Cards] = []
    if may_hold_four_of_a_kind:
        found = [cards for cards in by_rank if len(cards) == DISCARD_SIZE]
    by_rank[_RANKS:] = by_rank[: DISCARD_SIZE - 1]  # The ace, two and three follow the king.
    while straights:
        lowest_bit = straights & -straights
        start = lowest_bit.bit_length() - 1
        found += product(*by_rank[start : start + DISCARD_SIZE])
        straights ^= lowest_bit
    return found
