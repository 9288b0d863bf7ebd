"""How often can a dealt Quicky hand go out in one play, and within two?"""

import argparse
from collections import Counter

from quickquash import plan_going_out, shuffled, standard_deck
from quickquash.bots import wilson_interval

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--hands", type=int, default=20_000)
hands = parser.parse_args().hands
if hands < 1:
    parser.error("--hands must be at least 1")

deck = standard_deck(jokers=2)
plays = Counter(len(plan_going_out(shuffled(deck, seed)[:7]) or ()) for seed in range(hands))

print(f"Of {hands:,} hands of seven cards, with no draws:")
for label, count in [("in one play", plays[1]), ("within two plays", plays[1] + plays[2])]:
    low, high = wilson_interval(count, hands)
    print(f"  {count / hands:.2%} go out {label} (95% interval {low:.2%} to {high:.2%})")
