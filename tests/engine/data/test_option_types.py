"""An option of any type either works in saves, rules files and schemas, or is refused at once."""

import json
import math
import tomllib
from enum import Enum
from typing import Annotated, Final, Generic, Literal, NewType, Optional, TypeVar, Union

import attrs
import jsonschema
import pytest
from crazy_eights import Action, Eights, EightsView, Event
from hypothesis import example, given
from hypothesis import strategies as st

from quickquash import (
    Card,
    Game,
    QuickyGame,
    QuickyRules,
    Rank,
    RulesError,
    Suit,
    from_data,
    json_schema,
    kit,
    load,
    parse_cards,
    read_rules,
    to_data,
    write_rules,
)

T = TypeVar("T")


@attrs.frozen
class Span(Generic[T]):
    low: T
    high: T


def rule_with(hint, value):
    @attrs.frozen
    class Odd(kit.HouseRule):
        name = "odd"
        option: hint = attrs.field(default=value, hash=False)

    return Odd()


def through_javascript(text):
    def number(digits):
        return int(value) if (value := float(digits)).is_integer() else value

    def whole(digits):
        return int(float(digits))

    return json.dumps(json.loads(text, parse_float=number, parse_int=whole), allow_nan=False)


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
        (int | float, -math.inf),
        (Literal["a", "A"], "A"),
        (str, "a\x7fb"),
        (frozenset[str], frozenset("ab")),
        (tuple[Card, ...], (Card.parse("7h"),)),
        (Span[int], Span(1, 2)),
        (tuple[Span[Card | None], ...], (Span(Card("7h"), None),)),
        (dict[str, Span[Span[bool]]], {"a": Span(Span(True, False), Span(False, False))}),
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


@pytest.mark.parametrize(
    ("hint", "right", "wrong"), [(bool, True, 1), (int, 1, 1.5), (int, 1, True)]
)
def test_a_wrong_value_is_refused_even_after_an_equal_one_was_accepted(hint, right, wrong):
    rule_type = type(rule_with(hint, right))
    QuickyGame(rules=QuickyRules(house_rules=[rule_type(right)]))
    with pytest.raises(RulesError, match="would not load"):
        QuickyGame(rules=QuickyRules(house_rules=[rule_type(wrong)]))


@pytest.mark.parametrize(
    ("hint", "value"), [(float, 1), (int | float, 1.0), (tuple[float, ...], (2, 0.5, -0.0))]
)
def test_a_cursor_survives_a_load_that_changes_the_type_of_a_number(hint, value):
    rule = rule_with(hint, value)
    game = QuickyGame(rules=QuickyRules(house_rules=[rule]))
    loaded = load(game.to_json(), house_rules=[rule])
    assert loaded.update_for(0).cursor == game.update_for(0).cursor


def test_a_misspelt_option_of_a_generic_class_is_named():
    text = 'game = "quicky"\nhouse_rules = [{name = "odd", option = {lo = 1, high = 2}}]'
    with pytest.raises(RulesError, match=r"Span has no option 'lo'\. Did you mean 'low'"):
        read_rules(text, house_rules=[rule_with(Span[int], Span(1, 2))])


def test_an_option_may_have_capitals_in_its_name():
    @attrs.frozen
    class Cap(kit.HouseRule):
        name = "cap"
        maxCards: int = 9  # noqa: N815

    rules = QuickyRules(house_rules=[Cap(4)])
    for form in ("toml", "json"):
        assert read_rules(write_rules(rules, form), house_rules=[Cap]) == rules


def test_a_value_that_would_be_read_as_another_is_not_written():
    with pytest.raises(RulesError, match="cannot hold this value of the option option"):
        write_rules(QuickyRules(house_rules=[rule_with(str | None, "none")]))


def test_an_update_with_infinity_in_it_is_valid_json():
    rule = rule_with(float, math.inf)
    update = QuickyGame(rules=QuickyRules(house_rules=[rule])).update_for(0)
    text = json.dumps(to_data(update), allow_nan=False)
    assert from_data(json.loads(text), QuickyGame, house_rules=[rule]) == update


class Side(str, Enum):  # noqa: UP042
    LEFT = "left"
    RIGHT = "right"


class Level(int, Enum):
    LOW = 1
    HIGH = 2


class Colour(Enum):
    RED = 1
    BLACK = 2


@attrs.frozen
class Bonus:
    card: Card
    points: int


def one_of(hint, *values):
    return hint, st.sampled_from(values)


NAMED = [one_of(enum, *enum) for enum in (Side, Level, Colour, Suit, Rank)]
NAMED += [one_of(int, -3, 0, 12), one_of(str, "a", "é b"), one_of(Card, *parse_cards("7h Jk"))]
OTHERS = [one_of(bool, True, False), one_of(float, 0.5, 2.0), one_of(Literal["x", "y"], "x", "y")]
OTHERS += [one_of(Bonus, *(Bonus(card, 2) for card in parse_cards("7h As")))]


def wrappings(pair):
    """Each is a type and a strategy for its values, as ``pair`` is."""
    hint, values = pair
    several = st.lists(values, max_size=3)
    return st.sampled_from(
        [
            (Optional[hint], st.none() | values),  # noqa: UP045
            (Union[None, hint], st.none() | values),  # noqa: UP007
            (NewType("Own", hint), values),
            (Annotated[hint, "note"], values),
            (tuple[hint, ...], several.map(tuple)),
            (tuple[int, hint], values.map(lambda value: (1, value))),
            (frozenset[hint], several.map(frozenset)),
        ]
    )


@st.composite
def typed_values(draw):
    pair = draw(st.sampled_from(NAMED + OTHERS))
    for _ in range(draw(st.integers(0, 3))):
        pair = draw(wrappings(pair))
    hint, values = pair
    if draw(st.booleans()):
        key_hint, keys = draw(st.sampled_from(NAMED))
        hint, values = dict[key_hint, hint], st.dictionaries(keys, values, max_size=2)
    return draw(st.sampled_from([hint, Final[hint]])), draw(values)


@given(typed_values())
@example((Side, Side.LEFT))
@example((frozenset[int | None], frozenset([1, None])))
@example((frozenset[Bonus], frozenset(Bonus(card, 1) for card in parse_cards("7h As"))))
@example((Final[NewType("Count", int)], 3))
def test_an_option_of_any_promised_type_survives(typed):
    test_an_option_survives_a_save_a_rules_file_and_the_schema(*typed)
