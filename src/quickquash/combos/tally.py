"""A multiset of cards as one integer, so that counting is a single ``sum``.

Each byte is a counter; a card's key has a 1 in every counter that it belongs to::

    bytes  0-12   natural (not wild) cards by rank
    bytes 13-14   wilds
    bytes 15-18   natural cards by suit
    bytes 19-70   natural cards, one counter each
    bytes 71-123  wild cards, one counter each

The limits on decks and jokers keep every one-byte counter under 128.
"""

from collections.abc import Set

from quickquash.cards.card import EVERY_CARD, JOKER, Card

_RANKS, _WILDS, _SUITS, _NATURAL_CARDS, _WILD_CARDS, _END = 0, 13, 15, 19, 71, 124

#: One wild, no matter which.
WILD = 1 << 8 * _WILDS
#: Keeps the counts of ranks and wilds, which is all that a shape looks at.
SHAPE = (1 << 8 * _SUITS) - 1
#: This many cards cannot overflow a counter, even when they are all one card.
SAFE_COUNT = 127


def _one(counter: int) -> int:
    return 1 << 8 * counter


def keys(wilds: Set[Card]) -> dict[Card, int]:
    return {
        card: WILD + _one(_WILD_CARDS + index)
        if card in wilds or card is JOKER
        else _one(_RANKS + index // 4) + _one(_SUITS + index % 4) + _one(_NATURAL_CARDS + index)
        for index, card in enumerate(EVERY_CARD)
    }


def bias(decks: int, jokers: int) -> int:
    """Start a sum with this, and a suit's top bit is set once it is present, and a card's once
    there are too many copies of it."""
    counters = [0] * _SUITS + [127] * 4 + [127 - decks] * 104 + [127 - decks * jokers]
    return int.from_bytes(bytes(counters), "little")


#: The top bits that :func:`bias` speaks of.
FLAGS = int.from_bytes(bytes(_SUITS) + b"\x80" * (_END - _SUITS), "little")
#: From the flags to whether the natural cards are of one suit. Too many copies is a missing key.
ONE_SUIT = {
    sum(128 * _one(_SUITS + suit) for suit in range(4) if present >> suit & 1): (
        present.bit_count() <= 1
    )
    for present in range(16)
}


def unpack(tally: int) -> tuple[bytes, int, bytes]:
    """The natural cards by rank, the number of wilds, and all the counters."""
    counters = tally.to_bytes(_END, "little")
    return counters[:_WILDS], counters[_WILDS] | counters[_WILDS + 1] << 8, counters


def by_suit(counters: bytes) -> bytes:
    return counters[_SUITS:_NATURAL_CARDS]


def by_rank_in_suit(counters: bytes, suit: int) -> bytes:
    return counters[_NATURAL_CARDS + suit : _WILD_CARDS : 4]
