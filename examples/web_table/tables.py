"""One game in progress, and who plays each seat. Nothing here knows about HTTP."""

import asyncio
import random
import sqlite3
import time
from collections.abc import Callable, Sequence

import attrs
from presence import Presence
from seating import Seating
from store import Row, Store

from quickquash import (
    AnyGame,
    HookError,
    HouseRule,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    kit,
    load,
)
from quickquash.bots import Bot, GreedyBot, RandomBot, SearchBot, play_out

BOTS: dict[str, Callable[[], Bot]] = {
    "greedy": GreedyBot,
    "search": SearchBot,
    "random": RandomBot,
}
#: What can go wrong in changing a table. The library's errors are ValueErrors too.
FAILURES = (ValueError, sqlite3.Error)
TIME_TO_CHOOSE = 20.0  # Seconds that bots wait for a person who is selecting cards out of turn.
_RETRY = 1.0
_POLL = 0.05
_TIME_TO_INTERRUPT = 5  # Bots wait this many times as long while a person could act out of turn.


def deal(players: int, rules: object, first_player: int = 0) -> AnyGame:
    if isinstance(rules, QuickyRules):
        return QuickyGame(players, rules=rules, first_player=first_player)
    assert isinstance(rules, QuashRules)
    return QuashGame(players, rules=rules)


