"""The combo rules, by their numbers in the manual, with the examples of the published rules."""

import random

import pytest

from quickquash import (
    CardError,
    ComboRules,
    Face,
    Rank,
    Suit,
    format_cards,
    is_combo,
    parse_cards,
    readings,
    recognize,
    standard_deck,
)

NO_WILDS = ComboRules(wilds=())


def name(cards, **options):
    combo = recognize(cards, ComboRules(**options))
    return combo and combo.kind


def test_1_twelve_cards_are_wild():
    wilds = [card for card in standard_deck(jokers=2) if ComboRules().is_wild(card)]
    assert format_cards(wilds) == "2c 2d 2h 2s Jh Js Kc Kd Kh Ks Jk Jk"
    assert not is_combo("Jc 7h")
    assert is_combo("Jk 7h", NO_WILDS)


@pytest.mark.parametrize(
    ("cards", "kind"),
    [
        ("7h 7d", "pair"),
        ("7h 7d 7c", "triple"),
        ("7h 7d 7c 7s", "quadruple"),
        ("7h 7d 9c 9s", "two_pair"),
        ("7h 7d 9c 9s Qc Qd", "many_pair"),
        ("3h 3d 7h 7d 9c 9s Qc Qd", "many_pair"),
        ("7h 7d 7c 9c 9s", "full_house"),
        ("7h 7d 7c 7s 9c 9s 9d", "fuller_house"),
        ("7h 7d 7c 7s Ks 9c 9s 9d 9h", "fuller_house"),
        ("3h 5h 7h 9h Qh", "flush"),
        ("Ah 3h 5h 7h 8h 9h Qh", "flush"),
        ("3h 4d 5c 6s 7h", "run"),
        ("3h 4d 5c 6s 7h 8d 9c", "run"),
        ("3h 4d 5c 6s", None),
        ("3h 5h 7h 9h", None),
        ("7h", None),
        ("Jk", None),
        ("", None),
    ],
)
def test_1_the_kinds(cards, kind):
    assert name(cards) == kind


def test_1_a_wild_stands_for_any_card_even_itself_or_one_already_there():
    combo = recognize("4d 5c 2s 7h 8d")
    assert combo.cards == parse_cards("4d 5c 2s 7h 8d")
    assert combo.stands_for[1:3] == (Face(Rank.FIVE, Suit.CLUBS), Face(Rank.SIX, None))
    assert recognize("Ks Kh").stands_for[0] == Face(Rank.KING, Suit.HEARTS)
    assert recognize("7h 7d 7c 7s Jk").stands_for[4] == Face(Rank.SEVEN, None)
    assert recognize("3h 5h 7h 9h Ks").stands_for[4] == Face(None, Suit.HEARTS)


def test_1_a_combo_may_be_all_wilds():
    assert recognize("Jk Jk").stands_for == (Face(None, None),) * 2
    assert name("Ks 2h Js") == "triple"


def test_1_no_card_may_be_spare():
    assert not is_combo("7h 7d 9c")
    assert not is_combo("3h 4d 5c 6s 7h 7d")


def test_1_minimums_are_options():
    assert name("3h 5h 9h", min_flush=3) == "flush"
    assert name("3h 4d 5c", min_run=3) == "run"
    assert name("3h 4d 5c 6s 7h", min_run=6) is None


@pytest.mark.parametrize("check", [is_combo, recognize, readings])
def test_1_the_deck_limits_the_copies(check):
    for cards in ("7h 7♥", list(parse_cards("7h 7h")), ["7h"] * 2, list(parse_cards("7h")) * 256):
        with pytest.raises(CardError, match=r"7h \(seven of hearts\) appears"):
            check(cards)
    with pytest.raises(CardError, match="only 2"):
        check(parse_cards("Jk Jk Jk"))
    with pytest.raises(CardError, match="without jokers"):
        check(parse_cards("Jk 7h"), ComboRules(jokers=0))
    assert check("7h 7h Jk Jk Jk Jk", ComboRules(decks=2))


def test_2_five_six_and_seven_of_a_kind():
    assert name("7h 7d 7c 7s Ks") == "full_house"
    assert name("7h 7d 7c 7s Ks Kh") == "many_pair"
    assert name("7h 7d 7c 7s Ks Kh Kd") == "fuller_house"
    assert name("7h 7d 7c 7s 7h 7d 7c", decks=2) == "fuller_house"


