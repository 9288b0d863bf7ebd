"""A new action, event, field or option works everywhere, or fails loudly until it is finished."""

import random

import attrs
import pytest

from quickquash import CommandError, QuashGame, QuickyGame, describe, kit, quash, quicky, to_data
from quickquash.cli.display import commands_line, help_lines
from quickquash.fields import rebuilt_as, with_copy
from quickquash.house_engine.moments import seats_by_field, why_malformed
from tests.support.tables import quicky_table, random_move, varied_games

GAMES = [QuashGame, QuickyGame]


def views_offering_each_action(game_type):
    found = {}
    rng = random.Random(0)
    for game in varied_games(game_type, game_type().rules):
        while not game.is_over and len(game.history) < 60:
            view = game.view(game.waiting_for[0])
            for action_type in view.legal_actions().types():
                found.setdefault(action_type, view)
            game.apply(*random_move(game, rng))
        if found.keys() >= set(game_type.definition.action_types):
            break
    return found


@pytest.mark.parametrize("game_type", GAMES)
def test_every_action_is_offered_and_named_in_the_prompt_the_usage_and_the_help(game_type):
    views = views_offering_each_action(game_type)
    assert set(views) == set(game_type.definition.action_types)
    with pytest.raises(CommandError) as refusal:
        game_type().parse_command("xyzzy")
    for action_type, view in views.items():
        word = "yes" if action_type is quicky.Declare else action_type.tag.partition("_")[0]
        commands = [line for line in help_lines(view, "ABC", False) if line.startswith("  ")]
        for text in (describe(view), commands_line(view), str(refusal.value), " ".join(commands)):
            assert word in text


@pytest.mark.parametrize(("game", "module"), [(QuashGame, quash), (QuickyGame, quicky)])
def test_every_event_and_moment_is_known_to_its_game(game, module):
    classes = [*vars(module.events).values(), *vars(module.moments).values()]
    tagged = {cls for cls in classes if isinstance(cls, type) and hasattr(cls, "tag")}
    own = {cls for cls in tagged if issubclass(cls, kit.Event | kit.Moment)}
    assert own <= {*game.definition.event_types, *game.definition.moments}


@pytest.mark.parametrize("game", [QuashGame(), QuickyGame()])
def test_a_view_is_given_every_field_that_it_shares_with_the_state(game):
    state = game._now.state.copy()
    shared = attrs.fields_dict(type(state)).keys() & attrs.fields_dict(type(game.view(0)))
    marks = {
        name: [] for name in shared - {"rules", "house", "turn", "stolen_card", "declarations"}
    }
    view = game.definition.view(attrs.evolve(state, **marks), 0)
    assert [name for name, mark in marks.items() if getattr(view, name) is not mark] == []


@with_copy
@attrs.define
class Counting(quicky.state.QuickyState):
    draws: int = 0


def test_a_guess_refuses_to_invent_a_new_field_of_the_state():
    with pytest.raises(NotImplementedError, match=r"Counting\.draws gets no value"):
        rebuilt_as(Counting, QuickyGame()._now.state)


def test_a_new_field_of_the_state_is_copied_and_saved_but_leaves_the_digest_alone():
    definition, state = QuickyGame.definition, QuickyGame()._now.state
    counting = rebuilt_as(Counting, state, draws=3).copy()
    assert definition.state_to_data(counting)["draws"] == 3
    assert definition.saved(counting) == definition.saved(state)


@pytest.mark.parametrize("rules", [QuashGame().rules, QuickyGame().rules])
def test_every_option_is_written(rules):
    options = {field.name for field in attrs.fields(type(rules)) if field.init}
    assert to_data(rules).keys() == {"type", *options}


def test_only_a_field_of_the_type_seat_is_taken_for_one():
    @attrs.frozen
    class AfterForcedDraw(kit.Moment):
        player: kit.Seat
        count: int

    assert seats_by_field(AfterForcedDraw(1, 7)) == {"player": (1,)}
    assert not why_malformed(AfterForcedDraw(1, 7), "quicky", players=2)
    assert why_malformed(AfterForcedDraw(7, 1), "quicky", players=2)


def test_an_action_with_no_phrase_of_its_own_is_still_in_the_prompt(monkeypatch):
    monkeypatch.delitem(quicky.words._PHRASES, quicky.Draw)
    assert describe(quicky_table("4c 9d", "5c 6c").view(0)).startswith("You may draw.")
