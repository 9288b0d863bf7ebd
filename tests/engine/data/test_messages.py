"""Messages read back, fit their schema, and work with pydantic."""

import json
import random
from contextlib import suppress

import pytest
from crazy_eights import CrazyEights
from hand_limit import DiscardDown, HandLimit
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import BaseModel, TypeAdapter, ValidationError

import quickquash
from quickquash import (
    Card,
    ComboRules,
    Forfeit,
    HookError,
    Pattern,
    QuashGame,
    QuashRules,
    QuashView,
    QuickyGame,
    QuickyRules,
    QuickyView,
    RecordError,
    describe,
    from_data,
    json_schema,
    kit,
    quash,
    quicky,
    recognize,
    standard_deck,
    to_data,
)
from quickquash import house_rules as rules
from tests.support.edits import MISSING, changed, paths
from tests.support.hooks import HIGHEST_LOSES, HOOKS, MAYHEM
from tests.support.strategies import json_values
from tests.support.tables import advance, do, quash_table, quicky_table, random_move

QUICKY_HOUSE = [rules.PassLeft(2), rules.BlockSteals(), rules.TakeDiscard(), rules.PlayOn()]
TABLES = {
    "quash": (QuashGame, QuashRules(max_rounds=15)),
    "quash_house": (
        QuashGame,
        QuashRules(
            max_rounds=25, house_rules=[rules.War(), rules.ScoreCardsLeft(), rules.Jokers()]
        ),
    ),
    "quicky": (
        QuickyGame,
        QuickyRules(max_rounds=9, after_play=MAYHEM, patterns=[Pattern("p", [2])]),
    ),
    "quicky_house": (
        QuickyGame,
        QuickyRules(max_rounds=7, house_rules=[*QUICKY_HOUSE, HandLimit(7)]),
    ),
    "eights": (CrazyEights, None),
}


def sent(value):
    return json.loads(json.dumps(to_data(value)))


def messages(game):
    rng, cursors = random.Random(0), {}
    while True:
        reader = rng.choice([0, 1, 2, None])
        update = game.update_for(reader, cursors.get(reader))
        cursors[reader] = update.cursor
        yield "Update", update
        if game.is_over:
            break
        seat, action = random_move(game, rng)
        yield "Action", action
        yield from (("Event", event) for event in game.apply(seat, action))
    yield "View", game.view(0)
    yield (
        "Update",
        type(game).from_view(game.view(1)).update_for(1) if "Qu" in repr(game) else update,
    )


@pytest.mark.parametrize("table", TABLES)
def test_a_whole_games_messages_fit_the_schema_and_read_back(table):
    game_type, options = TABLES[table]
    schema = json.loads(json.dumps(json_schema(game_type, options)))
    Draft202012Validator.check_schema(schema)
    game = game_type(3, seed=1, rules=options)

    def validate(name, value):
        Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"}).validate(
            sent(value)
        )

    for name, value in messages(game):
        validate(name, value)
        assert from_data(sent(value), game_type, house_rules=[HandLimit], hooks=HOOKS) == value
    validate("Error", game.check(0, Forfeit()))
    assert len(game.history) > 20


@pytest.mark.parametrize(
    "data",
    [
        {"type": "lay", "card": "9s"},
        {"type": "steal", "wild": "Kx", "victim": 1},
        {"type": "steal", "wild": "Ks"},
        {"type": "draw", "player": 0},
        {"type": "discard_down", "cards": []},
    ],
)
def test_the_schema_and_from_data_refuse_the_same(data):
    assert not Draft202012Validator(json_schema(QuickyGame)).is_valid(data)
    with pytest.raises(RecordError):
        from_data(data, QuickyGame)


def test_given_rules_the_schema_has_just_their_actions():
    assert "PassCards" in json_schema(QuickyGame)["$defs"]
    assert "PassCards" not in json_schema(QuickyGame, QuickyRules())["$defs"]


@pytest.mark.parametrize(
    "value",
    [
        *(Forfeit(), recognize("7h Jk"), ComboRules(decks=2), QuashRules(), kit.Judging((), ())),
        kit.won_by([1], 2, "on points"),
    ],
)
def test_forfeits_combos_rules_moments_and_outcomes_read_back(value):
    assert from_data(sent(value), QuashGame) == value


ERRORS = [getattr(quickquash, name) for name in quickquash.__all__ if name.endswith("Error")]


@pytest.mark.parametrize("error_type", ERRORS)
def test_an_error_reads_back(error_type):
    is_refusal = error_type is quickquash.IllegalActionError
    error = QuickyGame().check(1, quicky.Draw()) if is_refusal else error_type("Why.")
    twin = from_data(sent(error), QuickyGame)
    assert (type(twin), twin.args) == (error_type, error.args)
    assert sent(error)["code"] == ("not_your_turn" if is_refusal else None)


