"""What format 2 costs: the same games under a user's rule, saved in each format."""

import json
import random
from functools import partial

import attrs

from quickquash import QuashGame, QuashRules, QuickyGame, QuickyRules, kit, load
from quickquash.engine.saves import document as saves
from tests.benchmarks.workloads import timed
from tests.support.tables import advance

ACTIONS = 100


@attrs.frozen
class Counting(kit.HouseRule):
    name = "counting"

    def after_round(self, table, moment):
        table.note = (table.note or 0) + 1

    def after_play(self, table, moment):
        table.note = (table.note or 0) + 1


@attrs.frozen
class Edited(Counting):
    """It differs only in its notes, so a replay runs to its end before that is found."""

    def after_round(self, table, moment):
        table.note = 0

    def after_play(self, table, moment):
        table.note = 0


def in_format_1(game):
    document = json.loads(game.to_json())
    for name in ("position", "log", "digest"):
        del document[name]
    return saves.write({**document, "format": 1}, game.definition.saved(game._now.state))


def both_formats():
    for game_type, rules_type in [(QuashGame, QuashRules), (QuickyGame, QuickyRules)]:
        rules = rules_type(house_rules=[Counting()])
        games = [game_type(3, seed=seed, rules=rules) for seed in range(10)]
        games = [advance(game, random.Random(0), ACTIONS) for game in games]
        yield game_type.__name__[:-4], list(map(in_format_1, games)), [g.to_json() for g in games]


def loading(texts, rule, _):
    return timed(partial(load, house_rules=[rule]), texts)


def rows():
    for name, plain, stored in both_formats():
        for label, rule in [("replay agrees", Counting), ("rule was edited", Edited)]:
            first, second = partial(loading, plain, Counting), partial(loading, stored, rule)
            yield f"load, {name}", first, label, second, "<= 2.5"


def lengths():
    for name, plain, stored in both_formats():
        ratio = sum(map(len, stored)) / sum(map(len, plain))
        yield f"A save of {name} is {ratio:.2f} times as long in format 2 (target <= 4)"
