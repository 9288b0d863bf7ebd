"""Reading the command line, and turning errors into exit codes."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from quickquash import QuickquashError, __version__
from quickquash.cli.lookup import BOTS, GAMES, Choices, normalized, with_origin
from quickquash.wording import plain

_BAD_INPUT = 2
_INTERRUPTED = 130  # What a shell reports for SIGINT.
_READER_GONE = 141  # What a shell reports for SIGPIPE.
_QUERIES = {"check": "queries:check", "rules": "queries:rules_file", "schema": "queries:schema"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    # A terminal that is not UTF-8 gets escapes, not a traceback.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if sys.stdout is None:
            return _fail("Cannot write: standard output is closed.")
        status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        with suppress(OSError):  # Or Python would fail again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _READER_GONE
        return _fail(f"Cannot go on: {error.strerror or error}.")
    return status


def _run(argv: Sequence[str] | None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser, commands = _parsers()
    if argv and argv[0] in commands:  # Only a command's own parser lets flags come anywhere.
        arguments = commands[argv[0]].parse_intermixed_args(argv[1:], Namespace(command=argv[0]))
    else:
        arguments = parser.parse_args(argv)
    # What is meant for a file must not be in the system's code page. JSON is ASCII already.
    is_for_a_file = arguments.command == "rules" or vars(arguments).get("csv")
    if is_for_a_file and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    run = _QUERIES.get(arguments.command, f"{arguments.command}:run")
    try:
        # Imported late, so that `check` works without the extra.
        status: int = resolve_name(f"quickquash.cli.{run}")(arguments)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("rich", "filelock"):
            raise
        advice = "Add it with: pip install rich filelock"
        return _fail(f"{arguments.command} needs the cli extra. {advice}")
    except QuickquashError as error:
        notes = getattr(error, "__notes__", ())
        return _fail(_in_terms_of_flags(" ".join([with_origin(error), *notes])))
    return status


def _in_terms_of_flags(message: str) -> str:
    return message.replace("in house_rules=[...]", "as --house-rule module:Class")


def _fail(message: str) -> int:
    if sys.stderr:
        with suppress(OSError):
            print(f"quickquash: {plain(message)}", file=sys.stderr)
    return _BAD_INPUT


def _takes_name(
    parser: ArgumentParser, flag: str, names: Iterable[str], summary: str, nargs: str | None = None
) -> None:
    """Add an argument that is one of these names, or a user's own ``module:Class``."""
    what = flag.removeprefix("--").removesuffix("s").upper()
    parser.add_argument(
        flag, nargs=nargs, type=normalized, choices=Choices(names), metavar=what, help=summary
    )


def _takes_game(parser: ArgumentParser, nargs: str | None = None) -> None:
    _takes_name(parser, "game", GAMES, "quash, quicky, or your own as module:Game", nargs)


def _takes_house_rules(parser: ArgumentParser, purpose: str) -> None:
    summary = f"{purpose}, by name or as module:Class; may be repeated"
    parser.add_argument("--house-rule", action="append", metavar="RULE", help=summary)


def _takes_changes(parser: ArgumentParser) -> None:
    _takes_house_rules(parser, "switch on a house rule")
    summary = "set an option, such as hand_size=5 or pass_left.count=2; may be repeated"
    parser.add_argument("--set", action="append", metavar="OPTION=VALUE", help=summary)


def _takes_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", type=Path, metavar="FILE", help="a rules file, TOML or JSON")
    _takes_changes(parser)


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """The main parser, and that of each command."""
    parser = ArgumentParser(prog="quickquash", description="Quash and Quicky.")
    parser.add_argument("--version", action="version", version=f"quickquash {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> ArgumentParser:
        # Abbreviations would stop working whenever a flag was added.
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    check = command("check", "say whether cards are a Quicky combo (exit 0), or why not (exit 1)")
    check.add_argument("cards", nargs="+", metavar="CARDS", help="such as: Qs Kh Ad 2c 3s")
    check.add_argument("--json", action="store_true", help="print the answer as JSON")
    summary = "also give this hand's chance of going out in time"
    check.add_argument("--odds", action="store_true", help=summary)
    _takes_rules(check)

    play = command("play", "play against bots")
    _takes_game(play, nargs="?")
    play.add_argument("--players", type=int, help="seats, with yours (default: 2)")
    bot = f"{', '.join(BOTS)}, or your own as module:Class"
    _takes_name(play, "--bot", BOTS, f"{bot} (default: greedy)")
    play.add_argument("--seed", type=int, help="repeat a deal and the bots' choices")
    play.add_argument("--save", type=Path, metavar="FILE", help="save here after every move")
    play.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    _takes_rules(play)

    rules = command("rules", "print a rules file with every option and house rule, ready to edit")
    _takes_game(rules)
    _takes_changes(rules)

    replay = command("replay", "narrate a saved game")
    _takes_game(replay, nargs="?")
    replay.add_argument("file", type=Path, metavar="FILE")
    _takes_house_rules(replay, "a house rule that the save uses")
    replay.add_argument("--seat", type=int, help="as this seat saw it (default: a spectator)")
    replay.add_argument("--hands", action="store_true", help="show every hand as it changes")

    schema = command("schema", "print the JSON Schema of a game's messages")
    _takes_game(schema)
    _takes_rules(schema)

    simulate = command("simulate", "play many games between bots")
    _takes_game(simulate)
    _takes_changes(simulate)
    _takes_name(simulate, "--bots", BOTS, f"one for each seat: {bot}", nargs="+")
    simulate.add_argument("--games", type=int, default=1000)
    simulate.add_argument("--seed", type=int, default=0)
    simulate.add_argument("--jobs", type=int, default=1, help="processes to use (default: 1)")
    summary = "a rules file, or several to compare on the same deals"
    simulate.add_argument(
        "--rules", nargs="+", action="extend", type=Path, metavar="FILE", help=summary
    )
    form = simulate.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the reports as JSON")
    form.add_argument("--csv", action="store_true", help="print a row for each game")
    return parser, commands.choices
