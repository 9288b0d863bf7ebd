"""Gin rummy in our terms and in OpenSpiel's."""

import pyspiel

from quickquash import ComboRules, Pattern

GIN = ComboRules(
    kinds=["triple", "quadruple"],
    wilds=(),
    wrap_runs=False,
    ace="low",
    patterns=[Pattern("sequence", (1, 1, 1), consecutive=True, same_suit=True, extendable=True)],
)
GIN_PEER = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def deadwood(card):
    return min(card.rank or 15, 10)


def for_open_spiel(hand):
    return [GIN_PEER.card_int(str(card)) for card in hand]
