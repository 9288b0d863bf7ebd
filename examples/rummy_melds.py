"""A different game that borrows only the cards and the recognizer: score a rummy hand."""

from quickquash import (
    Card,
    Combo,
    ComboRules,
    Pattern,
    explain,
    find_combos,
    format_cards,
    parse_cards,
    remove_cards,
)

RUMMY = ComboRules(
    kinds=(),
    wilds=(),  # Jokers stay wild.
    wrap_runs=False,
    patterns=[
        Pattern("set_of_three", groups=(3,)),
        Pattern("set_of_four", groups=(4,)),
        Pattern("sequence", groups=(1, 1, 1), consecutive=True, same_suit=True, extendable=True),
    ],
)


def points(cards: tuple[Card, ...]) -> int:
    return sum(min(card.rank, 10) if card.rank else 15 for card in cards)


def best_melds(hand: tuple[Card, ...]) -> tuple[list[Combo], tuple[Card, ...]]:
    """The melds that leave the fewest points of deadwood, and that deadwood."""
    best: tuple[list[Combo], tuple[Card, ...]] = [], hand
    for meld in find_combos(hand, RUMMY):
        melds, deadwood = best_melds(remove_cards(hand, meld))
        if points(deadwood) < points(best[1]):
            best = [meld, *melds], deadwood
    return best


for attempt in ["4h 5h Jk 7h", "Kc Kd Ks", "Kh Ah 2h"]:
    print(explain(attempt, RUMMY))

my_hand = parse_cards("7c 7d 7h 8h 9h Jk Qs Ks 2c 4d")
my_melds, my_deadwood = best_melds(my_hand)
print(f"\nHand: {format_cards(my_hand)}", *my_melds, sep="\n  ")
print(f"  deadwood: {format_cards(my_deadwood)}, {points(my_deadwood)} points")
