import copy
import pickle
from itertools import combinations

import pytest

from quickquash import (
    JOKER,
    Card,
    CardError,
    QuashRules,
    QuickyGame,
    Rank,
    RecordError,
    RulesError,
    Suit,
    from_data,
    parse_cards,
    quash,
    recognize,
    standard_deck,
    to_data,
)


def test_a_card_has_three_written_forms():
    card = Card(Rank.TEN, Suit.DIAMONDS)
    assert (str(card), card.symbol, card.name) == ("Td", "10♦", "ten of diamonds")
    assert (card.rank, card.suit, card.is_joker) == (10, Suit.DIAMONDS, False)


def test_the_joker_has_no_rank_or_suit():
    assert (JOKER.rank, JOKER.suit, JOKER.is_joker) == (None, None, True)
    assert (str(JOKER), JOKER.symbol, JOKER.name) == ("Jk", "Jk", "joker")


def test_every_form_of_every_card_reads_back():
    for card in standard_deck(jokers=1):
        forms = [str(card), repr(card), card.symbol, card.name]
        assert parse_cards(forms) == (card,) * 4
        assert pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == Card(card.rank, card.suit)
    assert len(set(standard_deck(jokers=2))) == 53


def test_cards_sort_by_rank_from_the_ace_with_the_joker_last():
    assert tuple(sorted(parse_cards("Jk Ks 2c As Ac"))) == parse_cards("Ac As 2c Ks Jk")
    assert Card.parse("2c") >= Card.parse("As")
    with pytest.raises(TypeError):
        sorted([JOKER, 5])


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        JOKER.rank = Rank.ACE
    with pytest.raises(AttributeError):
        del JOKER.suit


@pytest.mark.parametrize(("rank", "suit"), [(14, Suit.CLUBS), (Rank.ACE, None), ([], "x")])
def test_a_card_needs_a_real_rank_and_suit(rank, suit):
    with pytest.raises(CardError, match=r"A (rank|suit) is"):
        Card(rank, suit)


def test_a_card_can_be_made_from_its_text_and_padded():
    assert Card("AS") is Card(Rank.ACE, Suit.SPADES)
    assert f"{Card('AS'):>4}|{JOKER}" == "  As|Jk"
    for wrong in ("A", "As Ks", Rank.ACE, None):
        with pytest.raises(CardError):
            Card(wrong)


@pytest.mark.parametrize("text", ["♥", "♥️", "♡", "h", "H", "Hearts", " heart ", "ｈ"])
def test_a_suit_is_read_as_card_text_reads_it(text):
    assert Suit(text) is Card(f"7 {text}").suit is Card("7", text).suit is Suit.HEARTS


@pytest.mark.parametrize("text", ["10", "T", "t", "Ten", "１０"])
def test_a_rank_is_read_as_card_text_reads_it(text):
    assert Rank(text) is Card(f"{text} ♥").rank is Card(text, "h").rank is Rank(10) is Rank.TEN


@pytest.mark.parametrize("value", [True, 0, 14, 1.0, None, "", "14", "Jk", "7h", []])
def test_what_is_no_rank_is_refused_with_what_is_accepted(value):
    with pytest.raises(CardError, match="A rank is A, 2 to 10"):
        Rank(value)
    with pytest.raises(CardError, match="A rank is A, 2 to 10"):
        Card(value, Suit.SPADES)


@pytest.mark.parametrize("value", [1, None, "", "x", "red", []])
def test_what_is_no_suit_is_refused_with_what_is_accepted(value):
    with pytest.raises(CardError, match="A suit is clubs, diamonds"):
        Suit(value)


def test_ranks_and_suits_survive_pickling_and_copying():
    for member in (*Rank, *Suit):
        assert pickle.loads(pickle.dumps(member)) is copy.deepcopy(member) is member


@pytest.mark.parametrize("face", [{"rank": "K"}, {"rank": True}, {"suit": "h"}])
def test_json_takes_only_the_value_of_a_rank_or_a_suit(face):
    data = to_data(recognize("7h 7s"))
    data["stands_for"][0] |= face
    with pytest.raises(RecordError):
        from_data(data, QuickyGame)


def test_colours():
    colours = [card.colour for card in parse_cards("2c 2d 2h 2s Jk")]
    assert colours == ["black", "red", "red", "black", None]


def test_strength_puts_aces_high_and_the_joker_highest():
    hand = parse_cards("Jk As Ks 2c")
    assert sorted(hand, key=Card.strength) == list(parse_cards("2c Ks As Jk"))
    assert Card("9s").strength() == Card("9h").strength()
    assert Card("As").strength(list(Rank)) < Card("2c").strength(list(Rank))


def test_the_manuals_key_is_the_order_of_quash():
    plain = QuashRules(two_beats_ace=False)
    for pair in combinations(standard_deck(), 2):
        weaker = min(pair, key=lambda card: card.strength(suits="hdcs"))
        assert pair[quash.loser_of(dict(enumerate(pair)), plain)] is weaker


@pytest.mark.parametrize("ranks", ["789", "22", "", {Rank.TWO, Rank.ACE}, 7, [True]])
def test_an_order_that_cannot_place_the_card_is_refused(ranks):
    with pytest.raises(RulesError, match="ranks"):
        Card("2c").strength(ranks)
