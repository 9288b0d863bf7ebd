"""Games in progress and the people at them. Nothing here knows about HTTP."""

import asyncio
import random
import secrets
from typing import Any

from picture import picture

from quickquash import Card, Game, QuashGame, QuickquashError, QuickyGame, RecordError, describe
from quickquash.bots import Bot, GreedyBot

GAMES: dict[str, type[QuashGame] | type[QuickyGame]] = {"quash": QuashGame, "quicky": QuickyGame}
MAX_TABLES = 1000
MAX_NAME_LENGTH = 24


class Table:
    def __init__(self, game: Game, names: list[str], bots: dict[int, Bot], delay: float) -> None:
        self.game, self.names = game, names
        self.visitors: set[Visitor] = set()
        self._bots, self._delay = bots, delay
        self._bot_task: asyncio.Task[None] | None = None

    def changed(self) -> None:
        for visitor in self.visitors:
            visitor.is_stale.set()
        if self._bot_task is None or self._bot_task.done():
            self._bot_task = asyncio.create_task(self._let_bots_play())

    async def _let_bots_play(self) -> None:
        while True:
            await asyncio.sleep(self._delay)
            due = [seat for seat in self.game.waiting_for if seat in self._bots]
            if not due:
                return
            seat = random.choice(due)
            self.game.apply(seat, self._bots[seat].choose(self.game.view(seat)))
            self.changed()


class Visitor:
    """One open page. Its seat comes from its link, and never from what it sends."""

    def __init__(self, table: Table, seat: int) -> None:
        self.is_stale = asyncio.Event()
        self._table, self._seat = table, seat
        self._selected: list[Card] = []
        self._refusal = ""
        self._events_sent = 0
        table.visitors.add(self)
        table.changed()

    def leave(self) -> None:
        self._table.visitors.discard(self)

    def handle(self, message: object) -> None:
        game, self._refusal = self._table.game, ""
        try:
            match message:
                case {"toggle": str(text), "selected": bool(wanted)}:
                    self._select(Card.parse(text), wanted)
                case {"action": data}:
                    game.apply(self._seat, game.action_from_data(data))
                    self._selected.clear()
                    self._table.changed()
                case _:
                    raise RecordError('Send {"toggle": card, "selected": bool} or {"action": ...}.')
        except QuickquashError as error:
            self._refusal = str(error)
        self.is_stale.set()

    def _select(self, card: Card, wanted: bool) -> None:
        held = self._table.game.view(self._seat).hand.count(card)
        if wanted and self._selected.count(card) < held:
            self._selected.append(card)
        elif not wanted and card in self._selected:
            self._selected.remove(card)

    async def next_update(self) -> dict[str, Any]:
        """All that the page shows. It is made from this seat's view and events alone."""
        await self.is_stale.wait()
        self.is_stale.clear()
        game, names = self._table.game, self._table.names
        since, events = self._events_sent, game.events(self._seat, self._events_sent)
        self._events_sent += len(events)
        selected, self._selected = self._selected, []
        for card in selected:  # One may have been stolen since.
            self._select(card, True)
        return {
            **picture(game.view(self._seat), self._selected, names),
            "refusal": self._refusal,
            "since": since,
            "log": [describe(event, names) for event in events],
        }


class Lobby:
    def __init__(self, bot_delay: float) -> None:
        self.seats: dict[str, tuple[Table, int]] = {}
        self._bot_delay = bot_delay

    def open_table(self, request: object) -> list[dict[str, str]]:
        """Start a game, and return each person's name and secret link."""
        match request:
            case {"game": str(kind), "seats": list(seats)} if kind in GAMES:
                game = GAMES[kind](len(seats))
            case _:
                raise ValueError('Send {"game": "quash" or "quicky", "seats": [name or null]}.')
        names = [_name(seat, name) for seat, name in enumerate(seats)]
        bots: dict[int, Bot] = {
            seat: GreedyBot() for seat, name in enumerate(seats) if name is None
        }
        if len(bots) == len(seats):
            raise ValueError("At least one seat must be a person.")
        self._make_room()
        table, links = Table(game, names, bots, self._bot_delay), []
        for seat in sorted(set(range(len(seats))) - bots.keys()):
            secret = secrets.token_urlsafe(16)
            self.seats[secret] = table, seat
            links.append({"name": names[seat], "link": f"/seat/{secret}"})
        return links

    def _make_room(self) -> None:
        def is_full() -> bool:
            return len({table for table, _ in self.seats.values()}) >= MAX_TABLES

        if is_full():
            self.seats = {key: at for key, at in self.seats.items() if not at[0].game.is_over}
        if is_full():
            raise ValueError("The server has no room for another table.")


def _name(seat: int, name: object) -> str:
    if name is None:
        return f"Bot {seat + 1}"
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"A name is text of at most {MAX_NAME_LENGTH} characters.")
    return name.encode(errors="replace").decode().strip() or f"Player {seat + 1}"
