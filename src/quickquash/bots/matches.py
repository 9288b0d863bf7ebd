"""Playing one game, or very many."""

import inspect
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from random import Random
from typing import Any, Protocol, TypeVar, cast

from quickquash import Game, Outcome, Reason, RulesError
from quickquash.bots.base import Bot, Seated, can_be_interrupted, offer_interruptions, seeded
from quickquash.bots.report import Report, Totals, count
from quickquash.checks import collection, whole_number
from quickquash.wording import quote

G = TypeVar("G", bound=Game, covariant=True)
R = TypeVar("R", contravariant=True)
T = TypeVar("T")

_MOST_BOTS = 64  # More than any table seats, so that an endless iterable is refused.

# Games go to workers in batches. A run has about a hundred, so that its progress is smooth.
_BATCHES_WANTED = 100
_MOST_GAMES_IN_A_BATCH = 50
_MOST_BATCHES_IN_FLIGHT = 256

_SEED_BITS = 53  # Exact in JavaScript and in a column of floats.

Row = dict[str, Any]
Measure = Callable[[Any], object]


class GameClass(Protocol[G, R]):
    """A game's class. Unlike ``type[G]``, this tells a type checker which rules it takes."""

    def __call__(self, players: int, /, *, seed: int | None, rules: R | None) -> G: ...


def bot_factories(bots: Sequence[Callable[..., Bot]]) -> tuple[Callable[..., Bot], ...]:
    bots = collection("bots", bots, _MOST_BOTS)
    if not all(map(callable, bots)):
        raise RulesError("bots must be classes or factories, such as GreedyBot without ().")
    return bots


class BotMaker:
    """Calls a factory, with a seed if it takes one. That is slow to find out, so it is kept."""

    def __init__(self, factory: Callable[..., Bot]) -> None:
        self._factory = factory
        self._takes_seed = "seed" in inspect.signature(factory).parameters

    def make(self, rng: Random) -> Bot:
        return self._factory(seed=rng.getrandbits(64)) if self._takes_seed else self._factory()


def play_out(game: Game, bots: Sequence[Bot], *, seed: int = 0) -> Outcome:
    """Let one bot for each seat play the game to its end, and return the outcome.

    Quash seats are asked in a random order, set by ``seed``, because the first to discard their
    last cards wins.

    :param bots: One for each seat. Any ``observe`` and ``interrupt`` methods are called as
        :class:`Bot` describes.
    :raises IllegalActionError: If a bot chooses an illegal action. The game stops at that point.

    >>> bots.play_out(QuickyGame(seed=1), [bots.GreedyBot(1), bots.RandomBot(2)]).winners
    (0,)
    """
    bots = collection("bots", bots, _MOST_BOTS)
    if not isinstance(game, Game):
        raise RulesError(f"game must be a game, such as QuashGame(), not {quote(game)}.")
    if len(bots) != game.players:
        raise RulesError(f"bots must have one bot for each of {game.players} seats.")
    if any(isinstance(bot, type) or not isinstance(bot, Bot) for bot in bots):
        raise RulesError("bots must be objects with a choose method, such as GreedyBot().")
    rng = seeded(seed)
    seated = [Seated(bot, seat) for seat, bot in enumerate(bots)]
    has_interruptions = can_be_interrupted(game)
    while game.outcome is None:
        seated[rng.choice(game.waiting_for)].move(game)
        if has_interruptions:
            offer_interruptions(game, lambda seat: seated[seat].interrupt(game), rng)
    return game.outcome


