"""The arithmetic of combos: fitting groups of ranks to counts of cards.

Every kind of combo is a list of *groups*, each of some cards of one rank. A full house is a group
of 3 and a group of 2, and a run or a flush is groups of 1. A *layout* gives each group its rank.

Nothing here sees a card or a suit. ``need`` and ``have`` count natural cards by rank, from the ace
at 0: those that a combo must contain, and those that it may. Wilds are a number. To recognize some
cards, ``need`` and ``have`` are the same. To search a hand, ``need`` is what has been selected.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import ceil

from quickquash.combos.uneven_groups import Counts, Layout, largest_fit

RANK_COUNT = 13
#: For a size that has no limit. It is more than any hand can hold.
ENDLESS = 1_000_000
_ACE = 0
_FULLER_HOUSE = (4, 3)  # The smallest.


class Shape(ABC):
    """One kind of combo."""

    consecutive = False
    distinct = False

    def __init__(self, kind: str, smallest: int, largest: int, same_suit: bool) -> None:
        self.kind = kind
        self.smallest = smallest
        self.largest = largest
        self.same_suit = same_suit

    @abstractmethod
    def fits(self, need: Counts, have: Counts, wilds: int, low: int, high: int) -> Iterator[Layout]:
        """Some layouts of ``low`` to ``high`` cards that hold ``need`` and can be filled from
        ``have`` and ``wilds``. If any exists, a largest one is among them."""

    @abstractmethod
    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        """All the layouts that can be filled, up to ``most_groups``. ``step`` counts the work."""


class _Repeating(Shape):
    """Groups of given sizes, the last of which repeats until there are ``most_groups``."""

    def __init__(
        self, kind: str, sizes: Sequence[int], most_groups: int = 0, same_suit: bool = False
    ) -> None:
        self._sizes = tuple(sizes)
        self._most_groups = most_groups or len(sizes)
        largest = sum(sizes) + (self._most_groups - len(sizes)) * sizes[-1]
        super().__init__(kind, sum(sizes), largest, same_suit)


class Sets(_Repeating):
    """Groups of any ranks: pairs, houses, and (as groups of one, in one suit) flushes.

    The size of the last group is the *even* size. Groups of any other size are *odd*.
    """

    def __init__(
        self,
        kind: str,
        sizes: Sequence[int],
        most_groups: int = 0,
        same_suit: bool = False,
        distinct: bool = False,
    ) -> None:
        super().__init__(kind, sizes, most_groups, same_suit)
        self.distinct = distinct
        self._even = sizes[-1]
        self._widest = max(sizes)
        self._odd = sorted((size for size in sizes if size != self._even), reverse=True)
        self._odd_cards = sum(self._odd)

    def fits(self, need: Counts, have: Counts, wilds: int, low: int, high: int) -> Iterator[Layout]:
        if max(have) + wilds < self._widest:
            return
        # These two count even groups.
        fewest = ceil((max(low, self.smallest) - self._odd_cards) / self._even)
        most = (min(high, self.largest) - self._odd_cards) // self._even
        if fewest > most or _ranks_in(need) > most + len(self._odd):
            return
        needs_search = self.distinct or (len(self._odd) > 1 and need != have)
        if not needs_search:
            yield from self._placed(self._odd, fewest, most, need, have, wilds)
            return
        layout = self._largest(self._odd, fewest, most, need, have, wilds)
        if layout:
            yield layout

    def _largest(
        self, odd: list[int], fewest: int, most: int, need: Counts, have: Counts, wilds: int
    ) -> Layout | None:
        """A largest layout, by the general search."""
        layout = largest_fit(odd, self._even, most, self.distinct, need, have, wilds)
        return layout if layout and len(layout) >= fewest + len(odd) else None

    def _placed(
        self, odd: list[int], fewest: int, most: int, need: Counts, have: Counts, wilds: int
    ) -> Iterator[Layout]:
        """Odd groups are tried rank by rank. Saves depend on which layout that finds first."""
        if not odd:
            groups = _most_groups(self._even, most, need, have, wilds)
            if len(groups) >= fewest:
                yield tuple(groups)
            return
        size, *later = odd
        if later and not self._largest(odd, fewest, most, need, have, wilds):
            return  # To find that out by trying every rank for every group would take too long.
        # Ranks with the same counts are interchangeable, so one of each will do.
        ranks = {counts: rank for rank, counts in enumerate(zip(need, have, strict=True))}
        for (_, held), rank in sorted(ranks.items(), reverse=True):
            spare = wilds - max(0, size - held)
            if spare < 0:
                continue
            group = (rank if held else None, size)
            need_left = _less(need, rank, size)
            have_left = _less(have, rank, size)
            for rest in self._placed(later, fewest, most, need_left, have_left, spare):
                yield (group, *rest)
                if later:  # The cards are exact, so every layout is as large.
                    return

    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        # Each is a layout so far, the cards and wilds that are left, and its last group's rank.
        unfinished: list[tuple[Layout, Counts, int, int]] = [((), have, wilds, 0)]
        while unfinished:
            step()
            layout, left, spare, first_rank = unfinished.pop()
            done = len(layout)
            if done >= len(self._sizes):
                yield layout
            if done == min(most_groups, self._most_groups):
                continue
            size = self._odd[done] if done < len(self._odd) else self._even
            # Equal groups go in rank order, all-wild ones last, so that none comes twice.
            start = first_rank if layout and layout[-1][1] == size else 0
            if size <= spare:
                unfinished.append(((*layout, (None, size)), left, spare - size, RANK_COUNT))
            for rank in range(start, RANK_COUNT):
                short = max(0, size - left[rank])
                if left[rank] and short <= spare:
                    longer = (*layout, (rank, size))
                    used = left[rank] if self.distinct else size
                    unfinished.append((longer, _less(left, rank, used), spare - short, rank))


class FullerHouse(Shape):
    """Two groups, of x and x - 1 cards, from 4 + 3 up."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind, sum(_FULLER_HOUSE), ENDLESS, same_suit=False)

    def fits(self, need: Counts, have: Counts, wilds: int, low: int, high: int) -> Iterator[Layout]:
        if _ranks_in(need) <= 2 and max(have) + wilds >= _FULLER_HOUSE[0]:
            for house in self._houses(have, wilds, low, high):
                yield from house.fits(need, have, wilds, low, high)

    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        for house in self._houses(have, wilds, 0, ENDLESS):
            yield from house.every(have, wilds, step)

    def _houses(self, have: Counts, wilds: int, low: int, high: int) -> Iterator[Sets]:
        """A house of each odd size that the two longest ranks and the wilds could fill."""
        high = min(high, sum(sorted(have)[-2:]) + wilds)
        smallest_odd = max(low, self.smallest) | 1
        for size in range(smallest_odd, high + 1, 2):
            yield Sets(self.kind, (size // 2 + 1, size // 2))


class Run(_Repeating):
    """Groups of consecutive ranks."""

    consecutive = True

    def __init__(
        self, kind: str, sizes: Sequence[int], most_groups: int, same_suit: bool, ace: str
    ) -> None:
        """``ace`` is "low", "high", "either", or "wraps"."""
        super().__init__(kind, sizes, most_groups, same_suit)
        self._ace = ace

    def fits(self, need: Counts, have: Counts, wilds: int, low: int, high: int) -> Iterator[Layout]:
        # The fewest groups that will do, and so the fewest ranks that must be present.
        extra_cards = max(0, low - self.smallest)
        length = len(self._sizes) + ceil(extra_cards / self._sizes[-1])
        span = min(length, RANK_COUNT)
        if _ranks_in(have) + wilds < span:
            return
        twice_round = have + have
        is_any_needed = any(need)
        # The highest run that does not wrap comes first, since that is how people read wilds.
        highest_start = RANK_COUNT + 1 - length
        for place in range(highest_start, highest_start - RANK_COUNT, -1):
            start = place % RANK_COUNT
            missing_ranks = twice_round.count(0, start, start + span)
            if missing_ranks > wilds:
                continue
            layout = self._longest(start, have, wilds, high)
            if len(layout) >= length and (not is_any_needed or _holds(layout, need)):
                yield tuple(layout)

    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        for start in range(RANK_COUNT):
            step()
            if have[start] + wilds < self._sizes[0]:
                continue  # No run starts here. In rummy that is true of most ranks.
            layout = self._longest(start, have, wilds, ENDLESS)[:most_groups]
            for length in range(len(layout), len(self._sizes) - 1, -1):
                step()
                yield tuple(layout[:length])

    def _longest(self, start: int, have: Counts, wilds: int, room: int) -> list[tuple[int, int]]:
        """The longest run from one rank that the cards can fill, with at most ``room`` cards."""
        sizes = self._sizes
        left = list(have)
        layout = []
        for position in range(self._most_groups_from(start)):
            rank = (start + position) % RANK_COUNT
            size = sizes[position] if position < len(sizes) else sizes[-1]
            room -= size
            left[rank] -= size
            if left[rank] < 0:  # Wilds make up the shortfall.
                wilds += left[rank]
                left[rank] = 0
            if wilds < 0 or room < 0:
                break
            layout.append((rank, size))
        return layout

    def _most_groups_from(self, start: int) -> int:
        """How far the rule on the ace lets a run go."""
        if self._ace == "wraps":
            return self._most_groups
        if start == _ACE:
            return 1 if self._ace == "high" else min(self._most_groups, RANK_COUNT)
        up_to_the_king = RANK_COUNT - start
        ace_on_top = 0 if self._ace == "low" else 1
        return min(self._most_groups, up_to_the_king + ace_on_top)


def size_of(layout: Layout) -> int:
    return sum([size for _, size in layout])


def _ranks_in(counts: Counts) -> int:
    return RANK_COUNT - counts.count(0)


def _holds(layout: list[tuple[int, int]], need: Counts) -> bool:
    """Whether the layout has a place for each of the needed cards."""
    left = list(need)
    for rank, size in layout:
        left[rank] -= size
    return max(left) <= 0


def _less(counts: Counts, rank: int, size: int) -> Counts:
    """The counts with up to ``size`` cards of one rank taken away."""
    fewer = bytearray(counts)
    fewer[rank] = max(0, fewer[rank] - size)
    return fewer


def _most_groups(
    size: int, most: int, need: Counts, have: Counts, wilds: int
) -> list[tuple[int | None, int]]:
    """As many groups of one size as can be made, up to ``most``; none if they miss ``need``.

    The groups that ``need`` forces come first. Then the cheapest in wilds is always best.
    """
    groups: list[tuple[int | None, int]] = []
    offers: list[tuple[int, int]] = []  # The wilds that each further group takes, and its rank.
    for rank, left in enumerate(have):
        if not left:
            continue
        if need[rank]:
            forced = ceil(need[rank] / size)
            groups += [(rank, size)] * forced
            left -= forced * size
            if left < 0:
                wilds += left
                continue
        while left >= size:
            offers.append((0, rank))
            left -= size
        if left and size - left <= wilds:
            offers.append((size - left, rank))
    if wilds < 0 or len(groups) > most:
        return []
    for cost, rank in sorted(offers)[: most - len(groups)]:
        if cost > wilds:
            break
        wilds -= cost
        groups.append((rank, size))
    all_wild = min(most - len(groups), wilds // size)
    return groups + [(None, size)] * all_wild
