"""NumPy's numbers are taken, and plain ones are kept."""

import json

import numpy as np
import pytest

from quickquash import (
    Hook,
    IllegalActionError,
    Pattern,
    QuashGame,
    QuickyGame,
    QuickyRules,
    RulesError,
    deal,
    plan_going_out,
    quash,
    quicky,
    standard_deck,
    to_data,
)
from quickquash.bots import GreedyBot, RandomBot, SearchBot, simulate
from quickquash.house_rules import PenaltyCards, Teams
from tests.support.tables import lay, quash_table


def played(number, truth):
    rules = QuickyRules(
        hand_size=number(9),
        wrap_runs=truth(False),
        patterns=[Pattern("p", map(number, (2, 2)), distinct=truth(True))],
        house_rules=[PenaltyCards(number(2)), Teams([[number(0)], [number(1), number(2)]])],
    )
    game = QuickyGame(number(3), seed=number(3), rules=rules, first_player=number(1))
    game.apply(number(1), quicky.Declare(truth(True)), expect=game.update_for(number(1)).cursor)
    game.forfeit(number(2))
    return [
        *(game.to_json(), rules, game.history, game.view(number(0)), game.events(0, number(2))),
        json.dumps(to_data(quicky.Steal("Ks", number(1)))),
        deal(standard_deck(number(1)), number(2), number(3)),
        plan_going_out("7c 7d", number(1), work_limit=number(9), steals=truth(False)),
        quash.loser_of({number(0): "2h", number(1): "3h"}),
        [bot(number(1)).choose(game.view(0)) for bot in (RandomBot, GreedyBot, SearchBot)],
        simulate(QuashGame, [GreedyBot] * 2, number(2), seed=number(1)),
    ]


@pytest.mark.parametrize("number", [np.int64, np.uint8])
def test_numpy_numbers_give_what_plain_numbers_give(number):
    assert repr(played(number, np.bool_)) == repr(played(int, bool))


def test_a_judge_may_answer_with_argmax():
    game = quash_table("2h", "3h", judge=Hook("np/1", lambda cards: np.argmax([0, 1])))
    lay(game, "2h", "3h")
    assert repr(game.view(0).last_loser) == "1"


@pytest.mark.parametrize("value", [np.True_, np.float64(1), np.array([1])])
def test_a_numpy_truth_value_or_float_is_no_seat(value):
    with pytest.raises(IllegalActionError):
        QuashGame().view(value)
    with pytest.raises(RulesError):
        QuickyRules(hand_size=value)
