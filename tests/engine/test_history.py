"""Cursors: no event is missed, and no move is played twice."""

import json
import random
from itertools import islice

import pytest
from crazy_eights import CrazyEights, Draw, Eights

from quickquash import (
    IllegalActionError,
    QuashGame,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    load,
    quash,
    quicky,
    to_data,
)
from quickquash.engine import history
from quickquash.serialization import codec
from tests.support.tables import advance, quash_table, random_move


def code(game, seat, action, expect):
    before = game.history
    with pytest.raises(IllegalActionError) as caught:
        game.apply(seat, action, expect=expect)
    assert game.history == before
    return caught.value.code


def test_a_retried_move_is_stale_even_where_it_would_be_legal():
    game = quash_table("2h 9c", "As 5d")
    cursors = [game.update_for(seat).cursor for seat in (0, 1)]
    game.apply(0, quash.Lay("9c"), expect=cursors[0])
    game.apply(1, quash.Lay("5d"), expect=cursors[1])  # Another seat's move made nothing stale.
    assert game.is_legal(1, quash.Lay("5d"))
    assert code(game, 1, quash.Lay("5d"), cursors[1]) == "stale"
    assert code(game, 0, quash.Lay("9c"), cursors[0]) == "stale"  # Not not_in_hand.


@pytest.mark.parametrize(
    "expect", [None, "", "0", 7, "9" * 99_999, "5.0." + "0" * 24], ids=range(6)
)
def test_a_missing_or_made_up_cursor_is_stale(expect):
    assert code(quash_table("2h", "As"), 0, quash.Lay("2h"), expect) == "stale"


def test_another_seats_or_another_games_cursor_is_stale():
    game = QuashGame(seed=1)
    for other in (game.update_for(1), QuashGame(seed=2).update_for(0)):
        assert code(game, 0, quash.Lay(game.view(0).hand[0]), other.cursor) == "stale"
        assert game.update_for(0, other.cursor).reset
    assert code(game, 2, quash.Lay("2h"), None) == "unknown_seat"
    with pytest.raises(QuickquashError, match="an update's cursor"):
        game.update_for(0, since=3)


def test_after_undo_the_whole_log_comes_again():
    game = quash_table("2h 9c", "As 5d")
    before = game.update_for(0)
    game.apply(0, quash.Lay("9c"))
    laid = game.update_for(0, before.cursor)
    assert (laid.reset, laid.events) == (False, game.events(0)[-1:])
    game.undo()
    game.apply(0, quash.Lay("2h"))  # The log is as long as it was, but is not the same.
    update = game.update_for(0, laid.cursor)
    assert (update.reset, update.events) == (True, game.events(0))
    assert not game.update_for(0, before.cursor).reset


def test_a_cursor_tells_nothing_that_its_reader_cannot_see():
    games = [quash_table("2h 9c", deck) for deck in ("As 5d", "Kd 3c")]
    for game in games:
        game.apply(1, quash.Lay(game.view(1).hand[0]))
    assert to_data(games[0].update_for(0)) == to_data(games[1].update_for(0))


@pytest.mark.parametrize("game_type", [QuashGame, QuickyGame, CrazyEights])
def test_clients_that_follow_along_hold_the_log_through_saves_and_undo(game_type):
    rng, game = random.Random(0), game_type(3, seed=5)
    logs = dict.fromkeys((0, 1, 2, None), ((), None))
    for _ in range(120):
        if game.history and (game.is_over or rng.random() < 0.2):
            game.undo()
        else:
            game.apply(*random_move(game, rng))
        if rng.random() < 0.1:
            game = load(game.to_json(), games=[CrazyEights])
        log, since = logs[reader := rng.choice(list(logs))]
        update = game.update_for(reader, since)
        logs[reader] = (() if update.reset else log) + update.events, update.cursor
        assert (logs[reader][0], update.view) == (game.events(reader), game.view(reader))


def test_an_action_with_no_event_still_makes_a_cursor_stale():
    class Silent(Eights):
        def step(self, state, player, action):
            return state, []

    game = type("SilentEights", (CrazyEights,), {"definition": Silent()})()
    first = game.update_for(0).cursor
    game.apply(0, Draw(), expect=first)
    assert code(game, 0, Draw(), first) == "stale"


def test_following_along_hashes_only_what_is_new(monkeypatch):
    game = advance(QuashGame(seed=1), random.Random(0), 60)
    since, hashed, real = game.update_for(0).cursor, [], history.sha256
    monkeypatch.setattr(history, "sha256", lambda *parts: hashed.append(1) or real(*parts))
    advance(game, random.Random(0), 1)
    assert len(game.update_for(0, since).events) == len(hashed) > 0


def test_a_spectators_update_has_no_legal_action():
    update = QuickyGame().update_for(None)
    assert (update.reset, list(update.legal), quicky.Draw() in update.legal) == (True, [], False)


def test_a_cursor_keeps_its_value_from_release_to_release():
    games = [
        QuashGame(3, seed=1),
        QuickyGame(3, seed=1, rules=QuickyRules(house_rules=["pass_left"])),
    ]
    for game in games:
        for _ in range(30):
            game.apply(
                game.current_player, list(islice(game.legal_actions(game.current_player), 2))[-1]
            )
    assert [game.update_for(seat).cursor for game in games for seat in (1, None)] == [
        "87.10.b7f16dac312641b739c54c17",
        "87.0.235a963d03ac6674254b79f6",
        "47.10.ae4925093cbccb4c842b24f5",
        "47.0.c806af5c47170b6824032cba",
    ]


def test_values_that_are_written_together_have_the_text_that_each_has_alone():
    values = [{"b": ",\nNaN,\n", "a": [1, float("nan")]}, "NaN", [], {"c": {"d": ", NaN, "}}]
    alone = [json.dumps(codec.write(value), sort_keys=True) for value in values]
    assert history._json_texts(values) == alone
