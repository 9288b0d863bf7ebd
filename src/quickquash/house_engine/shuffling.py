"""Logging the moves of shuffled cards as they would look at a real table.

A rule shuffles some cards, and then moves them straight from where they lie. If each move were
logged with its cards and its source, whoever can see that source would learn the whole shuffle.

At a real table the cards are gathered up first, and then dealt from a face-down packet. So when
one shuffle leads to several moves, they are logged as a *deal* from that packet::

    the rule's moves                     the log
    9c   discard pile -> draw pile       gathered: 4d 7h 9c from the discard pile
                                         9c   packet -> draw pile
    4d   discard pile -> Bo's hand       4d   packet -> Bo's hand
    7h   discard pile -> draw pile       7h   packet -> draw pile

Nobody can see into the packet, so each card is then seen only by those who can see where it goes.
The first event of the deal says what was gathered, and so the number of events does not change.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, in_order
from quickquash.engine.events import Event
from quickquash.engine.places import Place, Transfer, pile_of
from quickquash.house_engine.events import PACKET, Moved

Layout = Mapping[Place, Cards]


@attrs.define
class _Deal:
    first: int  #: The index of its first event.
    layout: Layout  #: Where the cards lay just before that.
    gathered: dict[Place, Cards]


@attrs.define
class _Shuffle:
    unmoved: Counter[Card]
    #: The places that held just these cards. If there are any, a copy elsewhere is not one of them.
    homes: list[Place]
    deals: list[_Deal] = attrs.Factory(list)

    def includes(self, move: Moved) -> bool:
        if self.homes and move.source not in self.homes:
            return False
        return any(self.unmoved[card] for card in move.cards or ())


class Shuffles:
    """The shuffles of one call of a rule's handler. It rewrites their moves in ``events``."""

    def __init__(
        self, events: list[Event], transfers: Callable[[Event], Iterable[Transfer]]
    ) -> None:
        self._events = events
        self._transfers = transfers
        self._shuffles: list[_Shuffle] = []

    def add(self, cards: Cards, layout: Layout) -> None:
        homes = [place for place, held in layout.items() if in_order(held) == in_order(cards)]
        self._shuffles.append(_Shuffle(Counter(cards), homes))

    def conceal(self, move: Moved, layout: Layout) -> None:
        """``move`` is the latest event, and ``layout`` is where the cards lay just before it."""
        shuffle = next((each for each in reversed(self._shuffles) if each.includes(move)), None)
        if shuffle is None:
            return
        cards = move.cards or ()
        shuffle.unmoved -= Counter(cards)
        for deal in shuffle.deals:
            if self._could_have_gathered(deal, move):
                self._join(deal, move)
                return
        # A move by itself needs no packet, because `Moved.seen_by` hides the order of its cards.
        shuffle.deals.append(_Deal(len(self._events) - 1, layout, {move.source: cards}))

    def _could_have_gathered(self, deal: _Deal, move: Moved) -> bool:
        """Whether the cards have lain undisturbed since the deal began, as the log would say."""
        undisturbed = Counter(deal.layout.get(move.source, ()))
        for event in self._events[deal.first : -1]:
            for transfer in self._transfers(event):
                if transfer.source != move.source:
                    continue
                if transfer.cards is None:  # As when the discards are reshuffled.
                    return False
                undisturbed -= Counter(transfer.cards)
        return Counter(move.cards) <= undisturbed

    def _join(self, deal: _Deal, move: Moved) -> None:
        deal.gathered[move.source] = deal.gathered.get(move.source, ()) + (move.cards or ())
        # The order in which the places and the cards came up would give the shuffle away.
        places = sorted(deal.gathered, key=repr)
        gathered = tuple(pile_of(in_order(deal.gathered[place]), place) for place in places)
        first = self._events[deal.first]
        assert isinstance(first, Moved)
        self._events[deal.first] = attrs.evolve(first, source=PACKET, gathered=gathered)
        self._events[-1] = attrs.evolve(move, source=PACKET)
