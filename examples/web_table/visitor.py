"""One open page: what it sends, and what it is sent."""

import asyncio
import sqlite3
import time
from collections import Counter
from typing import Any

from names import isolated
from picture import Data, happenings, picture
from tables import Table

from quickquash import Card, QuickquashError, describe, describe_rules, kit, parse_cards

# A move that was held up for longer than this is dropped: its player has given up on it.
LONGEST_DELAY = 10.0
_USAGE = 'Send {"action": ..., "cursor": ...}, {"selected": [cards]} or {"toggle": card, ...}.'


class Visitor:
    """Its seat comes from its link, and never from what it sends."""

    def __init__(self, table: Table, seat: int) -> None:
        self.is_stale = asyncio.Event()
        self._table, self._seat = table, seat
        self._selected: list[Card] = []  # Only to light cards up. An action names its own.
        self._reply: Data = {}
        self._cursor: str | None = None
        self._events: list[kit.Event] = []

    def handle(self, message: Any) -> None:
        if isinstance(message, dict) and "id" in message:
            self._reply["answered"] = message["id"] if type(message["id"]) is int else None
        try:
            self._obey(message)
        except QuickquashError as error:
            self._reply["refusal"] = describe(error, symbols=True)
        except ValueError as error:
            self._reply["refusal"] = str(error)
        except sqlite3.Error as error:
            self._reply["refusal"] = f"That could not be saved, so it was not done: {error}."
        self.is_stale.set()

    def _obey(self, message: object) -> None:
        table, seat = self._table, self._seat
        match message:
            case {"clock": float(clock) | int(clock)} if clock < time.time() - LONGEST_DELAY:
                raise ValueError("That took too long to arrive, so it was dropped.")
            case {"action": data, **rest}:
                self._act(table.game.action_from_data(data), rest)
            case {"selected": list(cards)}:
                self._selected = list(parse_cards(cards))
            case {"toggle": str(text), "selected": bool(wanted)}:
                chosen = Counter(self._selected)
                chosen[Card.parse(text)] += 1 if wanted else -1
                self._selected = list(chosen.elements())
            case {"resign": True, "cursor": str(cursor)}:
                if not table.game.update_for(seat, cursor).reset:  # Not from an earlier deal.
                    table.move(lambda game: game.forfeit(seat))
            case {"again": True}:
                table.play_again(seat)
            case {"stand_in": int(other)}:
                table.stand_in_for(other)
            case _:
                raise ValueError(_USAGE)

    def _act(self, action: kit.Action, message: Any) -> None:
        """A client that sends no cursor gets no guard and no warning."""
        table, seat = self._table, self._seat
        guard = {"expect": message["cursor"]} if "cursor" in message else {}
        if guard and message.get("confirmed") is not True:
            table.game.copy().apply(seat, action, **guard)  # A refusal comes before a warning.
            if warning := table.game.view(seat).warning(action, table.seating.names):
                self._reply["warning"] = isolated(warning, table.seating.names)
                return
        table.move(lambda game: game.apply(seat, action, **guard))
        self._selected = []

    async def next_update(self) -> Data:
        """All that the page shows. It is made from this seat's update alone."""
        await self.is_stale.wait()
        self.is_stale.clear()
        table, names = self._table, self._table.seating.names
        update: Any = table.game.update_for(self._seat, self._cursor)
        kept = [] if update.reset else self._events
        self._cursor, self._events = update.cursor, [*kept, *update.events]
        self._selected = list((Counter(self._selected) & Counter(update.view.hand)).elements())
        reply, self._reply = self._reply, {}
        return {
            **picture(update.view, self._selected, table),
            "happenings": happenings(self._events, update.view, names),
            "rules": describe_rules(table.game.rules, symbols=True).splitlines(),
            "since": len(kept),
            "log": [isolated(describe(e, names, symbols=True), names) for e in update.events],
            "cursor": update.cursor,
            "clock": time.time(),
            "refusal": "",
            **reply,
        }
