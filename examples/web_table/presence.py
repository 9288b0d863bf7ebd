"""Who is at a table.

An open page does not show that anyone is looking at it, and a closed one may only be reloading. So
a player whom the table has waited for too long counts as away until they do something, and one
whose page has just closed is still expected for a moment. What a page does by itself, such as
connecting again, is no sign of its player.
"""

import asyncio
from collections.abc import Callable, Collection

PATIENCE = 60.0  # In seconds.
TIME_TO_RELOAD = 4.0


class Presence:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.pages: dict[asyncio.Event, int] = {}  # What wakes each open page, and its seat.
        self.idle: set[int] = set()
        self.slow: set[int] = set()  # They will soon be idle.
        self.choosing: set[int] = set()  # They have tapped cards since a bot last moved.
        self._on_change = on_change
        self._waits: dict[int, asyncio.Task[None]] = {}
        self._reloading: list[int] = []

    @property
    def here(self) -> set[int]:
        return {*self.pages.values()} - self.idle

    @property
    def expected(self) -> set[int]:
        """Those without whom the next game is not dealt."""
        return self.here.union(self._reloading) - self.idle

    def join(self, page: asyncio.Event, seat: int) -> None:
        self.pages[page] = seat
        self._on_change()

    def leave(self, page: asyncio.Event) -> None:
        seat = self.pages.pop(page)
        self._reloading.append(seat)
        asyncio.get_running_loop().call_later(TIME_TO_RELOAD, self._stop_expecting, seat)
        self._on_change()

    def hear_from(self, seat: int) -> None:
        """The player did something, so their time starts again."""
        if seat in self.idle or seat in self._waits:
            self.idle.discard(seat)
            self._stop_timing(seat)
            self._on_change()

    def wait_for(self, seats: Collection[int]) -> None:
        """Time these seats, and no others. A page that is reloading keeps the time that it had."""
        timed = self.expected.intersection(seats)
        for seat in self._waits.keys() - timed:
            self._stop_timing(seat)
        for seat in timed - self._waits.keys():
            self._waits[seat] = asyncio.create_task(self._time(seat))

    async def _time(self, seat: int) -> None:
        await asyncio.sleep(PATIENCE / 3)
        self.slow.add(seat)
        self._on_change()
        await asyncio.sleep(PATIENCE * 2 / 3)
        self.idle.add(seat)
        self._on_change()

    def _stop_timing(self, seat: int) -> None:
        self.slow.discard(seat)
        if seat in self._waits:
            self._waits.pop(seat).cancel()

    def _stop_expecting(self, seat: int) -> None:
        self._reloading.remove(seat)
        self._on_change()