def simulate(
    game_type: GameClass[G, R],
    bots: Sequence[Callable[..., Bot]],
    games: int = 1000,
    *,
    seed: int = 0,
    rules: R | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    measure: Callable[[G], object] | None = None,
) -> Report:
    """Play many games, rotating the bots through the seats, and report on them.

    In game ``n``, seat ``s`` has bot ``(s + n) % len(bots)``. If a game raises, the error has a
    note that names that game's seed.

    :param bots: Classes or other factories, one for each seat. Each is called afresh for every
        game, with ``seed=`` if it has such a parameter.
    :param seed: Gives the same report on any ``executor``, if the bots take their chance from
        ``seed=``. It gives the same deals under other rules, if the deck and the deal are alike.
    :param executor: Spreads the work. A process pool or a cluster must be able to pickle the bots,
        the rules and ``measure``.
    :param progress: Called with ``(done, games)``, in the calling thread.
    :param measure: Takes each finished game, and returns a dict for :attr:`Report.rows`; any other
        value goes under ``"value"``. Without it, memory use does not grow with the number of games.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.

    >>> report = bots.simulate(QuickyGame, [bots.GreedyBot, bots.RandomBot], games=10)
    >>> sum(report.wins) + report.draws
    10
    """
    if not (isinstance(game_type, type) and issubclass(game_type, Game)):
        raise RulesError(f"game_type must be a class such as QuashGame, not {quote(game_type)}.")
    bots = bot_factories(bots)
    games = whole_number("games", games, 1)
    for name, function in [("measure", measure), ("progress", progress)]:
        if not (function is None or callable(function)):
            raise RulesError(f"{name} must be a function, not {quote(function)}.")
    if not (executor is None or hasattr(executor, "submit")):
        raise RulesError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}.")
    new_game = partial(cast(Callable[..., Game], game_type), len(bots), rules=rules)
    new_game(seed=seed)  # A bad set-up fails here, and not in some worker.

    size = min(_MOST_GAMES_IN_A_BATCH, 1 + games // _BATCHES_WANTED)
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    totals: Totals = Counter()
    rows: list[Row] = []
    work = partial(_play_batch, new_game, bots, seed, measure)
    with closing(_run(work, batches, executor)) as results:
        for counted, measured in results:
            totals.update(counted)
            rows += measured
            if progress:
                progress(totals["games", None], games)

    seats = range(len(bots))
    return Report(
        games=games,
        names=_names(bots),
        wins=tuple(totals["bot", bot] for bot in seats),
        wins_by_seat=tuple(totals["seat", seat] for seat in seats),
        draws=totals["draws", None],
        reasons={why: totals["reason", why] for why in Reason if totals["reason", why]},
        lengths=_part(totals, "length"),
        counts=_part(totals, "count"),
        combos=_part(totals, "combo"),
        rows=rows,
    )


def _part(totals: Totals, part: str) -> dict[Any, int]:
    """The totals of one kind, such as "length", in the order of their keys."""
    counts = [(key, total) for (what, key), total in totals.items() if what == part]
    return dict(sorted(counts))


def _run(
    work: Callable[[range], T], batches: Iterable[range], executor: Executor | None
) -> Generator[T, None, None]:
    """The result of each batch, in order. Closing this cancels the batches that have not begun."""
    if executor is None:
        yield from map(work, batches)
        return
    # Executor.map would submit every batch at once.
    in_flight: deque[Future[T]] = deque()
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
    new_game: Callable[..., Game],
    bots: Sequence[Callable[..., Bot]],
    seed: int,
    measure: Measure | None,
    numbers: range,
) -> tuple[Totals, list[Row]]:
    """Play these games. Each is seeded by its number, so the batches make no difference to it."""
    totals: Totals = Counter()
    rows: list[Row] = []
    makers = [BotMaker(bot) for bot in bots]
    for number in numbers:
        rng = Random(f"{seed}/{number}")
        game_seed = rng.getrandbits(_SEED_BITS)
        seating = [(seat + number) % len(bots) for seat in range(len(bots))]
        try:
            game = new_game(seed=game_seed)
            made = [maker.make(rng) for maker in makers]
            play_out(game, [made[bot] for bot in seating], seed=rng.getrandbits(64))
            if measure:
                rows.append(_row(game_seed, measure(game)))
        except Exception as error:
            error.add_note(f"That was in game {number}, whose seed is {game_seed}.")
            raise
        totals.update(count(game, seating))
    return totals, rows


def _row(seed: int, measured: object) -> Row:
    row = dict(measured) if isinstance(measured, Mapping) else {"value": measured}
    if row.get("seed", seed) != seed:
        raise RulesError("measure must not use the key 'seed', which holds the game's seed.")
    return {"seed": seed, **row}


def _names(bots: Sequence[object]) -> tuple[str, ...]:
    """Bots of one class are numbered."""
    names = [*map(_name, bots)]
    numbered = names.copy()
    for place, name in enumerate(names):
        if names.count(name) > 1:
            numbered[place] += f" {names[: place + 1].count(name)}"
    return tuple(numbered)


def _name(factory: object) -> str:
    while isinstance(factory, partial):
        factory = factory.func
    return getattr(factory, "__name__", type(factory).__name__)
