"""``quickquash play``: a person in seat 0 against bots."""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from quickquash import Game, QuickquashError, RulesError, describe, quash, quicky
from quickquash.bots import Bot
from quickquash.cli import table
from quickquash.cli.choices import BOTS, GAMES
from quickquash.cli.files import read_game, read_rules_file, write_game
from quickquash.cli.screen import Screen

_YOU = 0
_DEFAULT_SAVE = "quickquash-save.json"
_EVENTS_ON_RESUMING = 10
_TOO_SMALL_TO_TELL = (quash.Laid, quash.Dealt, quicky.Dealt, quicky.TurnStarted)


def run(arguments: Namespace) -> int:
    game, path = _game(arguments), arguments.save or arguments.resume
    if path != arguments.resume:
        if os.path.lexists(path):
            raise RulesError(f"{path} exists. Go on with it by --resume, or choose another name.")
        write_game(game, path)  # Better to learn now than at the end that it cannot be written.
    rng = Random(arguments.seed)
    bots = [BOTS[arguments.bot](seed=rng.getrandbits(64)) for _ in range(game.players)]
    with suppress(ImportError):
        import readline  # noqa: F401  (Importing it gives input() line editing.)
    return _Sitting(game, bots, rng, path).play()


def _game(arguments: Namespace) -> Game:
    if arguments.resume is None:
        return _new_game(arguments)
    if arguments.rules:
        raise RulesError("A save keeps its own rules, so --rules cannot go with --resume.")
    game = read_game(arguments.resume)
    if arguments.game and not isinstance(game, GAMES[arguments.game]):
        raise RulesError(f"{arguments.resume} is not a game of {arguments.game}.")
    if arguments.players not in (None, game.players):
        raise RulesError(f"{arguments.resume} is a game for {game.players} players.")
    return game


def _new_game(arguments: Namespace) -> Game:
    game_type: Any = GAMES.get(arguments.game)
    rules = read_rules_file(arguments.rules, game_type)
    if rules and not game_type:
        game_type = GAMES["quash" if isinstance(rules, quash.QuashRules) else "quicky"]
    if not game_type:
        raise RulesError("Name a game, quash or quicky, or give --rules FILE or --resume FILE.")
    players = 2 if arguments.players is None else arguments.players
    game: Game = game_type(players, seed=arguments.seed, rules=rules)
    return game


class _Sitting:
    def __init__(self, game: Game, bots: Sequence[Bot], rng: Random, path: Path | None) -> None:
        self._game = game
        self._bots = bots
        self._rng = rng
        self._path = path
        self._screen = Screen()
        self._names = ["You", *(f"Bot {seat}" for seat in range(1, game.players))]
        self._told = max(0, len(game.events(_YOU)) - _EVENTS_ON_RESUMING) if game.history else 0

    def play(self) -> int:
        game, status = self._game, 0
        self._screen.say("Type help for the rules and commands.", "dim")
        try:
            self._narrate()
            while not game.is_over:
                seat = self._rng.choice(game.waiting_for)
                if seat == _YOU:
                    self._ask()
                else:
                    game.apply(seat, self._bots[seat].choose(game.view(seat)))
                self._narrate()
        except (EOFError, KeyboardInterrupt) as leaving:
            self._screen.say()
            status = 130 if isinstance(leaving, KeyboardInterrupt) else 0
        if self._path:
            self._save(self._path)
        elif not game.is_over:
            self._screen.say("You left without saving.")
        return status

    def _narrate(self) -> None:
        for event in self._game.events(_YOU, since=self._told):
            self._told += 1
            is_routine = isinstance(event, quash.Drew) and event.cards is None and self._is_quash
            if not isinstance(event, _TOO_SMALL_TO_TELL) and not is_routine:
                style = "bold" if isinstance(event, quash.GameOver) else ""
                self._screen.show(describe(event, self._names), style)

    @property
    def _is_quash(self) -> bool:
        return isinstance(self._game, quash.QuashGame)

    def _ask(self) -> None:
        """Go on asking until the person has done something that the game accepts."""
        view = self._game.view(_YOU)
        self._screen.say()
        for line in table.table_lines(view, self._names):
            self._screen.show(line)
        while True:
            self._screen.show(table.question(view), "cyan")
            try:
                if self._obey(input("> "), view):
                    return
            except QuickquashError as error:
                self._screen.say(str(error), "yellow")

    def _obey(self, text: str, view: table.View) -> bool:
        """Carry out one line, and say whether the game moved on."""
        word, _, rest = text.strip().partition(" ")
        match word.lower():
            case "":
                pass
            case "help" | "?":
                for line in table.help_lines(view):
                    self._screen.say(line)
            case "hint":
                for line in table.hint_lines(view):
                    self._screen.show(line)
            case "save":
                self._save_as(rest.strip().strip("'\""))
            case "quit" | "exit":
                raise EOFError
            case "forfeit":
                self._game.forfeit(_YOU)
                return True
            case _:
                self._game.apply(_YOU, self._game.parse_command(text))
                return True
        return False

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name) if name else self._path or _DEFAULT_SAVE)
        if path != self._path and os.path.lexists(path):
            self._screen.say(f"{path} exists. Replace it? (yes or no)", "cyan")
            if input("> ").strip().lower() not in ("y", "yes"):
                self._screen.say("Not saved.")
                return
        self._save(path)

    def _save(self, path: Path) -> None:
        write_game(self._game, path)
        self._path = path
        then = "replay" if self._game.is_over else "play --resume"
        self._screen.say(f"Saved. Open it with: quickquash {then} {path}")
