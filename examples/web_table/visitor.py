"""One open page: what it sends, and what it is sent."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from buttons import buttons, slots, why_not
from names import isolated, without_fences
from news import flights, happenings
from picture import Data, View, picture
from tables import Table

from quickquash import Card, HookError, QuickquashError, describe, describe_rules, kit, parse_cards

# A move that was held up for longer than this is dropped: its player has given up on it.
LONGEST_DELAY = 10.0
_USAGE = (
    'Send {"press": label, "selected": [cards], "cursor": ...} or {"action": ..., "cursor": ...}.'
)


class Visitor:
    """Its seat comes from its link, and never from what it sends."""

    def __init__(self, table: Table, seat: int) -> None:
        self.is_stale = asyncio.Event()
        self._table = table
        self._seat = seat
        self._selected: list[Card] = []  # Only to light cards up. A move names its own.
        self._reply: Data = {}
        self._cursor: str | None = None
        self._told = 0

    async def handle(self, message: object) -> None:
        reply: Data = {}
        if isinstance(message, dict) and "id" in message:
            reply["answered"] = message["id"] if type(message["id"]) is int else None
        try:
            await self._table.catch_up()
            if warning := await self._obey(message):
                reply["warning"] = warning
        except HookError as error:
            self._table.report(error)
        except QuickquashError as error:
            reply["refusal"] = describe(error, self._table.seating.names, symbols=True)
        except ValueError as error:
            reply["refusal"] = str(error)
        except sqlite3.Error as error:
            reply["refusal"] = f"That could not be saved, so it was not done: {error}."
        self._reply |= reply
        self.is_stale.set()

    async def _obey(self, message: object) -> str | None:
        """Returns a warning, if the player must confirm the move first."""
        table = self._table
        seat = self._seat
        # A page repeats its selection every few seconds, whether or not anyone is there.
        if not (isinstance(message, dict) and message.keys() == {"selected"}):
            table.presence.hear_from(seat)
        match message:
            case {"clock": float(clock) | int(clock)} if clock < time.time() - LONGEST_DELAY:
                raise ValueError("That took too long to arrive, so it was dropped.")
            case {"press": str(label), "selected": list(cards), **rest}:
                return await self._act(self._pressed(label, parse_cards(cards)), rest)
            case {"action": data, **rest}:
                return await self._act(table.game.action_from_data(data), rest)
            case {"selected": list(cards), **rest}:
                self._selected = list(parse_cards(cards))
                if "tapped" in rest:  # Even to clear the selection, as when it was a wrong card.
                    table.presence.choosing.add(seat)
            case {"resign": True, "cursor": str(cursor)}:
                # It counts only in the game that the player was looking at.
                await table.move(lambda g: g.update_for(seat, cursor).reset or g.forfeit(seat))
            case {"again": True}:
                table.ask_for_another_game(seat)
            case {"stand_in": int(other)}:
                await table.stand_in_for(other)
            case _:
                raise ValueError(_USAGE)
        return None

    def _pressed(self, label: str, cards: tuple[Card, ...]) -> kit.Action:
        view = cast(View, self._table.game.view(self._seat))
        names = self._table.seating.names
        for button in view.buttons(cards, names):
            if button.label == without_fences(label):
                if button.action is None:
                    raise ValueError(button.problem)
                return button.action
        raise why_not(self._table.game, view, without_fences(label), cards, names)

    async def _act(self, action: kit.Action, message: Mapping[Any, Any]) -> str | None:
        """A client that sends no cursor gets no guard and no warning."""
        table = self._table
        seat = self._seat
        guard = {"expect": message["cursor"]} if "cursor" in message else {}
        if guard and message.get("confirmed") is not True:
            table.game.copy().apply(seat, action, **guard)  # A refusal comes before a warning.
            if warning := table.game.view(seat).warning(action, table.seating.names):
                return warning
        await table.move(lambda game: game.apply(seat, action, **guard))
        self._selected = []
        table.presence.choosing.discard(seat)
        return None

    async def next_update(self) -> object:
        """All that the page shows. It is made only from what this seat may see."""
        await self.is_stale.wait()
        self.is_stale.clear()
        table = self._table
        game = table.game
        names = table.seating.names
        update = game.update_for(self._seat, self._cursor)
        view = cast(View, update.view)
        since = 0 if update.reset else self._told
        self._cursor = update.cursor
        self._told = since + len(update.events)
        self._selected = list((Counter(self._selected) & Counter(view.hand)).elements())
        reply = self._reply
        self._reply = {}
        message = {
            **picture(view, self._selected, table),
            "buttons": list(buttons(view, self._selected, names)),
            "slots": slots(view, names),
            "happenings": list(happenings(game, view, names)),
            "flights": list(flights(game, () if update.reset else update.events, view)),
            "rules": describe_rules(view.rules, names, symbols=True).splitlines(),
            "since": since,
            "log": [describe(event, names, symbols=True) for event in update.events],
            "cursor": update.cursor,
            "clock": time.time(),
            "problem": table.problem,
            "refusal": "",
            **reply,
        }
        return isolated(message, names)
