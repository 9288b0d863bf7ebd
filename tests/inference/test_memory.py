"""from_events and from_view put cards only where they could be."""

import copy
import random
from collections import Counter

import pytest
from crazy_eights import CrazyEights
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    Card,
    Memory,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    RulesError,
    format_cards,
    load,
    parse_cards,
    quash,
    quicky,
)
from quickquash.bots import GreedyBot, SearchBot, play_out
from quickquash.house_rules import BlockSteals, PassLeft, TakeDiscard, War
from quickquash.kit import Place
from tests.support.audits import check_same_game, readers
from tests.support.hooks import HOOKS, MAYHEM
from tests.support.strategies import any_games
from tests.support.tables import advance, do, lay, quash_table, quicky_table

GAMES = {
    "quash": lambda seed: QuashGame(2 + seed % 3, seed=seed),
    "quash_quick": lambda s: QuashGame(3, seed=s, rules=QuashRules(loser_keeps_own_card=False)),
    "war": lambda seed: QuashGame(3, seed=seed, rules=QuashRules(house_rules=[War()])),
    "quicky": lambda s: QuickyGame(2 + s % 4, seed=s, rules=QuickyRules(after_play=MAYHEM)),
    "quicky_house": lambda s: QuickyGame(
        3, seed=s, rules=QuickyRules(house_rules=[PassLeft(), BlockSteals(), TakeDiscard()])
    ),
}


def owned(game, seat):
    state = game._now.state
    return {*state.hands[seat], *state.decks[seat], state.laid[seat]} - {None}


@pytest.mark.parametrize("kind", GAMES)
def test_from_events_gives_that_readers_events_and_view_and_what_is_known_is_true(kind):
    rng = random.Random(0)
    for seed in range(24):
        game = advance(GAMES[kind](seed), rng, rng.randrange(20))
        if seed % 4 == 0:
            game = game.from_view(game.view(rng.choice(readers(game))), seed)
        if seed % 3 == 0 and not game.is_over:
            game.forfeit(game.waiting_for[0])
        advance(game, rng, rng.randrange(150))
        reader = rng.choice(readers(game))
        events, view = game.events(reader), game.view(reader)
        guess = game.from_events(events, seed, view=view if game.rules.house_rules else None)
        assert (guess.events(reader), guess.view(reader)) == (events, view)
        assert guess.events(None) == game.events(None)
        check_same_game(advance(guess, rng, 3), load(guess.to_json(), HOOKS))
        if isinstance(game, QuashGame):
            memory = Memory()
            memory.observe(events)
            for seat in view.active:
                known = zip(
                    memory.cards(Place.deck(seat)), game._now.state.decks[seat], strict=True
                )
                assert all(card in (None, true) for card, true in known)
                assert set(memory.cards(Place.hand(seat))) - {None} <= owned(game, seat)


def test_once_every_quash_card_has_been_round_a_guess_is_exact():
    game = quash_table("9c 3c", "4d Kd", hand_size=1)
    lay(game, "9c", "4d")
    lay(game, "3c", "Kd")
    assert {game.from_events(game.events(None), seed).state.hands for seed in range(9)} == {
        game.state.hands
    }


def test_a_card_drawn_after_laying_is_not_the_laid_one():
    game = quash_table("Kh 2c 2d", "9h 3c 4c 5c 6c 9d", hand_size=5)
    lay(game, "Kh", "9h")
    game.apply(1, quash.Lay("9d"))
    game.apply(1, quash.Discard("3c 4c 5c 6c"))
    hands = {game.from_events(game.events(0), seed).state.hands[1] for seed in range(20)}
    assert hands == {parse_cards("9h Kh")}


def test_a_reshuffled_draw_is_one_of_the_discards_and_a_kept_card_stays_with_its_thief():
    game = quicky_table("9c 9d Qh 5d", "Ks 4c", draw_pile="")
    do(game, "9c 9d; end; steal Ks; keep; draw")
    (stolen,) = set(parse_cards("Qh 5d")) - set(game.view(0).hand)
    hands = [set(game.from_events(game.events(0), seed).state.hands[1]) for seed in range(30)]
    drawn = Counter(format_cards(hand & set(parse_cards("9c 9d Ks"))) for hand in hands)
    assert (set(drawn), all(stolen in hand for hand in hands)) == ({"9c", "9d", "Ks"}, True)


