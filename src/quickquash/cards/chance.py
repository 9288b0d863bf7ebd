"""Chance as a pure function of a seed and a counter.

Saved games replay through these functions, so their results must never change. That rules out
``random``, whose algorithms may differ between Python versions.
"""

import hashlib
import struct
from collections.abc import Collection
from random import SystemRandom

from quickquash.cards.card import Card
from quickquash.checks import plain_value
from quickquash.errors import RulesError
from quickquash.wording import quote

MAX_SEED_BITS = 1024


def settle_seed(seed: int | None) -> int:
    """The given seed, checked, or one that nobody can guess."""
    if seed is None:
        return SystemRandom().getrandbits(128)
    seed = plain_value(seed)
    if type(seed) is not int or seed.bit_length() > MAX_SEED_BITS:
        raise RulesError(
            f"seed must be a whole number of at most {MAX_SEED_BITS} bits, not {quote(seed)}."
        )
    return seed


def shuffle(cards: Collection[Card], seed: int, counter: int) -> tuple[Card, ...]:
    """The cards in a random order that depends only on the seed and the counter.

    Give each shuffle of one game a different counter. A set is read in display order.
    """
    cards = sorted(cards) if isinstance(cards, set | frozenset) else tuple(cards)
    lots = _lots(seed, counter, len(cards))
    order = sorted(range(len(cards)), key=lots.__getitem__)
    return tuple([cards[place] for place in order])


def pick_index(count: int, seed: int, counter: int) -> int:
    """A random number from 0 up to, but not including, ``count``."""
    return _lots(seed, counter, 1)[0] % count


def _lots(seed: int, counter: int, count: int) -> tuple[int, ...]:
    """So many random 64-bit numbers."""
    # SHAKE is a keyed hash when the key is a prefix. With 64-bit lots, the bias from ties and
    # from taking a remainder is below one part in 10**11.
    stream = hashlib.shake_256(b"quickquash/%d/%d" % (seed, counter)).digest(8 * count)
    return struct.unpack(f"<{count}Q", stream)
