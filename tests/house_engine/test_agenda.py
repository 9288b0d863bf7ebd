"""What any house rule can do, and what happens when one goes wrong."""

import gc
import pickle
import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    Card,
    CommandError,
    Forfeit,
    HookError,
    HouseRule,
    Outcome,
    QuashRules,
    QuickyGame,
    QuickyRules,
    Reason,
    RecordError,
    RulesError,
    WorkLimitError,
    describe,
    format_cards,
    from_data,
    kit,
    load,
    quash,
    quicky,
    standard_deck,
    to_data,
)
from quickquash.house_engine.moments import handler_name, why_malformed
from quickquash.house_rules import BlockSteals, PassLeft, War
from quickquash.kit import Place
from quickquash.testing import check_game
from tests.support.audits import check_same_game
from tests.support.strategies import quash_games, quicky_games
from tests.support.tables import advance, do, hand, lay, quash_table, quicky_table, refusal, result


def rule(**methods):
    return type("Mine", (HouseRule,), {"name": "mine", **methods})()


def after_a_pair(function):
    mine = rule(after_play=lambda self, table, moment: function(table))
    return quicky_table("9c 9d Qh", "4c 5c", "6c", house_rules=[mine])


def changing_then_asking(table):
    table.note = 1
    table.ask(0)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda t: int(str(t.cards(Place.hand(1)))), "raised ValueError"),
        (
            lambda t: t.move(t.cards(Place.hand(1)), Place.hand(0), Place.MIDDLE),
            "not in the source",
        ),
        (lambda t: t.move("Qh", Place.hand(0), Place.deck(0)), "to or from a deck"),
        (lambda t: t.move("Qh", Place.hand(0), Place.hand(7)), "not at this table"),
        (lambda t: t.move("Qh", Place.hand(0), Place("hand", 1)), "not at this table"),
        (lambda t: (t.dismiss([1]), t.move("Qh", Place.hand(0), Place.hand(1))), "has left"),
        (lambda t: t.draw(t.cards(Place.hand(1))[0].rank), "not in the game"),
        (lambda t: t.draw(0, -1), "not a whole number"),
        (lambda t: t.view(-1), "view of a seat that does not exist"),
        (lambda t: t.cancel(), "cancel AfterPlay"),
        (lambda t: t.amend(player=1), "amend AfterPlay.player"),
        (lambda t: t.then(kit.AfterDeal()), "cause AfterDeal"),
        (lambda t: t.then(kit.Drawing(1)), "cannot happen now: player is not the seat whose turn"),
        (lambda t: t.then(kit.TakingPile(1)), "now: it is a moment of quash, and not of quicky"),
        (lambda t: t.then(kit.GoingOut(t.cards(Place.hand(1)))), "wrong type"),
        (
            lambda t: t.then(kit.Ending(Outcome((9,), (), Reason.OTHER))),
            "now: outcome does not fit",
        ),
        (lambda t: t.then(kit.GoingOut(())), "now: players is empty, but needs at least one"),
        (lambda t: t.then(kit.GoingOut((9,))), "now: players names a seat that does not exist"),
        (lambda t: t.then(kit.GoingOut((1, 1))), "now: players names a seat that the moment has"),
        (lambda t: t.then(kit.Drawing(0, kit.Place.hand(9))), "now: source is not a place at"),
        (lambda t: (t.dismiss([1]), t.then(kit.GoingOut((1,)))), "has just been dismissed"),
        (lambda t: setattr(t, "note", t.cards(Place.hand(1))), "a note may hold only"),
        (lambda t: t.say(None), "not text"),
        (lambda t: t.say("{}", 9), "gave say a seat"),
        (changing_then_asking, "must call it first"),
    ],
)
def test_a_fault_names_the_rule_shows_no_card_and_changes_nothing(function, cause):
    game = after_a_pair(function)
    before = game.copy()
    with pytest.raises(HookError, match=f"^House rule 'mine' .*{cause}") as caught:
        do(game, "9c 9d")
    check_same_game(game, before)
    assert not set("45") & set(str(caught.value))


def test_a_rule_cannot_keep_an_action_going_or_leave_one_player():
    echo = rule(
        on_reversing=lambda s, t, m: t.then(m), on_drawing=lambda s, t, m: t.then(kit.Reversing())
    )
    with pytest.raises(HookError, match="'mine' kept causing moments"):
        do(quicky_table("9c", "4c", house_rules=[echo]), "draw")
    endless = rule(on_ending=lambda self, table, moment: table.cancel())
    with pytest.raises(HookError, match="'mine' left fewer than two"):
        quicky_table("9c", "4c", house_rules=[endless]).forfeit(0)


