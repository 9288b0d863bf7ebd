import itertools
import re
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickquash import (
    JOKER,
    Card,
    CardError,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    Rank,
    RulesError,
    explain,
    find_combos,
    format_cards,
    is_combo,
    is_wild,
    nearest_miss,
    parse_cards,
    plan_going_out,
    quash,
    quicky,
    recognize,
    standard_deck,
)
from quickquash.cards.card import USUAL_SPELLINGS
from quickquash.cards.hands import read_any_cards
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


RANGE_MARKS = [
    "-",
    " - ",
    "–",
    " — ",
    "−",
    "--",
    "..",
    "...",
    " … ",
    "->",
    " -> ",
    ">",
    "'-'",
    "－",
]
LIST_MARKS = [
    " ",
    ",",
    ", ",
    "; ",
    "/",
    " & ",
    "+",
    " and ",
    "\n",
    "\n- ",
    ", - ",
    ". ",
    "_",
    "> <",
]


@pytest.mark.parametrize("mark", RANGE_MARKS + LIST_MARKS)
def test_two_cards_that_could_be_the_ends_of_a_range_are_refused(mark):
    for first, last in product(standard_deck(jokers=1)[::3], repeat=2):
        gap = abs(first.rank - last.rank) if first.rank and last.rank else 0
        text = f"{first}{mark}{last.symbol}"
        if mark in RANGE_MARKS and gap not in (0, 1, 12):
            with pytest.raises(CardError, match=f"^{first}-{last} could be two cards, or the run "):
                parse_cards(text)
        else:
            assert parse_cards(text) == (first, last)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("9h..Kh", "the run 9h-Th-Jh-Qh-Kh. Write '9h Kh' or '9h-Th-Jh-Qh-Kh'."),
        ("2s-6d", "the run 2-3-4-5-6. Write '2s 6d' or each card of the run."),
        ("2-6", "the run 2-3-4-5-6. Write '2 6' or '2-3-4-5-6'."),
        ("2-6 of hearts", "the run 2h-3h-4h-5h-6h. Write '2 6h' or '2h-3h-4h-5h-6h'."),
        ("king of hearts - nine of hearts", "the run 9h-Th-Jh-Qh-Kh."),
        ("A..10", "the run T-J-Q-K-A."),
        ("2->T", "the run 2-3-4-5-6-7-8-9-T."),
        ("Q-3", "the run Q-K-A-2-3."),
        ("Jk 2h 3h ... 6h", "the run 3h-4h-5h-6h."),
        ("🂢-🂦", "the run 2s-3s-4s-5s-6s."),
    ],
)
@pytest.mark.parametrize("judge", [is_combo, explain, is_wild])
def test_the_refusal_of_a_range_names_both_readings(judge, text, readings):
    with pytest.raises(CardError, match=re.escape(f"could be two cards, or {readings}")):
        judge(text)


@pytest.mark.parametrize(
    "call",
    [
        *(recognize, nearest_miss, find_combos, plan_going_out, quicky.Play, quash.Discard),
        QuickyGame().parse_command,
        lambda text: QuickyGame().parse_command(f"play {text}"),
        lambda text: QuickyRules(wilds=text),
    ],
)
def test_a_range_is_refused_wherever_cards_go_in(call):
    with pytest.raises(QuickquashError, match="could be two cards, or the run"):
        call("9h-Kh")


@pytest.mark.parametrize("text", ["9s-9h", "2h - Kd - 7h", "7h-7d 9s-9h", "2h..5h..9h", "AsKs-5d"])
def test_a_list_with_hyphens_keeps_its_meaning(text):
    assert parse_cards(text) == parse_cards(re.sub("[-.]", " ", text))


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("7 8 9 10 12", "789TQ"),
        ("1,11,13", "AJK"),
        ("8910111213", "89TJQK"),
        ("123456789T", "A23456789T"),
        ("9 10 A2", "A29T"),
    ],
)
def test_a_number_among_some_ranks_is_one_rank(text, letters):
    assert standard_deck(ranks=text) == standard_deck(ranks=letters)


def test_a_rank_may_be_given_as_the_text_of_its_number():
    assert [Rank(str(number)) for number in range(1, 14)] == list(Rank)
    with pytest.raises(CardError, match="not '14'"):
        Rank("14")
    with pytest.raises(RulesError, match="not '7 8 14'"):
        standard_deck(ranks="7 8 14")


SPELLINGS = sorted(each for each in USUAL_SPELLINGS if isinstance(each, str))
NEAR_SPELLINGS = ["9", "s", "♠", "of", "-", "(", "red", "1s", "tD", "Jk2", "hearts", "10", "", "x"]
SPACES = [" ", " ", " ", "  ", "\t", "\n", "\u00a0", "\u2003", "\x1c", "\x85", "\u200b", ""]


def outcome_of(read, given):
    try:
        return read(given)
    except CardError as error:
        return str(error)


def test_each_usual_spelling_is_what_the_general_reader_makes_of_it():
    assert all(read_any_cards(text) == (USUAL_SPELLINGS[text],) for text in SPELLINGS)


@settings(max_examples=settings().max_examples * 5)
@given(
    st.lists(
        st.sampled_from(SPELLINGS) | st.sampled_from(SPELLINGS + NEAR_SPELLINGS * 5), max_size=7
    ),
    st.lists(st.sampled_from(SPACES), min_size=8, max_size=8),
)
def test_the_short_cuts_give_just_what_the_general_reader_gives(words, spaces):
    text = "".join(space + word for space, word in zip(spaces, [*words, ""], strict=False))
    for given_ in (text, words):
        cards = outcome_of(read_any_cards, given_)
        assert outcome_of(parse_cards, given_) == cards
        if isinstance(cards, tuple):
            by_matcher = outcome_of(lambda each: recognize(each) is not None, cards)
            assert outcome_of(is_combo, given_) == by_matcher


@pytest.mark.parametrize("given_", ["7h " * 3334, ["7h"] * 10_001, [["7h"]], [7]], ids=range(4))
def test_the_short_cuts_refuse_what_the_general_reader_does(given_):
    with pytest.raises(CardError) as caught:
        parse_cards(given_)
    assert str(caught.value) == outcome_of(read_any_cards, given_)
