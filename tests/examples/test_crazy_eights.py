"""What a game from outside gets from the engine."""

import ast
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import attrs
import pytest
from crazy_eights import CrazyEights, Draw, Drew, Eights, Play, Played, Rules

import quickquash
from quickquash import (
    CommandError,
    Game,
    Reason,
    RecordError,
    RulesError,
    Suit,
    describe,
    kit,
    load,
    quicky,
    read_rules,
    to_data,
    write_rules,
)
from quickquash.bots import GreedyBot, RandomBot, SearchBot, play_out, simulate
from quickquash.testing import check_game
from tests.support.tables import advance, refusal

SOURCE = (Path(__file__).parents[2] / "examples/crazy_eights.py").read_text()


def holding_an_eight():
    games = (CrazyEights(seed=seed) for seed in range(99))
    return next(game for game in games if "8h" in to_data(game.view(0))["hand"])


def test_the_example_is_short_and_uses_public_names_only():
    assert len(SOURCE.splitlines()) < 220
    tree = list(ast.walk(ast.parse(SOURCE)))
    modules = {node.module for node in tree if isinstance(node, ast.ImportFrom)}
    assert {module for module in modules if "quickquash" in module} == {"quickquash"}
    assert [n.attr for n in tree if isinstance(n, ast.Attribute) and n.attr[0] == "_"] == []


def test_crazy_eights_passes_check_game():
    check_game(lambda seed: CrazyEights(2 + seed % 4, seed=seed), games=8)


def test_a_front_end_can_draw_and_animate_it():
    game = CrazyEights(seed=1)
    assert [pile.count for pile in game.view(0).piles()] == [5, 5, 41, 1]
    (drew,) = game.apply(0, Draw())
    moved = quickquash.Transfer(kit.Place.DRAW_PILE, kit.Place.hand(0), 1, (drew.card,))
    assert game.transfers(drew) == (moved,)
    assert game.transfers(game.events(1)[0])[0].cards is None


def test_a_drawn_card_is_secret():
    game = CrazyEights(seed=1)
    (drew,) = game.apply(0, Draw())
    assert drew.card in game.view(0).hand
    assert game.events(1) == game.events(None) == (Drew(0, None),)
    assert to_data(game.events(1)[0]) == {"type": "drew", "player": 0, "card": None}
    assert describe(game.events(1)[0], ["Ana"]) == "Ana drew a card."


def test_refusals_have_codes_and_the_games_own_words():
    game = holding_an_eight()
    assert refusal(game, 1, Draw()) == "not_your_turn"
    assert refusal(game, 0, Play(game.view(1).hand[0])) == "not_in_hand"
    assert refusal(game, 0, quicky.Draw()) == "unknown_action"
    assert refusal(game, 0, Play("8h")) == refusal(game, 0, Play("8h", [])) == "not_allowed"
    assert "call a suit" in str(game.check(0, Play("8h")))


def test_an_action_that_only_equals_a_legal_one_does_not_reach_step():
    game = holding_an_eight()
    (played,) = game.apply(0, Play("8h", "clubs"))
    assert played == Played(0, quickquash.Card.parse("8h"), Suit.CLUBS)
    assert played.calling is game.history[0][1].calling is game.view(1).suit is Suit.CLUBS


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("play 8h clubs", Play("8h", Suit.CLUBS)),
        ("Play eight of hearts, ♣", Play("8h", Suit.CLUBS)),
        ("play 7h", Play("7h")),
        ("play seven of hearts", Play("7h")),
        ("play 7 ♥", Play("7h")),
        ("/DRAW", Draw()),
    ],
)
def test_commands_come_from_the_actions_fields(text, action):
    assert CrazyEights().parse_command(text) == action


@pytest.mark.parametrize("text", ["", "dance", "play", "play 7h 8h", "draw 7h"])
def test_an_unclear_command_is_answered_with_the_form(text):
    with pytest.raises(CommandError, match=r"'play CARD CALLING'|'draw'"):
        CrazyEights().parse_command(text)


