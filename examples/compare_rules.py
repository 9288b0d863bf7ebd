"""What does a house rule do to the game? Chart standard Quicky beside a variant."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from quickquash import QuickyGame, QuickyRules
from quickquash.bots import GreedyBot, Report, simulate

PLAYERS = 3
LONGEST = 200
VARIANTS = {"standard": QuickyRules(), "only jokers wild": QuickyRules(wilds=())}


def chart(reports: dict[str, Report]) -> Figure:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    lengths, seats = figure.subplots(1, 2)
    for place, (name, report) in enumerate(reports.items()):
        shares = [count / report.games for count in report.lengths.values()]
        label = f"{name} (mean {report.mean_length:.0f})"
        capped = [min(length, LONGEST) for length in report.lengths]
        lengths.hist(capped, range(0, LONGEST + 10, 5), weights=shares, alpha=0.7, label=label)

        wins = [count / report.games for count in report.wins_by_seat]
        bounds = zip(wins, report.intervals_by_seat, strict=True)
        errors = list(zip(*((win - low, high - win) for win, (low, high) in bounds), strict=True))
        places = [seat + 0.4 * place - 0.2 for seat in range(PLAYERS)]
        seats.bar(places, wins, 0.38, yerr=errors, capsize=4, alpha=0.7)
    lengths.set(
        title="Game length",
        xlabel=f"actions ({LONGEST} or more in the last bar)",
        ylabel="share of games",
    )
    lengths.legend(frameon=False)
    seats.axhline(1 / PLAYERS, color="grey", linestyle="--", linewidth=1)
    seats.set(title="Wins by seat, with 95% intervals", xlabel="seat", xticks=range(PLAYERS))
    for axes in (lengths, seats):
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--output", type=Path, default=Path("compare_rules.png"))
    arguments = parser.parse_args()
    reports = {}
    for name, rules in VARIANTS.items():
        reports[name] = simulate(QuickyGame, [GreedyBot] * PLAYERS, arguments.games, rules=rules)
        print(f"{name}\n{reports[name]}\n")
    chart(reports).savefig(arguments.output, dpi=110)
    print(f"The chart is in {arguments.output}")


if __name__ == "__main__":
    main()
