"""Games in progress, and who plays each seat. Nothing here knows about HTTP."""

import asyncio
import json
import random
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import attrs
from names import settle_names
from store import Store

from quickquash import AnyGame, IllegalActionError, QuashGame, QuickyGame, load, read_rules
from quickquash.bots import Bot, GreedyBot, RandomBot, SearchBot

GAMES: dict[str, Callable[..., AnyGame]] = {"quash": QuashGame, "quicky": QuickyGame}
BOTS: dict[str, Callable[[], Bot]] = {
    "greedy": GreedyBot,
    "search": SearchBot,
    "random": RandomBot,
}


@attrs.frozen
class Seating:
    names: list[str]
    bot: str  # The kind that plays here.
    bots: list[int]
    stand_ins: list[int]  # People's seats that a bot plays until they come back.


class Table:
    """It is in memory only while a page is open. The store always has all that pages have seen."""

    def __init__(self, store: Store, number: int, bot_delay: float) -> None:
        save, seating = store.read(number)
        self.number, self.game, self.seating = number, load(save), Seating(**seating)
        self.pages: dict[asyncio.Event, int] = {}  # What wakes each open page, and its seat.
        self.want_again: set[int] = set()
        self._store, self._delay = store, bot_delay
        self._bots: dict[int, tuple[Bot, str]] = {}  # With the cursor that each has seen up to.
        self._bot_task: asyncio.Task[None] | None = None

    def is_away(self, seat: int) -> bool:
        return seat not in (*self.pages.values(), *self.seating.bots)

    def join(self, page: asyncio.Event, seat: int) -> None:
        self.pages[page] = seat
        if seat in self.seating.stand_ins:
            self._set_stand_ins([each for each in self.seating.stand_ins if each != seat])
        self._changed()

    def leave(self, page: asyncio.Event) -> None:
        del self.pages[page]
        if self.pages:
            self._changed()
        elif self._bot_task:
            self._bot_task.cancel()

    def move(self, make: Callable[[AnyGame], object]) -> None:
        """Try it on a copy, so that a move which cannot be stored is not made."""
        game = self.game.copy()
        make(game)
        self._keep(game, self.seating)

    def stand_in_for(self, seat: int) -> None:
        if seat not in range(self.game.players) or not self.is_away(seat):
            raise ValueError("A bot can only take the seat of someone who is away.")
        self._set_stand_ins(sorted({*self.seating.stand_ins, seat}))

    def play_again(self, seat: int) -> None:
        """A new deal on the same links, once everyone who is here has asked for it."""
        if self.game.is_over:
            self.want_again.add(seat)
            if self.want_again >= set(self.pages.values()):
                new_game = GAMES[self.game.definition.name]
                self._keep(new_game(self.game.players, rules=self.game.rules), self.seating)
                self.want_again.clear()
            self._changed()

    def _set_stand_ins(self, seats: list[int]) -> None:
        self._keep(self.game, attrs.evolve(self.seating, stand_ins=seats))

    def _keep(self, game: AnyGame, seating: Seating) -> None:
        self._store.update(self.number, game.to_json(), attrs.asdict(seating))
        self.game, self.seating = game, seating
        self._changed()

    def _changed(self) -> None:
        for page in self.pages:
            page.set()
        if self._bot_task is None or self._bot_task.done():
            self._bot_task = asyncio.create_task(self._let_bots_play())

    def _bots_due(self) -> list[int]:
        seats = (*self.seating.bots, *self.seating.stand_ins)
        return [seat for seat in self.game.waiting_for if seat in seats]

    async def _let_bots_play(self) -> None:
        while self._bots_due():
            await asyncio.sleep(self._delay)
            # If the game has moved on while the bot thought, or the disk is full, it tries again.
            with suppress(IllegalActionError, sqlite3.Error):
                if due := self._bots_due():
                    await self._let_bot_play(random.choice(due))

    async def _let_bot_play(self, seat: int) -> None:
        bot, cursor = self._bots.get(seat, (None, None))
        update = self.game.update_for(seat, cursor)
        if bot is None or update.reset:
            bot = BOTS[self.seating.bot]()
        self._bots[seat] = bot, update.cursor
        if observe := getattr(bot, "observe", None):
            observe(update.events)
        action = await asyncio.to_thread(bot.choose, update.view)
        if seat in self._bots_due():
            self.move(lambda game: game.apply(seat, action, expect=update.cursor))


class Lobby:
    def __init__(self, store: Store, bot_delay: float) -> None:
        self.store, self._bot_delay = store, bot_delay
        self.open: dict[int, Table] = {}

    def open_table(self, request: Any) -> list[dict[str, str]]:
        """Start a game, and return each person's name and secret link."""
        match request:
            case {"game": str(kind), "seats": list(seats)} if kind in GAMES:
                options = {"game": kind, "house_rules": request.get("house_rules", [])}
                game = GAMES[kind](len(seats), rules=read_rules(json.dumps(options)))
            case _:
                raise ValueError('Send {"game": "quash" or "quicky", "seats": [name or null]}.')
        if (bot := request.get("bot", "greedy")) not in list(BOTS):
            raise ValueError(f'"bot" must be one of {", ".join(BOTS)}.')
        people = [seat for seat, name in enumerate(seats) if name is not None]
        if not people:
            raise ValueError("At least one seat must be a person.")
        names, bots = settle_names(seats), [s for s in range(len(seats)) if s not in people]
        links = self.store.add(game.to_json(), attrs.asdict(Seating(names, bot, bots, [])), people)
        return [{"name": names[seat], "link": f"/seat/{secret}"} for seat, secret in links.items()]

    def table(self, number: int) -> Table:
        if number not in self.open:
            self.open[number] = Table(self.store, number, self._bot_delay)
        return self.open[number]

    def close_if_idle(self, table: Table) -> None:
        if not table.pages:
            self.open.pop(table.number, None)
