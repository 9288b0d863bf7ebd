"""``quickquash simulate``."""

from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

from rich.console import Console
from rich.progress import Progress

from quickquash.bots import simulate
from quickquash.checks import whole_number
from quickquash.cli.choices import BOTS, GAMES
from quickquash.cli.files import read_rules_file

_MOST_JOBS = 1024


def run(arguments: Namespace) -> int:
    jobs = whole_number("--jobs", arguments.jobs, 1, _MOST_JOBS)
    console = Console(stderr=True)
    # Redrawn by hand, since a refreshing thread is unsafe in a process that forks.
    bar = Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    )
    with bar, ProcessPoolExecutor(jobs) if jobs > 1 else nullcontext() as executor:
        task = bar.add_task("Playing", total=arguments.games)
        report = simulate(
            GAMES[arguments.game],
            [BOTS[name] for name in arguments.bots],
            arguments.games,
            seed=arguments.seed,
            rules=read_rules_file(arguments.rules, GAMES[arguments.game]),
            executor=executor,
            progress=lambda done, _: bar.update(task, completed=done, refresh=True),
        )
    print(report)
    return 0
