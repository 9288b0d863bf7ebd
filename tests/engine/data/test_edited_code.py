"""Code is edited while its games are live. What is saved opens, and no save is lost."""

import json
import random

import attrs
import pytest
from crazy_eights import CrazyEights, Draw, Drew, EightsView, Rules, State

from quickquash import (
    IllegalActionError,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    RecordError,
    describe,
    kit,
    load,
)
from tests.support.audits import check_same_game, readers
from tests.support.own_games import Unstorable, WithOdds, edited_eights, reversing_the_stock
from tests.support.tables import advance


def live_game():
    return advance(CrazyEights(3, seed=1), random.Random(0), 9)


def opened_under(game_type):
    return load(live_game().to_json(), games=[game_type])


def test_a_game_that_can_be_neither_stored_nor_replayed_is_not_saved():
    game = opened_under(Unstorable)
    advance(game, random.Random(0), 1)
    with pytest.raises(RecordError, match=r"no JSON form for a Fraction\. .* do not replay"):
        game.to_json()


def test_a_game_that_cannot_be_stored_is_saved_if_it_replays():
    game_type = edited_eights(WithOdds)
    game = advance(opened_under(game_type), random.Random(0), 1)
    assert json.loads(game.to_json())["format"] == 1
    check_same_game(game, load(game.to_json(), games=[game_type]))


def test_a_replay_must_give_the_same_events_and_not_only_the_same_digest():
    def wordless(state, action, events):
        return state, []

    game = opened_under(edited_eights(WithOdds, wordless))
    with pytest.raises(RecordError, match="do not replay"):
        game.to_json()


def test_a_list_in_a_tuple_field_is_named():
    def with_a_list(state, action, events):
        return attrs.evolve(state, stock=list(state.stock[::-1])), events

    game = advance(opened_under(edited_eights(after=with_a_list)), random.Random(0), 1)
    with pytest.raises(RecordError, match=r"State\.stock would come back"):
        game.to_json()


def test_a_typo_in_moves_is_named(monkeypatch):
    game = advance(opened_under(edited_eights(after=reversing_the_stock)), random.Random(0), 1)
    monkeypatch.setattr(EightsView, "moves", lambda view: view.hnad)
    with pytest.raises(
        RecordError, match=r"AttributeError in <lambda> \(test_edited_code.py, line"
    ):
        game.to_json()


@attrs.frozen
class Bid(kit.HouseAction):
    tag = "bid"
    amount: int


@attrs.frozen
class Bidding(kit.HouseRule):
    name, actions = "bidding", (Bid,)
    lowest: float = 1

    def choices(self, view, moment):
        return [Bid(self.lowest)]

    def after_deal(self, table, moment):
        table.ask(0, 1)


def test_an_action_that_would_not_be_read_back_is_not_saved():
    game = QuashGame(rules=QuashRules(house_rules=[Bidding(0.5)]))
    game.apply(0, Bid(0.5))
    with pytest.raises(
        RecordError, match=r"Cannot read .*actions\[0\] \(at amount\).* whole number"
    ):
        game.to_json()


def test_another_rule_with_the_same_tag_does_not_lend_its_action():
    @attrs.frozen
    class OtherBid(kit.HouseAction):
        tag = "bid"

    @attrs.frozen
    class Other(kit.HouseRule):
        name, actions = "other", (OtherBid,)

    @attrs.frozen
    class Edited(Bidding):
        def after_deal(self, table, moment):
            table.note = 1

    game = QuashGame(rules=QuashRules(house_rules=[Bidding()]))
    game.apply(0, Bid(1))
    assert load(game.to_json(), house_rules=[Edited, Other]).events(0)[-1].action == Bid(1)


@attrs.frozen
class Counting(State):
    draws: int = 0


@attrs.frozen(kw_only=True)
class CountingWithNoDefault(State):
    draws: int


def counting_draws(state, action, events):
    return attrs.evolve(state, draws=state.draws + isinstance(action, Draw)), events


def start_counting(self, players, seed, rules):
    start = CrazyEights.definition.start(players, seed, rules)
    return CountingWithNoDefault(**attrs.asdict(start, recurse=False), draws=0)


