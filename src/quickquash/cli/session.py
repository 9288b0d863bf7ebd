"""A person in seat 0, playing against bots in a terminal."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from quickquash import Game, QuickquashError, describe, quash, quicky
from quickquash.bots import Bot
from quickquash.bots.matches import Seated
from quickquash.cli import display as table
from quickquash.cli.files import write_game
from quickquash.cli.screen import Screen

_YOU = 0
_DEFAULT_SAVE = "quickquash-save.json"
_EVENTS_ON_RESUMING = 10
_TOO_SMALL_TO_TELL = (quash.Laid, quash.Dealt, quicky.Dealt, quicky.TurnStarted)
_INTERRUPTED = 130


class Sitting:
    def __init__(self, game: Game, bots: Sequence[Bot], rng: Random, path: Path | None) -> None:
        self._game = game
        self._bots = [Seated(bot, seat) for seat, bot in enumerate(bots)]
        self._rng = rng
        self._path = path
        self._screen = Screen()
        self._names = ["You", *(f"Bot {seat}" for seat in range(1, game.players))]
        self._told = max(0, len(game.events(_YOU)) - _EVENTS_ON_RESUMING) if game.history else 0
        self._is_saving = True

    def play(self) -> int:
        game, status = self._game, 0
        self._screen.say("Type help for the rules and commands.", "dim")
        try:
            self._narrate()
            while not game.is_over:
                seat = self._rng.choice(game.waiting_for)
                if seat == _YOU:
                    self._take_turn()
                else:
                    self._bots[seat].move(game)
                self._keep()
                self._narrate()
        except (EOFError, KeyboardInterrupt) as leaving:
            status = _INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else 0
            self._keep()  # Before any output, which may be what has failed.
            self._screen.say()
        if self._path:
            self._save(self._path)
        elif not game.is_over:
            self._screen.say("You left without saving.")
        return status

    def _keep(self) -> None:
        """Save after every move. If that fails, say so once, and go on so that nothing is lost."""
        try:
            if self._path:
                write_game(self._game, self._path)
            self._is_saving = True
        except QuickquashError as error:
            if self._is_saving:
                self._screen.say(f"{error} Type save FILE to keep the game elsewhere.", "yellow")
            self._is_saving = False

    def _narrate(self) -> None:
        is_quash = isinstance(self._game, quash.QuashGame)
        for event in self._game.events(_YOU, since=self._told):
            self._told += 1
            is_routine = is_quash and isinstance(event, quash.Drew) and event.cards is None
            if not isinstance(event, _TOO_SMALL_TO_TELL) and not is_routine:
                style = "bold" if isinstance(event, quash.GameOver) else ""
                self._screen.show(describe(event, self._names), style)

    def _take_turn(self) -> None:
        """Go on asking until the person has done something that the game accepts."""
        view = self._game.view(_YOU)
        if view.legal_actions().types() == (quicky.EndTurn,):
            self._game.apply(_YOU, quicky.EndTurn())
            return
        self._screen.say()
        for line in table.table_lines(view, self._names):
            self._screen.show(line)
        self._screen.show(describe(view, self._names), "cyan")
        while True:
            self._screen.show(table.commands_line(view), "dim")
            try:
                if self._obey(_read_line(), view):
                    return
            except QuickquashError as error:
                self._screen.say(describe(error, symbols=self._screen.has_symbols), "yellow")

    def _obey(self, text: str, view: table.View) -> bool:
        """Carry out one line, and say whether the game moved on."""
        word, _, rest = text.strip().partition(" ")
        match word.lower():
            case "":
                pass
            case "help" | "?":
                for line in table.help_lines(view, self._screen.has_symbols):
                    self._screen.say(line)
            case "hint":
                for line in table.hint_lines(view):
                    self._screen.show(line)
            case "save":
                self._save_as(rest.strip().strip("'\""))
            case "quit" | "exit":
                is_kept = self._path and self._is_saving
                if is_kept or self._confirms("This game is not saved. Leave anyway?"):
                    raise EOFError
            case "forfeit":
                self._game.forfeit(_YOU)
                return True
            case _:
                action = view.parse_command(text, self._names)
                warning = view.warning(action, self._names)
                if not warning or self._confirms(f"{warning} Do it anyway?"):
                    self._game.apply(_YOU, action)
                    return True
        return False

    def _confirms(self, question: str) -> bool:
        self._screen.say(f"{question} (yes or no)", "cyan")
        return _read_line().strip().lower() in ("y", "yes")

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name) if name else self._path or _DEFAULT_SAVE)
        is_anothers = path != self._path and os.path.lexists(path)
        if is_anothers and not self._confirms(f"{path} exists. Replace it?"):
            self._screen.say("Not saved.")
        else:
            self._save(path)

    def _save(self, path: Path) -> None:
        write_game(self._game, path)
        self._path, self._is_saving = path, True
        then = "replay" if self._game.is_over else "play --resume"
        self._screen.say(f"Saved. Open it with: quickquash {then} {path}")


def _read_line() -> str:
    if sys.stdin is None:  # It was closed before we started.
        raise EOFError
    return input("> ")
