import itertools
import re

import pytest

from quickquash import Hook, HookError, RecordError, load, quash, quicky
from tests.support.hooks import HIGHEST_LOSES
from tests.support.tables import do, hand, lay, quash_table, quicky_table, result


def giving(*effects):
    return Hook("test/1", lambda combo, view: effects)


def table(*effects, players=3, **options):
    hands = ["9c 9d Qh Qd", "4c", "5c", "6c"][:players]
    return quicky_table(*hands, after_play=giving(*effects), **options)


def test_a_judge_picks_the_loser():
    game = quash_table("Kh 2c", "3c 4c", judge=HIGHEST_LOSES)
    lay(game, "Kh", "3c")
    assert game.view(0).last_loser == 0


@pytest.mark.parametrize(
    "judge",
    [
        lambda c: 2,
        lambda c: True,
        lambda c: None,
        lambda c: str(c[0]),
        lambda c: int(str(c[0])),
        lambda c: int(c[0].rank),
        lambda c: c[0].rank,
    ],
)
def test_a_faulty_judge_changes_nothing_and_shows_no_card(judge):
    game = quash_table("Kh 2c", "3c 4c", judge=Hook("faulty/1", judge))
    game.apply(0, quash.Lay("Kh"))
    before = (game.state, game.history, game.events(1))
    with pytest.raises(HookError, match="faulty/1") as caught:
        game.apply(1, quash.Lay("3c"))
    assert (game.state, game.history, game.events(1)) == before
    assert not re.search("Kh|13|KING", repr(caught.value))


def test_a_judge_can_consult_the_games_other_options():
    judge = Hook("defer/1", lambda cards: quash.loser_of(cards, game.rules, use_judge=False))
    game = quash_table("2h 4c", "As 4d", two_beats_ace=False, judge=judge)
    lay(game, "2h", "As")
    assert game.view(0).last_loser == 0


def test_after_play_gets_the_combo_and_its_players_view_once_the_cards_are_down():
    calls = []
    game = quicky_table(
        "9c 9d Qh", "4c", after_play=Hook("spy/1", lambda *a: calls.append(a) or [])
    )
    (played,) = do(game, "9c 9d")
    assert calls == [(played.combo, game.view(0))]


def test_after_play_is_not_called_for_a_steal_or_a_play_that_empties_the_hand():
    options = {"say": "yn", "after_play": Hook("never/1", lambda combo, view: 1 / 0)}
    game = quicky_table("Ks 9c 9d", "4c 5c", plays_per_turn=2, **options)
    do(game, "steal Ks; discard; 9c 9d")
    assert result(game) == ((0,), (1,), "went_out")


def test_a_skipped_turn_is_not_one_of_the_declared_turns():
    game = table(quicky.Skip(), say="nyn")
    assert do(game, "9c 9d")[1] == quicky.Skipped(player=1)
    assert game.view(0).next_player == 2
    assert do(game, "end")[1:] == (quicky.TurnMissed(player=1), quicky.TurnStarted(player=2))
    do(game, "draw; end; draw; end; draw; end")
    assert (game.is_over, game.view(0).turns_taken) == (False, (2, 1, 1))


def test_skips_add_up_until_every_opponent_is_skipped():
    game = table(*[quicky.Skip()] * 5)
    do(game, "9c 9d")
    assert game.view(0).skipped == (1, 2)
    do(game, "end")
    assert (game.waiting_for, game.view(0).skipped) == ((0,), ())


def test_the_turn_moves_on_when_its_owner_leaves_with_everyone_else_skipped():
    game = table(quicky.Skip(), quicky.Skip())
    do(game, "9c 9d")
    game.forfeit(0)
    assert (game.waiting_for, game.view(1).skipped) == ((1,), ())


def test_the_round_limit_counts_turns_on_average():
    game = table(quicky.Skip(), players=2, max_rounds=1)
    do(game, "9c 9d; end")
    assert not game.is_over
    do(game, "draw; end")
    assert (game.view(0).turns_taken, result(game)) == ((2, 0), ((), (), "round_limit"))


def test_effects_take_place_in_order():
    game = table(quicky.Reverse(), quicky.Skip(), players=4)
    assert do(game, "9c 9d")[1:] == (quicky.Reversed(direction=-1), quicky.Skipped(player=3))
    do(game, "end")
    assert game.waiting_for == (2,)


def test_a_forced_draw_is_private_and_is_not_the_turns_own_draw():
    game = table(quicky.ForceDraw(1, 2), quicky.ForceDraw(0, 1))
    assert do(game, "9c 9d")[1] == quicky.ForcedToDraw(player=1, count=2, cards=None)
    assert hand(game, 1) == "3s 4c 4s"
    assert game.is_legal(0, quicky.Draw())


def test_a_forced_draw_reshuffles_and_takes_what_there_is():
    game = table(quicky.ForceDraw(1, 9), quicky.ForceDraw(2, 1), draw_pile="3s")
    assert [(type(event), event.count) for event in do(game, "9c 9d")[1:]] == [
        (quicky.ForcedToDraw, 1),
        (quicky.Reshuffled, 2),
        (quicky.ForcedToDraw, 2),
        (quicky.ForcedToDraw, 0),
    ]


def test_a_forced_draw_across_a_reshuffle_takes_no_more_than_its_count():
    game = table(quicky.ForceDraw(1, 2), draw_pile="3s")
    do(game, "9c 9d")
    assert game.view(0).hand_sizes[1] == 3


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda combo, view: 1 / 0, "raised ZeroDivisionError"),
        (lambda combo, view: (1 / 0 for _ in "x"), "raised ZeroDivisionError"),
        (lambda combo, view: None, r"or \[\] for none"),
        (lambda combo, view: quicky.Skip(), "a list of effects"),
        (lambda combo, view: [quicky.Reverse(), quicky.Skip], "only Skip"),
        (lambda combo, view: [quicky.ForceDraw(1, 1), quicky.ForceDraw(7, 1)], "seat in the game"),
        (lambda combo, view: itertools.repeat(quicky.Skip()), "at most 256"),
    ],
)
def test_a_faulty_after_play_changes_nothing(function, cause):
    game = quicky_table("9c 9d Qh", "4c", after_play=Hook("faulty/1", function))
    before = (game.to_json(), game.events(0))
    with pytest.raises(HookError, match=cause):
        do(game, "9c 9d")
    assert (game.to_json(), game.events(0)) == before
    assert do(game, "draw")


def test_a_hook_is_saved_by_name_and_may_behave_differently_when_loaded():
    game = table(quicky.Skip())
    do(game, "9c 9d")
    save = game.to_json()
    assert '"after_play":"test/1"' in save
    assert load(save, hooks=[HIGHEST_LOSES, giving(quicky.Skip())]).view(0).skipped == (1,)
    with pytest.raises(RecordError, match="needs the hook 'test/1'"):
        load(save)
    assert load(save, hooks=[giving()]).view(0).skipped == (1,)
    with pytest.raises(RecordError, match="hooks must be a list"):
        load(save, hooks=giving())
