"""Playing one game, or very many."""

import inspect
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

from quickquash import (
    Game,
    Outcome,
    Reason,
    RulesError,
)
from quickquash.bots.basic import Bot
from quickquash.bots.report import Report
from quickquash.checks import collection, whole_number
from quickquash.wording import quote

R = TypeVar("R")

_MOST_BOTS = 64
_MOST_GAMES_IN_A_BATCH = 50
_MOST_BATCHES_IN_FLIGHT = 256

#: Counts by what is counted and for whom. Sums do not depend on how the games were split up.
Totals = Counter[tuple[str, Any]]


def play_out(game: Game, bots: Sequence[Bot], *, seed: int = 0) -> Outcome:
    """Let one bot for each seat play the game to its end, and return the outcome.

    Quash seats are asked in a random order, set by ``seed``, because the first to discard their
    last cards wins.

    >>> bots.play_out(QuickyGame(seed=1), [bots.GreedyBot(1), bots.RandomBot(2)]).winners
    (0,)
    """
    bots = collection("bots", bots, _MOST_BOTS)
    if len(bots) != game.players:
        raise RulesError(f"bots must have one bot for each of {game.players} seats.")
    if any(isinstance(bot, type) or not isinstance(bot, Bot) for bot in bots):
        raise RulesError("bots must be objects with a choose method, such as GreedyBot().")
    rng = Random(seed)
    while not (outcome := game.outcome):
        seat = rng.choice(game.waiting_for)
        game.apply(seat, bots[seat].choose(game.view(seat)))
    return outcome


def simulate(
    game_type: type[Game[Any, Any, Any, R]],
    bots: Sequence[Callable[..., Bot]],
    games: int = 1000,
    *,
    seed: int = 0,
    rules: R | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Play many games, rotating the bots through the seats, in constant memory.

    ``bots`` holds classes or other factories. Each is called afresh for every game, with
    ``seed=`` if it has such a parameter. A ``seed`` gives the same report on any ``executor`` or
    none; a process pool or a cluster must be able to pickle the bots and rules.
    ``progress(done, games)`` is called in the calling thread.

    >>> report = bots.simulate(QuickyGame, [bots.GreedyBot, bots.RandomBot], games=10)
    >>> sum(report.wins) + report.draws
    10
    """
    if not (isinstance(game_type, type) and issubclass(game_type, Game)):
        raise RulesError(f"game_type must be a class such as QuashGame, not {quote(game_type)}.")
    bots = collection("bots", bots, _MOST_BOTS)
    if not all(map(callable, bots)):
        raise RulesError("bots must be classes or factories, such as GreedyBot without ().")
    whole_number("games", games, 1)
    new_game = partial(cast(Callable[..., Game], game_type), len(bots), rules=rules)
    new_game(seed=seed)  # A bad set-up fails here, and not in some worker.

    size = min(_MOST_GAMES_IN_A_BATCH, 1 + games // 100)
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    totals: Totals = Counter()
    with closing(_run(partial(_play_batch, new_game, bots, seed), batches, executor)) as results:
        for result in results:
            totals.update(result)
            if progress:
                progress(totals["games", None], games)

    seats = range(len(bots))
    return Report(
        games=games,
        names=tuple(map(_name, bots)),
        wins=tuple(totals["bot", bot] for bot in seats),
        wins_by_seat=tuple(totals["seat", seat] for seat in seats),
        draws=totals["draws", None],
        reasons={why: totals["reason", why] for why in Reason if totals["reason", why]},
        lengths=dict(sorted((key, n) for (what, key), n in totals.items() if what == "length")),
    )


def _run(
    work: Callable[[range], Totals], batches: Iterable[range], executor: Executor | None
) -> Generator[Totals, None, None]:
    if executor is None:
        yield from map(work, batches)
        return
    # Executor.map would submit every batch at once.
    in_flight: deque[Future[Totals]] = deque()
    try:
        for batch in batches:
            in_flight.append(executor.submit(work, batch))
            if len(in_flight) >= _MOST_BATCHES_IN_FLIGHT:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        for future in in_flight:
            future.cancel()


def _play_batch(
    new_game: Callable[..., Game], bots: Sequence[Callable[..., Bot]], seed: int, numbers: range
) -> Totals:
    totals: Totals = Counter()
    factories = [(bot, "seed" in inspect.signature(bot).parameters) for bot in bots]
    for number in numbers:
        rng = Random(f"{seed}/{number}")
        game = new_game(seed=rng.getrandbits(128))
        made = [bot(seed=rng.getrandbits(64)) if seeded else bot() for bot, seeded in factories]
        seating = [(seat + number) % len(bots) for seat in range(len(bots))]
        outcome = play_out(game, [made[bot] for bot in seating], seed=rng.getrandbits(64))
        totals.update([("games", None), ("reason", outcome.reason), ("length", len(game.history))])
        totals["draws", None] += outcome.is_draw
        for seat in outcome.winners:
            totals.update([("seat", seat), ("bot", seating[seat])])
    return totals


def _name(factory: object) -> str:
    while isinstance(factory, partial):
        factory = factory.func
    return getattr(factory, "__name__", type(factory).__name__)
