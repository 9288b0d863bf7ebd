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

from collections.abc import Iterator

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
    turns, steals = checks.whole_number("turns", turns, 0), checks.flag("steals", steals)
    allowed = plays_in(turns, rules)
    work = Work(work_limit, _NO_PLAN)
    if not cards:
        return ()
    if len(cards) <= SMALL_HAND and (allowed or 0) in (1, 2):
        return _plan_by_subsets(matcher, cards, allowed == 2, steals)
    search = _Search(matcher, work, steals)
    # Each play takes two cards at least, unless it is a steal or a pattern of one card.
    most = (len(cards) + sum(card in matcher.wilds for card in cards)) // 2
    most = len(cards) if any(shape.smallest == 1 for shape in matcher.shapes) else most
    for plays in range(1, 1 + (most if allowed is None else min(most, allowed))):
        if plays == _MANY_PLAYS:
            check = Work(work_limit * _STEPS_OF_A_PARTITION, _NO_PLAN)
            if not leaves_nothing_over(matcher, cards, steals, check):
                break
        if plan := search.solve(cards, plays, 0):
            return _in_playing_order(plan)
    return None


def _in_playing_order(plan: Plan) -> Plan:
    return tuple(sorted(map(in_order, plan), key=lambda play: (len(play) > 1, -len(play), play)))


def _plan_by_subsets(matcher: Matcher, hand: Cards, may_split: bool, steals: bool) -> Plan | None:
    if matcher.match(hand) or (steals and len(hand) == 1 and hand[0] in matcher.wilds):
        return (hand,)
    if not may_split:
        return None
    lone = [1 << place for place, card in enumerate(hand) if steals and card in matcher.wilds]
    plays, whole = dict.fromkeys([*matcher.combo_subsets(hand), *lone]), (1 << len(hand)) - 1
    splits = [bits for bits in plays if whole ^ bits in plays]
    # Two combos are better than a combo and a steal, which needs a victim.
    splits.sort(key=lambda bits: 1 in (bits.bit_count(), (whole ^ bits).bit_count()))
    if not splits:
        return None
    return _in_playing_order((cards_at(hand, splits[0]), cards_at(hand, whole ^ splits[0])))


class _Search:
    def __init__(self, matcher: Matcher, work: Work, steals: bool) -> None:
        self._matcher = matcher
        self._step, self._steals = work.step, steals
        self._dead_ends: set[tuple[int, int, int]] = set()
        self._largest = max(shape.largest for shape in matcher.shapes)
        self._shapes = [shape for shape in matcher.shapes if shape.kind is not ComboKind.MANY_PAIR]
        self._shapes.sort(key=lambda shape: (not shape.same_suit, -shape.smallest))

    def solve(self, hand: Cards, plays: int, first_shape: int) -> Plan | None:
        """A plan of exactly ``plays`` plays, given that there is no shorter one."""
        matcher = self._matcher
        if plays == 1:
            is_steal = self._steals and len(hand) == 1 and hand[0] in matcher.wilds
            return (hand,) if is_steal or matcher.match(hand) else None
        position = (matcher.tally(hand), plays, first_shape)
        if position in self._dead_ends or len(hand) > plays * self._largest:
            return None
        for play, rest, shape_index in self._first_plays(hand, plays, first_shape):
            if plan := self.solve(rest, plays - 1, shape_index):
                return (play, *plan)
        self._dead_ends.add(position)
        return None

    def _first_plays(
        self, hand: Cards, plays: int, first_shape: int
    ) -> Iterator[tuple[Cards, Cards, int]]:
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
        first = next(((card,) for card in hand if card not in self._matcher.wilds), None)
        steals = [hand[:1]] if hand and self._steals else []
        for play in card_sets(self._matcher, hand, first) if first else steals:
            self._step()
            yield play, without(hand, play), 0

    def _all_but_a_flush(self, hand: Cards, flush: Shape) -> Iterator[tuple[Cards, Cards]]:
        """A suit has too many flushes to try, so look for the other play: it holds the rest."""
        matcher, may = self._matcher, self._matcher.tally(hand)
        for flush_suit in SUITS:
            others = [c for c in hand if c.suit is not flush_suit and c not in matcher.wilds]
            most = len(hand) - flush.smallest
            for _, layout, suit in matcher.fits(matcher.tally(others), may, 0, most):
                yield matcher.fill(layout, suit, (*others, *without(hand, others)))
