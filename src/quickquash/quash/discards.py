"""The sets of four that may be discarded."""

from collections.abc import Iterator
from itertools import product

from quickquash.cards.card import EVERY_CARD
from quickquash.cards.faces import RANKS
from quickquash.cards.hands import Cards

# A hand is a bit set with four bits to a rank, so that one expression tests every rank at once.
_BIT = {card: 1 << index for index, card in enumerate(EVERY_CARD[:-1])}
_FIRST_OF_EACH_RANK = int("0001" * 13, 2)
_UNWRAPPED_STARTS = int("0001" * 11, 2)  # From A-2-3-4 to J-Q-K-A.


def discards(hand: Cards, wrap: bool) -> Iterator[Cards]:
    """Fours of a kind and then straights, each from the ace up."""
    held = sum(map(_BIT.__getitem__, hand))
    fours = held & held >> 1 & held >> 2 & held >> 3 & _FIRST_OF_EACH_RANK
    ranks = (held | held >> 1 | held >> 2 | held >> 3) & _FIRST_OF_EACH_RANK
    ranks |= ranks << 52
    straights = ranks & ranks >> 4 & ranks >> 8 & ranks >> 12
    straights &= _FIRST_OF_EACH_RANK if wrap else _UNWRAPPED_STARTS
    if not (fours or straights):
        return
    by_rank = [tuple(card for card in hand if card.rank is rank) for rank in RANKS]
    yield from (by_rank[rank] for rank in range(13) if fours >> 4 * rank & 1)
    for start in range(13):
        if straights >> 4 * start & 1:
            yield from product(*(by_rank[(start + step) % 13] for step in range(4)))
