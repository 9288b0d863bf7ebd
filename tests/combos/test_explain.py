import random
from functools import cache
from itertools import combinations_with_replacement, product

import attrs
import pytest
from hypothesis import given

from quickquash import (
    JOKER,
    ComboRules,
    Face,
    NearMiss,
    Pattern,
    QuashRules,
    QuickyGame,
    Rank,
    Suit,
    explain,
    from_data,
    is_combo,
    nearest_miss,
    parse_cards,
    remove_cards,
    standard_deck,
    to_data,
)
from tests.support.oracle import subsets
from tests.support.strategies import rules_and_hand


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [
        ("7h 7d", "7d 7h is a pair."),
        ("7h 7d 9c Ks", "7d 7h 9c Ks is two pair, with Ks as a nine."),
        ("Jk Jk", "Two jokers are a pair."),
        ("7c 7d 7h Jk 2c", "7c 7d 7h 2c and a joker is a full house, with a joker as a two."),
        (
            "9s 9h 9d 9c Jk Jk 2c",
            "9c 9d 9h 9s 2c and two jokers is a fuller house, with two jokers as two twos.",
        ),
        ("4d 5c 2s 7h 8d", "4d 5c 2s 7h 8d is a run from four to eight, with 2s as a six."),
        (
            "5d 6c 7s 8h Jk",
            "5d 6c 7s 8h and a joker is a run from five to nine, with a joker as a nine.",
        ),
        (
            "Jd Qc Kh As Jk",
            "Jd Qc Kh As and a joker is a run from ten to ace, with a joker as a ten.",
        ),
        ("3h 5h 7h 9h Ks", "3h 5h 7h 9h Ks is a flush in hearts, with Ks as a heart."),
        ("", "No cards were given, so there is no combo."),
    ],
)
def test_a_combo_is_named_with_what_its_wilds_stand_for(cards, sentence):
    assert explain(cards) == sentence


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("Ks", "a lone wild is played as a steal"),
        ("7h", "it is 1 card short of a pair (add a seven)"),
        ("4d 5c 7h 8d", "it is 1 card short of a run (add a six)"),
        ("3h 5h 9h Qh", "it is 1 card short of a flush (add a heart)"),
        ("8d Td 9d Ah 4s", "with two diamonds in place of Ah 4s it would be a flush"),
        ("3h 7h Qc Jc 5h", "with two hearts in place of Jc Qc it would be a flush"),
        ("3h 4d 5c 6s 7h Qd", "without Qd it would be a run"),
        ("3h 5h 9h Qh 7c", "with a heart in place of 7c it would be a flush"),
        (
            "7h 7d 9c",
            "it is 1 card short of two pair (add a nine); without 9c it would be a pair",
        ),
        (
            "7h 7d 7c 8s 8d 8h",
            "its groups are 3+3 where a house needs 4+3, so it is 1 card short of a fuller house "
            "(add an eight); without 7h it would be a full house",
        ),
    ],
)
def test_a_miss_is_given_its_nearest_combo(cards, reason):
    assert explain(cards) == f"{cards} is not a combo: {reason}."


def test_only_the_kinds_in_force_are_suggested():
    tractor = Pattern("tractor", (2, 2, 2), consecutive=True)
    rules = ComboRules(kinds=(), patterns=[tractor])
    assert explain("7h 7d 8h 8d 9c", rules).endswith("1 card short of a tractor (add a nine).")
    assert explain("7h 7d 8h 8d 9c Jk", rules).endswith("is a tractor, with a joker as a nine.")
    assert "it holds none" in explain("3h 7d Qc", rules)


def test_a_near_miss_is_data():
    assert nearest_miss("7h 7d") is None
    assert nearest_miss("7h 7d 9c") == NearMiss("two_pair", (Face(Rank.NINE, None),), ())
    assert nearest_miss("4d 5c 6s 7h 8d Qs") == NearMiss("run", (), parse_cards("Qs"))
    miss = nearest_miss("4d 5c 7h 8d")
    assert to_data(miss)["add"] == [{"rank": 6, "suit": None}]
    assert from_data(to_data(miss), QuickyGame) == miss