def test_a_known_card_may_have_gone_in_an_unseen_steal_until_it_is_shown():
    game = quicky_table("Ks 9c", "Kh 4c", "Kd 9d 9h", say="nnn", draw_pile=None)
    do(game, "draw; end; draw; end; draw; end")
    do(game, "draw; end; steal Kh from 0; keep; end; steal Kd from 1; keep")
    taken = next(event.card for event in game.events(0) if event.tag == "stole")
    hands = [game.from_events(game.events(0), seed).state.hands for seed in range(40)]
    assert {next(s for s in range(3) if taken in each[s]) for each in hands} == {1, 2}


@pytest.mark.parametrize("players", [2, 4])
def test_from_view_leaves_the_last_pile_with_its_taker(players):
    rng = random.Random(0)
    for seed in range(40):
        game = advance(QuashGame(players, seed=seed), rng, players + rng.randrange(90))
        view = game.view(rng.choice(readers(game)))
        if view.last_round:
            guess, pile = game.from_view(view, seed), set(view.last_round) - set(view.discard_pile)
            tail = min(players, view.deck_sizes[view.last_loser])
            true, guessed = (each._now.state.decks[view.last_loser][::-1] for each in (game, guess))
            assert (pile <= owned(guess, view.last_loser), guessed[:tail]) == (True, true[:tail])


def test_from_view_does_not_deal_a_pile_that_left_with_its_taker():
    game = QuashGame(3, seed=0)
    lay(game, *(hand[0] for hand in game.state.hands))
    game.forfeit(game.view(None).last_loser)
    view = game.view(None)
    guesses = [game.from_view(view, seed) for seed in range(9)]
    assert not any(owned(each, s) & set(view.last_round) for each in guesses for s in range(3))


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (QuickyGame().events(0), "this game's events"),
        (QuashGame().events(0)[1:], "whole log"),
        ((*QuashGame().events(0), quash.Laid(player=7, card=None)), "not one reader's events"),
        (QuashGame(rules=QuashRules(house_rules=[War()])).events(0), "view="),
    ],
    ids=range(4),
)
def test_what_is_no_log_is_refused(events, cause):
    with pytest.raises(RulesError, match=cause):
        QuashGame.from_events(events)


def test_a_bot_observes_each_of_its_events_once():
    class Listener(GreedyBot):
        heard = ()

        def observe(self, events):
            self.heard += events

    game, bot = QuashGame(seed=1), Listener(0)
    play_out(game, [GreedyBot(0), bot])
    assert len(bot.heard) > 50
    assert bot.heard == game.events(1)[: len(bot.heard)]


