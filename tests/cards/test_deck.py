import copy
import pickle
import random
from collections import Counter

import blackjack
import pytest

from quickquash import (
    JOKER,
    Card,
    CardError,
    Deck,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    Rank,
    RulesError,
    Suit,
    deal,
    explain,
    format_cards,
    hand_svg,
    is_combo,
    kit,
    parse_cards,
    quicky,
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


def test_a_deck_is_the_standard_one_shuffled():
    assert tuple(Deck(seed=1)) == shuffled(standard_deck(), 1)
    options = {"jokers": 2, "decks": 2, "ranks": "789TJQKA"}
    assert tuple(Deck(**options, seed=5)) == shuffled(standard_deck(**options), 5)
    assert list(Deck()) != list(Deck())


def test_a_seed_gives_the_same_shuffles_in_every_release():
    deck, orders = Deck.from_cards("As 2s 3s 4s 5s 6s", seed=1), []
    for _ in range(3):
        orders.append(format_cards(deck))
        deck.shuffle()
    assert orders == ["As 2s 3s 4s 5s 6s", "5s As 4s 6s 3s 2s", "As 4s 6s 5s 2s 3s"]


def test_drawing_dealing_and_putting_back():
    deck = Deck.from_cards("As Ks Qs Js Ts 9s 8s")
    assert (deck.draw(), deck.draw(1), deck.draw(0)) == (Card("As"), (Card("Ks"),), ())
    assert list(map(format_cards, deck.deal(players=2, each=2))) == ["Qs Ts", "Js 9s"]
    deck.put("2h 3h")
    deck.put(["4h", Card("5h")], bottom=True)
    assert (format_cards(deck), len(deck), repr(deck)) == ("2h 3h 8s 4h 5h", 5, "<Deck of 5 cards>")
    assert ("8♠" in deck, Card("As") in deck) == (True, False)
    assert (list(map(len, deck.deal(2, None))), bool(deck)) == ([3, 2], False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda deck: deck.draw(3), "Cannot draw 3 cards: the deck has 2 cards left"),
        (lambda deck: deck.draw(-1), "count must be a whole number"),
        (lambda deck: deck.draw(None), "count must be a whole number"),
        (lambda deck: deck.draw(True), "count must be a whole number"),
        (lambda deck: deck.deal(3, 1), "need 3 cards, but there are 2"),
        (lambda deck: deck.put("7h 7x"), "Cannot read '7x'"),
        (lambda deck: deck.put("7h", bottom="no"), "bottom must be True or False"),
        (lambda deck: deck.put(["7h"] * 9_999), "at most 10,000 cards"),
        (lambda deck: "ace" in deck, "needs a suit"),
    ],
)
def test_a_refusal_leaves_the_deck_as_it_was(change, message):
    deck = Deck.from_cards("As Ks")
    with pytest.raises(QuickquashError, match=message):
        change(deck)
    assert format_cards(deck) == "As Ks"


def test_an_empty_deck_has_no_card_to_draw():
    with pytest.raises(RulesError, match="Cannot draw 1 card: the deck has 0 cards left"):
        Deck.from_cards("").draw()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))]
)
def test_a_copy_of_a_deck_is_independent_and_shuffles_alike(clone):
    deck = Deck()
    twin = clone(deck)
    drawn = deck.draw(5)
    assert (len(twin), twin.draw(5)) == (52, drawn)
    deck.shuffle()
    twin.shuffle()
    assert list(deck) == list(twin)


def test_a_deck_goes_wherever_cards_do_and_is_not_used_up():
    deck = Deck.from_cards("9s 9h")
    assert is_combo(deck) and recognize(deck) and explain(deck) == "9h 9s is a pair."  # noqa: PT018
    assert quicky.Play(deck) == quicky.Play("9s 9h")
    assert hand_svg(deck) == hand_svg("9s 9h")
    assert kit.shuffle(deck, 1, 0) == shuffled(deck, 1) == shuffled("9s 9h", 1)
    assert QuickyRules(wilds=deck).wilds == set(deck)
    assert (
        QuickyGame.from_hands(["3c", "4c"], draw_pile=deck).view(0).draw_pile_size == len(deck) == 2
    )


@pytest.mark.parametrize(
    ("cards", "answers", "result"),
    [
        ("As 9c Kd 8c", "", "You win."),
        ("Ts 9c 6d 8c Kh", "y", "You lose."),
        ("Ts 9c 7d 8c", "n", "It is a tie."),
        ("As Tc 5d 6c Kh Qh", "yn", "You win."),
        ("Ts Tc 7d 9c", "n", "You lose."),
    ],
)
def test_the_blackjack_example(cards, answers, result, monkeypatch):
    typed = iter(answers)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert blackjack.play(Deck.from_cards(cards)) == result
