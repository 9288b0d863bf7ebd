"""Our types in pydantic and FastAPI."""

import json
from pathlib import Path
from typing import Annotated

import jsonschema
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from open_steal import Pick
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from quickquash import (
    JOKER,
    Button,
    Card,
    Combo,
    ComboRules,
    Outcome,
    QuashGame,
    QuashRules,
    QuashView,
    QuickyGame,
    QuickyRules,
    QuickyView,
    Transfer,
    Update,
    View,
    from_data,
    json_schema,
    kit,
    parse_cards,
    quash,
    quicky,
    recognize,
    to_data,
)
from quickquash.house_rules import PassLeft

GAME = QuickyGame(seed=1, rules=QuickyRules(house_rules=[PassLeft()]))
QuickyUpdate = Update[quicky.Action, quicky.Event, QuickyView]
BAD_CARD = {"type": "play", "cards": ["9s", "Zz"]}


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (QuickyUpdate, GAME.update_for(0)),
        (QuickyRules, GAME.rules),
        (QuashRules, QuashRules(hand_size=3)),
        (ComboRules, ComboRules(decks=2)),
        (Outcome, kit.won_by([1], 2, "on points")),
        (Combo, recognize("7h Jk")),
        (Transfer, GAME.transfers(GAME.events(0)[0])[0]),
        (Button[quicky.Action], GAME.view(0).buttons(GAME.view(0).hand[:1])[0]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_pydantic_writes_what_to_data_does_and_reads_it_back(hint, value):
    adapter = TypeAdapter(hint)
    text = adapter.dump_json(value)
    assert (json.loads(text), adapter.validate_json(text)) == (to_data(value), value)
    Draft202012Validator(adapter.json_schema()).validate(json.loads(text))


@pytest.mark.parametrize(
    ("hint", "value", "data"),
    [
        (Card | list[Card], list(parse_cards("Td 2s")), ["Td", "2s"]),
        (Card | int, 3, 3),
        (Card | int, JOKER, "Jk"),
        (quicky.Draw | dict[str, Path], {"a": Path("b")}, {"a": "b"}),
    ],
)
def test_a_member_of_a_union_serializes_only_its_own_values(hint, value, data):
    assert TypeAdapter(hint).dump_python(value, mode="json") == data


def test_every_error_of_a_plain_union_names_the_bad_card():
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(quicky.Action).validate_python(BAD_CARD)
    assert all("'Zz'" in error["msg"] for error in caught.value.errors())


def test_fastapi_takes_actions_returns_updates_and_names_their_types():
    app, game = FastAPI(), GAME.copy()

    @app.post("/move")
    def move(action: Annotated[quicky.Action, Body(discriminator="type")]) -> QuickyUpdate:
        game.apply(0, action)
        return game.update_for(0)

    @app.get("/quash")
    def other_game() -> Update[quash.Action, quash.Event, QuashView]:
        return QuashGame(seed=1).update_for(0)

    @app.get("/any")
    def any_game() -> Update:
        return game.update_for(None)

    client = TestClient(app)
    sent = client.post("/move", json=to_data(next(iter(game.legal_actions(0))))).json()
    assert from_data(sent, QuickyGame) == game.update_for(0)
    assert client.get("/any").json() == to_data(game.update_for(None))
    (error,) = client.post("/move", json=BAD_CARD).json()["detail"]
    assert "'Zz'" in error["msg"]
    document = client.get("/openapi.json").json()
    assert {"Card", "Play", "PassCards", "QuickyView", "QuashView"} <= {
        *document["components"]["schemas"]
    }
    for path in ("/move", "/quash"):
        (operation,) = document["paths"][path].values()
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        data = sent if path == "/move" else client.get(path).json()
        Draft202012Validator({**schema, "components": document["components"]}).validate(data)


def test_a_client_that_fills_in_the_schemas_defaults_is_understood():
    for schema in (
        json_schema(QuickyGame)["$defs"]["View"],
        TypeAdapter(QuickyView).json_schema(),
    ):
        optional = schema["properties"].keys() - schema["required"]
        filled = {name: schema["properties"][name]["default"] for name in optional}
        assert filled["has_declarations"] is True
        view = QuickyGame().view(0)
        assert from_data(to_data(view) | filled, QuickyGame) == view


def test_include_and_exclude_are_obeyed_at_any_depth():
    app = FastAPI()

    @app.get("/", response_model_exclude={"hand"})
    def look() -> QuickyView:
        return GAME.view(0)

    assert TestClient(app).get("/").json().keys() == to_data(GAME.view(0)).keys() - {"hand"}
    kept = TypeAdapter(QuickyUpdate).dump_python(GAME.update_for(0), include={"view": {"player"}})
    assert kept == {"view": {"player": 0}}


@pytest.mark.parametrize(
    ("base", "value"), [(View, GAME.view(0)), (kit.Action, quicky.Steal("Ks", 1))]
)
def test_the_schema_of_a_base_class_fits_its_values(base, value):
    adapter = TypeAdapter(base)
    Draft202012Validator(adapter.json_schema()).validate(json.loads(adapter.dump_json(value)))


def test_a_route_takes_the_action_of_a_users_rule_that_it_names():
    app = FastAPI()

    @app.post("/")
    def move(action: Annotated[quicky.Action | Pick, Body(discriminator="type")]) -> str:
        return repr(action)

    for action in (Pick(Card("9s")), quicky.Draw()):
        assert TestClient(app).post("/", json=to_data(action)).json() == repr(action)


class Move(BaseModel):
    action: Annotated[quicky.Action, Field(discriminator="type")]
    card: Card = JOKER


def test_a_discriminated_union_takes_an_instance():
    assert Move(action=quicky.Draw()).action == quicky.Draw()


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (Annotated[quicky.Action, Field(discriminator="type")], quicky.Steal("Ks", 1)),
        (list[kit.Event], list(GAME.events(0))),
        (ComboRules, GAME.rules),
    ],
)
def test_a_route_returns_what_its_schema_describes(hint, value):
    app = FastAPI()
    app.get("/", response_model=hint)(lambda: value)
    sent = TestClient(app).get("/").json()
    assert sent == ([*map(to_data, value)] if isinstance(value, list) else to_data(value))
    Draft202012Validator(TypeAdapter(hint).json_schema()).validate(sent)


