"""Twins that differ only in a shuffle read alike, and ``Memory`` is never wrong.

For a long run: HYPOTHESIS_PROFILE=thorough pytest tests/house_engine/test_shuffles.py
"""

import json
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickquash import Memory, QuickyGame, QuickyRules, describe, kit, load, quicky, to_data
from quickquash.cards.chance import shuffle
from quickquash.kit import Place
from quickquash.testing import check_game
from tests.support import generated
from tests.support.audits import fingerprint, readers
from tests.support.shufflers import DISCARDS, DRAW, SHUFFLERS, Shuffler, shuffling_game
from tests.support.tables import random_move


def check_memory(game, reader, memory=None):
    if memory is None:
        memory = Memory()
        memory.observe(game.events(reader))
    truth = game.definition.places(game._now.state)
    for place, cards in truth.items():
        known = memory.cards(place)
        if place.name in ("draw pile", "discard pile", "deck"):
            assert all(card in (None, true) for card, true in zip(known, cards, strict=True))
        elif place != Place.out_of_play(place.seat):
            laid = truth.get(Place.laid(place.seat), ()) if place.name == "hand" else ()
            assert Counter(filter(None, known)) <= Counter((*cards, *laid))


def told(game, reader, since=0):
    return [(to_data(event), describe(event)) for event in game.events(reader, since)]


@pytest.mark.parametrize("how", SHUFFLERS)
def test_a_spectator_reads_the_same_whatever_the_shuffle_gave(how):
    games = [shuffling_game(how, seed) for seed in range(8)]
    assert len({game._now.state.draw_pile for game in games}) > 1
    assert all(told(game, None) == told(games[0], None) for game in games)
    for game in games:
        for reader in readers(game):
            check_memory(game, reader)
    check_game(lambda seed: games[seed], games=1, actions=10)


def test_the_log_says_what_was_shuffled_and_how_many_went_where():
    assert [text for _, text in told(shuffling_game("two ends", 0), None)[-2:]] == [
        "3c 4d 5c 6s 7h from the discard pile were shuffled. "
        "A card went from the shuffled cards to the draw pile.",
        "4 cards went from the shuffled cards to the bottom of the draw pile.",
    ]


def test_memory_still_knows_which_cards_went_into_the_pile():
    game, memory = shuffling_game("two ends", 0), Memory()
    memory.observe(game.events(0))
    piles = [
        QuickyGame.from_view(game.view(0), s, memory=memory)._now.state.draw_pile for s in range(8)
    ]
    assert len({pile[0] for pile in piles}) > 1
    assert {frozenset(map(str, (pile[0], *pile[-4:]))) for pile in piles} == {
        frozenset(["3c", "4d", "5c", "6s", "7h"])
    }


def rule_that(handler):
    return attrs.frozen(type("Own", (kit.HouseRule,), {"name": "own", "after_deal": handler}))()


def under(handler, hands=("Ac Jk", "Qd Jk"), **cards):
    rules = QuickyRules(house_rules=[rule_that(handler)])
    return QuickyGame.from_hands(hands, rules=rules, **cards)


def test_a_random_card_from_each_hand_is_told_as_a_move_between_hands():
    def swap(self, table, moment):
        picks = [table.shuffled(table.cards(Place.hand(seat)))[0] for seat in (0, 1)]
        for seat, card in enumerate(picks):
            table.move(card, Place.hand(seat), Place.hand(1 - seat))

    for seed in range(8):
        moves = under(swap, seed=seed).events(None)[-2:]
        assert [move.source for move in moves] == [Place.hand(0), Place.hand(1)]


def drawn_in_the_meantime(self, table, moment):
    first, *rest = table.shuffled(table.cards(DISCARDS))
    table.move(first, DISCARDS, Place("kitty"))
    table.draw(0, 1)  # The rest are reshuffled for this.
    for card in rest:
        table.move(card, DRAW if card in table.cards(DRAW) else Place.hand(0), Place("kitty"))


def shown_in_the_meantime(self, table, moment):
    for card in table.shuffled(table.cards(Place.hand(0))):
        table.reveal(card, Place.hand(0), to=[1])
        table.move(card, Place.hand(0), DRAW)
    table.draw(0)


