"""An option of any type either works in saves, rules files and schemas, or is refused at once."""

import json
import math
import tomllib

import attrs
import jsonschema
import pytest
from crazy_eights import Action, Eights, EightsView, Event

from quickquash import (
    Card,
    Game,
    QuickyGame,
    QuickyRules,
    RulesError,
    json_schema,
    kit,
    load,
    read_rules,
    to_data,
    write_rules,
)


def rule_with(hint, value):
    @attrs.frozen
    class Odd(kit.HouseRule):
        name = "odd"
        option: hint = attrs.field(default=value, hash=False)

    return Odd()


def through_javascript(text):
    def number(digits):
        return int(value) if (value := float(digits)).is_integer() else value

    return json.dumps(json.loads(text, parse_float=number))


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (dict[int, int], {1: 2}),
        (tuple[int, str], (1, "2")),
        (int | str, "7"),
        (int | str, 7),
        (tuple, (1, "a")),
        (int, 1234567890123456),
        (float, 1.0),
        (float, math.inf),
        (str, "a\x7fb"),
        (frozenset[str], frozenset("ab")),
        (tuple[Card, ...], (Card.parse("7h"),)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_option_survives_a_save_a_rules_file_and_the_schema(hint, value):
    rule = rule_with(hint, value)
    rules = QuickyRules(house_rules=[rule])
    save = QuickyGame(rules=rules).to_json()
    assert load(through_javascript(save), house_rules=[rule]).rules == rules
    tomllib.loads(write_rules(rules))
    for form in ("toml", "json"):
        assert read_rules(write_rules(rules, form), house_rules=[rule]) == rules
    jsonschema.validate(to_data(rules), json_schema(QuickyGame, rules))


@pytest.mark.parametrize(
    ("hint", "value", "why"),
    [
        ("Unknown", 1, "cannot be resolved"),
        (int, 10**50, "more than 40 digits"),
        (int, "7", "expected a whole number"),
        (tuple, (Card.parse("7h"),), "Odd.option would come back from a save as another value"),
    ],
)
def test_an_option_that_would_not_load_is_refused_before_play(hint, value, why):
    rule = rule_with(hint, value)
    with pytest.raises(RulesError, match=why):
        QuickyGame(rules=QuickyRules(house_rules=[rule]))

    @attrs.frozen
    class Odd:
        hand_size: int = 5
        option: hint = value

    class Definition(Eights):
        default_rules = Odd()

    class Own(Game[Action, Event, EightsView, Odd]):
        definition = Definition()

    with pytest.raises(RulesError, match=why):
        Own()