@pytest.mark.parametrize(
    "game_type",
    [
        edited_eights(Counting, counting_draws),
        edited_eights(CountingWithNoDefault, counting_draws, start=start_counting),
    ],
)
def test_a_new_field_gets_its_value_from_the_replay(game_type):
    game = opened_under(game_type)
    draws = sum(action == Draw() for _, action in game.history)
    assert (game._now.state.draws, game.replay_problem) == (draws, None)
    assert draws > 0
    assert [game.undo() for _ in range(9)] == list(live_game().history[::-1])


def test_a_new_field_gets_its_default_if_the_replay_disagrees():
    game = opened_under(edited_eights(Counting, reversing_the_stock))
    assert game._now.state.draws == 0
    assert game.state.hands == live_game().state.hands
    with pytest.raises(IllegalActionError, match="past the point at which it was loaded"):
        game.undo()


def failing(state, action, events):
    return {}["secret"]


def another_deal(self, players, seed, rules):
    start = CrazyEights.definition.start(players, seed, rules)
    return attrs.evolve(start, stock=(*start.stock[:-2], *start.stock[:-3:-1]))


@pytest.mark.parametrize(
    ("game_type", "problem"),
    [
        (edited_eights(after=failing), "at its actions[0]. It raised KeyError in failing (test_"),
        (edited_eights(after=lambda state, *_: (state, [])), "in the events of actions[0]."),
        (edited_eights(start=another_deal), "in the deal."),
        (edited_eights(opening=lambda *_: [Drew(0, None)]), "in the events of the deal."),
    ],
)
def test_the_host_can_tell_why_the_stored_position_was_used(game_type, problem):
    game = opened_under(game_type)
    assert problem in game.replay_problem
    assert "secret" not in game.replay_problem
    assert game.copy().replay_problem == game.replay_problem
    assert live_game().replay_problem is opened_under(CrazyEights).replay_problem is None


def saying(text, note=None):
    @attrs.frozen
    class Greeting(kit.HouseRule):
        name = "greeting"

        def after_deal(self, table, moment):
            table.say(text)
            table.note = note

    return Greeting


def test_a_reworded_saying_does_not_rewrite_the_stored_log():
    game = QuickyGame(rules=QuickyRules(house_rules=[saying("Hello.")()]))
    loaded = load(game.to_json(), house_rules=[saying("Good day.")])
    assert describe(loaded.events(0)[-1]) == "Hello."
    assert loaded.replay_problem == "The replay differs from the save in its first events."


@pytest.mark.parametrize(("before", "after"), [(None, 1), (1, None), (1, 2)])
def test_a_note_that_was_not_stored_is_no_new_field(before, after):
    game = QuickyGame(rules=QuickyRules(house_rules=[saying("Hello.", before)()]))
    loaded = load(game.to_json(), house_rules=[saying("Hello.", after)])
    assert loaded.view(0).house.notes.get("greeting") == before
    assert loaded.replay_problem == "The replay differs from the save in the position reached."


def test_openings_that_differ_by_reader_are_each_stored():
    def own_card(self, start, reader):
        return [Drew(reader or 0, None if reader is None else start.hands[reader][0])]

    game = edited_eights(opening=own_card)(3, seed=1)
    loaded = load(game.to_json(), games=[edited_eights(start=another_deal)])
    assert loaded.replay_problem
    assert len({game.events(reader) for reader in readers(game)}) == 4
    assert all(loaded.events(reader) == game.events(reader) for reader in readers(game))


def test_an_option_given_as_a_list_does_not_stop_a_save():
    @attrs.frozen
    class Listing(Rules):
        stakes: tuple[int, ...] = ()

    @attrs.frozen
    class ListingState(State):
        rules: Listing = attrs.field(kw_only=True)

    def start(self, players, seed, rules):
        dealt = CrazyEights.definition.start(players, seed, rules)
        return ListingState(**attrs.asdict(dealt, recurse=False))

    def view(self, state, player):
        return CrazyEights.definition.view(state, player)

    game_type = edited_eights(ListingState, start=start, view=view, default_rules=Listing())
    text = game_type(rules=Listing(stakes=[1, 2])).to_json()
    assert load(text, games=[game_type]).rules.stakes == (1, 2)
