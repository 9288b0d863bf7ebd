"""The handle: seats, copies, undo, views and errors."""

import copy
import itertools
import pickle
import random
import sys
from contextlib import suppress

import attrs
import pytest

from quickquash import (
    CardError,
    ComboRules,
    Forfeit,
    Game,
    IllegalActionError,
    Pattern,
    QuashGame,
    QuickquashError,
    QuickyGame,
    RulesError,
    View,
    format_cards,
    load,
    quash,
    quicky,
    recognize,
    shuffled,
    standard_deck,
)
from tests.support.audits import check_same_game
from tests.support.tables import advance, do, quash_table, quicky_table, refusal


def two_of_three_down():
    game = QuashGame(3, seed=1)
    for seat in (2, 0):
        game.apply(seat, quash.Lay(game.view(seat).hand[0]))
    return game


def in_a_steal():
    game = quicky_table("Ks 9c", "4c 5c 6c")
    do(game, "steal Ks")
    return game


def before_a_reshuffle():
    return quicky_table("9c", "4c", draw_pile="", discard_pile="3h 4h 5h 6h 7h 8h 9h Th")


@pytest.mark.parametrize("position", [two_of_three_down, in_a_steal, before_a_reshuffle])
@pytest.mark.parametrize(
    "duplicate",
    [
        Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: load(game.to_json()),
        lambda game: type(game).from_json(game.to_json()),
    ],
)
def test_a_duplicate_is_independent_and_has_the_same_luck(position, duplicate):
    game = position()
    twin = advance(duplicate(game), random.Random(0), 30)
    check_same_game(game, position())
    check_same_game(advance(game, random.Random(0), 30), twin)


def test_a_long_game_pickles():
    game = quicky_table("9c", "4c", draw_pile="2h 2s 2c 2d", max_rounds=None)
    while len(game.history) < 5000:
        do(game, "draw")
        wilds = [card for card in game.view(game.waiting_for[0]).hand if card.rank == 2]
        do(game, f"{format_cards(wilds)}; end" if len(wilds) == 2 else "end")
    check_same_game(game, pickle.loads(pickle.dumps(game)))


def test_undo_restores_the_phase_and_clears_a_result():
    game = quicky_table("Ks", "4c")
    do(game, "steal Ks")
    before = game.copy()
    do(game, "keep")
    assert game.is_over
    assert game.undo() == (0, quicky.KeepStolen())
    assert (game.outcome, game.view(0).phase) == (None, "stealing")
    game.forfeit(1)
    assert game.undo() == (1, Forfeit())
    check_same_game(game, before)


def test_the_repr_gives_only_public_facts():
    game = QuashGame(seed=12345)
    game.forfeit(1)
    assert repr(game) == "<QuashGame: 2 players, 1 action, over: forfeit>"


def test_there_is_no_undoing_the_deal():
    with pytest.raises(IllegalActionError, match="no action to undo"):
        QuashGame().undo()


@pytest.mark.parametrize("seat", [-1, 2, True, False, 0.0, "0", [0], 10**5000], ids=type)
def test_a_seat_is_an_int_in_range(seat):
    game = quash_table("9c", "4c")
    game.legal_actions(0)
    assert refusal(game, seat, "lay 9c") == "unknown_seat"
    for call in (game.view, game.events, game.legal_actions, game.forfeit):
        with pytest.raises(IllegalActionError, match="from 0 to 1"):
            call(seat)


@pytest.mark.parametrize("action", [None, 7, quicky.Draw(), quash.Lay, Forfeit()])
def test_only_the_games_own_actions_are_applied(action):
    assert refusal(quash_table("9c", "4c"), 0, action) == "unknown_action"


def test_nobody_forfeits_twice_or_after_the_end():
    game = QuashGame(3)
    game.forfeit(0)
    with pytest.raises(IllegalActionError, match="no longer in this game"):
        game.forfeit(0)
    game.forfeit(1)
    with pytest.raises(IllegalActionError, match="game is over"):
        game.forfeit(2)
    assert [str(action) for _, action in game.history] == ["forfeit"] * 2


def test_actions_are_values_that_check_their_types():
    assert {quicky.Play("9s 9h"), quicky.Play(["9♥", "9♠"]), quicky.Play(recognize("9h 9s"))} == {
        quicky.Play("9h 9s")
    }
    assert len({quicky.Draw(), quicky.Draw(), quicky.EndTurn()}) == 2
    with pytest.raises(IllegalActionError, match="True or False"):
        quicky.Declare("no")
    with pytest.raises(IllegalActionError, match="seat number"):
        quicky.Steal("Ks", True)
    with pytest.raises(CardError, match="one card"):
        quash.Lay("7h 8h")


def test_views_events_and_actions_are_frozen():
    game = QuickyGame()
    for value in (game.view(0), *game.events(0), quicky.Draw(), quicky.Play("9s 9h")):
        assert hash(value) == hash(copy.deepcopy(value))
        with pytest.raises(AttributeError):
            value.player = 1


