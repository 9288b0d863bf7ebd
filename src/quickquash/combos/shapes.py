"""The arithmetic of combos: fitting groups of ranks to counts of cards.

Nothing here sees a card or a suit. ``need`` and ``have`` count natural cards by rank, from the
ace at 0: those that a combo must contain, and those that it may. Wilds are a number.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from quickquash.combos.uneven_groups import Counts, Layout, largest_fit

RANK_COUNT = 13
ENDLESS = 1_000_000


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
    """Groups of any ranks: pairs, houses, and (as groups of one, in one suit) flushes."""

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
        self._even, self._widest = sizes[-1], max(sizes)
        self._uneven = sorted((size for size in sizes if size != self._even), reverse=True)
        self._uneven_cards = sum(self._uneven)

    def fits(self, need: Counts, have: Counts, wilds: int, low: int, high: int) -> Iterator[Layout]:
        if max(have) + wilds < self._widest:
            return
        fewest = -((self._uneven_cards - max(low, self.smallest)) // self._even)
        most = (min(high, self.largest) - self._uneven_cards) // self._even
        if fewest > most or RANK_COUNT - need.count(0) > most + len(self._uneven):
            return
        if self.distinct or (len(self._uneven) > 1 and need != have):
            yield from filter(None, [self._largest(self._uneven, fewest, most, need, have, wilds)])
        else:
            yield from self._placed(self._uneven, fewest, most, need, have, wilds)

    def _largest(
        self, odd: list[int], fewest: int, most: int, need: Counts, have: Counts, wilds: int
    ) -> Layout | None:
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
        elif len(odd) == 1 or self._largest(odd, fewest, most, need, have, wilds):
            size, *later = odd
            # Ranks with the same counts are interchangeable, so one of each will do.
            ranks = {counts: rank for rank, counts in enumerate(zip(need, have, strict=True))}
            for (_, held), rank in sorted(ranks.items(), reverse=True):
                if (spare := wilds - max(0, size - held)) >= 0:
                    left = _less(need, rank, size), _less(have, rank, size)
                    for rest in self._placed(later, fewest, most, *left, spare):
                        yield ((rank if held else None, size), *rest)
                        if later:  # The cards are exact, so every layout is as large.
                            return

    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        unfinished: list[tuple[Layout, Counts, int, int]] = [((), have, wilds, 0)]
        while unfinished:
            step()
            layout, left, spare, first_rank = unfinished.pop()
            done = len(layout)
            if done >= len(self._sizes):
                yield layout
            if done == min(most_groups, self._most_groups):
                continue
            size = self._uneven[done] if done < len(self._uneven) else self._even
            # Equal groups go in rank order, all-wild ones last, so that none comes twice.
            start = first_rank if layout and layout[-1][1] == size else 0
            if size <= spare:
                unfinished.append(((*layout, (None, size)), left, spare - size, RANK_COUNT))
            for rank in range(start, RANK_COUNT):
                if left[rank] and (short := max(0, size - left[rank])) <= spare:
                    longer = (*layout, (rank, size))
                    used = left[rank] if self.distinct else size
                    unfinished.append((longer, _less(left, rank, used), spare - short, rank))


class FullerHouse(Shape):
    """Two groups, of x and x - 1 cards, from 4 + 3 up."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind, 7, ENDLESS, same_suit=False)

    def fits(self, need: Counts, have: Counts, wilds: int, low: int, high: int) -> Iterator[Layout]:
        if RANK_COUNT - need.count(0) <= 2 and max(have) + wilds >= 4:
            for house in self._houses(have, wilds, low, high):
                yield from house.fits(need, have, wilds, low, high)

    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        for house in self._houses(have, wilds, 0, ENDLESS):
            yield from house.every(have, wilds, step)

    def _houses(self, have: Counts, wilds: int, low: int, high: int) -> Iterator[Sets]:
        high = min(high, sum(sorted(have)[-2:]) + wilds)
        for size in range(max(low, self.smallest) | 1, high + 1, 2):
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
        low = max(low, self.smallest)
        # The fewest groups that will do, and so the fewest ranks that must be present.
        length = len(self._sizes) - (self.smallest - low) // self._sizes[-1]
        span, circle = min(length, RANK_COUNT), have + have
        if RANK_COUNT - have.count(0) + wilds < span:
            return
        needed = any(need)
        # The highest run that does not wrap comes first, since that is how people read wilds.
        for place in range(RANK_COUNT + 1 - length, 1 - length, -1):
            start = place % RANK_COUNT
            if circle.count(0, start, start + span) > wilds:
                continue
            layout = self._longest(start, have, wilds, high)
            if len(layout) >= length and (not needed or _holds(layout, need)):
                yield tuple(layout)

    def every(
        self, have: Counts, wilds: int, step: Callable[[], None], most_groups: int = ENDLESS
    ) -> Iterator[Layout]:
        for start in range(RANK_COUNT):
            step()
            layout = self._longest(start, have, wilds, ENDLESS)[:most_groups]
            for length in range(len(layout), len(self._sizes) - 1, -1):
                step()
                yield tuple(layout[:length])

    def _longest(self, start: int, have: Counts, wilds: int, room: int) -> list[tuple[int, int]]:
        sizes, last = self._sizes, len(self._sizes) - 1
        length = self._most_groups
        if self._ace != "wraps":  # Unless it is low, the ace may end a run that it did not begin.
            length = min(length, RANK_COUNT, RANK_COUNT + (self._ace != "low") - start)
            length = 1 if self._ace == "high" and not start else length
        left = list(have)
        layout = []
        for position in range(length):
            rank = (start + position) % RANK_COUNT
            size = sizes[position if position < last else last]
            room -= size
            left[rank] -= size
            if left[rank] < 0:
                wilds += left[rank]
                left[rank] = 0
            if wilds < 0 or room < 0:
                break
            layout.append((rank, size))
        return layout


def size_of(layout: Layout) -> int:
    return sum([size for _, size in layout])


def _holds(layout: list[tuple[int, int]], need: Counts) -> bool:
    left = list(need)
    for rank, size in layout:
        left[rank] -= size
    return max(left) <= 0


def _less(counts: Counts, rank: int, size: int) -> Counts:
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
    offers: list[tuple[int, int]] = []
    for rank, left in enumerate(have):
        if not left:
            continue
        if need[rank]:
            forced = -(-need[rank] // size)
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
    return groups + [(None, size)] * min(most - len(groups), wilds // size)
