"""A reader's transfers add up to that reader's piles, and both agree with the true cards."""

from collections import defaultdict

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    QuashGame,
    QuickyGame,
    RulesError,
    Transfer,
    from_data,
    kit,
    parse_cards,
    quicky,
    to_data,
)
from quickquash.kit import Place
from tests.support.audits import readers
from tests.support.strategies import any_games
from tests.support.tables import advance, do, quicky_table


def applied(game, reader):
    """By place: each card, or None for one that the reader did not see arrive."""
    table = defaultdict(list)
    for event in game.events(reader):
        for transfer in game.transfers(event):
            source = table[transfer.source]
            count = len(source) if transfer.count is None else transfer.count
            for card in transfer.cards or [None] * count:
                if transfer.source:
                    source.remove(card if card in source else source[0])
                table[transfer.target].append(card)
    return table


@given(any_games(), st.randoms(use_true_random=True))
def test_transfers_add_up_to_the_piles(game, rng):
    reader = rng.choice(readers(game))
    for _ in range(4):
        advance(game, rng, rng.randrange(25), forfeits=True)
        table, true = applied(game, reader), game.definition.places(game._now.state)
        piles = [p for p in game.view(reader).piles() if p.place != Place.out_of_play(p.place.seat)]
        for pile in piles:
            assert pile.count == len(table[pile.place]) == len(true.get(pile.place, ()))
            assert pile.cards is not None or not pile.place.is_seen_by(reader)
            if pile.cards is not None:
                assert (
                    sorted(pile.cards)
                    == sorted(table[pile.place])
                    == sorted(true.get(pile.place, ()))
                )


def test_a_steal_is_two_transfers_and_only_its_parties_see_the_card():
    game = quicky_table("Ks 9c", "4c", "5c")
    do(game, "steal Ks from 1")
    (victims,), (others,) = (game.events(reader)[-1:] for reader in (1, 2))
    wild = Transfer(Place.hand(0), Place.DISCARD_PILE, 1, parse_cards("Ks"))
    stolen = Transfer(Place.hand(1), Place.stolen(0), 1, parse_cards("4c"))
    assert QuickyGame.transfers(victims) == (wild, stolen)
    assert QuickyGame.transfers(others) == (wild, attrs.evolve(stolen, cards=None))
    assert kit.Pile(Place.stolen(0), 1, stolen.cards) in game.view(1).piles()
    assert from_data(to_data(stolen), QuickyGame) == stolen


@pytest.mark.parametrize("event", [None, quicky.Reversed(direction=1)])
def test_transfers_refuses_what_is_not_an_event_of_the_game(event):
    with pytest.raises(RulesError, match="takes an event of QuashGame"):
        QuashGame.transfers(event)
