"""``quickquash simulate``."""

import csv
import json
import multiprocessing
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import Progress

from quickquash import Game
from quickquash.bots import Report, simulate
from quickquash.bots.totals import duration
from quickquash.checks import whole_number
from quickquash.cli import comparison
from quickquash.cli.lookup import bot_named, default_bot, fewest_players, game_named
from quickquash.cli.options import chosen_rules, rules_to_compare
from quickquash.wording import plain

_MOST_JOBS = 1024
_MOST_JOBS_ON_WINDOWS = 61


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
        print(json.dumps(comparison.as_data(reports)))
    elif len(reports) == 1:
        print(reports[0][1])
    else:
        print(comparison.as_text([(plain(name), report) for name, report in reports]))
    return 0


def _play(arguments: Namespace) -> list[tuple[str, Report]]:
    game = game_named(arguments.game)
    names = arguments.bots or [default_bot(game), *["random"] * (fewest_players(game) - 1)]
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
    whole_number("--jobs", jobs, 1, _MOST_JOBS)
    if jobs == 1:
        yield None
        return
    jobs = min(jobs, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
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