def test_legal_actions_as_buttons_and_highlights():
    game = quicky_table("9c 9d Ks 4h", "4c", "5c")
    legal = game.legal_actions(0)
    assert legal.types() == (quicky.Draw, quicky.Steal, quicky.Play)
    assert repr(legal) == "<legal actions: Draw, Steal, Play>"
    assert list(map(str, legal))[:4] == ["draw", "steal Ks from 1", "steal Ks from 2", "play 4h Ks"]
    assert not legal.of_type(quicky.EndTurn)
    assert quicky.Draw() not in legal.of_type(quicky.Play)
    with pytest.raises(IllegalActionError, match="an action class"):
        legal.of_type(quicky.Draw())
    assert format_cards(legal.additions("9c 9d")) == "4h Ks"
    with pytest.raises(CardError, match="no 5c"):
        legal.additions("5c")
    assert game.legal_actions(1).additions() == ()
    with pytest.raises(IllegalActionError, match="no legal action"):
        game.legal_actions(1).sample(random.Random(0))


def test_sampling_picks_a_type_evenly_and_can_give_any_action():
    legal, rng = quicky_table("9c 9d Ks 4h", "4c", "5c").legal_actions(0), random.Random(0)
    picks = [legal.sample(rng) for _ in range(3000)]
    assert set(picks) == set(legal)
    assert 900 < picks.count(quicky.Draw()) < 1100


def test_a_hand_of_nearly_the_whole_deck_is_no_trouble():
    deck = shuffled(standard_deck(jokers=2), 0)
    game = quicky_table(deck[:53], deck[53:], draw_pile="")
    legal = game.legal_actions(0)
    assert legal.types() == (quicky.Steal, quicky.Play)
    assert game.is_legal(0, legal.of_type(quicky.Play).sample(random.Random(0)))


def test_a_spectator_has_no_hand_and_no_actions():
    view = QuashGame().view(None)
    assert (view.player, view.hand, list(view.legal_actions())) == (None, (), [])
    assert view.check(quash.Lay("2h")).code == "unknown_seat"


def test_events_can_be_read_from_any_point():
    game = advance(QuickyGame(3, seed=1), random.Random(0), 10)
    log = game.events(1)
    assert all(game.events(1, since) == log[since:] for since in range(len(log) + 2))
    with pytest.raises(QuickquashError, match="since"):
        game.events(1, -1)


def test_from_hands_shuffles_the_rest_of_the_deck_unless_given_a_pile():
    assert QuickyGame.from_hands(["9s 9h", "3c"], discard_pile="4d").view(0).draw_pile_size == 50
    assert QuickyGame.from_hands(["9s 9h", "3c"], draw_pile="5s").view(0).draw_pile_size == 1
    for piles in ({}, {"draw_pile": "5s"}):
        with pytest.raises(CardError, match="9s"):
            QuickyGame.from_hands(["9s", "9♠"], **piles)


def test_from_view_redeals_by_its_seed():
    view = QuickyGame(seed=1).view(0)
    one, same, other = (QuickyGame.from_view(view, seed).state for seed in (1, 1, 2))
    assert {one, same} == {one} != {other}
    assert one.hands[1] != other.hands[1]
    with pytest.raises(RulesError, match="more cards than the deck"):
        QuickyGame.from_view(attrs.evolve(view, draw_pile_size=99))


def test_errors_survive_pickling():
    error = QuickyGame().check(1, quicky.Draw())
    twin = pickle.loads(pickle.dumps(error))
    assert (twin.code, str(twin)) == ("not_your_turn", "It is not your turn.")
    assert isinstance(twin, ValueError)
    assert str(pickle.loads(pickle.dumps(CardError("why")))) == "why"


def test_notebooks_get_pictures_with_users_text_escaped():
    rules = ComboRules(patterns=[Pattern("<script>", [2])])
    html = recognize("7h 7s", rules)._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    game = quicky_table("9c 9d", "4c", patterns=rules.patterns)
    assert "nine of clubs" in game.view(0)._repr_html_()
    assert "<script>" not in game.view(0)._repr_html_()


def test_generic_types_can_be_written_at_run_time_without_their_defaults():
    assert View[quash.Action].__args__[0] == Game[quash.Action].__args__[0] == quash.Action


@pytest.mark.parametrize("position", [two_of_three_down, in_a_steal])
def test_an_interrupt_at_any_line_of_apply_leaves_the_move_made_or_not(position):
    def interrupt(frame, event, _):
        if event == "line" and next(lines) == stop:
            raise KeyboardInterrupt
        return interrupt

    before, after, tracer = position(), position(), sys.gettrace()
    seat = before.waiting_for[0]
    after.apply(seat, action := next(iter(before.legal_actions(seat))))
    for stop in itertools.count():
        game, lines = before.copy(), itertools.count()
        with suppress(KeyboardInterrupt):
            try:
                sys.settrace(interrupt)
                game.apply(seat, action)
            finally:
                sys.settrace(tracer)
        check_same_game(load(game.to_json()), after if game.history == after.history else before)
        if next(lines) <= stop:
            break
    assert stop > 30
