"""One request of the hosting recipe, beside playing the actions that its save holds."""

import random
from functools import partial
from itertools import count

import attrs

from quickquash import QuashGame, QuashRules, kit, load, to_data
from tests.benchmarks.workloads import timed
from tests.support.tables import advance, random_move

ACTIONS = 200
GAMES = 5


@attrs.frozen
class Counting(kit.HouseRule):
    name = "counting"

    def after_round(self, table, moment):
        table.note = (table.note or 0) + 1


def unfinished_games(rules):
    for seed in count():
        game = advance(QuashGame(2, seed=seed, rules=rules), random.Random(seed), ACTIONS)
        if not game.is_over:
            yield seed, game


def play(arguments):
    seed, rules, history = arguments
    game = QuashGame(2, seed=seed, rules=rules)
    for seat, action in history:
        game.apply(seat, action)


def request(arguments):
    save, seat, action, cursor = arguments
    game = load(save, house_rules=[Counting])
    game.apply(seat, game.action_from_data(action), expect=cursor)
    return game.to_json(), to_data(game.update_for(seat, since=cursor))


def each_of(function, arguments, _):
    return timed(function, arguments)


def rows():
    for label, house_rules in [("a request", []), ("the same, under a user's rule", [Counting()])]:
        rules = QuashRules(house_rules=house_rules)
        games = unfinished_games(rules)
        plays = []
        requests = []
        for _ in range(GAMES):
            seed, game = next(games)
            seat, action = random_move(game, random.Random(seed))
            plays.append((seed, rules, game.history))
            requests.append((game.to_json(), seat, to_data(action), game.update_for(seat).cursor))
        playing = partial(each_of, play, plays)
        yield f"{ACTIONS} actions of Quash", playing, label, partial(each_of, request, requests)
