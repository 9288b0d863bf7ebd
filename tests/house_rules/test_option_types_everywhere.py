"""Every type of option that the manual allows works in every part of the library."""

import copy
import pickle
import sys
import types
from enum import Enum

import attrs
import jsonschema
import pytest
from pydantic import TypeAdapter

from quickquash import (
    Card,
    QuashGame,
    QuickyGame,
    Rank,
    Suit,
    describe_rules,
    json_schema,
    kit,
    load,
    parse_cards,
    read_rules,
    to_data,
    write_rules,
)
from quickquash.bots import GreedyBot, RandomBot, SearchBot, play_out
from quickquash.cli import main
from quickquash.envs import quash_v0, quicky_v0
from quickquash.testing import check_game


class Side(Enum):
    LEFT = "left"


@attrs.frozen
class Bonus:
    ranks: list[Rank]


@attrs.define
class Loose:
    points: int


OPTIONS = [
    (int, 3),
    (float, float("inf")),
    (str, "é"),
    (bool, True),
    (Card, Card("7h")),
    (Side, Side.LEFT),
    (Bonus, Bonus([Rank.ACE])),
    (Loose, Loose(1)),
    (tuple[Card, ...], parse_cards("9c 2d")),
    (list[int], [2, 1]),
    (set[Suit], {Suit.CLUBS, Suit.HEARTS}),
    (frozenset[Card], frozenset(parse_cards("9c 2d"))),
    (dict[str, int], {"late": 2}),
    (dict[Card, list[set[int]]], {Card("7h"): [{1, 2}]}),
    (dict[Rank, Bonus], {Rank.TWO: Bonus([])}),
    (list[int] | None, [1]),
]


@pytest.mark.parametrize(("hint", "value"), OPTIONS, ids=[str(hint) for hint, _ in OPTIONS])
@pytest.mark.parametrize(("game_type", "env"), [(QuashGame, quash_v0), (QuickyGame, quicky_v0)])
def test_an_option_works_everywhere(game_type, env, hint, value, monkeypatch, capsys):
    @attrs.frozen
    class Odd(kit.HouseRule):
        """It has ``option``."""

        name = "odd"
        option: hint = attrs.Factory(lambda: copy.deepcopy(value))

        def after_deal(self, table, moment):
            table.note = self.option == value

    Odd.__module__, Odd.__qualname__ = "odd_rule", "Odd"
    monkeypatch.setitem(sys.modules, "odd_rule", types.SimpleNamespace(Odd=Odd))
    rules = attrs.evolve(game_type.definition.default_rules, max_rounds=2, house_rules=[Odd()])
    game = game_type(3, seed=1, rules=rules)
    play_out(game, [GreedyBot(0), SearchBot(0, playouts=4), RandomBot(0)])
    assert game.view(0).house.notes == {"odd": True}
    for twin in (load(game.to_json(), house_rules=[Odd]), pickle.loads(pickle.dumps(game))):
        assert (twin.state, hash(twin.view(0))) == (game.state, hash(game.view(0)))
    assert read_rules(write_rules(rules), house_rules=[Odd]) == rules
    assert "{" not in describe_rules(rules)
    jsonschema.validate(to_data(game.update_for(0)), json_schema(game_type, rules))
    context = {"house_rules": [Odd]}
    assert TypeAdapter(type(rules)).validate_python(to_data(rules), context=context) == rules
    check_game(lambda seed: game_type(seed=seed, rules=rules), games=1, actions=3)
    env.gymnasium_env([GreedyBot], rules=rules).reset(seed=1)

    monkeypatch.setattr(sys, "path", sys.path.copy())
    lines = iter(["hint", "no", "quit", "yes"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    name = game_type.definition.name
    assert main(["play", name, "--seed", "1", "--house-rule", "odd_rule:Odd"]) == 0
    assert "A bot would type" in capsys.readouterr().out
