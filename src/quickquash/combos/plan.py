"""The fewest plays that empty a hand.

Three facts keep the search exact and small:

1. A play may as well use every natural card that fits it. If it used a wild there instead, the
   two cards could change places, since a wild serves in any other play.
2. Once the one-suit plays are made, suits do not matter. So those are tried first, and for the
   others any cards of the right ranks will do.
3. Two many-pairs make one, so a shortest plan has at most one, and it can come last.

Under ``min_naturals`` the first of these fails, since another play may need the natural card. The
search then tries every play that holds a given card.
"""

from collections.abc import Iterable, Iterator

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.faces import SUITS
from quickquash.cards.hands import Cards, CardsLike, in_order, without
from quickquash.combos import tally
from quickquash.combos.combo import ComboKind
from quickquash.combos.find import card_sets
from quickquash.combos.matcher import SMALL_HAND, Matcher, Work, cards_at
from quickquash.combos.partition import leaves_nothing_over
from quickquash.combos.rules import RulesLike, matcher_of, plays_in
from quickquash.combos.shapes import ENDLESS, Shape

Plan = tuple[Cards, ...]

#: Before searching for so many plays, it is far quicker to ask whether there is any plan at all.
_MANY_PLAYS = 4
#: A partition is searched in smaller steps than a plan, so it may take this many for each.
_STEPS_OF_A_PARTITION = 10
_NO_PLAN = (
    "No exact plan after trying {} partial plays. Ask about fewer turns, or raise work_limit."
)


def plan_going_out(
    hand: CardsLike,
    turns: int = 2,
    rules: RulesLike = None,
    *,
    work_limit: int = 100_000,
    steals: bool = True,
) -> tuple[tuple[Card, ...], ...] | None:
    """The fewest plays that empty the hand within ``turns``, or ``None`` if there are none.

    A lone wild counts as a play: a steal whose card is discarded. Steals come first in the plan.
    A turn is one play, or the ``plays_per_turn`` of :class:`QuickyRules`. In Quash a discard takes
    no turn. The answer is exact: after trying ``work_limit`` partial plays without one, this raises
    :class:`WorkLimitError`.

    :param steals: Turn it off for a game in which a lone wild is no play.

    >>> plan_going_out("4d 5c 6s 7h 8d Qs Qh")
    ((<4d>, <5c>, <6s>, <7h>, <8d>), (<Qh>, <Qs>))
    >>> plan_going_out("4d 5c 6s 7h 8d Qs Qh", turns=1) is None
    True
    """
    matcher = matcher_of(rules)
    cards = in_order(matcher.checked(hand))
    turns = checks.whole_number("turns", turns, 0)
    steals = checks.flag("steals", steals)
    allowed = plays_in(turns, rules)
    work = Work(work_limit, _NO_PLAN)
    if not cards:
        return ()
    if len(cards) <= SMALL_HAND and allowed in (1, 2):
        return _plan_by_subsets(matcher, cards, allowed == 2, steals)
    search = _Search(matcher, work, steals)
    most = _most_plays_needed(matcher, cards)
    if allowed is not None:
        most = min(most, allowed)
    for plays in range(1, most + 1):
        if plays == _MANY_PLAYS:
            check = Work(work_limit * _STEPS_OF_A_PARTITION, _NO_PLAN)
            if not leaves_nothing_over(matcher, cards, steals, check):
                break
        plan = search.solve(cards, plays, 0)
        if plan:
            return _in_playing_order(plan)
    return None


def _most_plays_needed(matcher: Matcher, hand: Cards) -> int:
    """Each play takes two cards at least, unless it is a steal or a pattern of one card."""
    if any(shape.smallest == 1 for shape in matcher.shapes):
        return len(hand)
    wilds = sum(card in matcher.wilds for card in hand)
    return (len(hand) + wilds) // 2


def _is_one_play(matcher: Matcher, hand: Cards, steals: bool) -> bool:
    is_steal = steals and len(hand) == 1 and hand[0] in matcher.wilds
    return is_steal or matcher.match(hand) is not None


def _in_playing_order(plan: Plan) -> Plan:
    """Steals first, and then the combos from the largest."""
    return tuple(sorted(map(in_order, plan), key=lambda play: (len(play) > 1, -len(play), play)))


