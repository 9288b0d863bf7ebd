"""Both games, under randomly drawn options, patterns and hooks."""

import random
from collections import Counter
from typing import get_args

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickquash import QuashGame, QuashRules, QuickyGame, QuickyRules, Reason, quash, quicky
from quickquash.testing import check_game
from tests.support import audits, strategies
from tests.support.hooks import MAYHEM
from tests.support.tables import advance, random_move, varied_games

HOUSE_EVENTS = {"asked", "acted", "moved", "announced", "turned_up", "played_wild", "stole_card"}
HOUSE_EVENTS |= {"showed"}

any_game = strategies.quash_games | strategies.quicky_games()


@settings(max_examples=settings().max_examples // 3)
@given(any_game, st.integers(), st.sampled_from([0, 5, 60]), st.booleans())
def test_any_rules_pass_check_game_and_the_audits(game, seed, ahead, from_a_view):
    rng = random.Random(seed)
    advance(game, rng, ahead)
    if from_a_view:
        view = game.view(rng.choice(audits.readers(game)))
        game = type(game).from_view(view, seed=rng.getrandbits(128))
    audits.check_all(game, rng)
    check_game(lambda _: game, games=1, actions=25)
    audits.check_all(game, rng)


def quash_game(seed):
    rules = QuashRules(loser_keeps_own_card=seed % 2 == 0, max_rounds=20 if seed == 8 else 1000)
    players = (2, 2, 3, 2, 4)[seed % 5]  # Games for two are the longest.
    return QuashGame(players, seed=2**100 + seed, rules=rules)


def quicky_game(seed):
    wild = QuickyRules(on_failure="eliminate", after_play=MAYHEM, max_rounds=40)
    large = QuickyRules(decks=2, hand_size=14) if seed % 6 == 2 else None
    game = QuickyGame(2 + seed % 4, seed=2**100 + seed, rules=wild if seed % 3 == 0 else large)
    return advance(game, random.Random(seed), game.players)


@pytest.mark.parametrize(
    ("new_game", "module", "also"),
    [(quash_game, quash, []), (quicky_game, quicky, [quicky.Reshuffled, quicky.Stole])],
)
def test_whole_games_under_check_game_are_long_and_reach_every_event(new_game, module, also):
    games = []
    check_game(lambda seed: games.append(new_game(seed)) or games[-1], games=18, actions=250)
    seen = Counter()
    for game in games:
        audits.check_events_rebuild_views(game)
        seen.update([*map(type, game.events(None)), game.outcome and game.outcome.reason])
    unseen = {event.tag for event in set(get_args(module.Event)) - set(seen)}
    unseen -= {*HOUSE_EVENTS, "resumed"}
    game_type = type(games[0])
    for game in varied_games(game_type, game_type().rules):  # For an event behind an option.
        if not unseen:
            break
        advance(game, random.Random(0), 60)
        if reached := unseen & {event.tag for event in game.events(None)}:
            check_game(lambda _, game=game: game, games=1, actions=1)
            unseen -= reached
    assert not unseen
    assert all(seen[common] >= 10 for common in also)
    assert seen[Reason.WENT_OUT] >= 3
    for seed in range(18, 60):  # Whether one of the first games is long is down to its seed.
        if max(len(game.history) for game in games) > 200:
            break
        games.append(new_game(seed))
        check_game(lambda _: games[-1], games=1, actions=250)
    assert max(len(game.history) for game in games) > 200


@pytest.mark.parametrize("new_game", [quash_game, quicky_game])
def test_secrets_hold_all_through_long_games(new_game):
    rng = random.Random(0)
    for game in map(new_game, range(8)):
        while not game.is_over and len(game.history) < 300:
            game.apply(*random_move(game, rng))
            if rng.random() < 0.03:
                audits.check_secrets(game, rng)


@pytest.mark.parametrize("game", [QuashGame(), QuickyGame()])
def test_a_states_copy_carries_every_field_and_shares_no_list(game):
    state = game._now.state
    marked = type(state)(
        **{
            field.alias: [object()] if isinstance(getattr(state, field.name), list) else object()
            for field in attrs.fields(type(state))
        }
    )
    for name, value in attrs.asdict(marked.copy(), recurse=False).items():
        assert value == getattr(marked, name)
        assert not isinstance(value, list) or value is not getattr(marked, name)
