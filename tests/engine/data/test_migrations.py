"""``migrate_data`` carries saves and rules files across a change of fields."""

import random

import attrs
import pytest
from crazy_eights import Drew, Played, State

from quickquash import (
    Card,
    QuashGame,
    QuashRules,
    RecordError,
    RulesError,
    kit,
    load,
    read_rules,
    write_rules,
)
from tests.support.own_games import edited_eights
from tests.support.tables import advance


def renaming(old, new):
    def migrate_data(cls, data):
        if old in data:
            data[new] = data.pop(old)
        return data

    return classmethod(migrate_data)


@attrs.frozen
class OldCall(kit.HouseAction):
    tag = "call"
    number: int


@attrs.frozen
class OldLimits:
    most: int = 3
    unused: tuple[int, ...] = (1,)


@attrs.frozen
class OldCalling(kit.HouseRule):
    name, actions = "calling", (OldCall,)
    count: int = 1
    limits: OldLimits = OldLimits()

    def choices(self, view, moment):
        return [self.actions[0](1), self.actions[0](2)]

    def after_round(self, table, moment):
        table.ask(*table.active)


@attrs.frozen
class Call(kit.HouseAction):
    tag = "call"
    amount: int
    migrate_data = renaming("number", "amount")


@attrs.frozen
class Limits:
    most: int = 3

    @classmethod
    def migrate_data(cls, data):
        return {"most": data["most"]}


@attrs.frozen
class Calling(kit.HouseRule):
    name, actions = "calling", (Call,)
    cards: int = 1
    limits: Limits = Limits()
    migrate_data = renaming("count", "cards")
    choices, after_round = OldCalling.choices, OldCalling.after_round


@attrs.frozen
class EditedCalling(Calling):
    def after_deal(self, table, moment):
        table.say("Calls are open.")


OLD_RULES = QuashRules(house_rules=[OldCalling(5, OldLimits(4))])


def save_with_one_answer_given():
    game = QuashGame.from_decks(["2h 9c 3c", "As 5d 7c"], seed=1, rules=OLD_RULES)
    for seat, command in [(0, "2h"), (1, "5d"), (0, "call 2")]:
        game.apply(seat, game.parse_command(command))
    return game.to_json()


@pytest.mark.parametrize(("rule", "replays"), [(Calling, True), (EditedCalling, False)])
def test_options_and_actions_are_migrated_wherever_a_save_holds_them(rule, replays):
    game = load(save_with_one_answer_given(), house_rules=[rule])
    assert (game.replay_problem is None) == replays
    assert game.rules.house_rules == (rule(5, Limits(4)),)
    assert game.history[-1] == (0, Call(2))
    assert game.events(0)[-1].action == game.view(0).house.agenda[0].answers[0] == Call(2)
    text = advance(game, random.Random(0), 5).to_json()
    assert '"number"' not in text
    assert load(text, house_rules=[rule]).state == game.state


@pytest.mark.parametrize("form", ["toml", "json"])
def test_a_rules_file_is_migrated(form):
    rules = read_rules(write_rules(OLD_RULES, form), house_rules=[Calling])
    assert rules.house_rules == (Calling(5, Limits(4)),)


def test_a_rules_file_is_migrated_as_people_write_it():
    text = 'game = "quash"\n[[house_rules]]\nname = "Calling"\nCount = "5"'
    assert read_rules(text, house_rules=[Calling]).house_rules == (Calling(5),)


@attrs.frozen
class Renamed(State):
    spare: int = 0

    @classmethod
    def migrate_data(cls, data):
        data.pop("passes", None)
        return data


@attrs.frozen
class Passing(State):
    passes: int = 0


@attrs.frozen
class Took(kit.Event):
    tag = "drew"
    player: int
    taken: Card | None
    migrate_data = renaming("card", "taken")

    def seen_by(self, reader):
        return self if reader == self.player else Took(self.player, None)

    def describe(self, words):
        return "Somebody drew."


def telling_of_draws(state, action, events):
    return state, [Took(e.player, e.card) if isinstance(e, Drew) else e for e in events]


@pytest.mark.parametrize("after", [telling_of_draws, lambda state, *_: (state, [])])
def test_the_states_and_events_of_a_users_game_are_migrated(after):
    old = advance(edited_eights(Passing)(3, seed=1), random.Random(0), 9)
    events = Played | Took | kit.PlayerLeft | kit.GameOver
    game = load(old.to_json(), games=[edited_eights(Renamed, after, events)])
    assert (game.replay_problem is None) == (after is telling_of_draws)
    assert list(game.events(0)) == telling_of_draws(None, None, old.events(0))[1]
    assert game.state.hands == old.state.hands


def test_a_games_options_are_migrated():
    @attrs.frozen
    class Options:
        hand_size: int = 5
        migrate_data = renaming("cards", "hand_size")

    game_type = edited_eights(default_rules=Options())
    assert read_rules("cards = 3", game_type) == Options(3)


def test_the_digest_is_checked_before_a_migration_runs():
    @attrs.frozen
    class Watching(Calling):
        @classmethod
        def migrate_data(cls, data):
            pytest.fail("It was given a damaged save.")

    with pytest.raises(RecordError, match="digest does not match"):
        load(save_with_one_answer_given().replace('"count":5', '"count":6'), house_rules=[Watching])


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (lambda cls, data: data["7h"], r"Broken\.migrate_data raised KeyError"),
        (lambda cls, data: None, r"Broken\.migrate_data must return the data, not None"),
    ],
)
def test_a_migration_that_fails_is_named(method, message):
    @attrs.frozen
    class Broken(Calling):
        migrate_data = classmethod(method)

    with pytest.raises(RecordError, match=message):
        load(save_with_one_answer_given(), house_rules=[Broken])
    with pytest.raises(RulesError, match=message):
        read_rules(write_rules(OLD_RULES), house_rules=[Broken])


def test_a_migration_that_would_change_todays_data_is_refused_before_play():
    @attrs.frozen
    class Doubling(Calling):
        @classmethod
        def migrate_data(cls, data):
            return {**data, "cards": 2 * data["cards"]}

    with pytest.raises(RulesError, match="cards would come back from a save as another value"):
        QuashGame(rules=QuashRules(house_rules=[Doubling()]))


def test_a_migration_gets_a_copy():
    data = {"type": "call", "number": 2}
    game = QuashGame(rules=QuashRules(house_rules=[Calling()]))
    assert (game.action_from_data(data), data["number"]) == (Call(2), 2)
