"""Nothing that a game hands out can change a game."""

import copy
import pickle
import random
from collections import Counter, OrderedDict, defaultdict
from enum import Enum
from typing import NamedTuple

import attrs
import pytest
from crazy_eights import Action, Eights, EightsView, Event

from quickquash import (
    Card,
    Game,
    Hook,
    LegalActions,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    describe_rules,
    kit,
    load,
    parse_cards,
)
from quickquash.house_rules import SHIPPED, ScoreCardsLeft
from tests.support.audits import readers
from tests.support.tables import advance


@attrs.frozen
class Fines(kit.HouseRule):
    """The cards ``marked`` cost ``fines``."""

    name = "fines"

    fines: dict[str, list[int]] = attrs.Factory(lambda: {"late": [1, 2]})
    marked: set[Card] = attrs.Factory(lambda: set(parse_cards("Ts 8d 2c Ah")))
    pairs: tuple[list[int], ...] = attrs.Factory(lambda: ([1],))


@attrs.frozen
class Options:
    hand_size: int = 5
    stakes: dict[str, int] = attrs.Factory(lambda: {"ante": 1})


class Staked(Game[Action, Event, EightsView, Options]):
    definition = type("Definition", (Eights,), {"default_rules": Options()})()


def under_every_rule(game_type, rules_type):
    names = (None, game_type.definition.name)
    fitting = [rule() for rule in SHIPPED if rule.game in names and not rule.excludes]
    return game_type(3, seed=1, rules=rules_type(house_rules=[*fitting, Fines()]))


def check_read_only(value):
    if isinstance(value, dict | list | set):
        with pytest.raises(TypeError, match="read-only"):
            value.clear()
    if isinstance(value, dict):
        check_read_only(tuple(value.items()))
    elif isinstance(value, tuple | list | set | frozenset):
        for item in value:
            check_read_only(item)
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            with pytest.raises(attrs.exceptions.FrozenError):
                setattr(value, field.name, None)
            if not field.name.startswith("_"):
                check_read_only(getattr(value, field.name))
    else:
        assert isinstance(value, int | str | Card | Enum | Hook | LegalActions | None)


@pytest.mark.parametrize(
    "game",
    [
        QuashGame(seed=1),
        QuickyGame(seed=1),
        under_every_rule(QuashGame, QuashRules),
        under_every_rule(QuickyGame, QuickyRules),
        Staked(seed=1, rules=Options(stakes={"ante": 2})),
    ],
    ids=repr,
)
def test_every_view_event_update_and_rules_object_is_read_only(game):
    rng = random.Random(0)
    for actions in (0, 1, 10, 200):
        advance(game, rng, actions, forfeits=True)
        loaded = load(game.to_json(), games=[Staked], house_rules=[Fines])
        twins = [game, loaded]
        if not isinstance(game, Staked):
            twins.append(pickle.loads(pickle.dumps(game)))
        for twin in twins:
            check_read_only((twin.rules, twin.history, twin.outcome, twin.state.hands))
            for reader in readers(game):
                check_read_only((twin.update_for(reader), twin.view(reader).piles()))
                check_read_only(twin.view(reader).buttons())


def test_every_way_to_change_a_container_is_refused():
    rule = QuickyRules(house_rules=[Fines()]).house_rules[0]
    pairs = [(rule.fines, dict), (rule.fines["late"], list), (rule.marked, set)]
    readers = {*dir(frozenset), *dir(tuple), "get", "keys", "values", "items", "fromkeys"}
    for value, plain in pairs:
        for name in set(dir(plain)) - readers - {"__reversed__"}:
            with pytest.raises(TypeError, match="read-only"):
                getattr(value, name)()


def test_options_read_as_before_and_a_copy_may_be_changed():
    rule = QuickyRules(house_rules=[Fines()]).house_rules[0]
    assert (rule, repr(rule.fines)) == (Fines(), "{'late': [1, 2]}")
    copy.deepcopy(rule.fines)["late"].append(3)
    copy.copy(rule.fines).clear()
    rule.marked.copy().clear()
    (rule.marked - {Card("Ah")}).pop()
    assert (rule, hash(rule)) == (Fines(), hash(pickle.loads(pickle.dumps(rule))))
    assert QuashRules(house_rules=[ScoreCardsLeft()]).house_rules[0].points["K"] == 10


def test_a_set_is_shown_to_players_in_order():
    text = describe_rules(QuickyRules(house_rules=[Fines()]))
    assert text.endswith("The cards Ah, 2c, 8d, Ts cost late 1, 2.")


@attrs.define
class Tariff:
    fines: list[int]
    cap: int = 5


class Band(NamedTuple):
    limits: list[int]


@attrs.frozen
class Holding(kit.HouseRule):
    name = "holding"
    option: object = attrs.field(hash=False)


def held(option):
    return QuickyRules(house_rules=[Holding(option)]).house_rules[0].option


@pytest.mark.parametrize(
    "mapping", [Counter(K=2), defaultdict(int, K=2), defaultdict(None, K=2), OrderedDict(K=2)]
)
def test_any_kind_of_dict_is_read_only(mapping):
    option = held(mapping)
    for twin in (option, pickle.loads(pickle.dumps(option))):
        assert twin == {"K": 2}
        with pytest.raises(TypeError, match="read-only"):
            twin["K"] += 1
    for twin in (option.copy(), copy.copy(option), copy.deepcopy(option)):
        twin["K"] += 1
    mapping["K"] = 7
    assert option == {"K": 2}


def test_a_counter_and_a_defaultdict_still_answer_for_a_missing_key():
    counter, lists = held(Counter(K=2)), held(defaultdict(list, K=[2]))
    assert (counter["Q"], counter.most_common(1), (counter + counter).total()) == (0, [("K", 2)], 4)
    lists["Q"].append(1)
    assert (lists["Q"], lists) == ([], {"K": [2]})
    with pytest.raises(TypeError, match="read-only"):
        counter.subtract(K=1)


def test_a_named_tuple_keeps_its_class_and_its_lists_are_read_only():
    with pytest.raises(TypeError, match="read-only"):
        held(Band([1])).limits.append(2)


def test_the_callers_own_objects_stay_theirs():
    tariff, rule, options = Tariff([1]), Fines(), Options()
    option = held(tariff)
    rules = QuickyRules(house_rules=[rule])
    game = Staked(rules=options)
    guess = Staked.from_view(attrs.evolve(game.view(0), rules=options))
    tariff.fines.append(2)
    tariff.cap = 6
    rule.fines["late"].append(3)
    options.stakes["ante"] = 9
    assert (option, rules.house_rules[0]) == (Tariff([1]), Fines())
    assert game.view(0).rules == guess.view(0).rules == Options()