def _plan_by_subsets(matcher: Matcher, hand: Cards, may_split: bool, steals: bool) -> Plan | None:
    """For a small hand and at most two plays. A set of cards is a number, with a bit for each."""
    if _is_one_play(matcher, hand, steals):
        return (hand,)
    if not may_split:
        return None
    plays = dict.fromkeys(matcher.combo_subsets(hand))
    for place, card in enumerate(hand):
        if steals and card in matcher.wilds:
            plays[1 << place] = None
    whole = (1 << len(hand)) - 1
    splits = [(bits, whole ^ bits) for bits in plays if whole ^ bits in plays]
    if not splits:
        return None
    # Two combos are better than a combo and a steal, which needs a victim.
    first, second = min(splits, key=lambda split: 1 in map(int.bit_count, split))
    return _in_playing_order((cards_at(hand, first), cards_at(hand, second)))


class _Search:
    """Plays are tried in the order of their shapes, so that no plan is met in two orders."""

    def __init__(self, matcher: Matcher, work: Work, steals: bool) -> None:
        self._matcher = matcher
        self._step = work.step
        self._steals = steals
        self._dead_ends: set[tuple[int, int, int]] = set()
        self._largest = max(shape.largest for shape in matcher.shapes)
        self._shapes = [shape for shape in matcher.shapes if shape.kind is not ComboKind.MANY_PAIR]
        self._shapes.sort(key=lambda shape: (not shape.same_suit, -shape.smallest))

    def solve(self, hand: Cards, plays: int, first_shape: int) -> Plan | None:
        """A plan of exactly ``plays`` plays, given that there is no shorter one."""
        matcher = self._matcher
        if plays == 1:
            return (hand,) if _is_one_play(matcher, hand, self._steals) else None
        position = (matcher.tally(hand), plays, first_shape)
        if position in self._dead_ends or len(hand) > plays * self._largest:
            return None
        for play, rest, shape_index in self._first_plays(hand, plays, first_shape):
            plan = self.solve(rest, plays - 1, shape_index)
            if plan:
                return (play, *plan)
        self._dead_ends.add(position)
        return None

    def _first_plays(
        self, hand: Cards, plays: int, first_shape: int
    ) -> Iterator[tuple[Cards, Cards, int]]:
        """Each play worth trying, with the cards that it leaves and the index of its shape."""
        matcher = self._matcher
        if matcher.options.min_naturals:
            yield from self._every_first_play(hand)
            return
        ranks, wilds, counters = matcher.unpack(matcher.tally(hand))
        for index, shape in enumerate(self._shapes[first_shape:], first_shape):
            self._step()
            if shape.smallest + plays - 1 > len(hand):
                continue
            if plays == 2 and shape.kind is ComboKind.FLUSH and shape.largest >= ENDLESS:
                yield from ((*split, index) for split in self._all_but_a_flush(hand, shape))
                continue
            for number, suit in enumerate(SUITS if shape.same_suit else [None]):
                have = tally.by_rank_in_suit(counters, number) if suit else ranks
                for layout in shape.every(have, wilds, self._step):
                    yield (*matcher.fill(layout, suit, hand), index)
        if wilds and self._steals:
            self._step()
            wild = next(card for card in hand if card in matcher.wilds)
            yield (wild,), without(hand, [wild]), len(self._shapes)

    def _every_first_play(self, hand: Cards) -> Iterator[tuple[Cards, Cards, int]]:
        """Each play that holds the first natural card. With only wilds left, that is a steal."""
        naturals = [card for card in hand if card not in self._matcher.wilds]
        plays: Iterable[Cards] = []
        if naturals:
            plays = card_sets(self._matcher, hand, (naturals[0],))
        elif hand and self._steals:
            plays = [hand[:1]]
        for play in plays:
            self._step()
            yield play, without(hand, play), 0

    def _all_but_a_flush(self, hand: Cards, flush: Shape) -> Iterator[tuple[Cards, Cards]]:
        """A suit has too many flushes to try, so look for the other play: it holds the rest."""
        matcher = self._matcher
        may = matcher.tally(hand)
        for flush_suit in SUITS:
            others = [c for c in hand if c.suit is not flush_suit and c not in matcher.wilds]
            most = len(hand) - flush.smallest
            for _, layout, suit in matcher.fits(matcher.tally(others), may, 0, most):
                yield matcher.fill(layout, suit, (*others, *without(hand, others)))