@pytest.mark.parametrize("cards", ["7h 7d 7c 8s 8d 8h", "7h 7d 7c 7s 8d", "7h 7d 7c 8s 8d 9h 9d"])
def test_2_other_groupings_are_nothing(cards):
    assert not is_combo(cards)


def test_2_houses_and_pairs_of_any_size():
    rules = ComboRules(decks=8)
    assert recognize("7h 7d 7c 7s " * 8 + "9h 9d 9c 9s " * 8 + "Jk", rules).kind == "fuller_house"
    assert not is_combo("7h 7d 7c 7s " * 8 + "9h 9d 9c 9s " * 7 + "Jk", rules)
    assert len(recognize(standard_deck(jokers=8) * 8, ComboRules(decks=8, jokers=8))) == 480


def test_3_ranks_form_a_circle():
    assert format_cards(recognize("3s 2c Ad Kh Qs")) == "Qs Kh Ad 2c 3s"
    assert name("Qs Kh Ad 2c 3s", wilds=()) == "run"
    assert name("Kh Ad 2c 3s 4h 5d", wilds=()) == "run"


def test_3_without_wrapping_the_ace_is_low_or_high():
    options = {"wilds": (), "wrap_runs": False}
    assert name("Ad 2c 3s 4h 5d", **options) == name("Td Jc Qs Kh Ad", **options) == "run"
    assert name("Qs Kh Ad 2c 3s", **options) is None
    assert name("Ad 2c 3s 4h 5d 6c 7s 8h 9d Tc Js Qh Kd", **options) == "run"
    assert name("Ad 2c 3s 4h 5d 6c 7s 8h 9d Tc Js Qh Kd Ac", **options) is None


def test_3_a_long_run_goes_round_again():
    fifteen = "Ad 2c 3s 4h 5d 6c 7s 8h 9d Tc Js Qh Kd 7c 8c"
    assert name(fifteen, wilds=()) == "run"
    assert name(fifteen.replace("8c", "9c"), wilds=()) is None
    assert name(fifteen, wilds=(), max_run=14) is None


def test_4_the_name_is_the_first_that_fits_at_face_value():
    assert name("Ts Js Qs Ks As") == "flush"
    assert name("Js Qd Kh Ac 2d") == "run"
    assert [combo.kind for combo in readings("Js Qd Kh Ac 2d")] == ["full_house", "run"]
    assert name("7h 7d Ks Kh") == "two_pair"
    assert name("7h 7d Ks 2h") == "quadruple"


@pytest.mark.parametrize(
    ("cards", "options"), [("7h 7h", {}), ("Jk 7h", {"jokers": 0}), ("7h " * 300, {"decks": 8})]
)
def test_a_list_with_too_many_of_a_card_is_refused(cards, options):
    with pytest.raises(CardError):
        is_combo(list(parse_cards(cards)), ComboRules(**options))


def test_hands_with_the_same_ranks_are_told_apart_by_their_suits():
    rules = ComboRules(max_run=78)  # Rules that have remembered nothing yet.
    answers = {
        "3h 5h 7h 9h Jc": False,
        "3h 5h 7h 9h Jh": True,
        "3s 5s 7s 9s Js": True,
        "3s 5s 7s 9d Js": False,
        "3s 5s 7s 9s Kd": True,
        "3c 5s 7s 9s Ks": False,
    }
    for _ in range(2):
        assert {hand: is_combo(parse_cards(hand), rules) for hand in answers} == answers


def test_a_list_of_any_length_gets_the_answer_that_its_text_gets():
    rng = random.Random(0)
    for options in ({}, {"wilds": standard_deck()}, {"wilds": ()}, {"decks": 2}):
        rules = ComboRules(**options)
        deck = standard_deck(decks=rules.decks, jokers=1)
        for size in range(len(deck) + 1):
            for cards in (rng.sample(deck, size), deck[:size]):
                assert is_combo(cards, rules) == is_combo(format_cards(cards), rules)


@pytest.mark.parametrize(("held", "impossible"), [("Ks 7h", "Jk 7h"), ("7c 7d 7h", "7c 7d 7d")])
def test_a_remembered_answer_is_not_given_for_cards_that_the_deck_lacks(held, impossible):
    rules = ComboRules(jokers=0)
    assert is_combo(parse_cards(held), rules)
    with pytest.raises(CardError):
        is_combo(parse_cards(impossible), rules)