class Table:
    """It is in memory only while a page is open. The store always has all that pages have seen."""

    def __init__(
        self,
        store: Store,
        number: int,
        bot_delay: float,
        known: Sequence[type[HouseRule]],
        log: Callable[[Exception], None],
    ) -> None:
        self._log = log
        self.number = number
        self._store = store
        self._delay = bot_delay
        self._known = known
        self.presence = Presence(self._changed)
        self.want_again: set[int] = set()
        self._storage_problem = ""
        # What last failed, and in which position. A move makes a new game object, and so ends it.
        self._failure: tuple[AnyGame, str] | None = None
        self._bots_are_stuck_in: AnyGame | None = None
        self._bots: dict[int, tuple[Bot, str]] = {}  # With the cursor that each has seen up to.
        self._declined: dict[int, object] = {}  # The state in which each was asked to interrupt.
        self._task: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()
        self._row, self.game, self.seating = self._read()

    def _read(self) -> tuple[Row, AnyGame, Seating]:
        row = self._store.read(self.number)
        game = load(row.save, house_rules=self._known)
        seating = Seating.from_json(row.seating)
        if len(seating.names) != game.players:
            raise ValueError("Its list of players does not fit its game.")
        return row, game, seating

    @property
    def is_finished(self) -> bool:
        """Nobody need wait for the end of a game that only bots are still playing."""
        return self.game.is_over or {*self.game.view(None).active} <= {*self._bot_seats()}

    @property
    def problem(self) -> str:
        """Why the game cannot go on by itself, if it cannot."""
        if self._failure and self._failure[0] is self.game:
            return self._failure[1]
        return self._storage_problem

    def report(self, error: Exception) -> None:
        """A house rule or a bot has failed. Tell the host why, and everyone else that it has."""
        self._log(error)
        cause = f" {error}" if isinstance(error, HookError) else ""  # Others could name a card.
        problem = f"The game is held up.{cause} The host's console has the details."
        if problem != self.problem:
            self._failure = self.game, problem
            self._changed()

    def _bot_seats(self) -> list[int]:
        return [*self.seating.bots, *filter(self.is_away, self.seating.stand_ins)]

    def is_away(self, seat: int) -> bool:
        return seat not in (*self.presence.here, *self.seating.bots)

    def join(self, page: asyncio.Event, seat: int, is_reconnection: bool) -> None:
        """A page that connects again by itself does not take its seat back from a bot."""
        if not is_reconnection:
            self.presence.hear_from(seat)
        elif seat in self.seating.stand_ins and self.is_away(seat):
            self.presence.idle.add(seat)
        self.presence.join(page, seat)

    async def catch_up(self) -> None:
        """Take in whatever another server on the same database has done."""
        async with self._writing:
            if await asyncio.to_thread(self._store.read, self.number) != self._row:
                self._row, self.game, self.seating = await asyncio.to_thread(self._read)
                self._changed()

    def ask_for_another_game(self, seat: int) -> None:
        if self.is_finished:
            self.want_again.add(seat)
            self._changed()

    async def stand_in_for(self, seat: int) -> None:
        if seat not in range(self.game.players) or not self.is_away(seat):
            raise ValueError("A bot can only take the seat of someone who is away.")
        async with self._writing:
            seats = sorted({*self.seating.stand_ins, seat})
            await self._keep(self.game, attrs.evolve(self.seating, stand_ins=seats))

    async def move(self, make: Callable[[AnyGame], object], stand_in: int | None = None) -> None:
        """Try it on a copy, so that a move which cannot be stored is not made."""
        async with self._writing:
            game = self.game.copy()
            seating = self.seating
            make(game)
            if stand_in is not None and stand_in not in seating.played_for:
                seating = attrs.evolve(seating, played_for=[*seating.played_for, stand_in])
            await self._keep(game, seating)

    async def _keep(self, game: AnyGame, seating: Seating) -> None:
        row = Row(game.to_json(), seating.to_json())
        if is_stored := await asyncio.to_thread(self._store.update, self.number, self._row, row):
            self._row = row
            self.game = game
            self.seating = seating
        else:
            self._row, self.game, self.seating = await asyncio.to_thread(self._read)
        self._changed()
        if not is_stored:
            raise ValueError("Another server changed this table first. Look again.")

    def _changed(self) -> None:
        if not self.is_finished:
            self.want_again.clear()
        undecided = self.presence.expected - self.want_again
        self.presence.wait_for(undecided if self.want_again else self.game.waiting_for)
        for page in self.presence.pages:
            page.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._go_on())

    async def _go_on(self) -> None:
        """Do whatever needs no person, for as long as anyone is watching."""
        is_busy = True
        while is_busy and self.presence.pages:
            game = self.game
            try:
                is_busy = await self._do_next()
                self._note_storage_problem("")
            except sqlite3.Error as error:
                self._note_storage_problem(f"The game cannot go on: {str(error).rstrip('.')}.")
                await asyncio.sleep(_RETRY)
            except Exception as error:
                if self.game is game:  # If not, the game only moved on while a bot was thinking.
                    self._bots_are_stuck_in = game
                    self.report(error)
                    return

    def _note_storage_problem(self, problem: str) -> None:
        if problem != self._storage_problem:
            self._storage_problem = problem
            self._changed()

    async def _do_next(self) -> bool:
        present = self.presence.here
        if present.intersection(self.seating.stand_ins):
            async with self._writing:
                away = [seat for seat in self.seating.stand_ins if seat not in present]
                await self._keep(self.game, attrs.evolve(self.seating, stand_ins=away))
        elif self.want_again and self.want_again >= self.presence.expected:
            await self._deal_again()
        elif self._bots_due():
            await self._pause()
            if self.presence.pages and (due := self._bots_due()):
                await self._let_bot_play(random.choice(due))
        else:
            return False
        return True

    async def _pause(self) -> None:
        started = time.monotonic()
        await asyncio.sleep(self._delay)
        while time.monotonic() - started < self._time_to_interrupt():
            await asyncio.sleep(_POLL)
        self.presence.choosing.clear()  # Cards that stay selected hold up only one move.

    def _time_to_interrupt(self) -> float:
        able = set(filter(self._may_interrupt, self.presence.here))
        if able & self.presence.choosing:
            return TIME_TO_CHOOSE
        return self._delay * _TIME_TO_INTERRUPT if able else 0

    async def _deal_again(self) -> None:
        async with self._writing:
            if not self.is_finished:  # Another server has dealt in the meantime.
                return
            # Any bots that are still playing finish unseen, so that the result is the real one.
            game = self.game.copy()
            players = game.players
            outcome = await asyncio.to_thread(play_out, game, [GreedyBot()] * players)
            seating = self.seating.after(outcome)
            await self._keep(deal(players, game.rules, len(seating.winners) % players), seating)

    def _bots_due(self) -> list[int]:
        """Bots that have yet to consider a chance to act out of turn, or else those waited for."""
        if self._bots_are_stuck_in is self.game:
            return []
        seats = self._bot_seats()
        unasked = [seat for seat in seats if self._declined.get(seat) != self.game.state]
        due = list(filter(self._may_interrupt, unasked))
        return due or [seat for seat in self.game.waiting_for if seat in seats]

    def _may_interrupt(self, seat: int) -> bool:
        types = () if seat in self.game.waiting_for else self.game.legal_actions(seat).types()
        return any(issubclass(each, kit.HouseAction) for each in types)

    async def _let_bot_play(self, seat: int) -> None:
        bot, cursor = self._bots.get(seat, (None, None))
        update = self.game.update_for(seat, cursor)
        state = self.game.state
        if bot is None or update.reset:
            bot = BOTS[self.seating.bot]()
        self._bots[seat] = bot, update.cursor
        if isinstance(bot, SearchBot):
            bot.observe(update.events)
        if seat in update.view.waiting_for:
            action = await asyncio.to_thread(bot.choose, update.view)
        else:  # SearchBot does not interrupt, so the greedy one does that for it.
            eager = bot if isinstance(bot, RandomBot) else GreedyBot()
            self._declined[seat] = state
            action = await asyncio.to_thread(eager.interrupt, update.view)
        if action and self.presence.pages and seat in self._bot_seats():
            stand_in = None if seat in self.seating.bots else seat
            await self.move(lambda game: game.apply(seat, action, expect=update.cursor), stand_in)
