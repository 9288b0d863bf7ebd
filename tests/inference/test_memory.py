"""from_events and from_view put cards only where they could be."""

import random
from collections import Counter

import pytest

from quickquash import (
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
)
from quickquash.bots import GreedyBot, SearchBot, play_out
from quickquash.house_rules import BlockSteals, PassLeft, TakeDiscard, War
from quickquash.kit import Place
from tests.support.audits import check_same_game, readers
from tests.support.hooks import HOOKS, MAYHEM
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
