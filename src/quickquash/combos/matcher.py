"""Combo rules compiled for counting, and the limit on a search that uses them.

A ``Matcher`` joins the two halves of this package. ``tally.py`` turns cards into counts, and
``shapes.py`` fits groups to counts. Here each kind of combo becomes a shape, and the answers are
remembered by their counts, so that most hands need no fitting at all.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from typing import Any, NamedTuple

from quickquash.cards.card import EVERY_CARD, JOKER, USUAL_SPELLINGS, Card
from quickquash.cards.faces import SUITS, Suit
from quickquash.cards.hands import Cards, CardsLike, check_copies, parse_cards
from quickquash.cards.notation import MAX_TEXT_LENGTH
from quickquash.checks import whole_number
from quickquash.combos import tally
from quickquash.combos.combo import ComboKind
from quickquash.combos.pattern import Pattern
from quickquash.combos.shapes import ENDLESS, RANK_COUNT, FullerHouse, Run, Sets, Shape, size_of
from quickquash.combos.tally import FLAGS, SAFE_COUNT, SHAPE, SHAPE_AND_SUITS, SUIT_SETS
from quickquash.combos.uneven_groups import Layout
from quickquash.errors import WorkLimitError

#: Up to this many cards, trying every subset is quicker than asking each shape.
SMALL_HAND = 9
_SHAPES_REMEMBERED = 65_536
_MATCHERS_REMEMBERED = 16

Match = tuple[Shape, Layout]
#: A shape, its layout, and its suit if it must have one.
Fit = tuple[Shape, Layout, Suit | None]


class Options(NamedTuple):
    """The fields of ``ComboRules`` that a matcher needs. Equal options share one matcher."""

    decks: int
    jokers: int
    wilds: frozenset[Card]
    kinds: frozenset[ComboKind]
    patterns: tuple[Pattern, ...]
    min_flush: int
    min_run: int
    max_run: int | None
    wrap_runs: bool
    ace: str
    max_flush: int | None
    min_naturals: int


class _Matches(dict[int, Match | None]):
    """The first shape that fits, remembered by the counts of ranks and wilds."""

    def __init__(self, shapes: Sequence[Shape], min_naturals: int) -> None:
        self._shapes = shapes
        self._min_naturals = min_naturals

    def __missing__(self, counts: int) -> Match | None:
        ranks, wilds, _ = tally.unpack(counts)
        size = sum(ranks) + wilds
        if len(self) >= _SHAPES_REMEMBERED:
            self.clear()
        for shape in self._shapes:
            if shape.smallest <= size <= shape.largest and size - wilds >= self._min_naturals:
                for layout in shape.fits(ranks, ranks, wilds, size, size):
                    return self.setdefault(counts, (shape, layout))
        return self.setdefault(counts, None)


class Matcher:
    """The shapes that some rules allow, and the counting test over all of them."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.shapes = _shapes(options)
        self.wilds = options.wilds | {JOKER}
        self.deck = EVERY_CARD[:-1] * options.decks + (JOKER,) * (options.jokers * options.decks)
        self.keys = tally.keys(self.wilds)
        self._keys_in_order = list(self.keys.values())  # Faster than hashing, for `match`.
        self._bias = tally.bias(options.decks, options.jokers)
        self._without_wild_cards = tally.mask_without(self.wilds)

        any_suits = _Matches([s for s in self.shapes if not s.same_suit], options.min_naturals)
        one_suit = _Matches(self.shapes, options.min_naturals)
        #: By the flags of the suits that are present, and then by the counts of ranks and wilds.
        self.matches = {each: any_suits if each.bit_count() > 1 else one_suit for each in SUIT_SETS}

        #: The same shapes with only the jokers substituting, to name what is known to be a combo.
        self.at_face_value = self
        if options.wilds:
            self.at_face_value = Matcher(options._replace(wilds=frozenset(), min_naturals=0))

        # For `combo_subsets`.
        suited_sizes = [shape.smallest for shape in self.shapes if shape.same_suit]
        self.fewest_suited = min(suited_sizes, default=ENDLESS)
        #: One card of each rank stands for the others, and the joker for every wild.
        self.suitless = {card: self._first_like(card) for card in EVERY_CARD}

        # For the short cuts in `is_combo` and `judge`.
        self.short_keys_by_index = [
            tally.short_key(card, card in self.wilds, card in self.deck) for card in EVERY_CARD
        ]
        #: By card, and by each usual spelling of it.
        self.short_keys = {
            each: self.short_keys_by_index[card._index] for each, card in USUAL_SPELLINGS.items()
        }
        #: Whether cards are a combo, by their short shape. A plain dict is the fastest to read.
        self.verdicts: dict[int, bool] = {}

    def _first_like(self, card: Card) -> Card:
        alike = (each for each in EVERY_CARD if each.rank is card.rank and each not in self.wilds)
        return JOKER if card in self.wilds else next(alike)

    def __reduce__(self) -> tuple[object, ...]:
        return matcher_for, (self.options,)

    def checked(self, cards: CardsLike) -> Cards:
        """The cards, parsed, if the deck has that many of each."""
        cards = parse_cards(cards)
        check_copies(cards, decks=self.options.decks, jokers=self.options.jokers)
        return cards

    def tally(self, cards: Iterable[Card]) -> int:
        """The cards as counts. See ``tally.py``."""
        return sum(map(self.keys.__getitem__, cards))

    def unpack(self, total: int) -> tuple[bytes, int, bytes]:
        """As ``tally.unpack``, with the wilds taken out of the counters of single cards."""
        return tally.unpack(total & self._without_wild_cards)

    def match(self, cards: Any) -> Match | None:
        """The first shape that exactly these cards fit. Takes anything, and checks it."""
        is_sequence = type(cards) is list or type(cards) is tuple
        if not is_sequence or len(cards) > SAFE_COUNT:
            cards = self.checked(cards)
        keys = self._keys_in_order
        total = self._bias
        try:
            for card in cards:
                total += keys[card._index]
            return self.matches[total & FLAGS][total & SHAPE]
        except (AttributeError, IndexError, KeyError, TypeError):
            pass  # Card texts, or too many copies: the long way parses one and names the other.
        return self.match(self.checked(cards))

    def judge(self, cards: CardsLike) -> bool:
        """Whether the cards are a combo. Text in the usual spellings is judged without
        parsing it.
        """
        words = cards
        if type(cards) is str and len(cards) <= MAX_TEXT_LENGTH:
            words = cards.split()
        if type(words) is list or type(words) is tuple:
            keys = self.short_keys
            total = tally.SHORT_BIAS
            try:
                for word in words:
                    total += keys[word]
            except (KeyError, TypeError):
                return self.match(cards) is not None  # An unusual spelling.
            if (total >> tally.SHORT_CARDS).bit_count() == len(words):
                shape = total & tally.SHORT_SHAPE
                if shape in self.verdicts:
                    return self.verdicts[shape]
                return self.remember_verdict(shape, cards)
        return self.match(cards) is not None

    def remember_verdict(self, shape: int, cards: CardsLike) -> bool:
        """Judge the first cards of a short shape, which must all differ."""
        if len(self.verdicts) >= _SHAPES_REMEMBERED:
            self.verdicts.clear()
        verdict = self.match(cards) is not None
        self.verdicts[shape] = verdict
        return verdict

    def fits(
        self,
        must: int,
        may: int,
        low: int = 0,
        high: int = ENDLESS,
        shapes: Sequence[Shape] | None = None,
    ) -> Iterator[Fit]:
        """Combos of ``low`` to ``high`` cards that contain the tally ``must``, within ``may``.

        Not all of them: but one if there is any, and a largest of each shape.
        """
        need, needed_wilds, need_counters = tally.unpack(must)
        have, wilds_held, have_counters = self.unpack(may)
        needed_naturals = sum(need)
        low = max(low, needed_naturals + needed_wilds)
        high = min(high, sum(have) + wilds_held)
        if shapes is None:
            shapes = self.shapes
        limits = [(wilds_held, low, high)]
        if self.options.min_naturals:
            limits = self._limits_by_size(wilds_held, needed_wilds, low, high)
        for wilds, fewest, most in limits:
            for shape in shapes:
                if shape.smallest > most or shape.largest < fewest:
                    continue
                if not shape.same_suit:
                    for layout in shape.fits(need, have, wilds, fewest, most):
                        yield shape, layout, None
                    continue
                need_by_suit = tally.by_suit(need_counters)
                for suit, held in enumerate(tally.by_suit(have_counters)):
                    if need_by_suit[suit] == needed_naturals and held + wilds >= shape.smallest:
                        suited = tally.by_rank_in_suit(have_counters, suit)
                        for layout in shape.fits(need, suited, wilds, fewest, most):
                            yield shape, layout, SUITS[suit]

    def _limits_by_size(
        self, wilds: int, needed_wilds: int, low: int, high: int
    ) -> list[tuple[int, int, int]]:
        """Under ``min_naturals``, each size of combo has its own limit on wilds."""
        naturals = self.options.min_naturals
        smallest = max(low, naturals + needed_wilds)
        return [(min(wilds, size - naturals), size, size) for size in range(high, smallest - 1, -1)]

    def combo_subsets(self, hand: Cards) -> list[int]:
        """Each subset of a small hand that is a combo, as a bit for each of its places."""
        if len(hand) >= self.fewest_suited:
            _, wilds, counters = tally.unpack(self.tally(hand))
            if max(tally.by_suit(counters)) + wilds >= self.fewest_suited:
                return _remembered_subsets(self, hand, True)
        # Suits cannot matter, and without them the same hands come again and again.
        suitless = tuple(map(self.suitless.__getitem__, hand))
        return _remembered_subsets(self, suitless, False)

    def _try_subsets(self, hand: Cards, do_suits_matter: bool) -> list[int]:
        """Each subset's tally is that of a smaller one, plus one card."""
        mask = SHAPE_AND_SUITS if do_suits_matter else SHAPE
        totals = [self._bias & mask]
        matches = self.matches
        for card in hand:
            key = self.keys[card] & mask
            totals += [total + key for total in totals]
        if not do_suits_matter:  # It is twice as fast with one table.
            found = map(matches[tally.SUIT_FLAGS].__getitem__, totals)
            return list(compress(count(), found))
        return [bits for bits, total in enumerate(totals) if matches[total & FLAGS][total & SHAPE]]

    def is_combo_total(self, total: int) -> bool:
        """Whether a tally is that of a combo. Copies are not counted."""
        total = (total + self._bias) & SHAPE_AND_SUITS
        return self.matches[total & FLAGS][total & SHAPE] is not None

    def can_reach(self, must: int, may: int, low: int = 0, high: int = ENDLESS) -> bool:
        """Whether there is any combo that ``fits`` would give."""
        return next(self.fits(must, may, low, high), None) is not None

    def fill(self, layout: Layout, suit: Suit | None, hand: Iterable[Card]) -> tuple[Cards, Cards]:
        """The cards that fill a layout, and the rest. Earlier cards go first, and wilds last."""
        room: dict[int | None, int] = {}  # By a card's rank, which counts from 1.
        for rank, size in layout:
            value = None if rank is None else rank + 1
            room[value] = room.get(value, 0) + size
        taken = []
        wilds = []
        rest = []
        for card in hand:
            if card in self.wilds:
                wilds.append(card)
            elif room.get(card.rank) and (suit is None or card.suit is suit):
                room[card.rank] -= 1
                taken.append(card)
            else:
                rest.append(card)
        gaps = size_of(layout) - len(taken)
        return (*taken, *wilds[:gaps]), (*rest, *wilds[gaps:])


