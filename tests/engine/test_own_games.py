"""A user's game may have moves out of turn, and actions that name cards on the table."""

import attrs
import pytest
from crazy_eights import CrazyEights, Play

from quickquash import Card, QuashGame, QuashRules, bots, describe, kit, parse_cards, quash
from quickquash.kit import Place
from tests.support.durak import Attack, Beat, Durak, DurakView, Rules


def test_bots_are_offered_moves_out_of_turn():
    class Eager(bots.RandomBot):
        def interrupt(self, view):
            assert view.player not in view.waiting_for
            return next(iter(view.legal_actions()))

    for bot in (bots.RandomBot, Eager):
        game = Durak(3, seed=1)
        bots.play_out(game, [bot(seed) for seed in range(3)])
        assert any(seat == 2 for seat, _ in game.history)


def defending(hand, attacks):
    hand = parse_cards(hand)
    seats = {"player": 1, "hand_sizes": (1, len(hand), 1), "active": (0, 1, 2), "waiting_for": (1,)}
    return DurakView(**seats, hand=hand, outcome=None, rules=Rules(), attacks=parse_cards(attacks))


@pytest.mark.parametrize(
    ("hand", "action", "refusal"),
    [
        ("9d Qd", Beat("Td", "9d"), "Beat an attack with a higher card of its suit."),
        ("9d Qd", Beat("Th", "Qd"), "Beat an attack with a higher card of its suit."),
        ("9d Qd", Beat("Td", "Kd"), "You do not hold Kd."),
        ("9d", Beat("Td", "9d"), "Beat an attack with a higher card of its suit."),
        ("9d", Beat("Td", "Kd"), "You do not hold Kd."),
        ("9d", Attack("Kd"), "You do not hold Kd."),
    ],
)
def test_a_refusal_does_not_ask_a_player_to_hold_a_card_that_is_on_the_table(hand, action, refusal):
    assert str(defending(hand, "Td").check(action)) == refusal


def test_a_card_on_the_table_is_not_held_if_the_offers_come_from_the_hand():
    game = CrazyEights(seed=3)
    assert Play in game.legal_actions(0).types()
    assert game.check(0, Play(game.view(0).top)).code == "not_in_hand"


MARKET = Place("market", seen_by="all")


@attrs.frozen
class Buy(kit.HouseAction):
    tag = "buy"
    card: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class Market(kit.HouseRule):
    name, actions = "market", (Buy,)

    def after_deal(self, table, moment):
        table.move("3c 4c", Place.hand(1), MARKET)

    def offer(self, view):
        return [Buy(card) for card in view.house.cards(MARKET)[:1] if view.player == 0]


def test_a_card_that_a_house_rule_sells_need_not_be_held():
    game = QuashGame.from_decks(["2h", "3c 4c 5c"], rules=QuashRules(house_rules=[Market()]))
    assert str(game.check(0, Buy("4c"))) == "You may buy, but not in that way."
    assert str(game.check(1, Buy("4c"))) == "You cannot buy with 4c now."


def test_a_quash_seat_whose_every_card_is_vetoed_is_told_why():
    @attrs.frozen
    class Waiting(kit.HouseRule):
        name = "waiting"

        def veto(self, view, action):
            is_early = isinstance(action, quash.Lay) and view.player == 1 and not view.has_laid[0]
            return "Seat 0 must lay first." if is_early else None

    game = QuashGame.from_decks(["2h 9c", "3c 4c"], rules=QuashRules(house_rules=[Waiting()]))
    prompt = describe(game.view(1), ["Ana", "Bo"])
    assert prompt.startswith("You cannot lay a card now. Ana must lay first. Whoever")
    game.apply(0, quash.Lay("2h"))
    assert describe(game.view(1)).startswith("You may lay")