@given(rules_and_hand(most_cards=7))
def test_making_the_change_of_a_near_miss_makes_a_combo(case):
    rules, hand = case
    rules, miss = attrs.evolve(rules, decks=8), nearest_miss(hand, rules)
    assert (miss is None) == is_combo(hand, rules)
    if miss and miss.kind:
        fitting = [
            [c for c in standard_deck() if f.rank in (None, c.rank) and f.suit in (None, c.suit)]
            for f in miss.add
        ]
        rest = remove_cards(hand, miss.remove)
        assert any(is_combo(rest + added, rules) for added in product(*fitting))


def test_too_few_natural_cards_is_explained():
    assert explain("Kh 2c", ComboRules(min_naturals=1)) == (
        "Kh 2c is not a combo: a combo needs at least 1 card that is not wild, "
        "so it is 1 card short of a triple (add any card)."
    )


def size_of_change(miss):
    return max(len(miss.add), len(miss.remove)), len(miss.remove), len(miss.add)


@cache
def completes(kept, count, rules):
    """Whether some ``count`` more cards make a combo. One suit for them all is as good as any."""
    if not rules.min_naturals:
        return is_combo(kept + (JOKER,) * count, rules)
    suits = [[card for card in standard_deck() if card.suit is suit] for suit in Suit]
    ways = (way for cards in suits for way in combinations_with_replacement(cards, count))
    return any(is_combo(kept + way, rules) for way in ways)


def smallest_change(hand, rules, most_added):
    """By trying every choice of cards to keep, with every number of cards to add."""
    rules = attrs.evolve(rules, decks=8, jokers=8)
    changes = [
        (max(count, len(hand) - len(kept)), len(hand) - len(kept), count, kept)
        for kept in subsets(hand)
        for count in range(most_added + 1)
    ]
    return next((c[:3] for c in sorted(changes) if completes(c[3], c[2], rules)), None)


def check_nearest(hand, rules, as_combo_rules=None):
    miss = nearest_miss(hand, rules)
    if miss is None:
        return
    rules = as_combo_rules or rules
    # Under min_naturals, brute force must try every card, so it can afford only two.
    most_added = 2 if rules.min_naturals else max(4, len(hand))
    smallest = smallest_change(hand, rules, most_added)
    if miss.kind is None:
        assert smallest_change(hand, rules, min(4, most_added)) is None
    elif len(miss.add) <= most_added:
        assert size_of_change(miss) == smallest
    else:
        assert smallest is None or size_of_change(miss) < smallest


@given(rules_and_hand(most_cards=7))
def test_no_change_is_smaller_under_any_rules(case):
    rules, hand = case
    check_nearest(hand, rules)


@pytest.mark.parametrize("size", [3, 4, 5, 6, 7])
def test_no_change_is_smaller_in_quicky_or_in_quash(size):
    rng = random.Random(size)
    discards = ComboRules(
        kinds=["quadruple", "run"], wilds=(), min_run=4, max_run=4, wrap_runs=False
    )
    for _ in range(25):
        check_nearest(rng.sample(standard_deck(jokers=2), size), ComboRules())
        check_nearest(rng.sample(standard_deck(), size), QuashRules(), discards)


def test_a_change_may_add_more_than_four_cards_if_it_is_the_smallest():
    hand = "Ac 3d 4h 5s 6c 7d 8h 9s Tc Jd Qh"
    miss = nearest_miss(hand, ComboRules(kinds=["pair", "many_pair"]))
    assert size_of_change(miss) == (6, 5, 6)
    assert size_of_change(nearest_miss("Qh 9s Kc Ah Jc 4d 6d")) == (2, 2, 1)


def test_cards_to_add_that_must_match_each_other_are_not_called_any_cards():
    assert explain("7h 7d", ComboRules(kinds=["full_house"])).endswith(
        "(add a seven and two cards of one rank)."
    )


def test_a_card_that_is_wild_is_not_advised_where_a_natural_one_is_needed():
    sequence = Pattern("sequence", (1, 1, 1), consecutive=True, same_suit=True)
    rules = ComboRules(kinds=(), patterns=[sequence], wilds="6h", min_naturals=2)
    assert nearest_miss("4h Jk", rules).add == (Face(Rank.FIVE, Suit.HEARTS),)