def test_a_save_needs_its_game_handed_in():
    game = CrazyEights(3, seed=1, rules=Rules(hand_size=7))
    play_out(game, [RandomBot(0)] * 3)
    for twin in (load(game.to_json(), games=[CrazyEights]), pickle.loads(pickle.dumps(game))):
        assert (type(twin), twin.state, twin.rules) == (CrazyEights, game.state, Rules(7))
    with pytest.raises(RecordError, match="save of 'crazy_eights'"):
        load(game.to_json())
    for start in ({"players": 9}, {}):
        save = json.loads(game.to_json()) | {"format": 1, "start": start}
        del save["position"], save["log"], save["deal"]
        with pytest.raises(RecordError, match="players"):
            CrazyEights.from_json(json.dumps(save))


def test_crazy_eights_has_an_ending_of_its_own():
    game = CrazyEights(seed=1)
    while not game.is_over:
        game.apply(game.waiting_for[0], Draw())
    assert (game.outcome.reason, game.outcome.how) == (Reason.OTHER, "on points")
    assert describe(game.events(None)[-1]).endswith(" won on points.")


def test_crazy_eights_can_be_simulated():
    with ThreadPoolExecutor(2) as executor:
        report = simulate(CrazyEights, [RandomBot] * 2, 30, executor=executor)
    assert sum(report.wins) >= 30


@pytest.mark.parametrize("bot", [GreedyBot, SearchBot])
def test_bots_that_cannot_play_an_outside_game_say_so(bot):
    with pytest.raises(RulesError, match=f"{bot.__name__} plays only Quash and Quicky"):
        bot().choose(CrazyEights().view(0))


def test_a_wrong_set_up_is_named():
    class Undefined(Game):
        pass

    with pytest.raises(RulesError, match="Undefined needs `definition"):
        Undefined()
    with pytest.raises(RulesError, match="from 2 to 5"):
        CrazyEights(6)
    with pytest.raises(RulesError, match="rules must be Rules"):
        CrazyEights(rules=quickquash.QuashRules())


def test_an_event_must_say_what_it_hides():
    @attrs.frozen
    class Careless(kit.Event):
        def describe(self, words):
            return ""

    with pytest.raises(TypeError, match="seen_by"):
        Careless()


def test_a_move_whose_events_cannot_be_redacted_is_not_made():
    class Broken(Eights):
        def step(self, state, player, action):
            return super().step(state, player, action)[0], [None]

    class BrokenEights(CrazyEights):
        definition = Broken()

    game = BrokenEights()
    with pytest.raises(AttributeError):
        game.apply(0, Draw())
    assert (game.history, game.waiting_for) == ((), (0,))


def test_its_options_have_rules_files():
    rules = Rules(hand_size=7)
    assert write_rules(rules) == "hand_size = 7\n"
    assert read_rules('game = "Crazy Eights"\nHand-Size = "7"', CrazyEights) == rules
    assert read_rules(write_rules(rules, "json"), CrazyEights) == rules
    with pytest.raises(RulesError, match="for quash, not for crazy_eights"):
        read_rules('game = "quash"', CrazyEights)


def test_a_guessed_game_looks_the_same_and_can_be_saved():
    view = advance(CrazyEights(3, seed=1), random.Random(0), 9).view(1)
    guess = CrazyEights.from_view(view, seed=5)
    assert guess.view(1) == view
    save = advance(guess, random.Random(0), 5).to_json()
    assert CrazyEights.from_json(save).to_json() == save
    assert CrazyEights.from_view(view, seed=6).view(0) != CrazyEights.from_view(view, seed=5).view(
        0
    )


def test_search_plays_it_far_better_than_chance():
    search = partial(SearchBot, game=CrazyEights, playouts=12)
    assert simulate(CrazyEights, [search, RandomBot], games=12).wins[0] >= 9
