"""A seat that is asked always has a legal answer, whatever has become of the rule that asked."""

import json

import attrs
import jsonschema
import pytest
from tribute import Give, Tribute

from quickquash import (
    HookError,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    describe,
    from_data,
    json_schema,
    kit,
    load,
    quash,
    to_data,
)
from quickquash.bots import GreedyBot, RandomBot, SearchBot, play_out
from quickquash.testing import check_game
from tests.support.audits import check_same_game
from tests.support.tributes import EDITS, NoLongerAsking, OnlyHearts, asking_for_tribute


def opened_under(rule):
    return load(asking_for_tribute().to_json(), house_rules=[rule])


@pytest.mark.parametrize("rule", EDITS)
def test_the_seat_has_one_button_and_the_game_goes_on(rule):
    game = opened_under(rule)
    view = game.view(1)
    assert to_data(view) == to_data(asking_for_tribute().view(1))
    assert describe(view) == 'The rule "tribute" now has no choice for you, so skip the question.'
    (button,) = view.buttons()
    assert (button.label, list(game.legal_actions(1))) == ("Skip the question", [button.action])
    assert not game.legal_actions(0)
    assert game.check(1, quash.Lay("3c")).code == "answer_pending"
    for text in ("skip question", "Skip the question", "skip"):
        assert view.parse_command(text) == button.action
    assert game.action_from_data({"type": "skip_question"}) == button.action
    game.apply(1, game.parse_command(str(button.action)))
    assert (
        describe(game.events(0, len(asking_for_tribute().events(0)))[0]) == "Seat 1 made a choice."
    )
    assert 0 in game.waiting_for
    check_same_game(game, load(game.to_json(), house_rules=[rule]))


@pytest.mark.parametrize("rule", EDITS)
@pytest.mark.parametrize("bot", [RandomBot(1), GreedyBot(1), SearchBot(seed=1, playouts=2)])
def test_bots_finish_the_game(rule, bot):
    assert play_out(opened_under(rule), [GreedyBot(2), bot])


def test_a_skip_travels_as_json():
    game = opened_under(OnlyHearts)
    schema = json_schema(QuashGame, game.rules)
    for _ in range(2):
        data = json.loads(json.dumps(to_data(game.update_for(1))))
        jsonschema.validate(data, schema)
        assert from_data(data, QuashGame, house_rules=[OnlyHearts]) == game.update_for(1)
        game.apply(1, next(iter(game.legal_actions(1))))
    assert "SkipQuestion" not in json_schema(QuashGame)["$defs"]


def test_a_seat_with_a_choice_cannot_skip():
    game = asking_for_tribute()
    assert game.check(1, game.parse_command("skip question"))


def test_a_rule_that_still_asks_and_now_fails_is_blamed():
    @attrs.frozen
    class Failing(Tribute):
        def choices(self, view, moment):
            raise KeyError

    game = opened_under(Failing)
    with pytest.raises(HookError, match="'tribute' raised KeyError"):
        game.apply(1, next(iter(game.legal_actions(1))))


@attrs.frozen
class Nod(kit.HouseAction):
    tag = "nod"


@attrs.frozen
class Silent(kit.HouseRule):
    name, actions = "a_witness", (Nod,)


@attrs.frozen
class Witness(Silent):
    def choices(self, view, moment):
        return [Nod()]

    def after_pile(self, table, moment):
        table.ask(0)


@pytest.mark.parametrize("tribute", [Tribute, NoLongerAsking])
def test_a_rule_that_now_hears_the_moment_first_does_not_get_anothers_answer(tribute):
    rules = QuashRules(house_rules=[Tribute(), Silent()])
    game = QuashGame.from_decks(["7h 4c 9d", "Ks Kd 3c"], seed=0, rules=rules)
    for seat, card in enumerate(["7h", "Ks"]):
        game.apply(seat, quash.Lay(card))
    game = load(game.to_json(), house_rules=[tribute, Witness])
    game.apply(1, next(iter(game.legal_actions(1))))
    assert (game.history[-1][1] == Give("3c")) == ("3c" in map(str, game.view(0).hand))
    (question, *_) = game.view(0).house.agenda
    assert (question.asker, question.waiting_for, question.answers) == ("a_witness", (0,), ())


@attrs.frozen
class AsksBoth(kit.HouseRule):
    """It comes before Witness, and changes nothing."""

    name, actions, choices = "a_first", (Give,), Tribute.choices

    def after_pile(self, table, moment):
        table.ask(0, 1)


@attrs.frozen
class AsksNobody(kit.HouseRule):
    name, actions = "a_first", (Give,)


@pytest.mark.parametrize("first", [AsksBoth, AsksNobody])
def test_the_next_rule_starts_with_no_answers(first):
    rules = QuashRules(house_rules=[AsksBoth(), Witness()])
    game = QuashGame.from_decks(["7h 4c 9d", "Ks Kd 3c"], seed=0, rules=rules)
    for seat, action in [(0, quash.Lay("7h")), (1, quash.Lay("Ks")), (1, Give("3c"))]:
        game.apply(seat, action)
    game = load(game.to_json(), house_rules=[first, Witness])
    *_, asked = game.apply(0, next(iter(game.legal_actions(0))))
    assert (asked.tag, asked.rule) == ("asked", "a_witness")
    (question, *_) = game.view(0).house.agenda
    assert (question.asker, question.waiting_for, question.answers) == ("a_witness", (0,), ())


def test_a_quicky_rule_that_has_lost_its_actions_does_not_freeze_the_game():
    @attrs.frozen
    class Asking(Silent):
        choices = Witness.choices

        def after_deal(self, table, moment):
            table.ask(0, 1)

    @attrs.frozen
    class Empty(kit.HouseRule):
        name = "a_witness"

    save = QuickyGame(seed=1, rules=QuickyRules(house_rules=[Asking()])).to_json()
    assert play_out(load(save, house_rules=[Empty]), [GreedyBot(1)] * 2)


def test_a_guess_at_the_asked_seats_cards_can_go_on():
    rules = QuashRules(house_rules=[OnlyHearts()], hand_size=2)
    game = QuashGame.from_decks(["7h 4c 9d", "Ks 3h"], rules=rules)
    for seat, card in enumerate(["7h", "Ks"]):
        game.apply(seat, quash.Lay(card))
    guesses = [QuashGame.from_view(game.view(0), seed) for seed in range(12)]
    tags = {action.tag for guess in guesses for action in guess.legal_actions(1)}
    assert tags == {"give", "skip_question"}


def test_check_game_does_not_let_a_skip_hide_a_fault():
    @attrs.frozen
    class Fickle(Witness):
        def choices(self, view, moment):
            return [] if view.house.agenda[0].asker else [Nod()]

    rules = QuashRules(house_rules=[Fickle()])
    with pytest.raises(AssertionError, match="seat 0 was asked, but now has no choices"):
        check_game(lambda seed: QuashGame(seed=seed, rules=rules))


def test_a_question_about_an_action_outlasts_the_rules_act_method():
    @attrs.frozen
    class Wave(kit.HouseAction):
        tag, is_public = "wave", True

    @attrs.frozen
    class Retired(kit.HouseRule):
        name, actions, choices = "waving", (Wave, Nod), Witness.choices

    @attrs.frozen
    class Waving(Retired):
        def offer(self, view):
            return [Wave()]

        def act(self, table, player, action):
            table.ask(1)

    game = QuashGame(rules=QuashRules(house_rules=[Waving()]))
    game.apply(0, Wave())
    game = load(game.to_json(), house_rules=[Retired])
    game.apply(1, game.parse_command("skip question"))
    assert game.waiting_for == (0, 1)