def test_search_stops_when_its_seconds_are_spent(monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr("quickquash.bots.search.monotonic", lambda: next(ticks))
    game = quicky_table("Ks 3c 3d 5d 7h", "Qc Qd 8c 8d", draw_pile=None)
    assert game.is_legal(0, SearchBot(0, playouts=10**6, seconds=5).choose(game.view(0)))
    assert next(ticks) < 30


def memory_of(game, reader):
    memory = Memory()
    memory.observe(game.events(reader))
    return memory


@given(any_games(), st.randoms(use_true_random=True))
def test_what_a_memory_reports_is_true_and_its_guesses_agree_with_it(game, rng):
    reader, memory, told = rng.choice(readers(game)), Memory(), 0
    for _ in range(8):
        advance(game, rng, rng.randrange(25), forfeits=True)
        memory.observe(events := game.events(reader, told))
        told += len(events)
        for world in (game, game.from_view(game.view(reader), 0, memory=memory)):
            places = world.definition.places(world._now.state)
            for place, cards in places.items():
                known = memory.cards(place)
                if place.name == "hand":
                    cards = (*cards, *places.get(Place.laid(place.seat), ()))
                if place.name in ("deck", "draw pile", "discard pile"):
                    assert all(a in (None, b) for a, b in zip(known, cards, strict=True))
                assert len(known) == len(cards)
                assert Counter(filter(None, known)) <= Counter(cards)
                assert all(known) or not place.is_seen_by(reader)


def test_a_card_that_may_have_been_stolen_again_is_unknown_and_guessed_fairly():
    game = QuickyGame.from_hands(["4c 4d", "Ks 7d 8d", "Kh 9c Tc"], seed=1, first_player=1)
    do(game, "no; no; no; steal Ks from 0; keep; end")
    card = Card.parse("4d")
    assert card in memory_of(game, 0).cards(Place.hand(1))
    do(game, "steal Kh from 1; keep")
    memory = memory_of(game, 0)
    assert memory.cards(Place.hand(1)) + memory.cards(Place.hand(2)) == (None,) * 5
    guesses = [game.from_view(game.view(0), seed, memory=memory) for seed in range(300)]
    holders = Counter(seat for g in guesses for seat in (1, 2) if card in g.state.hands[seat])
    assert (holders.total(), 75 < holders[2] < 125) == (300, True)


def test_a_card_becomes_certain_again_once_the_other_place_is_ruled_out():
    game = quicky_table(
        "4c", "Ks 7d", "Kh 9c", say="ynn", draw_pile="7h 7s 7c 3c", declared_turns=9
    )
    do(game, "draw; end; steal Ks from 0; keep; end; steal Kh from 1; discard")
    (taken,) = set(parse_cards("4c 7h")) - set(game.view(0).hand)
    is_discarded = taken in game.view(0).discard_pile
    assert memory_of(game, 0).cards(Place.hand(1)) == ((None,) if is_discarded else (taken,))


def test_the_laid_place_holds_one_card():
    game = quash_table("2h 9c 4d", "As 5d")
    game.apply(0, quash.Lay("9c"))
    assert memory_of(game, 0).cards(Place.laid(0)) == parse_cards("9c")
    assert memory_of(game, 1).cards(Place.laid(0)) == (None,)
    assert memory_of(game, 0).cards(Place.hand(0)) == parse_cards("2h 4d 9c")


def test_a_memory_follows_cards_that_a_house_rule_moves():
    game = QuickyGame.from_hands(["4c 9d", "5c 6c"], rules=QuickyRules(house_rules=[PassLeft()]))
    do(game, "pass cards 4c; pass cards 6c")
    assert memory_of(game, 0).cards(Place.hand(1)) == (Card.parse("4c"), None)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda memory: memory.cards("hand"), "must be a Place"),
        (lambda memory: memory.cards(Place.hand(2)), "must be a Place at this table"),
        (lambda memory: memory.observe(7), "list of events"),
        (lambda memory: memory.observe([7]), "takes events"),
        (
            lambda memory: memory.observe(advance(CrazyEights(), random.Random(), 1).events(0)),
            "Quash or Quicky",
        ),
        (lambda memory: memory.observe([quicky.Drew(player=0, count=99, cards=None)]), "in order"),
    ],
)
def test_a_memory_refuses_bad_arguments_and_other_games(call, cause):
    with pytest.raises(RulesError, match=cause):
        call(memory_of(QuickyGame(), 0))


def test_from_events_reads_a_long_log_once(monkeypatch):
    game = advance(
        QuickyGame(7, seed=1, rules=QuickyRules(decks=2, declared_turns=999, hand_size=12)),
        random.Random(1),
        300,
    )
    events, followed, follow = game.events(0), [], Memory._follow
    monkeypatch.setattr(Memory, "_follow", lambda self, e: followed.append(follow(self, e)))
    assert game.from_events(events).view(0) == game.view(0)
    assert len(followed) == len(events) > 100


def test_a_copy_of_a_memory_is_independent():
    game = quicky_table("9c 9d", "4c")
    memory = memory_of(game, 0)
    twin = copy.copy(memory)
    twin.observe(do(game, "draw"))
    assert [len(each.cards(Place.hand(0))) for each in (memory, twin)] == [2, 3]
