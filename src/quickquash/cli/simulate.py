"""``quickquash simulate``, with several sets of rules side by side on the same deals."""

import csv
import json
import multiprocessing
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from math import floor, log10, sqrt
from statistics import fmean, stdev
from typing import Any

import attrs
from rich.console import Console
from rich.progress import Progress

from quickquash import Game
from quickquash.bots import Report, simulate
from quickquash.bots.report import Z_95, duration
from quickquash.checks import whole_number
from quickquash.cli.lookup import bot_named, default_bot, fewest_players, game_named
from quickquash.cli.options import chosen_rules, rules_to_compare
from quickquash.wording import plain

_MOST_JOBS = 1024
_MOST_JOBS_ON_WINDOWS = 61
Reports = Sequence[tuple[str, Report]]
_LENGTHS = ("actions", "turns", "rounds")


def run(arguments: Namespace) -> int:
    reports = _play(arguments)
    if arguments.csv:
        rows = [{"rules": name, **row} for name, report in reports for row in report.rows]
        for row in rows:
            row["seed"] = f"{row['seed']:_}"  # As a number, Excel would round it to 15 digits.
        writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    elif arguments.json:
        print(json.dumps(as_data(reports)))
    elif len(reports) == 1:
        print(reports[0][1])
    else:
        print(as_text([(plain(name), report) for name, report in reports]))
    return 0


def _play(arguments: Namespace) -> list[tuple[str, Report]]:
    """A report for each set of rules, with the name that it is shown under."""
    game = game_named(arguments.game)
    opponents = ["random"] * (fewest_players(game) - 1)
    names = arguments.bots or [default_bot(game), *opponents]
    bots = [bot_named(name, game) for name in names]
    if arguments.rules:
        choices = rules_to_compare(arguments, game, arguments.rules)
        tables = list(zip(map(str, arguments.rules), choices, strict=True))
    else:
        flags = " ".join([*(arguments.house_rule or ()), *(arguments.set or ())])
        tables = [(flags or "standard", chosen_rules(arguments, game, None))]
    console = Console(stderr=True)
    # Redrawn by hand, since a refreshing thread is unsafe in a process that forks.
    bar = Progress(console=console, transient=True, auto_refresh=False)
    console.quiet = not console.is_terminal  # In rich 14.0 a disabled bar still prints a line.
    with bar, _workers(arguments.jobs) as executor:
        task = bar.add_task("Playing", total=arguments.games)

        def play(rules: object) -> Report:
            return simulate(
                game,
                bots,
                arguments.games,
                seed=arguments.seed,
                rules=rules,
                executor=executor,
                progress=lambda done, _: bar.update(task, completed=done, refresh=True),
                measure=_row if arguments.csv or len(tables) > 1 else None,
            )

        return [(name, play(rules)) for name, rules in tables]


def _row(game: Game) -> dict[str, object]:
    assert game.outcome is not None
    winners = " ".join(map(str, game.outcome.winners))
    return {
        "winning_seats": winners,
        "reason": str(game.outcome.reason),
        "actions": len(game.history),
        **duration(game),
    }


class _Pool(ProcessPoolExecutor):
    """Its work is never cancelled: Python 3.11 prints a traceback if workers die after that."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = super().submit(fn, *args, **kwargs)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it, whatever signal ends it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    """A pool of this many processes, or ``None`` for one. An error ends its workers at once."""
    whole_number("--jobs", jobs, 1, _MOST_JOBS)
    if jobs == 1:
        yield None
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    pool = _Pool(jobs, initializer=_start_worker)
    try:
        yield pool
    except BaseException:
        # A pool would finish the games that it has begun, which can take minutes.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown()


def as_data(reports: Reports) -> list[dict[str, Any]]:
    """The reports for ``--json``. Each after the first says how it differs from the first."""
    _, first = reports[0]
    described = []
    for place, (name, report) in enumerate(reports):
        data = {"rules": name, **attrs.asdict(report, filter=attrs.filters.exclude("rows"))}
        data["intervals"] = report.intervals
        data["intervals_by_seat"] = report.intervals_by_seat
        data["mean_length"] = report.mean_length
        data["changes"] = _changes(report, first) if place else None
        described.append(data)
    return described


def as_text(reports: Reports) -> str:
    (first_name, first), *others = reports
    lines = [f"{name}\n{report}\n" for name, report in reports]
    for name, report in others:
        lines.append(f"{name} against {first_name}, on the same deals, with 95% intervals:")
        for what, (mean, low, high) in _changes(report, first).items():
            if what in _LENGTHS:
                form = f"+.{_decimals(high - low)}f"
            else:
                form = f"+.{_decimals(100 * (high - low))}%"
            lines.append(f"  {what}: {mean:{form}} ({low:{form}} to {high:{form}})")
    return "\n".join(lines)


def _decimals(width: float) -> int:
    """Enough to show the width of an interval, so that its ends are never rounded together."""
    return max(1, 1 - floor(log10(width))) if width else 1


def _changes(report: Report, base: Report) -> dict[str, tuple[float, float, float]]:
    """The mean of each difference and its interval. Pairing games by deal makes that narrower."""
    changes = {}
    for (what, new), old in zip(_series(report).items(), _series(base).values(), strict=True):
        differences = [a - b for a, b in zip(new, old, strict=True)]
        mean = fmean(differences)
        spread = Z_95 * stdev(differences) / sqrt(len(new)) if len(new) > 1 else 0.0
        changes[what] = mean, mean - spread, mean + spread
    return changes


def _series(report: Report) -> dict[str, list[int]]:
    """Each figure that is compared, with its value in every game."""
    seats = len(report.names)
    winners = [[int(seat) for seat in row["winning_seats"].split()] for row in report.rows]
    series = {}
    for bot, name in enumerate(report.names):
        # In game n, this bot sits n seats before its own number.
        wins = [(bot - number) % seats in won for number, won in enumerate(winners)]
        series[f"wins of {name}"] = list(map(int, wins))
    series["wins of seat 0"] = [int(0 in won) for won in winners]
    for unit in _LENGTHS:
        if unit in report.rows[0]:
            series[unit] = [row[unit] for row in report.rows]
    return series
