import random
from collections import Counter

import pytest

from quickquash import (
    JOKER,
    CardError,
    QuickyGame,
    Rank,
    RulesError,
    Suit,
    deal,
    explain,
    format_cards,
    kit,
    parse_cards,
    recognize,
    remove_cards,
    shuffled,
    sort_cards,
    standard_deck,
)


def test_a_deck_has_52_different_cards_and_its_jokers():
    assert len(set(standard_deck())) == len(standard_deck()) == 52
    assert standard_deck(jokers=2) == (*standard_deck(), JOKER, JOKER)


def test_a_seed_gives_one_order_for_good():
    assert format_cards(shuffled(standard_deck(), 7)[:6]) == "5d Qh Qs 4s 5s Kd"


def test_without_a_seed_the_order_is_fresh_and_the_global_generator_untouched():
    before = random.getstate()
    assert shuffled(standard_deck()) != shuffled(standard_deck())
    assert random.getstate() == before


def test_all_orders_are_about_equally_likely():
    orders = Counter(shuffled("As 2s 3s 4s", seed) for seed in range(12_000))
    assert len(orders) == 24
    assert sum((count - 500) ** 2 / 500 for count in orders.values()) < 49.7  # χ², p = 0.001


def test_dealing_goes_round_the_table():
    hands, rest = deal(standard_deck(), 3)
    assert ([len(hand) for hand in hands], rest) == ([18, 17, 17], ())
    hands, rest = deal("As 2s 3s 4s 5s", 2, 2)
    assert list(map(format_cards, [*hands, rest])) == ["As 3s", "2s 4s", "5s"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: deal("As 2s 3s", 2, 2), "need 4 cards"),
        (lambda: deal("As", 0), "players"),
        (lambda: standard_deck(-1), "jokers"),
        (lambda: shuffled("As", "7"), "seed"),
        (lambda: shuffled("As", True), "seed"),
        (lambda: shuffled("As", 2**2000), "seed"),
    ],
)
def test_an_invalid_argument_is_named_in_the_error(call, cause):
    with pytest.raises(RulesError, match=cause):
        call()


def test_hands_are_multisets():
    assert format_cards(remove_cards("Jk 7h Jk 2c", "2c Jk")) == "7h Jk"
    with pytest.raises(CardError, match="has only 1 Jk"):
        remove_cards("Jk 7h", "Jk Jk")
    with pytest.raises(CardError, match="has no 8h"):
        remove_cards("Jk 7h", "8h")


@pytest.mark.parametrize("as_set", [set, frozenset, lambda cards: set(map(str, cards))])
def test_a_set_is_read_in_display_order(as_set):
    cards = standard_deck(jokers=1)[30:]
    given = as_set(cards)
    assert parse_cards(given) == cards
    assert shuffled(given, seed=1) == shuffled(cards, seed=1)
    assert kit.shuffle(set(cards), 1, 0) == shuffled(cards, seed=1)
    assert (deal(given, 2), format_cards(given)) == (deal(cards, 2), format_cards(cards))
    games = [QuickyGame.from_hands(["2c", "3c"], draw_pile=pile, seed=1) for pile in (given, cards)]
    assert games[0].state == games[1].state
    assert explain({"9", "K", "7", "3"}) == explain("3 7 9 K")


def test_each_of_several_decks_has_its_jokers():
    assert standard_deck(jokers=2, decks=2) == standard_deck(jokers=2) * 2
    with pytest.raises(RulesError, match="decks"):
        standard_deck(decks=0)


def test_ranks_and_suits_may_be_given_as_members():
    ranks, suits = [Rank.KING, Rank.ACE], (Suit.SPADES, Suit.HEARTS)
    assert standard_deck(ranks=ranks) == standard_deck(ranks="KA")
    assert sort_cards("Ah As Kh", ranks=ranks, suits=suits) == parse_cards("Kh As Ah")
    assert recognize("Ah As").strength(ranks, suits) == recognize("Ah As").strength("KA", "sh")