@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"veto": lambda s, view, action: True}, "a sentence or None"),
        ({"offer": lambda s, view: [7]}, "not among its actions"),
        ({"offer": lambda s, view: None}, "returned nothing from offer"),
    ],
)
def test_a_fault_in_what_is_legal_names_the_rule(methods, cause):
    with pytest.raises(HookError, match=f"'mine' .*{cause}"):
        quicky_table("9c", "4c", house_rules=[rule(**methods)])


class Undecorated(HouseRule):
    name = "undecorated"
    count: int = 1


@attrs.frozen
class Draw(kit.HouseAction):
    tag = "draw"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([War], "not the class War"),
        (["war"], "is for quash"),
        ([3], "only rules such as War"),
        ([PassLeft(1), PassLeft(2)], "'pass_left' twice"),
        ([rule(name="My Rule")], "needs a name"),
        ([Undecorated()], "needs @attrs.frozen"),
        ([rule(on_steeling=print)], "Did you mean 'on_stealing'"),
        ([rule(game="quicky", on_judging=print)], "quicky has no such moment"),
        ([rule(actions=(Draw,))], "adds the action 'draw', which exists"),
        ([rule(actions=(quicky.Draw,))], "must be HouseAction classes"),
        ([rule(extra_cards=lambda self: "Jk")], "use decks or jokers"),
    ],
)
def test_an_ill_formed_rule_is_refused_at_once(rules, cause):
    with pytest.raises(RulesError, match=cause):
        QuickyRules(house_rules=rules)


def test_skips_reversals_and_endings_can_be_caused():
    game = after_a_pair(lambda t: t.then(kit.Reversing(), kit.Skipping(), kit.EndingTurn(0)))
    do(game, "9c 9d")
    assert (game.waiting_for, game.view(0).direction) == ((1,), -1)
    game = after_a_pair(lambda t: t.then(kit.Ending(kit.won_by([2], 3, "by default"))))
    assert describe(do(game, "9c 9d")[-1]) == "Seat 2 won by default."


def test_a_hand_that_a_rule_empties_goes_out():
    game = after_a_pair(lambda t: t.move("6c", Place.hand(2), Place.DISCARD_PILE))
    do(game, "9c 9d")
    assert result(game) == ((0, 1), (2,), "undeclared_exit")


def test_a_cancelled_draw_is_spent_and_a_cancelled_limit_plays_on():
    def stop(self, table, moment):
        table.cancel()

    mine = rule(on_drawing=stop, on_ending=stop)
    game = quicky_table("9c", "4c", max_rounds=1, house_rules=[mine])
    do(game, "draw; end; draw; end")
    assert (hand(game, 0), game.waiting_for) == ("9c", (0,))
    game = quash_table("9c Tc", "4c 5c", max_rounds=1, house_rules=[mine])
    lay(game, "9c", "4c")
    assert game.waiting_for == (0, 1)


def test_what_a_rule_says_stays_text():
    game = after_a_pair(lambda table: table.say("{} \x1b[2J{0.x} {}", 1))
    assert describe(do(game, "9c 9d")[-1], ["A", "{}\\1"]) == r"{}\1 \x1b[2J{0.x} {}"


def test_a_veto_of_a_whole_type_is_instant_and_one_by_one_has_a_limit():
    def table(**methods):
        return quicky_table(
            standard_deck()[:40], "Ks", draw_pile="Kh", house_rules=[rule(**methods)]
        )

    game = table(
        veto_all=lambda s, view, action_type: "No." if action_type is quicky.Play else None
    )
    assert game.legal_actions(0).types() == (quicky.Draw, quicky.Steal)
    game = table(veto=lambda s, view, action: "No." if isinstance(action, quicky.Play) else None)
    with pytest.raises(WorkLimitError, match=r"'mine' vetoed 10,000 .* veto_all"):
        game.legal_actions(0).types()


def test_additions_and_samples_honour_a_veto():
    def no_pairs(self, view, action):
        return "No pairs." if len(getattr(action, "cards", ())) == 2 else None

    game = quicky_table(
        "9c 9d 9h Qh Qd 3c 3d", "4c", kinds=["pair", "triple"], house_rules=[rule(veto=no_pairs)]
    )
    legal, rng = game.legal_actions(0).of_type(quicky.Play), random.Random(0)
    assert format_cards(legal.additions()) == "9c 9d 9h"
    assert {legal.sample(rng) for _ in range(20)} == set(legal) == {quicky.Play("9c 9d 9h")}


