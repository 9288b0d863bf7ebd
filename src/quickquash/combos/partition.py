"""The combos that leave the cheapest rest of a hand, as in rummy.

Wilds are interchangeable in a combo, so a combo is just a set of natural cards and a number of
wilds. The search takes the first natural card, and either leaves it over or puts it in one of the
combos that hold it. Whatever wilds are left over are the cheapest ones.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, combinations
from math import inf
from numbers import Real
from typing import SupportsIndex

import attrs

from quickquash.cards.card import Card
from quickquash.cards.faces import SUITS
from quickquash.cards.hands import Cards, CardsLike, in_order, without
from quickquash.combos import tally
from quickquash.combos.combo import Combo, ComboKind
from quickquash.combos.matcher import Matcher, Work, cards_at
from quickquash.combos.recognize import known_combo
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.errors import RulesError, WorkLimitError
from quickquash.wording import quote

MAX_CARDS = 120  # The search goes one call deeper for each card.

Meld = tuple[int, int]  # A bit for each of its natural cards, and its number of wilds.


@attrs.frozen
class Partition:
    """What :func:`best_partition` returns."""

    combos: tuple[Combo, ...]
    rest: tuple[Card, ...]  #: The cards in no combo: the deadwood.
    cost: float  #: Their total. It is an ``int`` if the costs are.


def best_partition(
    hand: CardsLike,
    rules: RulesLike = None,
    cost: Callable[[Card], float] | None = None,
    *,
    work_limit: int = 1_000_000,
) -> Partition:
    """Split a hand into combos so that the cards left over cost as little as possible.

    :param hand: Text, or an iterable of cards or their texts.
    :param rules: What counts as a combo. By default, standard Quicky.
    :param cost: A function that gives a card's cost if it is left over, as a number from 0. By
        default, each card costs 1.
    :returns: The combos, the cards left over and their total cost. The answer is exact.
    :raises WorkLimitError: After trying ``work_limit`` combos.

    >>> best = best_partition("7h 7d 3c 9s Jk", cost=lambda card: card.rank or 0)
    >>> [str(combo) for combo in best.combos], best.rest, best.cost
    (['pair: 7d 7h', 'pair: 9s Jk'], (<3c>,), 3)
    """
    matcher = matcher_of(rules)
    cards = in_order(matcher.checked(hand))
    if len(cards) > MAX_CARDS:
        raise WorkLimitError(f"best_partition takes at most {MAX_CARDS} cards.")
    costs = {card: _cost_of(card, cost) for card in cards}
    naturals = tuple(card for card in cards if card not in matcher.wilds)
    wilds = sorted((card for card in cards if card in matcher.wilds), key=costs.__getitem__)
    work = Work(work_limit, "No exact partition after trying {} combos. Raise work_limit.")
    found, fewest = set(_melds(matcher, naturals, len(wilds), work)), matcher.options.min_naturals
    melds = sorted((meld for meld in found if meld[0].bit_count() >= fewest), key=_larger_first)
    search = _Search(melds, [costs[c] for c in naturals], [costs[c] for c in wilds], work)
    combos = []
    for bits, count in search.best((1 << len(naturals)) - 1, len(wilds))[1]:
        played = (*cards_at(naturals, bits), *(wilds.pop() for _ in range(count)))
        combos.append(known_combo(matcher, played))
    rest = without(cards, (card for combo in combos for card in combo))
    return Partition(tuple(combos), rest, sum(map(costs.__getitem__, rest)))


def _cost_of(card: Card, cost: Callable[[Card], float] | None) -> float:
    if not (cost is None or callable(cost)):
        raise RulesError(f"cost must be a function of a card, not {quote(cost)}.")
    value = 1 if cost is None else cost(card)
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise RulesError(f"cost must give a number from 0, but gave {quote(value)} for {card}.")
    return int(value) if isinstance(value, SupportsIndex) else float(value)


def _larger_first(meld: Meld) -> tuple[int, int, int]:
    return -meld[0].bit_count(), meld[1], meld[0]


def _melds(matcher: Matcher, naturals: Cards, wilds: int, work: Work) -> Iterator[Meld]:
    ranks, _, counters = matcher.unpack(matcher.tally(naturals))
    made_of_pairs = (ComboKind.TWO_PAIR, ComboKind.MANY_PAIR)
    has_pairs = ComboKind.PAIR in matcher.options.kinds and not matcher.options.min_naturals
    for shape in matcher.shapes:
        if has_pairs and isinstance(shape.kind, ComboKind) and shape.kind in made_of_pairs:
            continue
        for number, suit in enumerate(SUITS if shape.same_suit else [None]):
            have = tally.by_rank_in_suit(counters, number) if suit else ranks
            if sum(have) + wilds < shape.smallest:
                continue
            places: dict[int | None, list[int]] = {}
            for place, card in enumerate(naturals):
                if card.rank and suit in (None, card.suit):
                    places.setdefault(card.rank - 1, []).append(1 << place)
            for layout in shape.every(have, wilds, work.step):
                room: Counter[int | None] = Counter()
                for rank, size in layout:
                    room[rank] += size
                yield from _fillings(room, places, wilds, work)


def _fillings(
    room: Counter[int | None], places: dict[int | None, list[int]], wilds: int, work: Work
) -> list[Meld]:
    """Each way to fill so many places of each rank. A wild may stand in for a card that is held."""
    melds = [(0, 0)]
    for rank, size in room.items():
        held, longer = places.get(rank, []), []
        for count in range(max(0, size - wilds), min(size, len(held)) + 1):
            for chosen in map(sum, combinations(held, count)):
                for bits, used in melds:
                    work.step()
                    if used + size - count <= wilds:
                        longer.append((bits | chosen, used + size - count))
        melds = longer
    return melds


class _Search:
    def __init__(
        self, melds: list[Meld], costs: list[float], wild_costs: list[float], work: Work
    ) -> None:
        self._costs, self._work = costs, work
        self._wilds_left = [0, *accumulate(wild_costs)]
        self._by_first_card: dict[int, list[Meld]] = {}
        for meld in melds:
            self._by_first_card.setdefault(meld[0] & -meld[0], []).append(meld)
        self._known: dict[Meld, tuple[float, tuple[Meld, ...]]] = {}

    def best(self, left: int, wilds: int) -> tuple[float, tuple[Meld, ...]]:
        """The least cost of these cards, and the combos that give it."""
        if (left, wilds) in self._known:
            return self._known[left, wilds]
        first = left & -left
        best: tuple[float, tuple[Meld, ...]] = (inf, ())
        for bits, used in self._by_first_card.get(first, ()):
            self._work.step()
            if bits & left == bits and used <= wilds:
                cost, melds = self.best(left ^ bits, wilds - used)
                best = (cost, ((bits, used), *melds)) if cost < best[0] else best
                if not cost:
                    break
        own = self._costs[first.bit_length() - 1] if left else self._wilds_left[wilds]
        if own < best[0]:
            cost, melds = self.best(left ^ first, wilds) if left else (0, ())
            best = (own + cost, melds) if own + cost < best[0] else best
        self._known[left, wilds] = best
        return best
