"""The combos that leave the cheapest rest of a hand, as in rummy.

Wilds are interchangeable in a combo, so a *meld* is just a set of natural cards and a number of
wilds. Whatever wilds are left over are the cheapest ones. The search takes one natural card,
and either puts it in one of the melds that hold it, or leaves it over. It drops any branch that
already costs as much as the best answer so far, and so it stops as soon as nothing is left over.

A hand of thirty cards holds millions of runs and flushes, but seldom needs many of them:

1. The cards with the fewest partners come first, since they are the ones that may be left over.
2. A card's melds are made only as they are asked for, and those of one rank come first.
3. A combo that can be split into smaller ones, such as a full house, is never tried.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations
from math import inf
from numbers import Real
from typing import SupportsIndex

import attrs

from quickquash.cards.card import Card
from quickquash.cards.faces import SUITS, Suit
from quickquash.cards.hands import Cards, CardsLike, in_order, without
from quickquash.combos.combo import Combo, ComboKind
from quickquash.combos.matcher import Matcher, Work, cards_at
from quickquash.combos.recognize import known_combo
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.combos.shapes import ENDLESS, RANK_COUNT, Shape
from quickquash.combos.tally import bits_of
from quickquash.errors import RulesError, WorkLimitError
from quickquash.wording import quote

MAX_CARDS = 120  # The search goes one call deeper for each card.

_ONE_RANK = (ComboKind.PAIR, ComboKind.TRIPLE, ComboKind.QUADRUPLE)
#: For some kinds: the kinds into which every such combo can be split.
_PARTS: dict[str, set[ComboKind]] = {
    ComboKind.TWO_PAIR: {ComboKind.PAIR},
    ComboKind.MANY_PAIR: {ComboKind.PAIR},
    ComboKind.FULL_HOUSE: {ComboKind.PAIR, ComboKind.TRIPLE},
    ComboKind.FULLER_HOUSE: {ComboKind.PAIR, ComboKind.TRIPLE},
}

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
    wilds = sorted((card for card in cards if card in matcher.wilds), key=costs.__getitem__)
    work = Work(work_limit, "No exact partition after trying {} combos. Raise work_limit.")
    melds = _Melds(matcher, without(cards, wilds), len(wilds), work)
    search = _Search(melds, costs, wilds, work)
    combos = []
    for bits, count in search.cheapest() or ():
        dearest_wilds = [wilds.pop() for _ in range(count)]
        combos.append(
            known_combo(matcher, in_order([*cards_at(melds.cards, bits), *dearest_wilds]))
        )
    combos.sort(key=lambda combo: combo.cards)
    rest = without(cards, (card for combo in combos for card in combo))
    return Partition(tuple(combos), rest, sum(map(costs.__getitem__, rest)))


def leaves_nothing_over(matcher: Matcher, hand: Cards, spare_wilds: bool, work: Work) -> bool:
    """Whether a hand splits wholly into combos. With ``spare_wilds``, wilds may be left over."""
    wilds = [card for card in hand if card in matcher.wilds]
    naturals = without(hand, wilds)
    melds = _Melds(matcher, naturals, len(wilds), work)
    if len(melds.cards) < len(naturals):
        return False
    costs = {card: 0.0 if spare_wilds and card in wilds else 1.0 for card in hand}
    return _Search(melds, costs, wilds, work).cheapest(below=1) is not None


def _cost_of(card: Card, cost: Callable[[Card], float] | None) -> float:
    if not (cost is None or callable(cost)):
        raise RulesError(f"cost must be a function of a card, not {quote(cost)}.")
    value = 1 if cost is None else cost(card)
    if not (isinstance(value, Real) and 0 <= float(value) < inf):
        raise RulesError(f"cost must give a number from 0, but gave {quote(value)} for {card}.")
    return int(value) if isinstance(value, SupportsIndex) else float(value)


#: For each rank of a layout, counted from 0: its number of places. All-wild groups are under None.
Room = dict[int | None, int]


class _Rooms:
    """The layouts of some shapes that a hand can fill. They are listed when first asked for."""

    def __init__(
        self, shapes: list[Shape], suit: Suit | None, rooms: Callable[[], Iterator[Room]]
    ) -> None:
        self.shapes = shapes
        self.suit = suit
        self._rooms = rooms
        self._by_rank: dict[int | None, list[Room]] | None = None

    def with_rank(self, rank: int | None) -> Sequence[Room]:
        """Those that have a place for a rank, the smallest first. ``None`` gives every one."""
        if self._by_rank is None:
            every = sorted(self._rooms(), key=lambda room: sum(room.values()))
            self._by_rank = {None: every}
            for room in every:
                for each in room.keys() - {None}:
                    self._by_rank.setdefault(each, []).append(room)
        return self._by_rank.get(rank, ())


class _Melds:
    """The melds of a hand. A set of its natural ``cards`` is a number, with a bit for each."""

    def __init__(self, matcher: Matcher, naturals: Cards, wilds: int, work: Work) -> None:
        self._matcher = matcher
        self._work = work
        self._fewest_naturals = matcher.options.min_naturals
        shapes = [shape for shape in matcher.shapes if not _can_be_split(shape, matcher)]
        of_one_rank = [shape for shape in shapes if _is_built_in(shape) and shape.kind in _ONE_RANK]
        self._of_one_rank = self._rooms(of_one_rank, None, naturals, wilds)
        self._others: list[_Rooms] = []
        for shape in shapes:
            if shape.same_suit:
                for suit in SUITS:
                    in_suit = tuple([card for card in naturals if card.suit is suit])
                    if len(in_suit) + wilds >= shape.smallest:
                        self._others.append(self._rooms([shape], suit, in_suit, wilds))
            elif shape not in of_one_rank:
                self._others.append(self._rooms([shape], None, naturals, wilds))
        self._narrowed: dict[tuple[_Rooms, int, int], _Rooms] = {}

        #: Only those that are in some meld. The others are left over whatever happens.
        self.cards = tuple(filter(self._has_a_place, naturals))
        self._by_rank: dict[int | None, int] = {}
        self._by_suit: dict[Suit | None, int] = {None: (1 << len(self.cards)) - 1}
        for place, card in enumerate(self.cards):
            rank = _rank_of(card)
            self._by_rank[rank] = self._by_rank.get(rank, 0) | 1 << place
            self._by_suit[card.suit] = self._by_suit.get(card.suit, 0) | 1 << place

    def _rooms(self, shapes: list[Shape], suit: Suit | None, cards: Cards, wilds: int) -> _Rooms:
        """If there is a suit, ``cards`` are those of that suit."""
        return _Rooms(shapes, suit, partial(self._each_room, shapes, cards, wilds))

    def _each_room(self, shapes: list[Shape], cards: Cards, wilds: int) -> Iterator[Room]:
        have = bytearray(RANK_COUNT)
        for card in cards:
            have[_rank_of(card)] += 1
        for shape in shapes:
            longest = _longest_needed(shape, self._matcher)
            for layout in shape.every(have, wilds, self._work.step, longest):
                room: Room = {}
                for rank, size in layout:
                    room[rank] = room.get(rank, 0) + size
                yield room

    def _narrow(self, rooms: _Rooms, left: int, wilds: int) -> _Rooms:
        """A long suit has thousands of flushes, of which few remain once one has been taken."""
        in_suit = left & self._by_suit[rooms.suit]
        if rooms.suit is None or in_suit == self._by_suit[rooms.suit]:
            return rooms
        key = rooms, in_suit, wilds
        if key not in self._narrowed:
            cards = cards_at(self.cards, in_suit)
            self._narrowed[key] = self._rooms(rooms.shapes, rooms.suit, cards, wilds)
        return self._narrowed[key]

    def _has_a_place(self, card: Card) -> bool:
        rank = _rank_of(card)
        for rooms in (self._of_one_rank, *self._others):
            if rooms.suit in (None, card.suit) and rooms.with_rank(rank):
                return True
        return False

    def loneliest(self, left: int) -> list[int]:
        """The place of one card of each rank that has the fewest cards left."""
        ranks = [cards & left for cards in self._by_rank.values() if cards & left]
        fewest = min(map(int.bit_count, ranks), default=0)
        return [cards.bit_length() - 1 for cards in ranks if cards.bit_count() == fewest]

    def of_wilds_alone(self, wilds: int) -> Iterator[Meld]:
        if not wilds or self._fewest_naturals:
            return
        for rooms in (self._of_one_rank, *self._others):
            sizes = {sum(room.values()) for room in rooms.with_rank(None)}
            yield from ((0, size) for size in sizes if size <= wilds)

    def holding(self, place: int, left: int, wilds: int) -> Iterator[Meld]:
        """The melds that hold one card, and that can be made from what is left."""
        # To take the whole rank with no wild is nearly always right.
        melds = self._in_rooms(self._of_one_rank, place, left, wilds)
        yield from sorted(melds, key=lambda meld: (meld[1], -meld[0].bit_count()))
        for rooms in self._others:
            if rooms.suit in (None, self.cards[place].suit):
                yield from self._in_rooms(self._narrow(rooms, left, wilds), place, left, wilds)

    def _in_rooms(self, rooms: _Rooms, place: int, left: int, wilds: int) -> Iterator[Meld]:
        own_bit = 1 << place
        own_rank = _rank_of(self.cards[place])
        others = left & self._by_suit[rooms.suit] & ~own_bit
        for room in rooms.with_rank(own_rank):
            self._work.step()
            groups = []
            spare_wilds = wilds
            for rank, size in room.items():
                held = self._by_rank.get(rank, 0) & others
                places = size - (rank == own_rank)
                spare_wilds -= max(0, places - held.bit_count())
                if spare_wilds < 0:
                    break
                groups.append((held, places))
            else:
                for bits, used in _fillings(groups, spare_wilds):
                    if bits.bit_count() + 1 >= self._fewest_naturals:
                        yield bits | own_bit, used


def _fillings(groups: list[tuple[int, int]], spare_wilds: int) -> Iterator[Meld]:
    """Each way to fill some groups, given the cards that are held for each and its size.

    Wilds fill the places for which no card is held. Spare ones may stand in for cards that are.
    """
    if not groups:
        yield 0, 0
        return
    (held, size), *later = groups
    cards = list(bits_of(held))
    most = min(size, len(cards))
    for count in range(most, max(0, most - spare_wilds) - 1, -1):
        for chosen in map(sum, combinations(cards, count)):
            for bits, used in _fillings(later, spare_wilds - (most - count)):
                yield chosen | bits, size - count + used


def _rank_of(card: Card) -> int:
    return (card.rank or 0) - 1


def _is_built_in(shape: Shape) -> bool:
    return isinstance(shape.kind, ComboKind)  # A pattern may have the name of a built-in kind.


def _can_be_split(shape: Shape, matcher: Matcher) -> bool:
    """Under ``min_naturals``, a part of a combo need not be one."""
    if matcher.options.min_naturals or not _is_built_in(shape) or shape.kind not in _PARTS:
        return False
    return _PARTS[shape.kind] <= matcher.options.kinds


def _longest_needed(shape: Shape, matcher: Matcher) -> int:
    """In groups. A run or a flush of twice the least length is as good as two."""
    if matcher.options.min_naturals or not _is_built_in(shape):
        return ENDLESS
    return 2 * shape.smallest - 1 if shape.kind in (ComboKind.RUN, ComboKind.FLUSH) else ENDLESS


class _Search:
    def __init__(
        self, melds: _Melds, costs: dict[Card, float], wilds: list[Card], work: Work
    ) -> None:
        """``wilds`` must begin with the cheapest."""
        self._melds = melds
        self._work = work
        self._costs = [costs[card] for card in melds.cards]
        #: By the number of wilds that are left over.
        self._wild_costs = [0, *accumulate(costs[card] for card in wilds)]
        self._least_spent: dict[Meld, float] = {}  # By the cards that are still to be placed.
        self._dead_ends: Counter[int] = Counter()  # By card: how often it has had no meld.
        self._best_cost = inf
        self._best: tuple[Meld, ...] | None = None

    def cheapest(self, below: float = inf) -> tuple[Meld, ...] | None:
        """The melds that leave the cheapest rest, if that costs less than ``below``."""
        self._best_cost = below
        self._visit((1 << len(self._costs)) - 1, len(self._wild_costs) - 1, 0, ())
        return self._best

    def _next_card(self, left: int) -> int | None:
        """Of the cards with the fewest partners, the one that has most often been stranded."""
        return max(self._melds.loneliest(left), key=self._dead_ends.__getitem__, default=None)

    def _visit(self, left: int, wilds: int, spent: float, made: tuple[Meld, ...]) -> None:
        """``left`` has a bit for each natural card that is still to be placed."""
        if spent >= min(self._best_cost, self._least_spent.get((left, wilds), inf)):
            return
        self._least_spent[left, wilds] = spent
        place = self._next_card(left)
        if place is None:
            melds = self._melds.of_wilds_alone(wilds)
        else:
            melds = self._melds.holding(place, left, wilds)
        has_a_meld = False
        for bits, used in melds:
            has_a_meld = True
            self._work.step()
            self._visit(left ^ bits, wilds - used, spent, (*made, (bits, used)))
            if spent >= self._best_cost:
                return
        if place is not None:
            if not has_a_meld:
                self._dead_ends[place] += 1
            self._visit(left ^ 1 << place, wilds, spent + self._costs[place], made)
        elif spent + self._wild_costs[wilds] < self._best_cost:
            self._best_cost = spent + self._wild_costs[wilds]
            self._best = made