@attrs.frozen
class Bury(kit.HouseAction):
    tag = "bury"
    card: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class Swap(kit.HouseAction):
    tag, is_public = "swap_with", True
    seat: int


@attrs.frozen
class Agree(kit.HouseAction):
    tag = "agree"
    is_agreed: bool


KITTY = Place("kitty")


@attrs.frozen
class Market(HouseRule):
    """As a play, swap a card with a random one of the kitty, or ask to swap hands."""

    name, game, actions = "market", "quicky", (Bury, Swap, Agree)

    def after_deal(self, table, moment):
        table.move(table.cards(Place.DRAW_PILE)[:3], Place.DRAW_PILE, KITTY)

    def offer(self, view):
        if view.waiting_for == (view.player,) and view.phase == "playing" and not view.plays_made:
            yield from map(Bury, view.hand)
            yield from (Swap(seat) for seat in view.active if seat != view.player)

    def choices(self, view, moment):
        return [Agree(True), Agree(False)]

    def act(self, table, player, action):
        own = Place.hand(player)
        if isinstance(action, Bury):
            table.move(table.shuffled(table.cards(KITTY))[:1], KITTY, own)
            table.move(action.card, own, KITTY)
        elif table.ask(action.seat).get(action.seat) == Agree(True):
            mine, other = table.cards(own), Place.hand(action.seat)
            table.move(table.cards(other), other, own)
            table.move(mine, own, other)
        table.note = (table.note or 0) + 1
        table.then(kit.SpendingPlay(player))


def test_a_rule_with_actions_a_hidden_pile_chance_and_a_note_passes_check_game():
    rules = QuickyRules(house_rules=[Market(), BlockSteals()])
    check_game(
        lambda s: advance(QuickyGame(3, seed=s, rules=rules), random.Random(s), 3),
        games=3,
        actions=50,
    )


def test_a_question_survives_saves_pickles_undo_and_from_view():
    game = quicky_table("9c Qh", "4c", house_rules=[Market()])
    do(game, "swap with 1")
    twins = [
        load(game.to_json(), house_rules=[Market]),
        pickle.loads(pickle.dumps(game)),
        QuickyGame.from_view(game.view(1)),
    ]
    do(game, "no")
    game.undo()
    for twin in (game, *twins):
        do(twin, "agree yes")
        assert (hand(twin, 0), twin.view(0).house.notes) == ("4c", {"market": 1})
        assert refusal(twin, 0, "bury 4c") == "house_rule"
    with pytest.raises(RecordError, match=r"named 'market'.*house_rules=\["):
        load(game.to_json())


def test_a_finished_step_leaves_nothing_for_the_garbage_collector():
    game = quash_table("9c Tc", "4c 5c", house_rules=[War()])
    gc.collect()
    gc.disable()
    try:
        game.apply(0, quash.Lay("9c"))
        game.apply(1, quash.Lay("4c"))
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_an_answer_that_only_equals_a_choice_is_replaced_by_it():
    game = quicky_table("9c Qh", "4c", house_rules=[Market()])
    game.apply(0, Swap(True))
    assert type(game.history[-1][1].seat) is int


def test_a_secret_action_cannot_lead_to_a_question():
    asking = type("Asking", (Market,), {"act": lambda self, table, player, action: table.ask(1)})
    with pytest.raises(HookError, match="is_public"):
        do(quicky_table("9c Qh", "4c", house_rules=[asking()]), "bury 9c")


@attrs.frozen
class Approved(Market):
    """The next seat is asked to agree, once a card has been buried."""

    def act(self, table, player, action):
        Market.act(self, table, player, action)
        table.then(kit.FollowUp("approve", player))

    def on_follow_up(self, table, moment):
        table.ask(table.view(None).next_player)


def test_a_question_that_follows_a_secret_action_gives_views_that_can_be_used():
    game = quicky_table("9c Qh", "4c", house_rules=[Approved()])
    do(game, "bury 9c")
    assert game.waiting_for == (1,)
    for reader in (0, 1, None):
        view = game.view(reader)
        assert QuickyGame.from_view(view).view(reader) == view
        assert from_data(to_data(view), QuickyGame, house_rules=[Approved]) == view
    rules = QuickyRules(house_rules=[Approved()])
    check_game(lambda seed: QuickyGame(3, seed=seed, rules=rules), games=2, actions=40)


