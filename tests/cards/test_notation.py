import itertools
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickquash import JOKER, Card, CardError, format_cards, parse_cards, standard_deck
from tests.support import strategies


@pytest.mark.parametrize(
    "text",
    [
        *["Td", "10D", "td", "D10", "dT", "10♦", "10♢", "10 ♦", "♦10", "♦ 10", "10 d", "10♦\ufe0f"],
        *["🃊", "Ｔｄ", "１０Ｄ", "ten of diamonds", "10 of Diamonds", "TEN OF DIAMONDS", " Td\r\n"],
        *[
            "the ten of diamonds",
            "ten-of-diamonds",
            "10_of_diamonds",
            "ten diamonds",
            "diamond ten",
        ],
        *["\ufeffTd", "\u200eTd\u200b", "'Td'", "Td.", "10\u00a0♦"],
    ],
)
def test_ways_to_write_the_ten_of_diamonds(text):
    assert str(Card.parse(text)) == "Td"


@pytest.mark.parametrize(
    "text", ["Jk", "JK", "Jkr", "Joker", "red joker", "Black Joker", "🃏", "🂿", "🃟"]
)
def test_ways_to_write_a_joker(text):
    assert Card.parse(text) is JOKER


@pytest.mark.parametrize(
    "text",
    [
        *["Ac 2d Th", "Ac\u00a02d\u3000Th", "Ac\t2d\r\nTh", "Ac,2d, Th,", "Ac;2d;Th", "Ac-2d-Th"],
        *["Ac – 2d — Th", "Ac, 2d and Th", "['Ac', '2d', 'Th']", '("Ac", "2d", "10h")', "Ac2d10h"],
        *["“Ac” ‘2d’ {Th}", "1c 2d T❤", "A♣2♦10❤\ufe0f", "cAd2h10", "🃑🃂🂺", "A ♣ 2 ♦ 10 ♥"],
        *["♣ A ♦ 2 ♥ 10", "ace of clubs, deuce of diamonds and ten of hearts", "Ａｃ，２ｄ、Ｔｈ"],
    ],
)
def test_ways_to_write_a_hand(text):
    assert format_cards(text) == "Ac 2d Th"


def test_every_two_cards_can_be_run_together():
    for pair in itertools.product(standard_deck(jokers=1), repeat=2):
        assert parse_cards("".join(map(str, pair))) == pair
        assert parse_cards("".join(card.symbol for card in pair)) == pair


@pytest.mark.parametrize(
    ("text", "piece", "hint"),
    [
        ("J", "'J'", "'Jk' for a joker"),
        ("7h J 8h", "'J'", "jack with its suit"),
        ("7 8 9", "'7'", "needs a suit"),
        ("10", "'10'", "needs a suit"),
        ("A Ks", "'A'", "needs a suit"),
        ("kings", "'kings'", "needs a suit"),
        ("two sevens", "'two'", "needs a suit"),
        ("AKs", "'AKs'", "its own suit"),
        ("11s", "'11s'", "ranks are A, 2 to 10"),
        ("20h", "'20h'", "ranks are"),
        ("7h hearts", "'hearts'", "needs a rank"),
        ("🂬", "knight of spades", "jack, queen, king"),
        ("🂠", "back", "jack, queen, king"),
        ("7x", "'7x'", "write a rank and a suit"),
        ("\x1b[2J", r"'\x1b'", "a control character"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_piece_and_a_hint(text, piece, hint):
    with pytest.raises(CardError) as caught:
        parse_cards(text)
    assert piece in str(caught.value)
    assert hint in str(caught.value)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (None, "not None"),
        (b"7h", "bytes"),
        ({"7h": 2}, "dict"),
        ([7], "not 7"),
        ([["7h"]], "a list"),
        (["7h 8h"], "names 2"),
        ([""], "names 0"),
        (10**5000, "huge number"),
        ("7h " * 4000, "10,000 characters"),
        (itertools.repeat(JOKER), "10,000 cards"),
    ],
    ids=range(10),
)
def test_what_is_not_cards_is_refused(cards, cause):
    with pytest.raises(CardError, match=cause):
        parse_cards(cards)


def test_two_words_run_together_give_that_card_or_our_error():
    for card in standard_deck():
        ranks = [card.rank.letter, card.rank.name]
        suits = [card.suit.letter, card.suit.symbol, card.suit.value, card.suit.value[:-1]]
        for rank, suit in itertools.product(ranks, suits):
            for text in (rank + suit, suit + rank):
                with suppress(CardError):
                    assert Card.parse(text) == card


def test_parsing_never_counts_copies():
    assert format_cards("7h 7♥") == "7h 7h"
    assert parse_cards("") == ()


PIECES = [*"AKQJT0123456789cdhs♣♥ ,-🃏🂬\ufe0f", "of", "and", "ten", "joker", "spades", "red"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_cards_that_read_back_or_our_error(text):
    with suppress(CardError):
        assert parse_cards(format_cards(text, symbols=True)) == parse_cards(text)


@given(
    st.lists(strategies.cards),
    st.sampled_from([" ", ", ", "-", " and ", ";\n"]),
    st.randoms(use_true_random=True),
)
def test_forms_can_be_mixed_in_one_hand(cards, separator, rng):
    forms = [rng.choice([str(c), c.symbol, c.name, str(c).upper(), c.name.title()]) for c in cards]
    assert parse_cards(separator.join(forms)) == tuple(cards)
