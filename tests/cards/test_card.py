import copy
import pickle

import pytest

from quickquash import JOKER, Card, CardError, Rank, Suit, parse_cards, standard_deck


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
    with pytest.raises(CardError, match="needs a Rank and a Suit"):
        Card(rank, suit)


def test_a_card_can_be_made_from_its_text_and_padded():
    assert Card("AS") is Card(Rank.ACE, Suit.SPADES)
    assert f"{Card('AS'):>4}|{JOKER}" == "  As|Jk"
    for wrong in ("A", "As Ks", Rank.ACE, None):
        with pytest.raises(CardError):
            Card(wrong)