def test_a_question_that_would_hold_up_a_secret_action_is_an_error_and_nothing_is_lost():
    @attrs.frozen
    class Linger(HouseRule):
        name, actions = "linger", (Bury, Agree)

        def offer(self, view):
            return map(Bury, view.hand)

        def act(self, table, player, action):
            table.move(action.card, kit.Place.hand(player), kit.Place.DISCARD_PILE)

        def choices(self, view, moment):
            return [Agree(True)]

        def on_going_out(self, table, moment):
            if table.note:
                table.ask(1)
            table.note = True
            table.cancel()

    game = quash_table("2h 3h 4h 5h", "9c 9d", house_rules=[Linger()])
    game.apply(0, quash.Discard("2h 3h 4h 5h"))
    before = game.state
    with pytest.raises(HookError, match=r"'linger' asked .* is_public"):
        game.apply(1, Bury("9c"))
    assert game.state == before


@pytest.mark.parametrize(
    ("text", "cause"), [("dance", "house rules add 'bury CARD'"), ("swap", "'swap with SEAT'")]
)
def test_an_unclear_command_is_told_of_the_new_actions(text, cause):
    with pytest.raises(CommandError, match=cause):
        quicky_table("9c", "4c", house_rules=[Market()]).parse_command(text)


def test_a_question_before_the_judging_survives_a_forfeit():
    @attrs.frozen
    class Pause(HouseRule):
        name, actions = "pause", (Agree,)

        def choices(self, view, moment):
            return [Agree(True)]

        def on_judging(self, table, moment):
            table.ask(0)

    game = quash_table("9c Tc", "4c 5c", "7c 8c", house_rules=[Pause()])
    lay(game, "9c", "4c", "7c")
    assert isinstance(game.events(1)[-2], quash.TurnedUp)
    assert refusal(game, 1, "lay 5c") == "answer_pending"
    game.forfeit(1)
    do(game, "yes")
    assert hand(game, 2) == "4c 7c 8c 9c"
    check_game(
        lambda s: quash.QuashGame(3, seed=s, rules=QuashRules(house_rules=[Pause(), War()])),
        games=2,
        actions=40,
    )


def test_a_quash_rule_can_bury_a_card_and_draw_from_the_deck():
    def swap(self, table, moment):
        table.move("9c", Place.hand(0), Place.deck(0))
        table.draw(0, 2)

    mine = rule(after_pile=swap)
    game = quash_table("Kc 9c 3d 4d 5d", "2h 8h 8s", hand_size=2, house_rules=[mine])
    lay(game, "Kc", "2h")
    assert hand(game, 0) == "3d 4d"
    assert game.view(0).deck_sizes[0] == 2
    check_same_game(game, load(game.to_json(), house_rules=[type(mine)]))


def test_a_quash_rule_can_cancel_the_round_limit():
    def overtime(self, table, moment):
        if table.view(None).rounds_played < 2:
            table.cancel()

    game = quash_table("Kc Qc 9c", "3h 4h 8s", max_rounds=1, house_rules=[rule(on_ending=overtime)])
    lay(game, "Kc", "3h")
    assert game.waiting_for == (0, 1)
    lay(game, "Qc", "4h")
    assert result(game) == ((), (), "round_limit")


def test_each_shuffle_by_a_rule_takes_new_chance():
    orders = []
    do(after_a_pair(lambda t: orders.extend(t.shuffled(standard_deck()) for _ in "ab")), "9c 9d")
    assert orders[0] != orders[1]


def test_an_answer_cannot_be_vetoed():
    def no_answers(self, view, action):
        return "No." if isinstance(action, kit.HouseAction) else None

    game = quicky_table("Ks 9c", "4c 5c", house_rules=[BlockSteals(), rule(veto=no_answers)])
    do(game, "steal Ks")
    assert [str(action) for action in game.legal_actions(1)] == ["allow steal"]


@given(quash_games | quicky_games(), st.randoms(use_true_random=True))
def test_a_rule_that_hears_everything_and_does_nothing_leaves_play_unchanged(game, rng):
    idle = rule(**{handler_name(m): lambda *_: None for m in game.definition.moments})
    options = attrs.evolve(game.rules, house_rules=[idle])
    plain, ruled = (type(game)(game.players, seed=1, rules=r) for r in (game.rules, options))
    for seat, action in advance(plain, rng, 80, forfeits=True).history:
        ruled.forfeit(seat) if action == Forfeit() else ruled.apply(seat, action)
    assert ruled.events(0)[1:] == plain.events(0)[1:]
    assert (ruled.state.hands, ruled.waiting_for) == (plain.state.hands, plain.waiting_for)


def test_a_moments_seats_are_validated_whatever_the_field_is_called():
    @attrs.frozen
    class Waving(kit.Moment):
        tag = "waving"
        seat: kit.Seat

    assert [not why_malformed(Waving(seat), "quicky", 2) for seat in (1, 2)] == [True, False]
