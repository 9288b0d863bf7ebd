"""The results of a simulation, and what is counted in each game for them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any

import attrs

from quickquash import Game, QuashView, QuickyView, Reason, quicky
from quickquash.checks import whole_number
from quickquash.wording import plain

Z_95 = NormalDist().inv_cdf(0.975)  # The standard errors on each side of a 95% interval.
#: Counts by what is counted and for whom. Sums do not depend on how the games were split up.
Totals = Counter[tuple[str, Any]]


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a share.

    >>> [round(bound, 3) for bound in bots.wilson_interval(700, 1000)]
    [0.671, 0.728]
    """
    trials = whole_number("trials", trials, 1)
    successes = whole_number("successes", successes, 0, trials)
    centre = successes + Z_95**2 / 2
    spread = Z_95 * sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    # At the extremes the formula gives 0 and 1, but for rounding.
    low = (centre - spread) / scale if successes else 0.0
    high = (centre + spread) / scale if successes < trials else 1.0
    return low, high


@attrs.frozen(kw_only=True)
class Report:
    """What :func:`simulate` found. A shared win counts for each winner. ``str`` gives a summary."""

    games: int
    names: tuple[str, ...]  #: The bots, in the order given.
    wins: tuple[int, ...]  #: By bot.
    wins_by_seat: tuple[int, ...]
    draws: int
    reasons: Mapping[Reason, int]  #: How many games ended in each way.
    lengths: Mapping[int, int]  #: How many games took each number of actions, shortest first.
    #: Totals over all games: ``rounds`` in Quash; ``turns``, ``steals``, ``said_yes``,
    #: ``said_yes_and_won``, ``said_no`` and ``said_no_and_won`` in Quicky. One may be missing if 0.
    counts: Mapping[str, int] = attrs.field(factory=dict)
    combos: Mapping[str, int] = attrs.field(factory=dict)  #: How many of each kind were played.
    #: With ``measure``, a dict for each game in order, with its ``seed``.
    rows: list[dict[str, Any]] = attrs.field(factory=list, repr=False)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """By bot, the 95% interval of its share of the games won."""
        return tuple(wilson_interval(wins, self.games) for wins in self.wins)

    @property
    def intervals_by_seat(self) -> tuple[tuple[float, float], ...]:
        """By seat, the 95% interval of its share of the games won."""
        return tuple(wilson_interval(wins, self.games) for wins in self.wins_by_seat)

    @property
    def mean_length(self) -> float:
        """The mean number of actions in a game."""
        return sum(length * count for length, count in self.lengths.items()) / self.games

    def __str__(self) -> str:
        seats = [(f"seat {seat}", wins) for seat, wins in enumerate(self.wins_by_seat)]
        rows = [*zip(self.names, self.wins, strict=True), *seats]
        width = max(len(name) for name, _ in rows)
        lines = [f"{'':<{width}}     wins   share  95% interval"]
        for name, wins in rows:
            low, high = wilson_interval(wins, self.games)
            share = wins / self.games
            lines.append(f"{name:<{width}} {wins:>8} {share:>7.1%}  {low:.1%} to {high:.1%}")
        endings = ", ".join(f"{reason} {count}" for reason, count in self.reasons.items())
        lengths = f"{min(self.lengths)} to {max(self.lengths)}, mean {self.mean_length:.1f}"
        lines.append(f"games: {self.games}, of which draws: {self.draws}")
        lines += [f"actions in a game: {lengths}", f"endings: {endings}"]
        for title, counts in (("in all", self.counts), ("combos", self.combos)):
            if counts:
                figures = [f"{plain(name)} {total}" for name, total in counts.items()]
                lines.append(f"{title}: {', '.join(figures)}")
        return "\n".join(lines)


def count(game: Game, seating: list[int]) -> Totals:
    """``seating`` has the number of the bot in each seat."""
    outcome = game.outcome
    view = game.view(None)
    history = game.history
    assert outcome is not None
    totals: Totals = Counter()
    totals["games", None] += 1
    totals["reason", outcome.reason] += 1
    totals["length", len(history)] += 1
    totals["draws", None] += outcome.is_draw
    for seat in outcome.winners:
        totals["seat", seat] += 1
        totals["bot", seating[seat]] += 1
    for unit, number in duration(game).items():
        totals["count", unit] += number
    if isinstance(view, QuickyView):
        totals["count", "steals"] += sum(isinstance(action, quicky.Steal) for _, action in history)
        totals.update(("count", name) for name in _declarations(view, outcome.winners))
        played = (event for event in game.events(None) if isinstance(event, quicky.Played))
        totals.update(("combo", str(event.combo.kind)) for event in played)
    return totals


def duration(game: Game) -> dict[str, int]:
    """The rounds of a finished game of Quash, or the turns of one of Quicky."""
    view = game.view(None)
    history = game.history
    if isinstance(view, QuashView):
        return {"rounds": view.rounds_played}
    if not isinstance(view, QuickyView):
        return {}
    turns = sum(view.turns_taken)
    if history and not isinstance(history[-1][1], quicky.EndTurn | quicky.Declare):
        turns += 1  # The game ended in the middle of one.
    return {"turns": turns}


def _declarations(view: QuickyView[Any], winners: tuple[int, ...]) -> Iterator[str]:
    for seat, answer in enumerate(view.declarations):
        if answer is not None:
            said = "said_yes" if answer else "said_no"
            yield said
            if seat in winners:
                yield f"{said}_and_won"
