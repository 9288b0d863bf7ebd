"""A different game that borrows only the cards and the recognizer: score a rummy hand."""

from quickquash import Card, ComboRules, Pattern, best_partition, explain, format_cards

RUMMY = ComboRules(
    kinds=(),
    wilds=(),  # Jokers stay wild.
    wrap_runs=False,
    ace="low",
    patterns=[
        Pattern("set_of_three", groups=(3,)),
        Pattern("set_of_four", groups=(4,)),
        Pattern("sequence", groups=(1, 1, 1), consecutive=True, same_suit=True, extendable=True),
    ],
)


def points(card: Card) -> int:
    return min(card.rank, 10) if card.rank else 15


for attempt in ["4h 5h Jk 7h", "Kc Kd Ks", "Qh Kh Ah"]:
    print(explain(attempt, RUMMY))

hand = "7c 7d 7h 8h 9h Jk Qs Ks 2c 4d"
best = best_partition(hand, RUMMY, cost=points)
print(f"\nHand: {hand}", *best.combos, sep="\n  ")
print(f"  deadwood: {format_cards(best.rest)}, {best.cost} points")
