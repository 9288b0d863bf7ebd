"""Starting tables, and keeping those that have a page open in memory."""

import asyncio
import json
import logging
import re
from collections.abc import Sequence
from functools import partial

import tables
from names import settle_names
from seating import BOT_NOTES, Seating
from store import DAYS_KEPT, Row, Store
from tables import Table

from quickquash import (
    AnyGame,
    HouseRule,
    QuashGame,
    QuickyGame,
    RulesError,
    describe_rules,
    read_rules,
)
from quickquash.house_rules import SHIPPED

GAMES: dict[str, type[AnyGame]] = {"quicky": QuickyGame, "quash": QuashGame}


def _text(rule: type[HouseRule]) -> str:
    """The lobby's page numbers the seats from 1."""
    return re.sub(r"Seat ([0-9]+)", lambda seat: f"seat {int(seat[1]) + 1}", rule().describe())


class Lobby:
    def __init__(self, store: Store, bot_delay: float, usual: Sequence[type[HouseRule]]) -> None:
        """``usual`` are the house rules that a new table has, unless its players choose others."""
        self.store = store
        self._bot_delay = bot_delay
        self._usual = usual
        self.open: dict[int, Table] = {}
        self._logged: set[tuple[int, str]] = set()

    def choices(self) -> dict[str, object]:
        """What the lobby's page offers, in the library's words."""
        standard = {name: game.definition.default_rules for name, game in GAMES.items()}
        return {
            "games": {
                name: describe_rules(rules, symbols=True) for name, rules in standard.items()
            },
            "house_rules": [
                {"name": r.name, "game": r.game, "text": _text(r), "is_on": r in self._usual}
                for r in {rule.name: rule for rule in (*SHIPPED, *self._usual)}.values()
            ],
            "bots": list(BOT_NOTES),
            "bot_notes": BOT_NOTES,
            "days_kept": DAYS_KEPT,
        }

    def open_table(self, request: object) -> list[dict[str, str]]:
        """Start a game, and return each person's name and secret link."""
        match request:
            case {"game": str(kind), "seats": list(seats), **rest} if kind in GAMES:
                game = self._deal(kind, len(seats), rest)
            case _:
                raise ValueError('Send {"game": "quash" or "quicky", "seats": [name or null]}.')
        if (bot := rest.get("bot", "greedy")) not in list(BOT_NOTES):
            raise ValueError(f'"bot" must be one of {", ".join(BOT_NOTES)}.')
        people = [seat for seat, name in enumerate(seats) if name is not None]
        if not people:
            raise ValueError("At least one seat must be a person.")
        names = settle_names(seats)
        bots = [s for s in range(len(seats)) if s not in people]
        links = self.store.add(
            Row(game.to_json(), Seating(names, str(bot), bots).to_json()), people
        )
        return [{"name": names[seat], "link": f"/seat/{secret}"} for seat, secret in links.items()]

    def _deal(self, kind: str, players: int, request: dict[object, object]) -> AnyGame:
        counts = GAMES[kind].definition.player_counts
        if players not in counts:
            raise ValueError(f"{kind.title()} needs from {counts[0]} to {counts[-1]} players.")
        usual = [rule.name for rule in self._usual if rule.game in (None, kind)]
        options = {"game": kind, "house_rules": request.get("house_rules", usual)}
        if kind == "quash" and request.get("quick") is True:
            options["loser_keeps_own_card"] = False
        try:
            return tables.deal(players, read_rules(json.dumps(options), house_rules=self._usual))
        except RulesError as error:  # The page calls 'play_on' "Play on".
            text = re.sub(r"^Cannot read the rules: ", "", str(error))
            text = re.sub(r"'(\w+)'", lambda m: f'"{m[1].replace("_", " ").capitalize()}"', text)
            raise ValueError(text) from error

    async def table(self, number: int) -> Table:
        if number not in self.open:
            log = partial(self._log_once, number)
            arguments = self.store, number, self._bot_delay, self._usual, log
            table = await asyncio.to_thread(Table, *arguments)
            return self.open.setdefault(number, table)
        table = self.open[number]
        await table.catch_up()
        return self.open.setdefault(number, table)  # Its last page may have closed meanwhile.

    def _log_once(self, number: int, error: Exception) -> None:
        """With its traceback, which has the file and the line at which a rule failed."""
        if (number, repr(error)) not in self._logged:
            self._logged.add((number, repr(error)))
            logging.getLogger(__name__).error("Table %d is held up.", number, exc_info=error)

    def close_if_idle(self, table: Table) -> None:
        if not table.presence.pages:
            self.open.pop(table.number, None)
