"""The sets of four that may be discarded.

A hand is a bit set with four bits to a rank, so that one expression tests every rank at once.
Take 3c 4d 5h 5s 6c, with higher ranks and suits to the left::

    rank                                 6    5    4    3
    held                              0001 1100 0010 0001    a bit for each of s, h, d, c
    ranks: any of a rank's four       0001 0001 0001 0001
    neighbours: and the next rank     0000 0001 0001 0001
    straights: and the two after it   0000 0000 0000 0001    one begins at the three

Most hands have no bit left by then. Only the others are sorted into ranks:

>>> discards(parse_cards("3c 4d 5h 5s 6c"), wrap=False)
[(<3c>, <4d>, <5h>, <6c>), (<3c>, <4d>, <5s>, <6c>)]
"""

from itertools import product

from quickquash.cards.hands import Cards

_BIT = [1 << index for index in range(52)]
_FIRST_OF_EACH_RANK = int("0001" * 13, 2)
_UNWRAPPED_STARTS = int("0001" * 11, 2)  # From A-2-3-4 to J-Q-K-A.


def discards(hand: Cards, wrap: bool) -> list[Cards]:
    """Fours of a kind and then straights, each from the ace up. Even 52 cards hold only 3,341."""
    held = 0
    for card in hand:
        held |= _BIT[card._index]
    both, either = held & held >> 2, held | held >> 2
    fours = both & both >> 1 & _FIRST_OF_EACH_RANK
    ranks = (either | either >> 1) & _FIRST_OF_EACH_RANK
    ranks |= ranks << 52  # The ace follows the king.
    neighbours = ranks & ranks >> 4
    straights = neighbours & neighbours >> 8 & (_FIRST_OF_EACH_RANK if wrap else _UNWRAPPED_STARTS)
    if not (fours or straights):
        return []

    by_rank: list[Cards] = [()] * 13
    for card in hand:
        by_rank[card._index // 4] += (card,)
    found: list[Cards] = [cards for cards in by_rank if len(cards) == 4] if fours else []
    by_rank += by_rank
    while straights:
        start = (straights & -straights).bit_length() // 4
        found += product(*by_rank[start : start + 4])
        straights &= straights - 1
    return found
