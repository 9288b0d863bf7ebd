"""Rules that show cards, change options, shuffle a pile, or allow a play that is no combo."""

import attrs
import pytest
from open_steal import OpenSteal
from turned_up_wild import TurnedUpWild

from quickquash import (
    HookError,
    Memory,
    QuickyGame,
    QuickyRules,
    describe,
    format_cards,
    kit,
    load,
    quicky,
)
from quickquash.house_rules import BlockSteals
from quickquash.kit import Place
from quickquash.testing import check_game
from tests.support.tables import do, hand, quicky_table, refusal


@attrs.frozen
class Redraw(kit.HouseAction):
    tag = "redraw"
    wanted: bool


@attrs.frozen
class Mulligan(kit.HouseRule):
    """After the deal, you may shuffle your hand into the draw pile and draw as many cards."""

    name, game, actions = "mulligan", "quicky", (Redraw,)

    def choices(self, view, moment):
        return [Redraw(True), Redraw(False)]

    def after_deal(self, table, moment):
        for seat, answer in table.ask(*table.active).items():
            if answer.wanted:
                cards, pile = table.cards(Place.hand(seat)), Place.DRAW_PILE
                table.move(cards, Place.hand(seat), pile)
                table.move(table.shuffled(table.cards(pile)), pile, pile)
                table.draw(seat, len(cards))


@attrs.frozen
class Singles(kit.HouseRule):
    """Any single card may be played."""

    name, game = "singles", "quicky"

    def offer(self, view):
        return [quicky.Play(card) for card in view.hand]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("rule", [OpenSteal(), TurnedUpWild(), Mulligan(), Singles()], ids=str)
def test_the_rule_passes_check_game(rule):
    rules = QuickyRules(house_rules=[rule, BlockSteals()])
    check_game(lambda seed: QuickyGame(3, seed=seed, rules=rules), games=4, actions=60)


def open_steal():
    game = quicky_table("Ks 9h 4c", "9s 3d 7c", "5h 6h", house_rules=[OpenSteal()])
    do(game, "steal Ks from 1")
    return game


def test_only_the_thief_is_shown_the_hand():
    game = open_steal()
    shown = [game.view(reader).house.cards(Place.hand(1)) for reader in (0, 2, None)]
    assert shown == [game.view(1).hand, (), ()]
    assert describe(game.events(0)[-1]).startswith("Seat 0 looked at Seat 1's hand: 3d 7c 9s.")
    assert describe(game.events(2)[-1]).startswith("Seat 0 looked at Seat 1's hand. ")
    assert [button.label for button in game.view(0).buttons()] == ["Pick 3♦", "Pick 7♣", "Pick 9♠"]


def test_the_picked_card_is_kept_or_discarded_as_usual_and_the_rest_is_remembered():
    game, memory = open_steal(), Memory()
    assert describe(do(game, "pick 9s")[-1]) == "Seat 0 stole 9s from Seat 1."
    do(game, "keep")
    memory.observe(game.events(0))
    assert (hand(game, 0), hand(game, 1)) == ("4c 9h 9s", "3d 7c")
    assert memory.cards(Place.hand(1)) == game.view(1).hand


@pytest.mark.parametrize("reader", [0, 1, 2, None])
def test_a_guess_agrees_with_what_is_shown(reader):
    view = open_steal().view(reader)
    guess = QuickyGame.from_view(view, seed=1)
    assert guess.view(reader) == view
    assert guess.view(0).house.cards(Place.hand(1)) == guess.view(1).hand


def test_views_carry_the_options_in_force_and_the_game_keeps_the_first():
    rules = QuickyRules(house_rules=[TurnedUpWild()])
    game = QuickyGame.from_hands(["7h 9c 4d", "Kh 3d"], draw_pile="7s 8s", rules=rules)
    game = load(game.to_json(), house_rules=[TurnedUpWild])
    assert (game.rules, game.view(0).rules) == (rules, attrs.evolve(rules, wilds="7"))
    assert describe(do(game, "no; no; play 7h 9c")[0]) == "Seat 0 played a pair: 9c 7h."


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"decks": 2}, "set 'decks', which cannot change during a game"),
        ({"house_rules": []}, "cannot change during a game"),
        ({"colour": 1}, "not an option"),
        ({"min_run": 0}, "gave min_run a wrong value"),
    ],
)
def test_a_change_that_cannot_apply_is_refused(changes, why):
    class Changer(kit.HouseRule):
        name = "changer"

        def after_deal(self, table, moment):
            table.set_options(**changes)

    with pytest.raises(HookError, match=why):
        QuickyGame(rules=QuickyRules(house_rules=[Changer()]))


def test_a_shuffle_is_narrated_as_one():
    game = QuickyGame(seed=1, rules=QuickyRules(house_rules=[Mulligan()]))
    assert "The draw pile was shuffled." in map(describe, do(game, "redraw yes; redraw no"))


def test_an_offered_play_that_is_no_combo_is_the_turns_play():
    game = quicky_table("7h 9c 4d", "Kh 3d", house_rules=[Singles()])
    assert describe(do(game, "play 7h")[0]) == "Seat 0 played a single card: 7h."
    assert refusal(game, 0, "play 9c") == "already_played"


def test_a_seat_that_has_answered_still_sees_the_cards_shown_with_the_question():
    @attrs.frozen
    class Nod(kit.HouseAction):
        tag = "nod"

    @attrs.frozen
    class Peek(kit.HouseRule):
        name, actions = "peek", (Nod,)

        def choices(self, view, moment):
            return [Nod()]

        def after_deal(self, table, moment):
            table.ask(0, 1, showing=Place.DRAW_PILE)

    rules = QuickyRules(house_rules=[Peek()])
    game = QuickyGame.from_hands(["4c", "5c", "6c"], draw_pile="9h 8d", rules=rules)
    game.apply(0, Nod())
    seen = [format_cards(game.view(seat).house.cards(Place.DRAW_PILE)) for seat in (0, 1, 2, None)]
    assert seen == ["9h 8d", "9h 8d", "", ""]
