"""A rule is treated by what it declares and does, and not by where its class came from."""

import random

import attrs
import pytest

from quickquash import (
    QuashGame,
    QuashRules,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    RulesError,
    bots,
    describe,
    describe_rules,
    is_combo,
    kit,
    quash,
)
from quickquash.house_rules import SHIPPED, DiscardTriples, TakeDiscard, TakeTopDiscard
from tests.support.tables import quicky_table, random_move, refusal


def outcome_of(function, *arguments):
    try:
        return function(*arguments)
    except QuickquashError as error:
        return type(error), str(error)


def all_that_is_said(game, seat, attempts):
    view = game.view(seat)
    errors = filter(None, map(view.check, attempts))
    return [
        describe(view),
        [(button.label, button.action, button.problem) for button in view.buttons()],
        [(error.code, str(error)) for error in errors],
        outcome_of(view.parse_command, "yes"),
        outcome_of(bots.GreedyBot(0).choose, view) if seat in view.waiting_for else None,
    ]


@pytest.mark.parametrize("parent", SHIPPED)
def test_an_empty_subclass_behaves_as_its_parent_does(parent):
    child = type("Child", (parent,), {})
    game_type, rules_type = QuickyGame, QuickyRules
    if parent.game == "quash":
        game_type, rules_type = QuashGame, QuashRules
    games = [game_type(4, seed=1, rules=rules_type(house_rules=[c()])) for c in (parent, child)]
    assert describe_rules(games[0].rules) == describe_rules(games[1].rules)
    verdicts = [outcome_of(is_combo, "7c 7d 7h", game.rules) for game in games]
    assert verdicts[0] == verdicts[1]
    rng = random.Random(0)
    while not games[0].is_over and len(games[0].history) < 25:
        move = random_move(games[0], rng)
        assert games[0].apply(*move) == games[1].apply(*move)
        attempts = [TakeTopDiscard(), *(action for _, action in games[0].history[-4:])]
        seat = rng.randrange(4)
        said = [all_that_is_said(game, seat, attempts) for game in games]
        assert said[0] == said[1]


def test_a_rule_that_declares_its_discards_can_be_judged_without_a_game():
    class Pairs(kit.HouseRule):
        name = "pairs"
        discard_kinds = ("pair",)

        def offer(self, view):
            return [quash.Discard(view.hand[:2])]

    rules = QuashRules(house_rules=[Pairs()])
    assert (is_combo("7c 7d", rules), is_combo("7c 7d 7h", rules)) == (True, False)


@pytest.mark.parametrize("method", ["offer", "veto", "veto_all"])
def test_declared_discards_are_not_inherited_with_another_method(method):
    child = type("Child", (DiscardTriples,), {method: lambda *_: []})
    with pytest.raises(RulesError, match="only a game can say"):
        is_combo("7c 7d 7h", QuashRules(house_rules=[child()]))


def test_discard_kinds_must_be_a_tuple():
    child = type("Child", (DiscardTriples,), {"discard_kinds": "triple"})
    with pytest.raises(RulesError, match="must be a tuple"):
        QuashRules(house_rules=[child()])


@attrs.frozen
class TakeAtAnyTime(TakeDiscard):
    def offer(self, view):
        return [TakeTopDiscard()]


@attrs.frozen
class TakeOnTurn(TakeAtAnyTime):
    offers_out_of_turn = False


@attrs.frozen
class TakeAtAnyTimeAgain(TakeOnTurn):
    offers_out_of_turn = True


@pytest.mark.parametrize("rule", [TakeAtAnyTime, TakeAtAnyTimeAgain])
def test_a_subclass_with_offers_of_its_own_may_make_them_out_of_turn(rule):
    game = quicky_table("4c 9d", "5c 6c", discard_pile="7h", house_rules=[rule()])
    assert game.is_legal(1, TakeTopDiscard())


def test_a_rule_that_declares_no_offers_out_of_turn_makes_none():
    game = quicky_table("4c 9d", "5c 6c", discard_pile="7h", house_rules=[TakeOnTurn()])
    assert game.is_legal(0, TakeTopDiscard())
    assert refusal(game, 1, TakeTopDiscard()) == "not_your_turn"
