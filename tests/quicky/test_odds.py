"""chance_of_going_out, against known values and against trying every turn in every order."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import attrs
import pytest

from quickquash import (
    CardError,
    QuickyRules,
    RulesError,
    WorkLimitError,
    chance_of_going_out,
    is_combo,
)
from quickquash.house_rules import PassLeft, PenaltyCards, ScoreCardsLeft, TakeDiscard
from tests.support import oracle
from tests.support.hooks import MAYHEM
from tests.support.strategies import deck_of


def brute_force(hand, rules):
    """Draws and plays may come in any order within a turn."""

    def less(cards, taken):
        return tuple(sorted((Counter(cards) - Counter(taken)).elements()))

    @cache
    def plays(hand):
        return [
            part
            for part in oracle.subsets(hand)
            if is_combo(part, rules) or (len(part) == 1 and rules.is_wild(part[0]))
        ]

    @cache
    def chance(hand, drawn, turns, played, has_drawn):
        if not hand or not turns:
            return Fraction(not hand)
        options = [Fraction(0)]
        if played or has_drawn:
            options.append(chance(hand, drawn, turns - 1, 0, False))
        if played < (rules.plays_per_turn or 99):
            options += [
                chance(less(hand, p), drawn, turns, played + 1, has_drawn) for p in plays(hand)
            ]
        if not has_drawn:
            left = less(unseen, drawn)
            results = (
                chance(tuple(sorted((*hand, c))), tuple(sorted((*drawn, c))), turns, played, True)
                for c in left
            )
            options.append(sum(results) / len(left))
        return max(options)

    unseen = less(deck_of(rules), hand)
    return chance(tuple(sorted(hand)), (), rules.declared_turns, 0, False)


@pytest.mark.parametrize(
    ("hand", "chance"),
    [
        ("Ac Ad 7s Tc Jh Qd Ks", Fraction(32, 47)),
        ("3c 5d 7h 9s Jc Qd Ah", 0),
        ("4d 5c 6s 7h 8d Qs Qh", 1),
        ("Jk", 1),
        ("", 1),
    ],
)
def test_known_chances(hand, chance):
    assert chance_of_going_out(hand) == chance


OPTIONS = [
    {},
    {"declared_turns": 1},
    {"plays_per_turn": 2},
    {"plays_per_turn": None, "declared_turns": 1},
    {"min_naturals": 2},
    {"min_flush": 3, "min_run": 3, "wilds": "", "jokers": 0},
    {"decks": 2, "declared_turns": 1},
]


def check_against_brute_force(options, sizes):
    rules, rng = QuickyRules(**options), random.Random(len(str(options)))
    for size in sizes:
        hand = rng.sample(deck_of(rules), size)
        assert chance_of_going_out(hand, rules) == brute_force(hand, rules), hand


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_small_hands_agree_with_brute_force(options):
    check_against_brute_force(options, [3, 4])


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_larger_hands_agree_with_brute_force(options):
    check_against_brute_force(options, [5, 6, 7])


def test_the_best_play_stops_drawing_once_it_has_a_sure_plan():
    """Three pairs take all three turns, so the first draw must be one of the three queens."""
    rules = QuickyRules(declared_turns=3, kinds=["pair"], wilds="", jokers=0)
    assert chance_of_going_out("3c 3d 9h 9c Qs", rules) == Fraction(3, 47)


@pytest.mark.slow
def test_three_turns_agree_with_brute_force():
    check_against_brute_force({"declared_turns": 3}, [3])


def test_rules_that_cannot_change_a_turn_do_not_change_the_odds():
    rules = QuickyRules(house_rules=[PassLeft(), PenaltyCards(), ScoreCardsLeft()])
    assert chance_of_going_out("Ac Ad 7s Tc Jh Qd Ks", rules) == Fraction(32, 47)


@pytest.mark.parametrize("options", [{"house_rules": [TakeDiscard()]}, {"after_play": MAYHEM}])
def test_rules_that_can_change_a_turn_are_refused(options):
    with pytest.raises(RulesError, match="cannot be worked out under"):
        chance_of_going_out("7h", QuickyRules(**options))


@pytest.mark.parametrize("turns", [5, 900])
def test_a_search_that_is_too_large_is_refused(turns):
    with pytest.raises(WorkLimitError):
        chance_of_going_out("3c 5d 7h 9s", QuickyRules(declared_turns=turns), work_limit=500)


def test_the_round_limit_cuts_the_turns_short():
    hand = "3c 3d 9h 9c"
    assert chance_of_going_out(hand, QuickyRules(kinds=["pair"])) == 1
    assert chance_of_going_out(hand, QuickyRules(kinds=["pair"], max_rounds=1)) == 0


def test_an_option_that_the_search_does_not_know_is_refused_unless_it_has_its_default():
    @attrs.frozen(kw_only=True)
    class NewerRules(QuickyRules):
        cards_per_draw: int = 1

    assert chance_of_going_out("Ac Ad 7s Tc Jh Qd Ks", NewerRules()) == Fraction(32, 47)
    with pytest.raises(RulesError, match="under the option cards_per_draw"):
        chance_of_going_out("Ac Ad 7s Tc Jh Qd Ks", NewerRules(cards_per_draw=3))


def test_a_card_that_has_been_seen_cannot_be_drawn():
    rules = QuickyRules(declared_turns=1)
    assert chance_of_going_out("9c", rules) == Fraction(15, 53)
    assert chance_of_going_out("9c", rules, seen="Ks") == Fraction(14, 52)
    with pytest.raises(CardError, match="appears 2 times"):
        chance_of_going_out("9c", seen="9c")


@pytest.mark.slow
def test_three_turns_with_seven_cards_are_within_the_work_limit():
    chance = chance_of_going_out("Qc 9s 8c Th Qd 9h 2c", QuickyRules(declared_turns=3))
    assert chance == Fraction(643, 1081)