@pytest.mark.parametrize("handler", [drawn_in_the_meantime, shown_in_the_meantime])
def test_the_log_is_true_if_cards_are_disturbed_before_they_are_dealt(handler):
    for seed in range(4):
        game = under(handler, draw_pile="", discard_pile="4d 5c 6s 3c", seed=seed)
        for reader in readers(game):
            check_memory(game, reader)


def test_an_owner_sees_the_true_order_of_their_own_pile_and_others_do_not():
    sleeve = Place("sleeve", 0, seen_by="owner")

    def hide(self, table, moment):
        table.move(table.shuffled(table.cards(DISCARDS)), DISCARDS, sleeve)

    game = under(hide, discard_pile="4d 5c 6s 3c", seed=1)
    cards = game.view(0).house.cards(sleeve)
    assert game.events(0)[-1].cards == cards != game.events(1)[-1].cards == tuple(sorted(cards))


GOLDEN = Path(__file__).parents[1] / "engine/golden/shuffles_0_5_0.jsonl"


@pytest.mark.parametrize("line", GOLDEN.read_text(encoding="utf-8").splitlines(), ids=SHUFFLERS)
def test_a_save_from_before_the_packet_opens_whole_and_with_a_true_log(line):
    stored = json.loads(line)
    game = load(json.dumps(stored["save"]), house_rules=[Shuffler])
    assert (fingerprint(game), game.replay_problem) == (stored["seen"], None)
    assert told(game, 0) == told(shuffling_game(stored["name"], 1), 0)


def test_memory_is_true_of_a_stored_log_that_was_sorted_across_its_moves():
    @attrs.frozen
    class Edited(Shuffler):
        def after_deal(self, table, moment):
            pass

    saves = [json.loads(line) for line in GOLDEN.read_text(encoding="utf-8").splitlines()]
    (save,) = [each["save"] for each in saves if each["name"] == "one by one"]
    game = load(json.dumps(save), house_rules=[Edited])
    assert game.replay_problem
    check_memory(game, 0)


def _other_shuffle(cards, seed, counter):
    return shuffle(cards, seed + 1, counter)


def sees_where_they_went(game, reader, since, count):
    """Whether any card came into the reader's sight, once a rule had shuffled."""
    has_shuffled = False
    for event in game.events(reader, since)[:count]:
        has_shuffled |= isinstance(event, quicky.Moved) and event.shuffled
        for transfer in game.transfers(event) if has_shuffled else ():
            if transfer.cards and transfer.target.name != "shuffled cards":
                is_the_shuffle = isinstance(event, quicky.Moved) and event.shuffled
                if not is_the_shuffle or transfer.target.is_seen_by(reader):
                    return True
    return False


def first_shuffle(events):
    """The events to the end of the first deal. Later ones may depend on where its cards went."""
    notes = [index for index, (_, text) in enumerate(events) if text == generated.END_OF_DEAL]
    return events[: notes[0]] if notes else events


def compare_twins(seed):
    """Return how many times a reader's events were compared across a shuffle."""
    rng = Random(seed)
    name = rng.choice(["quash", "quicky"])
    deeds = [*generated.DEEDS, *[generated.shuffle_and_deal] * 6]
    game = generated.generated_game(name, [generated.generated_rule(seed, name, deeds=deeds)], rng)
    memories = {reader: Memory() for reader in readers(game)}
    compared = logged = 0
    for _ in range(25):
        for reader, memory in memories.items():
            memory.observe(game.events(reader, logged))
            check_memory(game, reader, memory)
        if game.is_over:
            break
        logged, twin, move = len(game.events(None)), game.copy(), random_move(game, rng)
        game.apply(*move)
        with patch("quickquash.house_engine.table.shuffle", _other_shuffle):
            twin.apply(*move)
        for reader in readers(game):
            events, others = (first_shuffle(told(each, reader, logged)) for each in (game, twin))
            if not sees_where_they_went(game, reader, logged, len(events)):
                assert events == others
                compared += game.state != twin.state
    return compared


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 2**32))
def test_generated_twins_read_alike_and_memory_is_never_wrong(seed):
    compare_twins(seed)


def test_the_generated_twins_do_differ():
    assert sum(map(compare_twins, range(8))) > 10
