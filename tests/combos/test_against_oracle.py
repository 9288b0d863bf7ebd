"""The counting recognizer, finder and planner against slow, literal ones."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickquash import (
    ComboKind,
    ComboRules,
    best_partition,
    explain,
    find_combos,
    is_combo,
    placings,
    plan_going_out,
    readings,
    recognize,
    standard_deck,
)
from tests.support import oracle
from tests.support.strategies import rules_and_hand

MORE = settings(max_examples=settings().max_examples * 4)


def check_faces(combo, cards, rules):
    """What the cards are said to stand for really is that kind of combo."""
    assert sorted(combo.cards) == sorted(cards)
    for card, face in zip(combo.cards, combo.stands_for, strict=True):
        assert rules.is_wild(card) or (face.rank, face.suit) == (card.rank, card.suit)
    if all(face.rank for face in combo.stands_for):
        faces = [(face.rank, face.suit) for face in combo.stands_for]
        assert combo.kind in oracle.kinds_of_faces(faces, rules)
    elif not any(pattern.distinct and pattern.name == combo.kind for pattern in rules.patterns):
        faces = [(face.rank or 1, face.suit or "open") for face in combo.stands_for]
        assert combo.kind in oracle.kinds_of_faces(faces, rules)


@MORE
@given(rules_and_hand(most_cards=10, most_wilds=3))
def test_recognizing_agrees_with_brute_force(case):
    rules, cards = case
    order = [*(pattern.name for pattern in rules.patterns), *ComboKind]
    kinds = sorted(oracle.kinds_of(cards, rules, rules.wilds), key=order.index)
    at_face_value = sorted(oracle.kinds_of(cards, rules, ()), key=order.index)
    combo = recognize(cards, rules)
    assert is_combo(cards, rules) == bool(kinds) == ("not a combo" not in explain(cards, rules))
    assert [reading.kind for reading in readings(cards, rules)] == kinds
    assert (combo and combo.kind) == (at_face_value or kinds or [None])[0]
    assert recognize(cards[::-1], rules) == combo
    placed = placings(cards, rules)
    assert list(dict.fromkeys(each.kind for each in placed)) == kinds
    for reading in filter(None, [combo, *readings(cards, rules), *placed]):
        check_faces(reading, cards, rules)


@MORE
@given(rules_and_hand(most_cards=9))
def test_finding_agrees_with_brute_force(case):
    rules, hand = case
    found, expected = find_combos(hand, rules), oracle.combos_in(hand, rules)
    listed = [tuple(sorted(combo)) for combo in found]
    assert listed == sorted(expected, key=lambda cards: (len(cards), cards))
    assert bool(found) == bool(expected)
    assert len(found.largest() or ()) == max(map(len, expected), default=0)
    rng = random.Random(0)
    for combo in (found.largest(), *(found.sample(rng) for _ in range(5))):
        assert tuple(sorted(combo)) in expected if expected else combo is None
    for selected in [(), *rng.choices(sorted(oracle.subsets(hand)), k=6)]:
        assert (selected in found) == (selected in expected)
        around = [Counter(cards) for cards in expected if Counter(selected) <= Counter(cards)]
        joiners = {card for cards in around for card in cards - Counter(selected)}
        assert found.additions(selected) == tuple(sorted(joiners))


@MORE
@given(rules_and_hand(most_cards=10), st.booleans())
def test_planning_agrees_with_brute_force(case, steals):
    rules, hand = case
    fewest = oracle.fewest_plays(hand, rules, steals)
    for turns in (1, 2, 3, 10):
        plan = plan_going_out(hand, turns, rules, steals=steals)
        if fewest is None or fewest > turns:
            assert plan is None
            continue
        assert len(plan) == fewest
        assert sorted(card for play in plan for card in play) == sorted(hand)
        for play in plan:
            assert is_combo(play, rules) or (steals and len(play) == 1 and rules.is_wild(play[0]))


@MORE
@given(rules_and_hand(most_cards=7))
def test_partitioning_agrees_with_brute_force(case):
    def cost(card):
        return (card.rank or 5) % 7

    rules, hand = case
    best = best_partition(hand, rules, cost)
    assert best.cost == sum(map(cost, best.rest)) == oracle.least_cost(hand, rules, cost)
    assert sorted([*best.rest, *(card for combo in best.combos for card in combo)]) == sorted(hand)


@pytest.mark.slow
@pytest.mark.parametrize(("wrap_runs", "runs"), [(False, 10_240), (True, 13_312)])
def test_the_published_poker_counts(wrap_runs, runs):
    rules, kinds, hands = ComboRules(wilds=(), wrap_runs=wrap_runs), Counter(), 0
    for hand in combinations(standard_deck(), 5):
        hands += 1
        for reading in readings(hand, rules):
            kinds[reading.kind] += 1
    assert hands == 2_598_960
    assert kinds == {"full_house": 3_744, "flush": 5_148, "run": runs}
