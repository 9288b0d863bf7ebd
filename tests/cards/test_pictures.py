import re
from xml.etree import ElementTree

import pytest

from quickquash import card_svg, hand_svg, recognize, standard_deck


@pytest.mark.parametrize("card", standard_deck(jokers=1), ids=str)
def test_a_picture_is_named_ascii_and_drawn_with_paths_alone(card):
    text = card_svg(card)
    picture = ElementTree.fromstring(text.encode("ascii"))
    assert picture.get("aria-label") == picture[0].text == card.name
    assert (picture[1].text, "<text" in text) == (card.symbol, False)
    if card.rank and card.rank <= 10:
        assert text.count("<path") == card.rank + 4  # Each corner has a rank and a pip.


def test_a_row_of_cards_is_named_and_serves_notebooks():
    assert ElementTree.fromstring(hand_svg(["As", None]))[0].text == "ace of spades, face-down card"
    assert hand_svg("7h 7s") in recognize("7h 7s")._repr_html_()


@pytest.mark.parametrize(("four_colour", "count"), [(False, 2), (True, 4)])
def test_each_suit_can_have_its_own_colour(four_colour, count):
    pictures = [card_svg(f"7{suit}", four_colour=four_colour) for suit in "cdhs"]
    assert len({re.search('<g fill="(#.{6})"', each)[1] for each in pictures}) == count


def test_a_picture_is_text_that_a_notebook_displays():
    for picture in (card_svg("Td"), hand_svg("Td 2c")):
        assert isinstance(picture, str)
        assert picture._repr_svg_() == picture
