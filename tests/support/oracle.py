"""The combo rules, read slowly and literally. It shares no logic with the library."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

from quickquash import is_combo


def splits_into(ranks, sizes):
    """Whether the ranks can be cut into one-rank groups of these sizes."""
    if not sizes:
        return not +ranks
    return any(
        splits_into(ranks - Counter({rank: sizes[0]}), sizes[1:])
        for rank, count in ranks.items()
        if count >= sizes[0]
    )


def is_ladder(ranks, sizes, rules):
    lowest, highest = {"low": (1, 13), "high": (2, 14), "either": (1, 14)}[rules.ace]
    for start in range(lowest, 15):
        if not rules.wrap_runs and (len(sizes) > 13 or start + len(sizes) - 1 > highest):
            continue
        wanted = Counter()
        for step, size in enumerate(sizes):
            wanted[(start + step - 1) % 13 + 1] += size
        if wanted == ranks:
            return True
    return False


def kinds_of_faces(faces, rules):
    """The kinds that (rank, suit) pairs make when nothing is wild."""
    ranks, n = Counter(rank for rank, _ in faces), len(faces)
    one_suit = len({suit for _, suit in faces}) == 1
    fits = {
        "pair": splits_into(ranks, [2]),
        "triple": splits_into(ranks, [3]),
        "quadruple": splits_into(ranks, [4]),
        "two_pair": splits_into(ranks, [2, 2]),
        "many_pair": n >= 6 and all(count % 2 == 0 for count in ranks.values()),
        "full_house": splits_into(ranks, [3, 2]),
        "fuller_house": n >= 7 and n % 2 == 1 and splits_into(ranks, [n // 2 + 1, n // 2]),
        "flush": rules.min_flush <= n <= (rules.max_flush or n) and one_suit,
        "run": rules.min_run <= n <= (rules.max_run or n) and is_ladder(ranks, [1] * n, rules),
    }
    kinds = {kind for kind, fit in fits.items() if fit and kind in rules.kinds}
    for pattern in rules.patterns:
        sizes = list(pattern.groups)
        while pattern.extendable and sum(sizes) < n:
            sizes.append(sizes[-1])
        if sum(sizes) != n or (pattern.same_suit and not one_suit):
            continue
        if pattern.distinct and len(ranks) != len(sizes):
            continue
        if is_ladder(ranks, sizes, rules) if pattern.consecutive else splits_into(ranks, sizes):
            kinds.add(pattern.name)
    return kinds


def kinds_of(cards, rules, wilds):
    """Try every rank for every wild. No combo gains by mixing suits, so one suit will do."""
    naturals = [(c.rank, c.suit) for c in cards if not c.is_joker and c not in wilds]
    suit = naturals[0][1] if naturals else "any"
    kinds = set()
    for ranks in combinations_with_replacement(range(1, 14), len(cards) - len(naturals)):
        kinds |= kinds_of_faces(naturals + [(rank, suit) for rank in ranks], rules)
    printed_naturals = [card for card in cards if not rules.is_wild(card)]
    return kinds if len(printed_naturals) >= rules.min_naturals else set()


def subsets(cards):
    return {part for size in range(len(cards) + 1) for part in combinations(sorted(cards), size)}


def combos_in(hand, rules):
    return {part for part in subsets(hand) if is_combo(part, rules)}


def fewest_plays(hand, rules, steals=True):
    """By trying every play that takes the first card, or None if the hand cannot be emptied."""

    @cache
    def fewest(cards):
        if not cards:
            return 0
        best = float("inf")
        for others in subsets(cards[1:]):
            play = (cards[0], *others)
            if is_combo(play, rules) or (steals and not others and rules.is_wild(cards[0])):
                best = min(
                    best, 1 + fewest(tuple(sorted((Counter(cards) - Counter(play)).elements())))
                )
        return best

    plays = fewest(tuple(sorted(hand)))
    return None if plays == float("inf") else plays


def least_cost(hand, rules, cost):
    """By leaving the first card over, or trying it in every combo."""
    if not hand:
        return 0
    first, *others = sorted(hand)
    rests = [
        Counter(others) - Counter(part)
        for part in subsets(others)
        if is_combo((first, *part), rules)
    ]
    return min(
        [
            cost(first) + least_cost(others, rules, cost),
            *(least_cost([*rest.elements()], rules, cost) for rest in rests),
        ]
    )