_remembered_subsets = lru_cache(4096)(Matcher._try_subsets)


def cards_at(hand: Cards, bits: int) -> Cards:
    """The cards of a hand whose places have their bit set."""
    return tuple([card for place, card in enumerate(hand) if bits >> place & 1])


@lru_cache(_MATCHERS_REMEMBERED)
def matcher_for(options: Options) -> Matcher:
    return Matcher(options)


def _shapes(options: Options) -> tuple[Shape, ...]:
    """The kinds of combo, as in the rule sheet's table. Patterns come first."""
    ace = "wraps" if options.wrap_runs else options.ace
    house_rules = [_pattern_shape(pattern, ace) for pattern in options.patterns]
    longest_flush = options.max_flush or ENDLESS
    built_in = [
        Sets(ComboKind.PAIR, [2]),
        Sets(ComboKind.TRIPLE, [3]),
        Sets(ComboKind.QUADRUPLE, [4]),
        Sets(ComboKind.TWO_PAIR, [2, 2]),
        Sets(ComboKind.MANY_PAIR, [2, 2, 2], ENDLESS),
        Sets(ComboKind.FULL_HOUSE, [3, 2]),
        FullerHouse(ComboKind.FULLER_HOUSE),
        Sets(ComboKind.FLUSH, [1] * options.min_flush, longest_flush, same_suit=True),
        Run(ComboKind.RUN, [1] * options.min_run, options.max_run or ENDLESS, False, ace),
    ]
    return (*house_rules, *(shape for shape in built_in if shape.kind in options.kinds))


def _pattern_shape(pattern: Pattern, ace: str) -> Shape:
    longest = RANK_COUNT if pattern.distinct else ENDLESS
    most_groups = longest if pattern.extendable else len(pattern.groups)
    if pattern.consecutive:
        return Run(pattern.name, pattern.groups, most_groups, pattern.same_suit, ace)
    return Sets(pattern.name, pattern.groups, most_groups, pattern.same_suit, pattern.distinct)


class Work:
    """Counts the steps of a search, and raises ``WorkLimitError`` past the limit."""

    def __init__(self, limit: int, failure: str) -> None:
        """``failure`` is the error's text, with ``{}`` for the limit."""
        self._left = whole_number("work_limit", limit, 1)
        self._failure = failure.format(f"{self._left:,}")

    def step(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise WorkLimitError(self._failure)