def test_serialize_as_any_changes_nothing():
    move = Move(action=quicky.Play("7h 7s"))
    assert move.model_dump_json(serialize_as_any=True) == move.model_dump_json()
    assert move.model_dump(serialize_as_any=True) == move.model_dump()


def test_exclude_none_and_exclude_defaults_are_obeyed_at_any_depth():
    adapter, update = TypeAdapter(QuickyUpdate), GAME.update_for(0)
    assert b":null" in adapter.dump_json(update)
    assert b":null" not in adapter.dump_json(update, exclude_none=True)
    rules = adapter.dump_python(update, exclude_defaults=True)["view"]["rules"]
    assert rules.keys() == {"type", "house_rules"}


def test_the_validation_schema_accepts_what_validation_does():
    adapter, data = TypeAdapter(QuickyRules), {"type": "quicky_rules", "decks": 2}
    assert adapter.validate_python(data) == QuickyRules(decks=2)
    jsonschema.validate(data, adapter.json_schema(mode="validation"))
    with pytest.raises(jsonschema.ValidationError, match="is a required property"):
        jsonschema.validate(data, adapter.json_schema(mode="serialization"))
    with pytest.raises(jsonschema.ValidationError, match="'type' is a required property"):
        jsonschema.validate({"decks": 2}, adapter.json_schema(mode="validation"))


def test_a_route_needs_its_return_annotation():
    app = FastAPI()
    app.get("/")(lambda: QuickyGame().view(0))
    assert TestClient(app, raise_server_exceptions=False).get("/").status_code == 500
