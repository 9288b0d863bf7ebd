"""Who is at a table.

An open page does not show that anyone is looking at it, and a closed one may only be reloading. So
a player whom the table has waited for too long counts as away until they do something, and one
whose page has just closed is still expected for a moment.
"""

import asyncio
from collections.abc import Callable, Collection

PATIENCE = 60.0  # In seconds.
TIME_TO_RELOAD = 4.0


class Presence:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.pages: dict[asyncio.Event, int] = {}  # What wakes each open page, and its seat.
        self.idle: set[int] = set()
        self._on_change = on_change
        self._waits: dict[int, asyncio.TimerHandle] = {}
        self._reloading: list[int] = []

    @property
    def here(self) -> set[int]:
        return {*self.pages.values()} - self.idle

    @property
    def expected(self) -> set[int]:
        """Those without whom the next game is not dealt."""
        return self.here.union(self._reloading)

    def join(self, page: asyncio.Event, seat: int) -> None:
        self.pages[page] = seat
        self.hear_from(seat)
        self._on_change()

    def leave(self, page: asyncio.Event) -> None:
        seat = self.pages.pop(page)
        self._reloading.append(seat)
        asyncio.get_running_loop().call_later(TIME_TO_RELOAD, self._stop_expecting, seat)
        self._on_change()

    def hear_from(self, seat: int) -> None:
        """The player did something, so their time starts again."""
        if seat in self.idle:
            self.idle.remove(seat)
            self._on_change()
        elif seat in self._waits:
            self._waits[seat].cancel()
            self._start_timing(seat)

    def wait_for(self, seats: Collection[int]) -> None:
        """Time these seats, and no others."""
        timed = self.here.intersection(seats)
        for seat in self._waits.keys() - timed:
            self._waits.pop(seat).cancel()
        for seat in timed - self._waits.keys():
            self._start_timing(seat)

    def _start_timing(self, seat: int) -> None:
        loop = asyncio.get_running_loop()
        self._waits[seat] = loop.call_later(PATIENCE, self._mark_idle, seat)

    def _stop_expecting(self, seat: int) -> None:
        self._reloading.remove(seat)
        self._on_change()

    def _mark_idle(self, seat: int) -> None:
        self.idle.add(seat)
        self._on_change()
