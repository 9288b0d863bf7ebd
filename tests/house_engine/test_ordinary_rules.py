"""Five ordinary house rules need no tricks, and neither do the powers that they use."""

import random
from functools import partial

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jump_in import Jump, JumpIn
from open_steal import OpenSteal
from steal_back import StealBack

from quickquash import (
    HookError,
    Memory,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    RulesError,
    Transfer,
    describe,
    kit,
    load,
    parse_cards,
    quicky,
    to_data,
)
from quickquash.bots import GreedyBot, RandomBot, SearchBot, base, play_out
from quickquash.house_rules import BlockSteals, TakeDiscard
from quickquash.kit import Place
from quickquash.testing import check_game
from tests.support.ordinary_rules import FlushShows, Revolution, ShowTwo
from tests.support.tables import advance, do, hand, lay, quash_table, quicky_table, refusal

FIVE = [Revolution(), FlushShows(), StealBack(), ShowTwo(), JumpIn()]
NAMES = ["Ana", "Bo", "Cy"]


def new_game(rule, seed):
    if rule.game == "quash":
        rules = QuashRules(house_rules=[rule], loser_keeps_own_card=False, hand_size=10)
        return QuashGame(3, seed=seed, rules=rules)
    return QuickyGame(3, seed=seed, rules=QuickyRules(house_rules=[rule], decks=2, hand_size=12))


def told(events):
    return [describe(event, NAMES) for event in events]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("bots", [[], [GreedyBot, RandomBot]], ids=["chance", "bots"])
@pytest.mark.parametrize("rule", FIVE, ids=str)
def test_the_rule_passes_check_game(rule, bots):
    check_game(partial(new_game, rule), games=4, actions=50, bots=bots)


@pytest.mark.parametrize("rule", FIVE, ids=str)
def test_each_bot_plays_under_the_rule(rule):
    game = new_game(rule, 1)
    assert play_out(game, [GreedyBot(1), RandomBot(1), SearchBot(1, playouts=2)]) == game.outcome


def test_four_of_a_kind_reverses_the_suits():
    game = quash_table("7c 7d 7h 7s 9h 3c", "9s 4c", house_rules=[Revolution()])
    do(game, "discard 7c 7d 7h 7s")
    lay(game, "9h", "9s")
    assert game.view(None).last_loser == 1


def test_a_flush_shows_a_hand_to_everyone_and_memory_keeps_it():
    game = quicky_table("3h 5h 7h 9h Qh 4c", "6c 8d", "Tc Td", house_rules=[FlushShows()])
    event, cards = do(game, "play 3h 5h 7h 9h Qh")[-1], parse_cards("6c 8d")
    assert told([event]) == ["Bo showed 6c 8d to everyone."]
    assert game.transfers(event) == (Transfer(Place.hand(1), Place.hand(1), 2, cards),)
    memory = Memory()
    memory.observe(game.events(None))
    assert memory.cards(Place.hand(1)) == cards


@pytest.mark.parametrize(("answer", "size"), [("yes", 3), ("no", 2)])
def test_the_victim_steals_back_once_the_thief_has_chosen(answer, size):
    game = quicky_table("Ks 9h 4c", "9s 3d 7c", house_rules=[StealBack()])
    do(game, "steal Ks from 1; keep")
    game = load(game.to_json(), house_rules=[StealBack])
    assert game.waiting_for == (1,)
    do(game, f"retain {answer}")
    assert (game.view(0).hand_sizes, game.waiting_for) == ((2, size), (0,))


def test_a_blocked_steal_is_not_reported():
    game = quicky_table("Ks 9h 4c", "2s 3d 7c", house_rules=[StealBack(), BlockSteals()])
    do(game, "steal Ks from 1; block 2s")
    assert (game.waiting_for, hand(game, 0)) == ((0,), "4c 9h")


def test_only_a_shown_card_may_be_laid():
    game = quash_table("3c 5d 9h", "4c 6d Th", house_rules=[ShowTwo()])
    do(game, "show 3c 5d; show 4c 6d")
    assert refusal(game, 0, "lay 9h") == "house_rule"
    assert describe(game.view(None), NAMES).endswith("Ana showed 3c 5d. Bo showed 4c 6d.")


@pytest.mark.parametrize("bot", [GreedyBot, RandomBot])
def test_bots_jump_in_out_of_turn(bot):
    games = [new_game(JumpIn(), seed) for seed in range(6)]
    for game in games:
        play_out(game, [bot(seed) for seed in range(3)])
    assert any(isinstance(action, Jump) for game in games for _, action in game.history)


def test_greedy_does_not_jump_into_a_loss():
    game = quicky_table("9s 9h 4c", "9c 9d", house_rules=[JumpIn()])
    do(game, "play 9s 9h")
    assert Jump("9c 9d") in game.legal_actions(1)
    assert GreedyBot(0).interrupt(game.view(1)) is None


def test_a_game_with_nothing_on_offer_does_not_look_for_interruptions():
    assert not base.can_be_interrupted(new_game(StealBack(), 0))
    assert base.can_be_interrupted(new_game(TakeDiscard(), 0))


@attrs.frozen
class Swap(kit.HouseAction):
    tag, is_public = "swap_with", True
    rival: kit.Seat


@attrs.frozen
class Nudge(kit.HouseAction):
    tag, is_public = "nudge", True
    rival: int

    def button_label(self, view, words):
        return f"Give {words.name(self.rival)} a nudge"


