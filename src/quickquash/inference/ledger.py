"""Where each card can be, given the transfers that one reader has seen.

Every physical card of the deck is one bit. A place is a list of *slots*, one for each card in it,
and a slot is the set of cards that it could hold. A slot with one bit is a certainty.

Suppose that a hand holds the 4d and two unseen cards (U is the set of all unseen cards), and that
someone steals from it out of the reader's sight::

    before    hand {4d} {U} {U}
    after     hand {4d U} {4d U}      stolen {4d U}

The card that left could be any of the three. One slot must go, and since that may be the wrong
one, every other slot inherits its possibilities. No choice is ever made, so nothing has to be taken
back later. When a card is shown, its bit is cleared from every other slot, which may make more
cards certain.

Slots can admit an arrangement that no sequence of moves gives, but they never exclude the true
one. So whatever is reported as certain is true.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain, filterfalse
from operator import or_
from random import Random

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.combos.tally import bits_of
from quickquash.engine.places import Place, Transfer, is_deck
from quickquash.errors import RulesError
from quickquash.inference.matching import NOT_ONE_LOG, random_matching


class Ledger:
    """The slots of every place. Its methods raise if events contradict each other."""

    def __init__(self, deck: Cards) -> None:
        self._deck = deck
        self._copies: dict[Card, int] = {}
        for bit, card in enumerate(deck):
            self._copies[card] = self._copies.get(card, 0) | 1 << bit
        # None holds the cards that are not on the table. At first that is all of them.
        any_card = (1 << len(deck)) - 1
        self._slots: dict[Place | None, list[int]] = {None: [any_card] * len(deck)}

    def apply(self, transfer: Transfer, from_top: bool) -> None:
        """``from_top`` says that cards leave a stack in order, and not from anywhere in it."""
        source = transfer.source
        target = transfer.target
        cards = transfer.cards
        slots = self._slots.setdefault(source, [])
        is_stack = _is_stack(source)
        count = len(slots) if transfer.count is None else transfer.count
        _require(0 <= count <= len(slots) and (cards is None or len(cards) == count))
        is_in_order = is_stack and from_top
        takes_all = count == len(slots)
        was_certain = all(map(_is_single, slots[:count] if is_in_order else slots))
        if cards is not None:
            moved = [self._take_seen(card, slots, is_stack, from_top) for card in cards]
        elif is_in_order or (takes_all and not _is_stack(target)):
            # It is known which slots left, so they go as they are.
            moved = slots[:count]
            del slots[:count]
        elif takes_all or len(set(slots)) == 1:
            # They arrive in an unknown order, or could not be told apart anyway.
            moved = [_union(slots)] * count
            del slots[:count]
        else:
            moved = [_take_any(slots, range(len(slots)), is_stack) for _ in range(count)]
        there = self._slots.setdefault(target, [])
        if transfer.bottom or is_deck(target):
            there += moved
        else:
            there[:0] = moved
        if not was_certain:
            self._deduce()

    def mix(self, place: Place, count: int, bottom: bool) -> None:
        """Forget the order of the last cards that came to this end of a stack."""
        if _is_stack(place):
            slots = self._slots[place]
            end = slice(-count, None) if bottom or is_deck(place) else slice(count)
            slots[end] = [_union(slots[end])] * len(slots[end])

    def show(self, place: Place, cards: Cards) -> None:
        """These cards are somewhere in the place. None has moved, so a stack keeps its order."""
        here = self._slots.get(place, [])
        placed = 0
        for card in cards:
            possible = _union(here) & self._copies.get(card, 0) & ~placed
            _require(bool(possible))
            holders = [index for index, slot in enumerate(here) if slot & possible]
            certain = [here[index] for index in holders if _is_single(here[index])]
            if certain:
                placed |= certain[0]
                continue
            placed |= self._claim_copy(possible)
            for index in holders:
                here[index] |= possible
        self._deduce()

    def places(self) -> list[Place]:
        return [place for place in self._slots if place]

    def cards(self, place: Place) -> tuple[Card | None, ...]:
        """The card in each slot, or None where that is not certain."""
        return tuple(map(self._certain_card, self._slots.get(place, ())))

    def cards_among(self, *places: Place) -> tuple[Card | None, ...]:
        """The same for several places taken together, in no particular order."""
        here: list[int] = []
        elsewhere = 0
        for place, slots in self._slots.items():
            if place in places:
                here += slots
            else:
                elsewhere |= _union(slots)
        known = sorted(map(self._card, bits_of(_union(here) & ~elsewhere)))
        return (*known, *[None] * (len(here) - len(known)))

    def guess(self, rng: Random) -> dict[Place, list[Card]]:
        """One of the arrangements that the slots allow, at random."""
        open_slots = filterfalse(_is_single, chain.from_iterable(self._slots.values()))
        open_bits = iter(random_matching(list(open_slots), rng))
        dealt = {}
        for place, slots in self._slots.items():
            bits = [slot if _is_single(slot) else next(open_bits) for slot in slots]
            if place:
                dealt[place] = list(map(self._card, bits))
        return dealt

    def _card(self, slot: int) -> Card:
        return self._deck[slot.bit_length() - 1]

    def _certain_card(self, slot: int) -> Card | None:
        """The card in a slot, if all that it could hold are copies of one card."""
        card = self._card(slot)
        return None if slot & ~self._copies[card] else card

    def _take_seen(self, card: Card, slots: list[int], is_stack: bool, from_top: bool) -> int:
        """Remove the slot of a card that was seen to leave, and return its bit."""
        copies = self._copies.get(card, 0)
        reach = 1 if is_stack and from_top else len(slots)
        holders = [index for index in range(reach) if slots[index] & copies]
        _require(bool(holders))
        if len(holders) == 1 and _is_single(slots[holders[0]]):
            return slots.pop(holders[0])
        return self._claim_copy(_take_any(slots, holders, is_stack) & copies)

    def _claim_copy(self, possible: int) -> int:
        """Take one of these copies of a card out of every slot, and return its bit."""
        # With several decks it may have been another copy, so those inherit this one's slots.
        taken = _lowest_bit(possible)
        other_copies = possible & ~taken
        for each in self._slots.values():
            for index, slot in enumerate(each):
                if slot & taken:
                    each[index] = (slot & ~taken) | other_copies
        return taken

    def _deduce(self) -> None:
        """Draw conclusions until there are no more."""
        while self._eliminate() or self._pin():
            pass

    def _eliminate(self) -> bool:
        """If n slots all hold the same n possible cards, no other slot holds one of those."""
        counts = Counter(chain.from_iterable(self._slots.values()))
        _require(all(count <= slot.bit_count() for slot, count in counts.items()))
        closed = {slot for slot, count in counts.items() if count == slot.bit_count()}
        taken = _union(closed)
        _require(taken == sum(closed))
        if not any(slot & taken for slot in counts.keys() - closed):
            return False
        for each in self._slots.values():
            for index, slot in enumerate(each):
                if slot not in closed:
                    each[index] = slot & ~taken
        return True

    def _pin(self) -> bool:
        """A card that can be in only one unordered place gets a slot to itself there."""
        unions = {place: _union(slots) for place, slots in self._slots.items()}
        somewhere = 0
        shared = 0
        for cards in unions.values():
            shared |= somewhere & cards
            somewhere |= cards
        for place, slots in self._slots.items():
            confined = unions[place] & ~shared
            if not confined or place is None or _is_stack(place):
                continue
            unpinned = confined & ~_union(filter(_is_single, slots))
            if unpinned:
                bit = _lowest_bit(unpinned)
                holders = [index for index, slot in enumerate(slots) if slot & bit]
                _take_any(slots, holders, is_stack=False)
                slots[:] = [bit, *(slot & ~bit for slot in slots)]
                return True
        return False


def _take_any(slots: list[int], holders: Sequence[int], is_stack: bool) -> int:
    """Remove one of these slots without knowing which, and return what it could hold."""
    taken = _union(slots[index] for index in holders)
    if is_stack:  # Each card below the one that left has moved up.
        gone = holders[-1]
        for index in range(holders[0], gone):
            slots[index] |= slots[index + 1]
    else:
        gone = min(holders, key=lambda index: slots[index].bit_count())
        for index in holders:
            slots[index] |= slots[gone]
    del slots[gone]
    return taken


def _is_stack(place: Place | None) -> bool:
    """Whether the place is face down and keeps its order."""
    return place is not None and (place == Place.DRAW_PILE or is_deck(place))


def _is_single(slot: int) -> bool:
    return not slot & (slot - 1)


def _lowest_bit(slot: int) -> int:
    return slot & -slot


def _union(slots: Iterable[int]) -> int:
    return reduce(or_, slots, 0)


def _require(holds: bool) -> None:
    if not holds:
        raise RulesError(NOT_ONE_LOG)
