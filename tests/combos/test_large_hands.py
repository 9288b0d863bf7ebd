"""Nothing lists a hand's combos: these calls would never return if it did."""

import random
from itertools import islice

import pytest

from quickquash import (
    CardError,
    ComboRules,
    Pattern,
    QuickyRules,
    RulesError,
    WorkLimitError,
    best_partition,
    find_combos,
    is_combo,
    parse_cards,
    plan_going_out,
    shuffled,
    standard_deck,
)
from quickquash.combos import matcher
from quickquash.combos.partition import leaves_nothing_over
from quickquash.combos.rules import matcher_of


@pytest.mark.parametrize(("size", "decks"), [(25, 1), (40, 1), (54, 1), (108, 2), (432, 8)])
def test_every_question_is_answered_on_a_large_hand(size, decks):
    rules = ComboRules(decks=decks)
    hand = shuffled(standard_deck(jokers=2) * decks, size)[:size]
    found = find_combos(hand, rules)
    first = list(islice(found, 100))
    assert len(set(first)) == 100
    assert first == list(islice(find_combos(hand[::-1], rules), 100))
    assert all(combo in found for combo in [*first, found.sample(random.Random(0))])
    assert len(found.largest()) >= size - 11
    assert set(found.additions(hand[:2])) == set(hand[2:])
    assert repr(found) == f"<combos in a hand of {size} cards>"
    assert not hasattr(found, "__len__")


def test_remembered_shapes_are_bounded_and_forgetting_changes_no_answer(monkeypatch):
    hands = [shuffled(standard_deck(), seed)[:5] for seed in range(300)]
    answers = list(map(is_combo, hands))
    monkeypatch.setattr(matcher, "_SHAPES_REMEMBERED", 20)
    rules = ComboRules(max_run=77)  # Rules that nothing has used yet.
    assert [is_combo(hand, rules) for hand in hands] == answers
    assert max(map(len, [rules._matcher.verdicts, *rules._matcher.matches.values()])) <= 20


def test_every_combo_can_be_sampled():
    found, rng = find_combos("3h 4h 5d 5h 9h Ks Jk"), random.Random(0)
    assert {found.sample(rng) for _ in range(5000)} == set(found)


def test_cards_that_are_not_held():
    found = find_combos("7h 7d Jk")
    assert "7h 7s" not in found
    assert "Jk Jk" not in found
    with pytest.raises(CardError, match="7h"):
        assert "7h 7♥" in found
    with pytest.raises(CardError, match="has no 7s"):
        found.additions("7s")


def test_two_plays_from_twenty_cards_take_little_work():
    rng, rules = random.Random(0), ComboRules()
    wilds = [card for card in standard_deck(jokers=2) if rules.is_wild(card)]
    naturals = [card for card in standard_deck() if card not in wilds]
    plans = [
        plan_going_out(rng.sample(wilds, count) + rng.sample(naturals, 20 - count), work_limit=5000)
        for count in range(9)
        for _ in range(10)
    ]
    assert {len(plan or ()) for plan in plans} == {0, 1, 2}
    assert all(len(play) == 1 or is_combo(play) for plan in plans for play in plan or ())


def test_past_the_work_limit_planning_says_so():
    with pytest.raises(WorkLimitError, match="after trying 10 partial plays"):
        plan_going_out("3c 3d 3h 5c 5d 5h 7c 7d 7h 9c 9d 9h", turns=5, work_limit=10)


def test_a_lone_wild_is_a_play_and_comes_first():
    assert plan_going_out("Ks") == (parse_cards("Ks"),)
    rules = ComboRules(kinds=["pair"])
    assert plan_going_out("7h 7d Ks", rules=rules) == (parse_cards("Ks"), parse_cards("7d 7h"))
    assert plan_going_out("") == ()
    assert plan_going_out("7h 7d", turns=0) is None


@pytest.mark.parametrize("plays_per_turn", [2, None])
def test_a_turn_may_hold_several_plays(plays_per_turn):
    hand = "7h 7d 7c 9h 9d 9c"
    assert plan_going_out(hand, 1, QuickyRules()) is None
    assert len(plan_going_out(hand, 1, QuickyRules(plays_per_turn=plays_per_turn))) == 2


def test_nonsense_arguments_are_named():
    with pytest.raises(RulesError, match="turns"):
        plan_going_out("7h 7d", turns=ComboRules())
    with pytest.raises(RulesError, match="rules must be ComboRules"):
        is_combo("7h 7d", {"decks": 2})


def test_a_plan_of_many_small_plays_is_found_within_the_work_limit():
    single = Pattern("single", (1,), consecutive=True, same_suit=True)
    rules = ComboRules(kinds=[], patterns=[single], wrap_runs=False)
    assert len(plan_going_out("Kc As 6d 4c 5s Jc 7d 6c Ac", 10, rules, steals=False)) == 9


def test_that_there_is_no_plan_takes_little_work_however_many_turns_there_are():
    rng, rules = random.Random(0), ComboRules()
    wilds = [card for card in standard_deck(jokers=2) if rules.is_wild(card)]
    naturals = [card for card in standard_deck() if card not in wilds]
    hands = [rng.sample(wilds, 2) + rng.sample(naturals, 13) for _ in range(12)]
    plans = [plan_going_out(hand, 10, work_limit=15_000) for hand in hands]
    assert None in plans
    for hand, plan in zip(hands, plans, strict=True):
        rest = best_partition(hand, cost=lambda card: int(card not in wilds)).cost
        assert (plan is None) == (rest > 0)


def test_a_card_that_fits_no_combo_is_left_over():
    work = matcher.Work(1000, "{}")
    assert leaves_nothing_over(matcher_of(None), parse_cards("3c 3d 7h 7s"), True, work)
    assert not leaves_nothing_over(matcher_of(None), parse_cards("3c 3d 7h 7s 9d"), True, work)