@attrs.frozen
class Rivals(kit.HouseRule):
    name, actions = "rivals", (Swap, Nudge)

    def offer(self, view):
        return [Swap(2), Nudge(1)]

    def act(self, table, player, action):
        pass


def test_a_seat_is_a_name_for_people_and_a_number_for_programs():
    game = quicky_table("4c", "5c", "6c", house_rules=[Rivals()])
    view = game.view(0)
    assert "Swap with Cy" in [button.label for button in view.buttons((), NAMES)]
    assert "swap with Cy" in describe(view, NAMES)
    assert view.parse_command("swap with cy", NAMES) == Swap(2)
    assert (str(Swap(2)), to_data(Swap(2))) == ("swap with 2", {"type": "swap_with", "rival": 2})
    assert told(game.apply(0, Swap(2))) == ["Ana chose to swap with Cy."]
    assert told(game.apply(0, Nudge(1))) == ["Ana chose to give Bo a nudge."]


def test_an_action_that_is_always_on_offer_does_not_hold_the_game_up():
    class Pest(GreedyBot):
        def interrupt(self, view):
            return Swap(2)

    assert play_out(quicky_table("4c 4d 9c", "5c", "6c", house_rules=[Rivals()]), [Pest(0)] * 3)


@pytest.mark.parametrize(("order", "first_asked"), [(0, 0), (1, 1)])
def test_hearing_order_comes_before_names(order, first_asked):
    class Avenge(OpenSteal):
        name, hearing_order = "avenge", order

    game = quicky_table("Ks 9h", "2s 3d", house_rules=[Avenge(), BlockSteals()])
    do(game, "steal Ks from 1")
    assert game.waiting_for == (first_asked,)


def test_a_hearing_order_must_be_a_number():
    class Late(kit.HouseRule):
        name, hearing_order = "late", "last"

    with pytest.raises(RulesError, match="must be a whole number"):
        QuickyRules(house_rules=[Late()])


def test_only_its_own_rule_hears_a_follow_up():
    class First(kit.HouseRule):
        name = "first"

        def after_deal(self, table, moment):
            table.then(kit.FollowUp(self.name))

        def on_follow_up(self, table, moment):
            table.say(f"{self.name} heard {moment.stage}")

    class Second(First):
        name = "second"

    game = QuickyGame(rules=QuickyRules(house_rules=[First(), Second()]))
    assert told(game.events(None)[-2:]) == ["first heard first", "second heard second"]


@pytest.mark.parametrize(
    ("deed", "why"),
    [
        (lambda table: table.then(kit.FollowUp("x")), "has no on_follow_up method"),
        (lambda table: table.reveal("5c", Place.hand(0)), "not in that place"),
        (lambda table: table.reveal("4c", Place.hand(0), to=[5]), "a seat that does not exist"),
    ],
)
def test_a_misused_power_is_refused(deed, why):
    class Misuse(kit.HouseRule):
        name = "misuse"

        def after_deal(self, table, moment):
            deed(table)

    with pytest.raises(HookError, match=why):
        quicky_table("4c", "5c", house_rules=[Misuse()])


@attrs.frozen
class Glimpses(kit.HouseRule):
    """After each draw, its player is shown a few cards from anywhere."""

    name = "glimpses"

    def after_draw(self, table, moment):
        for place in (Place.DRAW_PILE, Place.DISCARD_PILE, Place.hand(table.active[-1])):
            table.reveal(table.shuffled(table.cards(place)[:4])[:2], place, to=[moment.player])


def test_cards_shown_to_one_seat_are_hidden_from_the_others():
    game = quicky_table("4c", "5c", "6c", house_rules=[Glimpses()])
    do(game, "draw")
    assert [told(game.events(reader))[-1] for reader in (0, 1, 2)] == [
        "Cy showed 6c to Ana.",
        "Cy showed a card to Ana.",
        "Cy showed 6c to Ana.",
    ]
    check_game(lambda seed: QuickyGame(3, seed=seed, rules=game.rules), games=3, actions=40)


@given(st.integers(0, 999), st.integers(1, 2))
def test_memory_stays_true_when_cards_are_shown_inside_a_pile(seed, decks):
    game = QuickyGame(3, seed=seed, rules=QuickyRules(house_rules=[Glimpses()], decks=decks))
    advance(game, random.Random(seed), 30)
    memory = Memory()
    memory.observe(game.events(0))
    truth = game.definition.places(game._now.state)
    for place in (Place.DRAW_PILE, Place.DISCARD_PILE):
        pairs = zip(memory.cards(place), truth[place], strict=True)
        assert all(known in (None, card) for known, card in pairs)
    assert set(memory.cards(Place.hand(2))) <= {None, *truth[Place.hand(2)]}
    assert QuickyGame.from_view(game.view(0), seed, memory=memory).view(0) == game.view(0)


def test_check_game_warns_of_an_offer_that_the_game_always_drops():
    class OutOfTurn(kit.HouseRule):
        name = "out_of_turn"

        def offer(self, view):
            return [] if view.player == view.turn else [quicky.Play(view.hand[:2])]

    rules = QuickyRules(house_rules=[OutOfTurn()])
    with pytest.warns(UserWarning, match="OutOfTurn offered Play, but that never made one legal"):
        check_game(lambda seed: QuickyGame(seed=seed, rules=rules), games=1, actions=10)
