"""The ledger by itself, where a whole game would seldom reach the case."""

from quickquash import Transfer, parse_cards
from quickquash.inference.ledger import Ledger
from quickquash.kit import Place


def test_a_card_taken_unseen_from_anywhere_in_a_stack_leaves_each_one_below_in_doubt():
    cards = parse_cards("3c 4c 5c")
    ledger = Ledger(cards)
    ledger.apply(Transfer(None, Place.DRAW_PILE, 3, cards), from_top=True)
    ledger.apply(Transfer(Place.DRAW_PILE, Place.hand(1), 1, None), from_top=False)
    assert ledger.cards(Place.DRAW_PILE) == (None, None)
    ledger.apply(Transfer(Place.hand(1), Place.DISCARD_PILE, 1, cards[:1]), from_top=True)
    assert ledger.cards(Place.DRAW_PILE) == cards[1:]
