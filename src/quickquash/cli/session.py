"""A person in seat 0, playing against bots in a terminal."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

import attrs

from quickquash import AnyGame, QuashView, QuickyView, View, describe, kit, quash, quicky
from quickquash.bots.base import Seated, can_be_interrupted, offer_interruptions
from quickquash.cli import display, hints
from quickquash.cli.files import Reopening, SaveFile
from quickquash.cli.lookup import bot_named, default_bot, with_origin
from quickquash.cli.screen import Screen
from quickquash.errors import CommandError, HookError, QuickquashError
from quickquash.wording import fold, listed, quote, uncapitalized

_YOU = 0
_DEFAULT_SAVE = "quickquash-save.json"
_EVENTS_ON_RESUMING = 10
_TOO_SMALL_TO_TELL = (quash.Laid, quash.Dealt, quicky.Dealt, quicky.TurnStarted)
_OFFERS_COMPARED = 100  # Enough to tell whether a chance to interrupt is the same as the last.
_INTERRUPTED = 130
_YES = ("y", "yes", "yeah", "yep", "yup", "yea", "aye", "sure", "ok", "okay", "yes please")
_NO = ("", "n", "no", "nope", "nah", "no way", "no thanks")


@attrs.define
class Session:
    _game: AnyGame
    _bots: Sequence[Seated]
    _rng: Random
    _file: SaveFile | None
    _reopening: Reopening
    _screen: Screen = attrs.Factory(Screen)
    _told: int = 0  # How many events have been narrated.
    _is_saving: bool = True
    _declined: object = None  # The chance to interrupt that the person last let go.
    _typed_ahead: str | None = None  # A command that was typed in place of a yes or a no.

    @property
    def _names(self) -> list[str]:
        return ["You", *(f"Bot {seat}" for seat in range(1, self._game.players))]

    def play(self, resumed_against: str | None) -> int:
        """Return the exit status. ``resumed_against`` is the bot's name, for a saved game."""
        game = self._game
        status = 0
        if game.history:
            self._told = max(0, len(game.events(_YOU)) - _EVENTS_ON_RESUMING)
        self._screen.say("Type help for the rules and commands.", "dim")
        if resumed_against and not game.is_over:
            self._screen.say(f"You are playing against the {resumed_against} bot.")
        if not game.history and (tip := display.opening_tip(game.view(_YOU))):
            self._screen.say(tip, "dim")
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
                if can_be_interrupted(game):
                    offer_interruptions(game, self._interrupt, self._rng)
        except (EOFError, KeyboardInterrupt) as leaving:
            status = _INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else 0
            self._keep()  # Before any output, which may be what has failed.
            self._screen.say()
        if self._file:
            self._save(self._file)
        elif not game.is_over:
            self._screen.say("You left without saving.")
        return status

    def _keep(self) -> None:
        """Save after every move. If that fails, say so once, and go on so that nothing is lost."""
        try:
            if self._file:
                self._file.write(self._game)
            self._is_saving = True
        except QuickquashError as error:
            if self._is_saving:
                self._screen.say(f"{error} Type save FILE to keep the game elsewhere.", "yellow")
            self._is_saving = False

    def _narrate(self) -> None:
        """Tell the events that are new, except for those that would only be clutter."""
        is_quash = isinstance(self._game, quash.QuashGame)
        for event in self._game.events(_YOU, since=self._told):
            self._told += 1
            is_routine = is_quash and isinstance(event, quash.Drew) and event.cards is None
            if not isinstance(event, _TOO_SMALL_TO_TELL) and not is_routine:
                style = "bold" if isinstance(event, quash.GameOver) else ""
                self._screen.show(describe(event, self._names), style)

    def _take_turn(self) -> None:
        """Ask for a move. A turn in which nothing is left to do ends by itself."""
        view = self._game.view(_YOU)
        self._declined = None
        if view.legal_actions().types() == (quicky.EndTurn,):
            self._game.apply(_YOU, quicky.EndTurn())
        else:
            self._ask(view)

    def _interrupt(self, seat: int) -> bool:
        """Give a seat its chance to act out of turn, and say whether it did."""
        if seat == _YOU:
            view = self._game.view(_YOU)
            chance = list(islice(view.legal_actions(), _OFFERS_COMPARED))
            has_acted = chance != self._declined and self._ask(view)
            self._declined = None if has_acted else chance
        else:
            has_acted = self._bots[seat].interrupt(self._game)
        self._keep()
        self._narrate()
        return has_acted

    def _ask(self, view: View[kit.Action]) -> bool:
        """Go on asking until the game accepts something. Out of turn, an empty line declines."""
        is_due = _YOU in view.waiting_for
        self._screen.say()
        self._show(display.table_lines(view, self._names))
        self._screen.show(describe(view, self._names), "cyan")
        while True:
            try:
                text = self._next_command(view)
                if not (is_due or text.strip()):
                    return False
                if self._obey(text, view):
                    return True
            except HookError as error:
                self._screen.say(with_origin(error), "yellow")
            except QuickquashError as error:
                self._screen.show(describe(error, self._names), "yellow")

    def _next_command(self, view: View[kit.Action]) -> str:
        if self._typed_ahead is None:
            self._screen.show(display.commands_line(view), "dim")
            return _read_line()
        text = self._typed_ahead
        self._typed_ahead = None
        return text

    def _obey(self, text: str, view: View[kit.Action]) -> bool:
        """Carry out one line, and say whether the game moved on."""
        command = text.strip()
        # Other text after a command's word makes it something else, except for a file's name.
        saving = re.fullmatch(r"save(?: +(\S+|['\"].*['\"]|.*\.\w+))?", command, re.IGNORECASE)
        match command.lower():
            case "":
                pass
            case "help" | "?":
                self._show(display.help_lines(view, self._names, self._screen.has_symbols))
                self._screen.say("Type a suit as c, d, h or s. Or say a move in your own words.")
            case "hand" | "table":
                self._show(display.table_lines(view, self._names))
            case "hint":
                advisor = bot_named(default_bot(type(self._game)), type(self._game))(seed=0)
                self._show(hints.hint_lines(view, self._game.events(_YOU), advisor))
            case _ if saving:
                self._save_as((saving[1] or "").strip("'\""))
            case "quit" | "exit":
                self._quit()
            case "forfeit":
                if self._confirms("Give up this game?"):
                    self._game.forfeit(_YOU)
                    return True
            case _:
                action = self._read_action(text, view)
                if action and self._is_meant(view.warning(action, self._names)):
                    self._game.apply(_YOU, action)
                    return True
        return False

    def _quit(self) -> None:
        """Leave as the end of input does, after asking if the game would be lost."""
        self._keep()
        if self._file and self._is_saving:
            raise EOFError
        if self._confirms("This game is not saved. Leave anyway?"):
            self._file = None
            raise EOFError

    def _show(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._screen.show(line)

    def _is_meant(self, warning: str | None) -> bool:
        """Whether to go ahead with a move. One that has a warning must be confirmed."""
        return not warning or self._confirms(f"{warning} Do it anyway?")

    def _read_action(self, text: str, view: View[kit.Action]) -> kit.Action | None:
        """``None`` if the person turns down the action that they most likely meant."""
        try:
            return view.parse_command(text, self._names)
        except CommandError as error:
            if not isinstance(view, QuashView | QuickyView):  # It may have commands of its own.
                with suppress(QuickquashError):
                    return self._game.parse_command(text)
            if not error.candidates:
                raise
            likely: kit.Action = error.candidates[0]
            question = f"Did you mean {uncapitalized(describe(likely, self._names))!r}?"
            if self._confirms(f"{quote(text.strip())} is unclear. {question}"):
                return likely
            if len(error.candidates) > 1 and self._typed_ahead is None:
                others = listed(map(str, error.candidates[1:4]), "or")
                self._screen.show(f"You could type {others}.")
            return None

    def _confirms(self, question: str) -> bool:
        """Text that is neither a yes nor a no counts as a no, and is the next command."""
        self._screen.show(f"{question} (yes or no)", "cyan")
        text = _read_line()
        answer = fold(text).strip(" .!")
        if answer not in _YES + _NO:
            self._typed_ahead = text
        return answer in _YES

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name or _DEFAULT_SAVE))
        if self._file and (not name or path == self._file.path):
            self._save(self._file)
        elif os.path.lexists(path) and not self._confirms(f"{path} exists. Replace it?"):
            self._screen.say("Not saved.")
        else:
            self._save(SaveFile(path))

    def _save(self, file: SaveFile) -> None:
        file.write(self._game)
        self._file = file
        self._is_saving = True
        command = self._reopening.command(file.path, self._game.is_over)
        self._screen.say(f"Saved. Open it with: {command}")


def _read_line() -> str:
    if sys.stdin is None:  # It was closed before we started.
        raise EOFError
    return input("> ")
