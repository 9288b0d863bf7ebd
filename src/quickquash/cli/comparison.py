"""Reports of several sets of rules on the same deals, side by side."""

from collections.abc import Sequence
from math import floor, log10, sqrt
from statistics import fmean, stdev
from typing import Any

import attrs

from quickquash.bots import Report
from quickquash.bots.report import Z_95

Reports = Sequence[tuple[str, Report]]
_LENGTHS = ("actions", "turns", "rounds")


def as_data(reports: Reports) -> list[dict[str, Any]]:
    return [
        {
            "rules": name,
            **attrs.asdict(report, filter=lambda field, _: field.name != "rows"),
            "intervals": report.intervals,
            "intervals_by_seat": report.intervals_by_seat,
            "mean_length": report.mean_length,
            "changes": _changes(report, reports[0][1]) if place else None,
        }
        for place, (name, report) in enumerate(reports)
    ]


def as_text(reports: Reports) -> str:
    (first_name, first), *others = reports
    lines = [f"{name}\n{report}\n" for name, report in reports]
    for name, report in others:
        lines.append(f"{name} against {first_name}, on the same deals, with 95% intervals:")
        for what, (mean, low, high) in _changes(report, first).items():
            form = f"+.{_decimals(high - low)}f"
            if what not in _LENGTHS:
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
