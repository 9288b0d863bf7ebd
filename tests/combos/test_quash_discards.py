"""The combo functions under Quash's rules."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

import quickquash
from quickquash import (
    Card,
    QuashGame,
    QuashRules,
    Rank,
    RulesError,
    Suit,
    explain,
    is_combo,
    quash,
    standard_deck,
)
from quickquash.house_rules import DiscardTriples, Jokers, PlayOn, War
from quickquash.quash.discards import discards
from tests.support.ordinary_rules import Revolution


@pytest.mark.slow
@pytest.mark.parametrize("wrap", [False, True])
def test_every_set_of_four_is_judged_as_the_game_judges_it(wrap):
    rules = QuashRules(wrap_straights=wrap)
    for cards in combinations(sorted(standard_deck()), 4):
        assert is_combo(cards, rules) == bool(discards(cards, wrap))


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("house", [[], [DiscardTriples(), War()], [PlayOn(), Revolution()]])
def test_the_combos_of_a_hand_are_its_legal_discards(house, wrap):
    rules, rng = QuashRules(hand_size=12, wrap_straights=wrap, house_rules=house), random.Random(0)
    for _ in range(40):
        view = QuashGame(seed=rng.getrandbits(32), rules=rules).view(0)
        found = {quash.Discard(combo) for combo in quickquash.find_combos(view.hand, rules)}
        assert found == set(view.legal_actions().of_type(quash.Discard))


def test_each_combo_function_takes_quash_rules():
    rules = QuashRules()
    assert explain("Q K A 2", rules).startswith("Q K A 2 is not a combo")
    assert quickquash.recognize("Jc Qd Kh As", rules).kind == "run"
    assert len(quickquash.readings("7c 7d 7h 7s", rules)) == 1
    assert len(quickquash.placings("7c 7d 7h 7s", rules)) == 1
    assert quickquash.nearest_miss("7c 7d 7h", rules).kind == "quadruple"
    assert quickquash.best_partition("7c 7d 7h 7s Kc", rules).cost == 1
    assert quickquash.plan_going_out("7c 7d 7h 7s Kc", rules=rules) is None
    with pytest.raises(RulesError, match="for Quicky"):
        quickquash.chance_of_going_out("7c", rules)


class Pairs(DiscardTriples):
    def offer(self, view):
        return [quash.Discard(view.hand[:2])]


@pytest.mark.parametrize("rule", [Jokers(), Pairs()])
def test_a_rule_that_cannot_be_followed_is_refused(rule):
    with pytest.raises(RulesError, match="only a game can say"):
        is_combo("7c 7d 7h 7s", QuashRules(house_rules=[rule]))


@pytest.mark.parametrize("wrap", [False, True])
def test_the_advice_for_any_four_ranks_changes_as_few_cards_as_can_be(wrap):
    rules = QuashRules(wrap_straights=wrap)
    hands = [tuple(map(Card, ranks, Suit)) for ranks in combinations_with_replacement(Rank, 4)]
    combos = [Counter(card.rank for card in hand) for hand in hands if discards(hand, wrap)]
    for hand in hands:
        ranks = Counter(card.rank for card in hand)
        fewest = min((combo - ranks).total() for combo in combos)
        if fewest:
            miss = quickquash.nearest_miss(hand, rules)
            removed = Counter(card.rank for card in miss.remove)
            assert ranks - removed + Counter(face.rank for face in miss.add) in combos
            assert len(miss.add) == fewest
            assert "in place of" in explain(hand, rules)


def test_a_discard_takes_no_turn_in_a_plan():
    plan = quickquash.plan_going_out("3h 4d 5c 6c 7c 7d 7h 7s", 1, QuashRules())
    assert [len(play) for play in plan] == [4, 4]
