"""Bots under house rules."""

import attrs
import pytest
from hand_limit import DiscardDown, HandLimit

from quickquash import QuickyGame, QuickyRules, kit, quicky
from quickquash.bots import GreedyBot, SearchBot
from quickquash.house_rules import (
    AllowSteal,
    BlockSteal,
    BlockSteals,
    DiscardTriples,
    PassCards,
    PassLeft,
    TakeDiscard,
    TakeTopDiscard,
    Teams,
)
from tests.support.tables import do, quash_table, quicky_table


def choice(game, bot=GreedyBot):
    return bot(0).choose(game.view(game.waiting_for[0]))


def test_greedy_does_not_wait_to_rob_its_partner():
    hands = "7c 7d 7h 9c Qd 4h", "3c 5d", "9d 9h", "4d Th"
    game = quicky_table(*hands, say="nnyn", house_rules=[Teams()])
    do(game, "draw")
    assert choice(game) == quicky.Play("7c 7d 7h")


@pytest.mark.parametrize(
    ("cards", "answer"),
    [("4d 2c Kh", BlockSteal("2c")), ("4d 9c Qh 2c", AllowSteal())],
)
def test_greedy_blocks_a_steal_only_if_that_costs_nothing_and_the_thief_would_likely_get_a_wild(
    cards, answer
):
    game = quicky_table("Ks 9h 3d", cards, house_rules=[BlockSteals()])
    do(game, "steal Ks from 1")
    assert choice(game) == answer


@pytest.mark.parametrize(
    ("cards", "says"), [("7c 7d 7h 9c 9d", True), ("7c 7d 7h 9c 9d 9h", False)]
)
def test_greedy_risks_its_team_only_on_a_hand_of_one_play(cards, says):
    game = QuickyGame.from_hands(
        [cards, "3c", "4c", "5c"], rules=QuickyRules(house_rules=[Teams()])
    )
    assert choice(game) == quicky.Declare(says)


def test_greedy_passes_the_card_that_it_needs_least():
    rules = QuickyRules(house_rules=[PassLeft()])
    assert choice(QuickyGame.from_hands(["7c 7d 9c 9d Qh", "3c"], rules=rules)) == PassCards("Qh")


@pytest.mark.parametrize(("top", "helps"), [("6h", True), ("Ah", False)])
def test_greedy_takes_a_discard_only_if_it_helps(top, helps):
    game = quicky_table("4d 5c 7h 8d Qc Qd", "3c 9d", discard_pile=top, house_rules=[TakeDiscard()])
    assert (choice(game) == TakeTopDiscard()) == helps


def test_greedy_discards_four_cards_before_three():
    game = quash_table("7c 7d 7h 7s 9c", "3c 9d", house_rules=[DiscardTriples()])
    assert str(choice(game)) == "discard 7c 7d 7h 7s"


@attrs.frozen
class Call(kit.HouseAction):
    tag, is_public = "last_card", True


@attrs.frozen
class LastCard(kit.HouseRule):
    """Call your last card before your turn ends, or draw two."""

    name, game, actions = "last_card", "quicky", (Call,)

    def offer(self, view):
        if view.turn == view.player and len(view.hand) == 1 and not view.house.notes:
            yield Call()

    def act(self, table, player, action):
        table.note = True

    def on_ending_turn(self, table, moment):
        if len(table.view(moment.player).hand) == 1 and not table.note:
            table.draw(moment.player, 2)
        table.note = None


@pytest.mark.parametrize("bot", [GreedyBot, SearchBot])
def test_a_bot_calls_its_last_card_to_avoid_a_penalty(bot):
    game = quicky_table("9c 9d", "3c Td Qh", draw_pile="4h 6s 8s 5d", house_rules=[LastCard()])
    do(game, "draw; play 9c 9d")
    assert choice(game, bot) == Call()


def test_greedy_answers_a_rule_that_it_does_not_know_by_trying_each_answer():
    game = quicky_table("9c 9d", "3c Td", draw_pile="4h 6s", house_rules=[HandLimit(2)])
    do(game, "draw; end")
    assert choice(game) == DiscardDown("4h")
