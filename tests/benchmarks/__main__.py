"""Time quickquash beside its peers, in one process, and print the ratios.

    python -m tests.benchmarks

Each row alternates our work with the peer's, so both meet the same noise. It shows the median
time of each side, and the median and range of the ratios of neighbouring rounds.
"""

import argparse
import platform
from statistics import median

from tests.benchmarks import buttons, growth, hosting, workloads


def interleave(first, second, rounds):
    """Seconds for each unit of work, a pair for each round. Round 0 warms up and is dropped."""
    return [(first(number), second(number)) for number in range(rounds + 1)][1:]


def report(work, other, pairs):
    ratios = [second / first for first, second in pairs]
    times = [median(side) * 1e6 for side in zip(*pairs, strict=True)]
    print(
        f"{work:<32}{times[0]:>10.2f}  {other:<30}{times[1]:>10.2f}"
        f"{median(ratios):>9.2f}  {f'{min(ratios):.2f}-{max(ratios):.2f}'}",
        flush=True,
    )


def heading(first, second):
    print(f"\n{first:<32}{'µs':>10}  {second:<30}{'µs':>10}{'ratio':>9}  range")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=31)
    rounds = parser.parse_args().rounds
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")

    heading("quickquash", "peer")
    for work, ours, peer, theirs in workloads.rows():
        report(work, peer, interleave(ours, theirs, rounds))

    heading("standard rules", "house rules")
    for standard, first, rules, second in workloads.house_rule_rows():
        report(standard, rules, interleave(first, second, rounds))

    heading("playing", "hosting")
    for playing, first, request, second in hosting.rows():
        report(playing, request, interleave(first, second, rounds))

    heading("small", "large")
    for small, first, large, second in growth.rows():
        report(small, large, interleave(first, second, rounds))

    print()
    for line in growth.large_hands():
        print(line, flush=True)
    print(f"view.buttons, worst ms in {buttons.GAMES} games: {buttons.worst_call() * 1e3:.1f}")


if __name__ == "__main__":
    main()
