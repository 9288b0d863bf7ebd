"""Ranks that are given without their suits."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given

from quickquash import (
    CardError,
    ComboRules,
    explain,
    is_combo,
    nearest_miss,
    placings,
    readings,
    recognize,
)
from tests.support.strategies import deck_of, rules_and_hand


@pytest.mark.parametrize(
    ("cards", "answer"),
    [
        ("Queen, King, Ace, 2, 3", True),
        ("7 7 7 K", True),
        ("QKA23", True),
        (["7", "seven", "Kh"], True),
        ("3h 5h 7h 9h K", True),
        ("7 9", False),
        ("3-4-5-6-7", True),
        ("7-7", True),
        ("7-8", False),
        ("7 7 7", True),
        ("A 2 3 4 5s", True),
        ("3, 3s", True),
        ("3 3 5 7 9", False),
    ],
)
def test_suits_that_cannot_matter_may_be_left_out(cards, answer):
    assert is_combo(cards) is answer


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("J 9", "because Jh and Js are wild: Jh 9c is a combo, but Jc 9d is not"),
        ("3 5 7 9 Q", "because cards of one suit can make a combo"),
        ("7 7 7 7 7h", "only 4 sevens in 1 deck"),
        ("7 x", "Cannot read 'x'"),
        ("three 7s", "three sevens, or a three and the seven of spades"),
        ("two 9s", "two nines, or a two and the nine of spades"),
        ("Kh 2 9s", "two nines"),
        ("2-6", "two cards, or the run 2-3-4-5-6"),
        ("10 – A", "two cards, or the run T-J-Q-K-A"),
    ],
)
@pytest.mark.parametrize("function", [is_combo, explain])
def test_the_error_says_why_suits_are_needed(function, cards, why):
    with pytest.raises(CardError, match=why):
        function(cards)


def test_an_explanation_invents_no_suit():
    assert explain("Queen, King, Ace, 2, 3") == "Q K A 2 3 is a run from queen to three."
    assert explain("7 7h 7 K") == "7 7 7h K is a quadruple, with K as a seven."
    assert "flush" not in explain("3 3 5 7 9")


def test_wilds_in_every_rank_are_refused_quickly():
    rules = ComboRules(wilds=[f"{rank}h" for rank in "A23456789TJQK"])
    with pytest.raises(CardError, match="Give each card its suit"):
        is_combo("A23456789TJQK", rules)


@given(rules_and_hand(most_cards=5))
def test_the_answer_is_that_of_every_choice_of_suits(case):
    rules, hand = case
    deck = Counter(deck_of(rules))
    choices = product(*([card for card in deck if card.rank is held.rank] for held in hand))
    answers = {is_combo(cards, rules) for cards in choices if Counter(cards) <= deck}
    text = [card.rank.letter if card.rank else "Jk" for card in hand]
    if len(answers) == 1:
        assert {is_combo(text, rules)} == answers
    else:
        with pytest.raises(CardError, match="The suits matter"):
            is_combo(text, rules)


@pytest.mark.parametrize("function", [recognize, readings, placings, nearest_miss])
def test_a_function_that_needs_suits_says_which_do_not(function):
    with pytest.raises(CardError, match="call is_combo or explain"):
        function("Q K A 2 3")
