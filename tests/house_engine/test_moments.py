"""Each moment reaches a rule that hears nothing else, and hearing it changes nothing."""

import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickquash import QuashGame, QuashRules, QuickyGame, QuickyRules, kit
from quickquash.house_engine.moments import handler_name
from quickquash.house_rules import TakeDiscard
from tests.support.strategies import house_rule_games
from tests.support.tables import advance, random_move, varied_games


class Causes(kit.HouseRule):
    """Brings about the moments that the standard game never has."""

    name, game = "causes", "quicky"

    def after_play(self, table, moment):
        table.then(kit.Skipping(), kit.Reversing(), kit.SpendingPlay(moment.player))


def listener(moment_types, heard):
    def hear(self, table, moment):
        heard.append(moment)

    handlers = {handler_name(each): hear for each in moment_types}
    return type("Listener", (kit.HouseRule,), {"name": "zz_listener", **handlers})()


def moments_heard(game_type, moment_types, others):
    """A list for each of the varied games."""
    heard = []
    house_rules = [*others, listener(moment_types, heard)]
    if game_type is QuashGame:
        rules = QuashRules(house_rules=house_rules, loser_keeps_own_card=False)
    else:
        rules = QuickyRules(house_rules=house_rules, hand_size=3)
    for number, game in enumerate(varied_games(game_type, rules)):
        advance(game, random.Random(number), 60, forfeits=True)
        yield heard.copy()
        heard.clear()


CAUSED = (kit.Acting, kit.Skipping, kit.Reversing, kit.SpendingPlay)
CASES = [
    pytest.param(game, moment, id=f"{game.definition.name}-{moment.tag}")
    for game in (QuashGame, QuickyGame)
    for moment in game.definition.moments
    if not (game is QuashGame and moment is kit.Acting) and moment is not kit.FollowUp
]


@pytest.mark.parametrize(("game", "moment"), CASES)
def test_a_rule_that_hears_one_moment_misses_none_of_them(game, moment):
    others = [Causes(), TakeDiscard()] if moment in CAUSED else []
    alone = moments_heard(game, [moment], others)
    among_all = moments_heard(game, game.definition.moments, others)
    times = 0
    for number, (heard, everything) in enumerate(zip(alone, among_all, strict=True), 1):
        assert heard == [each for each in everything if type(each) is moment]
        times += len(heard)
        if times and number >= 12:  # Only a rare moment needs the later games.
            break
    assert times, "No game reached this moment. Add one that does to varied_games."


def test_every_moment_that_kit_exports_belongs_to_a_game():
    exported = [getattr(kit, name) for name in kit.__all__]
    moments = {each for each in exported if isinstance(each, type) and issubclass(each, kit.Moment)}
    assert moments - {kit.Moment} == {*QuashGame.definition.moments, *QuickyGame.definition.moments}


@given(house_rule_games(), st.integers(0, 999))
def test_a_rule_that_only_listens_changes_no_event(game, seed):
    rule = listener(game.definition.moments, [])
    rules = attrs.evolve(game.rules, house_rules=[*game.rules.house_rules, rule])
    plain, heard = (type(game)(game.players, seed=seed, rules=each) for each in (game.rules, rules))
    rng = random.Random(seed)
    for _ in range(80):
        if plain.is_over:
            break
        move = random_move(plain, rng)
        assert heard.apply(*move) == plain.apply(*move)
