"""Both games, under randomly drawn options, patterns and hooks."""

import random
from collections import Counter
from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from quickquash import (
    Forfeit,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    Reason,
    quash,
    quicky,
)
from tests.support import referee, strategies
from tests.support.hooks import MAYHEM
from tests.support.tables import advance, random_move


class Table(RuleBasedStateMachine):
    def sit_down(self, game, seed):
        self.game, self.rng = game, random.Random(seed)

    @rule(actions=st.sampled_from([1, 2, 5, 25]))
    def play(self, actions):
        for _ in range(actions):
            if not self.game.is_over:
                referee.take(self.game, *random_move(self.game, self.rng))

    @rule()
    def skip_ahead(self):
        advance(self.game, self.rng, 60)

    @precondition(lambda self: not self.game.is_over)
    @rule()
    def forfeit(self):
        seat = self.rng.choice(self.game.view(None).active)
        referee.take(self.game, seat, Forfeit())
        if self.rng.random() < 0.7:  # Or few games would get far.
            referee.check_events_rebuild_views(self.game)
            self.game.undo()

    @precondition(lambda self: self.game.history)
    @rule()
    def undo_and_redo(self):
        before = self.game.copy()
        referee.take(self.game, *self.game.undo())
        referee.check_same_game(before, self.game)
        if self.game.is_over:
            self.game.undo()

    @rule()
    def save(self):
        referee.check_saves(self.game)

    @rule()
    def go_on_from_a_view(self):
        view = self.game.view(self.rng.choice(referee.readers(self.game)))
        self.game = type(self.game).from_view(view, seed=self.rng.getrandbits(128))
        referee.check_saves(self.game)

    @invariant()
    def all_is_in_order(self):
        referee.check_legality(self.game, self.rng)
        referee.check_secrets(self.game, self.rng)
        referee.check_events_rebuild_views(self.game)


class QuashTable(Table):
    @initialize(game=strategies.quash_games, seed=st.integers())
    def deal(self, game, seed):
        self.sit_down(game, seed)


class QuickyTable(Table):
    @initialize(game=strategies.quicky_games(), seed=st.integers())
    def deal(self, game, seed):
        self.sit_down(game, seed)


TestQuash, TestQuicky = QuashTable.TestCase, QuickyTable.TestCase
TestQuash.settings = TestQuicky.settings = settings(
    max_examples=settings().max_examples // 3, stateful_step_count=12
)


def quash_games():
    for seed in range(18):
        rules = QuashRules(loser_keeps_own_card=seed % 2 == 0, max_rounds=20 if seed == 8 else 1000)
        yield QuashGame(2 + seed % 3, seed=2**100 + seed, rules=rules)


def quicky_games():
    wild = QuickyRules(on_failure="eliminate", after_play=MAYHEM, max_rounds=40)
    for seed in range(24):
        yield QuickyGame(2 + seed % 4, seed=2**100 + seed, rules=wild if seed % 3 == 0 else None)


@pytest.mark.parametrize(
    ("games", "module", "also"),
    [(quash_games, quash, []), (quicky_games, quicky, [quicky.Reshuffled, quicky.Stole])],
)
def test_whole_games_under_the_referee_are_long_and_reach_every_event(games, module, also):
    rng, seen, lengths = random.Random(0), Counter(), []
    for game in games():
        while not game.is_over:
            is_leaving = len(game.history) == 30 and len(lengths) % 7 == 1
            move = (game.waiting_for[0], Forfeit()) if is_leaving else random_move(game, rng)
            referee.take(game, *move)
            if rng.random() < 0.03:
                referee.check_legality(game, rng)
                referee.check_secrets(game, rng)
        referee.check_events_rebuild_views(game)
        referee.check_saves(game)
        seen.update([*map(type, game.events(None)), game.outcome.reason])
        lengths.append(len(game.history))
    assert set(get_args(module.Event)) - set(seen) == {module.Resumed}
    assert all(seen[common] >= 10 for common in also)
    assert seen[Reason.WENT_OUT] >= 5
    assert max(lengths) > 200