def test_a_thin_client_needs_no_hook_to_ask_what_is_legal():
    game = quash_table("3c 4c 5c 6c", "7h", judge=HIGHEST_LOSES)
    update = from_data(sent(game.update_for(0)), QuashGame)
    assert list(update.legal) == list(game.legal_actions(0))
    assert update.view.legal_actions().additions("3c 4c") == quickquash.parse_cards("5c 6c")
    assert describe(update.view) == describe(game.view(0))
    assert update.view.warning(quash.Lay("3c")) is None
    with pytest.raises(HookError):
        quash.loser_of({0: "2h", 1: "3h"}, update.view.rules)


def test_legal_actions_go_out_as_types_and_small_choices():
    game = quicky_table(standard_deck()[:40], "Ks", draw_pile="Kh", house_rules=[HandLimit()])
    data = sent(game.legal_actions(0))
    assert data["types"] == [quicky.Draw.tag, quicky.Steal.tag, quicky.Play.tag]
    assert (len(data["choices"]), len(data["selections"][0]["cards"])) == (5, 40)
    alone = from_data(data, QuickyGame)
    assert (alone.types(), sent(alone)) == (game.legal_actions(0).types(), data)
    assert quicky.Draw() in alone
    with pytest.raises(RecordError, match="Read the update or the view"):
        list(alone)
    do(game, "draw; end")
    (selection,) = sent(game.legal_actions(0))["selections"]
    assert (selection["action"], selection["count"]) == (DiscardDown.tag, 31)


UPDATE = sent(
    advance(
        QuickyGame(3, seed=2, rules=QuickyRules(house_rules=QUICKY_HOUSE)), random.Random(0), 2
    ).update_for(0)
)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["type"], "updaet", "Did you mean 'update'"),
        (["reset"], 1, r"at reset\): expected true or false"),
        (["view", "turn"], 1.0, r"at view.turn\): expected a whole number"),
        (["view", "player"], 7, "seats do not agree"),
        (["view", "turn"], 7, "turn is not a seat"),
        (["view", "phase"], "playing", "no game can have this view"),
        (["view", "rules", "house_rules", 0, "name"], "mine", "named 'mine'"),
        (["events", 0, "type"], "laid", '"type" must be'),
        (["legal", "types"], ["draw"], "not its view's"),
    ],
)
def test_from_data_is_strict(path, value, cause):
    with pytest.raises(RecordError, match=cause):
        from_data(changed(json.loads(json.dumps(UPDATE)), path, value), QuickyGame)


@settings(max_examples=settings().max_examples * 4)
@given(st.randoms(use_true_random=True), st.just(MISSING) | st.integers(-2, 6) | json_values)
def test_whatever_is_read_can_be_used(rng, value):
    data = json.loads(json.dumps(UPDATE))
    changed(data, rng.choice(paths(data)[1:]), value)
    with suppress(RecordError):
        update = from_data(data, QuickyGame)
        assert all(map(describe, (update.view, *update.events)))
        assert to_data(update.legal) == data["legal"]


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (Card, Card.parse("Td")),
        (quicky.Action, quicky.Steal("Ks", 1)),
        (quicky.Action, rules.PassCards("4c")),
        (quash.Action, quash.Lay("4c")),
        (quicky.Event, QuickyGame(seed=1).events(0)[0]),
        (quash.Event, QuashGame(seed=1).events(0)[-1]),
        (QuashView, QuashGame(seed=1).view(None)),
        (QuickyView[int], QuickyGame(seed=1).view(0)),
    ],
    ids=range(8),
)
def test_pydantic_reads_and_writes_what_we_do(hint, value):
    adapter = TypeAdapter(hint)
    text = adapter.dump_json(value)
    assert json.loads(text) == (str(value) if hint is Card else sent(value))
    assert adapter.validate_json(text) == adapter.validate_python(value) == value
    for mode in ("validation", "serialization"):
        Draft202012Validator(adapter.json_schema(mode=mode)).validate(json.loads(text))
    with pytest.raises(ValidationError):
        adapter.validate_python({"type": "steal", "wild": "Ks", "victim": "1"})


def test_a_pydantic_model_can_hold_an_action_of_your_own_rule():
    class Move(BaseModel):
        action: quicky.Action

    data = {"action": {"type": "discard_down", "cards": ["4c"]}}
    move = Move.model_validate(data, context={"house_rules": [HandLimit]})
    assert (move.action, move.model_dump(mode="json")) == (DiscardDown("4c"), data)
