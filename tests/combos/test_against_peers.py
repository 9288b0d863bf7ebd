"""Against other libraries. They come with the bench extra, which CI has."""

import random
from itertools import pairwise

import pytest

from quickquash import (
    JOKER,
    CardError,
    ComboRules,
    best_partition,
    is_combo,
    parse_cards,
    recognize,
    standard_deck,
)

pytestmark = pytest.mark.slow
DECK = standard_deck()


def test_the_least_deadwood_is_openspiels():
    from tests.support.gin import GIN, GIN_PEER, deadwood, for_open_spiel

    rng = random.Random(0)
    pools = [DECK, DECK, standard_deck(ranks="A234QK"), standard_deck(ranks="56789")]
    for number in range(100_000):
        hand = rng.sample(pools[number % 4], 10)
        assert best_partition(hand, GIN, deadwood).cost == GIN_PEER.min_deadwood(
            for_open_spiel(hand)
        )


@pytest.mark.parametrize(("kind", "treys_class"), [("run", 5), ("flush", 4), ("full_house", 3)])
def test_strength_orders_hands_as_treys_does(kind, treys_class):
    import treys

    rng, evaluator = random.Random(0), treys.Evaluator()
    rules, scored = ComboRules(kinds=[kind], wilds=(), wrap_runs=False), set()
    while len(scored) < {"run": 10, "flush": 1200, "full_house": 156}[kind]:
        ranks = "".join(rng.sample("A23456789TJQK", 2 if kind == "full_house" else 13))
        pool = [
            card for card in standard_deck(ranks=ranks) if kind != "flush" or card.suit == "clubs"
        ]
        if combo := recognize(hand := rng.sample(pool, 5), rules):
            score = evaluator.evaluate([treys.Card.new(str(card)) for card in hand], [])
            if evaluator.get_rank_class(score) == treys_class:
                scored.add((-score, combo.strength()))
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(sorted(scored)))


def test_what_other_libraries_print_for_each_card(monkeypatch):
    import pokerkit
    import treys
    from rlcard.utils import init_54_deck

    monkeypatch.setenv("FORCE_COLOR", "1")
    for card in DECK:
        number, (theirs,) = treys.Card.new(str(card)), pokerkit.Card.parse(str(card))
        texts = [treys.Card.int_to_str(number), treys.Card.int_to_pretty_str(number)]
        assert {parse_cards(text) for text in (*texts, str(theirs), repr(theirs))} == {(card,)}
    for write in (str, lambda card: card.get_index()):
        assert sorted(parse_cards(map(write, init_54_deck()))) == [*DECK, JOKER, JOKER]
    with pytest.raises(CardError, match=r"another library's pokerkit\S*\.Card"):
        is_combo([theirs])
