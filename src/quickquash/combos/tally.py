"""A multiset of cards as one integer, so that counting is a single ``sum``.

Each byte is a counter; a card's key has a 1 in every counter that it belongs to::

    bytes  0-2    a scramble of the ranks, so that shapes spread out evenly in a dict
    bytes  3-15   natural (not wild) cards by rank
    bytes 16-17   wilds
    bytes 18-21   natural cards by suit
    bytes 22-74   each of the 53 cards

For example, adding the keys of 7h, 7s and the joker leaves 2 in the sevens' counter, 1 in the
wilds', 1 each in hearts and spades, and 1 in each of the three cards' own:

>>> from quickquash.cards.card import JOKER
>>> key = keys(wilds={JOKER})
>>> ranks, wilds, counters = unpack(sum(key[card] for card in parse_cards("7h 7s Jk")))
>>> list(ranks), wilds, list(by_suit(counters))
([0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0], 1, [0, 0, 1, 1])

The limits on decks and jokers keep every one-byte counter under 128.

``is_combo`` first tries a *short* key, which is quicker to add but serves only cards that differ::

    bits   0-38   natural cards by rank, in three bits each
    bits  39-44   wilds
    bits  45-72   for each suit, the natural cards of the other suits, in seven bits
    bits  73-125  one bit for each of the 53 cards

If the sum has as many card bits as there are cards, they all differ, and no counter has overflowed.
A suit's counter starts at 63, so its top bit says that some card is of another suit. Those four
bits and the counts of ranks and wilds are the *short shape*, which decides the answer.
"""

from collections.abc import Iterator, Set
from itertools import combinations

from quickquash.cards.card import EVERY_CARD, Card

# The byte at which each part of a tally begins.
_RANKS = 3
_WILDS = 16
_SUITS = 18
_CARDS = 22
_JOKERS = 74
_END = 75
# A number for each rank, and a last one for wilds. Any will do, if their sums seldom agree.
_SCRAMBLE = [pow(3, 20 + rank, 16_381) for rank in range(14)]

#: One wild, no matter which.
WILD = (1 << 8 * _WILDS) + _SCRAMBLE[13]
#: Keeps the counts of ranks and wilds, which is all that a shape looks at.
SHAPE = (1 << 8 * _SUITS) - 1
#: Keeps the suits' counters too.
SHAPE_AND_SUITS = (1 << 8 * _CARDS) - 1
#: This many cards cannot overflow a counter, even when they are all one card.
SAFE_COUNT = 127


def _one(counter: int) -> int:
    """A tally with 1 in this counter."""
    return 1 << 8 * counter


def keys(wilds: Set[Card]) -> dict[Card, int]:
    """The tally of each single card."""
    return {card: _key(card, card in wilds) for card in EVERY_CARD}


def _key(card: Card, is_wild: bool) -> int:
    own = _one(_CARDS + card._index)
    if is_wild:
        return own + WILD
    rank, suit = divmod(card._index, 4)
    return own + _SCRAMBLE[rank] + _one(_RANKS + rank) + _one(_SUITS + suit)


def mask_without(wilds: Set[Card]) -> int:
    """A mask that clears the wild cards' own counters, which :func:`unpack` must not see."""
    return ~sum(255 * _one(_CARDS + wild._index) for wild in wilds)


def bias(decks: int, jokers: int) -> int:
    """A starting value for a tally, which turns the top bit of some counters into a flag.

    A suit's counter overflows into that bit as soon as the suit is present. A card's counter does
    so when there are more copies of the card than the decks hold.
    """
    counters = [0] * _SUITS
    counters += [SAFE_COUNT] * 4
    counters += [SAFE_COUNT - decks] * 52
    counters += [SAFE_COUNT - decks * jokers]
    return int.from_bytes(bytes(counters), "little")


#: A mask for the top bit of each suit's counter and of each card's.
FLAGS = int.from_bytes(bytes(_SUITS) + b"\x80" * (_END - _SUITS), "little")
_SUIT_TOP_BITS = [128 * _one(_SUITS + suit) for suit in range(4)]
#: The same for the suits alone.
SUIT_FLAGS = sum(_SUIT_TOP_BITS)
#: The flags for each set of suits. Any other flags mean too many copies of a card.
SUIT_SETS = [sum(bits) for count in range(5) for bits in combinations(_SUIT_TOP_BITS, count)]


def unpack(tally: int) -> tuple[bytes, int, bytes]:
    """The natural cards by rank, the number of wilds, and all the counters."""
    counters = tally.to_bytes(_END, "little")
    wilds = counters[_WILDS] + 256 * counters[_WILDS + 1]
    return counters[_RANKS:_WILDS], wilds, counters


def bits_of(cards: int) -> Iterator[int]:
    """For a set of cards that has one bit for each: those bits, from the lowest."""
    while cards:
        lowest = cards & -cards
        yield lowest
        cards ^= lowest


def by_suit(counters: bytes) -> bytes:
    """The natural cards of each suit."""
    return counters[_SUITS:_CARDS]


def by_rank_in_suit(counters: bytes, suit: int) -> bytes:
    """The cards of one suit, by rank."""
    return counters[_CARDS + suit : _JOKERS : 4]


# The bit at which each part of a short key begins.
_SHORT_WILDS = 39
_SHORT_SUITS = 45
SHORT_CARDS = 73
_SHORT_SUIT_ONES = [1 << _SHORT_SUITS + 7 * suit for suit in range(4)]
SHORT_BIAS = 63 * sum(_SHORT_SUIT_ONES)
SHORT_SHAPE = 64 * sum(_SHORT_SUIT_ONES) + (1 << _SHORT_SUITS) - 1


def short_key(card: Card, is_wild: bool, is_in_deck: bool) -> int:
    """A card that the deck lacks gets no bit of its own, so that the long way refuses it."""
    own = 1 << (SHORT_CARDS + card._index) if is_in_deck else 0
    if is_wild:
        return own + (1 << _SHORT_WILDS)
    rank, suit = divmod(card._index, 4)
    other_suits = sum(_SHORT_SUIT_ONES) - _SHORT_SUIT_ONES[suit]
    return own + (1 << (3 * rank)) + other_suits
