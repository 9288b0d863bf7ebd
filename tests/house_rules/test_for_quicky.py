"""The house rules that ship for Quicky."""

import pytest

from quickquash import QuickyGame, QuickyRules, describe, format_cards, quicky
from quickquash.house_rules import (
    AllowSteal,
    BlockSteal,
    BlockSteals,
    NoDeclarations,
    PassCards,
    PassLeft,
    PenaltyCards,
    TakeDiscard,
)
from tests.support.tables import do, hand, quicky_table, refusal, result


def dealt(*hands, house_rules):
    return QuickyGame.from_hands(hands, seed=0, rules=QuickyRules(house_rules=house_rules))


def test_no_declarations_starts_with_a_turn_in_which_one_may_go_out():
    game = dealt("9c 9d", "4c", house_rules=[NoDeclarations()])
    assert game.events(0)[-1] == quicky.TurnStarted(player=0)
    assert (game.view(0).phase, game.view(0).declarations) == ("playing", (None, None))
    assert game.check(0, quicky.Declare(True))
    do(game, "9c 9d")
    assert result(game) == ((0,), (1,), "went_out")


def test_no_declarations_passes_the_turn_as_usual():
    game = dealt("9c", "4c", house_rules=[NoDeclarations()])
    assert do(game, "draw; end")[-1] == quicky.TurnStarted(player=1)


def test_a_broken_yes_is_paid_for_once():
    game = quicky_table("9c", "4c", say="yn", draw_pile=None, house_rules=[PenaltyCards(2)])
    do(game, "draw; end; draw; end; draw; end")
    assert (game.view(0).hand_sizes[0], game.waiting_for) == (5, (1,))
    do(game, "draw; end; draw; end")
    assert (game.view(0).hand_sizes[0], game.is_over) == (6, False)


def test_an_early_exit_draws_cards_and_the_no_still_binds():
    game = quicky_table("9c 9d", "4c", draw_pile="3s 3h 5s 6s 6h", house_rules=[PenaltyCards(2)])
    do(game, "9c 9d")
    assert (hand(game, 0), game.waiting_for) == ("3h 3s", (0,))
    do(game, "end; draw; end; 3h 3s")
    assert hand(game, 0) == "6h 6s"
    do(game, "end; draw; end; 6h 6s")
    assert result(game) == ((0,), (1,), "went_out")


def test_a_robbed_no_draws_three_by_default():
    game = quicky_table("Ks 9c", "4c", house_rules=[PenaltyCards()])
    do(game, "steal Ks; keep")
    assert hand(game, 1) == "3s 4s 5s"


def test_a_hand_that_stays_empty_loses_as_usual():
    # The victim's penalty takes the only two cards that there are to draw.
    game = quicky_table("Ks", "4c", draw_pile="", house_rules=[PenaltyCards()])
    do(game, "steal Ks; discard")
    assert (hand(game, 1), result(game)) == ("4c Ks", ((1,), (0,), "undeclared_exit"))


def test_the_top_discard_may_be_taken_openly_as_the_draw():
    game = quicky_table("9c Qh", "4c", discard_pile="9d 5h", house_rules=[TakeDiscard()])
    assert refusal(game, 1, "take discard") == "not_your_turn"
    game.apply(0, game.action_from_data({"type": "take_discard"}))
    assert (hand(game, 0), format_cards(game.view(1).discard_pile)) == ("9c 9d Qh", "5h")
    assert describe(game.events(None)[-1]) == "Seat 0 took 9d from the discard pile."
    assert refusal(game, 0, "draw") == "already_drew"
    assert refusal(game, 0, "take") == "house_rule"
    assert game.is_legal(0, quicky.EndTurn())
    assert game.is_legal(0, quicky.Play("9c 9d"))


@pytest.mark.parametrize(
    ("before", "discards", "why"),
    [("9c 9d", "5h", "once you have played"), ("draw", "5h", "only once"), ("", "", "no discard")],
)
def test_a_discard_cannot_be_taken_after_a_play_or_a_draw_or_from_nothing(before, discards, why):
    game = quicky_table("9c 9d Qh", "4c", discard_pile=discards, house_rules=[TakeDiscard()])
    if before:
        do(game, before)
    assert why in str(game.check(0, game.parse_command("take discard")))


def robbing(*hands, **options):
    game = quicky_table(*hands, house_rules=[BlockSteals()], **options)
    do(game, "steal Ks from 1")
    return game


def test_the_victim_is_always_asked_once_the_wild_is_down():
    game = robbing("Ks 9c", "4c 5c", "6c")
    view = game.view(2)
    assert (view.phase, view.waiting_for, view.hand_sizes) == ("answering", (1,), (1, 2, 1))
    assert format_cards(view.discard_pile) == "Ks"
    assert list(game.legal_actions(1)) == [AllowSteal()]
    assert refusal(game, 0, "draw") == refusal(game, 1, "draw") == "answer_pending"
    assert refusal(game, 1, BlockSteal("4c")) == "answer_pending"
    do(game, "allow")
    assert (game.view(0).phase, game.waiting_for) == ("stealing", (0,))
    told = [type(event) for event in game.events(2)[-4:]]
    assert told == [quicky.PlayedWild, quicky.Asked, quicky.Acted, quicky.StoleCard]


def test_a_block_discards_both_wilds_and_spends_the_play():
    game = robbing("Ks 9c 9d", "Kh 5c")
    game.apply(1, game.action_from_data({"type": "block_steal", "wild": "Kh"}))
    assert (hand(game, 1), format_cards(game.view(0).discard_pile)) == ("5c", "Kh Ks")
    assert refusal(game, 0, "9c 9d") == "already_played"
    assert game.is_legal(0, quicky.Draw())


@pytest.mark.parametrize(
    ("hands", "say", "expected"),
    [
        (("Ks", "Kh"), "yy", ((1,), (0,), "went_out")),
        (("Ks", "Kh"), "yn", ((0,), (1,), "undeclared_exit")),
        (("Ks", "Kh 5c"), "yn", ((0,), (1,), "went_out")),
    ],
)
def test_after_a_block_hands_are_checked_the_victims_first(hands, say, expected):
    game = robbing(*hands, say=say)
    assert not game.is_over
    do(game, "block with K♥")
    assert result(game) == expected


@pytest.mark.parametrize(("leaver", "turn"), [(0, 1), (1, 0)])
def test_the_steal_lapses_if_either_party_leaves(leaver, turn):
    game = robbing("Ks 9c", "4c 5c", "6c")
    game.forfeit(leaver)
    assert (game.waiting_for, game.view(2).phase) == ((turn,), "playing")


def test_a_third_partys_forfeit_leaves_the_question_open():
    game = robbing("Ks", "4c 5c", "6c", say="ynn")
    assert [type(event) for event in game.forfeit(2)] == [quicky.PlayerLeft]
    assert (game.waiting_for, game.is_over) == ((1,), False)


def test_cards_are_passed_up_in_secret_before_the_declarations():
    game = dealt("3c 4c", "5d 6d", "7h 8h", house_rules=[PassLeft()])
    assert game.waiting_for == (0, 1, 2)
    assert refusal(game, 0, "no") == "answer_pending"
    game.apply(2, game.action_from_data({"type": "pass_cards", "cards": ["7h"]}))
    game.apply(0, game.parse_command("pass 3c"))
    assert (hand(game, 0), refusal(game, 0, "pass 4c")) == ("3c 4c", "answer_pending")
    game.apply(1, game.parse_command("5d"))
    assert [hand(game, seat) for seat in range(3)] == ["4c 7h", "3c 6d", "5d 8h"]
    assert "3c" not in repr(game.events(2))
    assert (game.view(0).phase, game.waiting_for) == ("declaring", (0,))


def test_a_short_hand_passes_all_and_leavers_are_skipped():
    game = dealt("3c", "5d 6d", "7h 8h 9h", house_rules=[PassLeft(2)])
    game.apply(1, PassCards("5d 6d"))
    game.forfeit(1)
    assert str(game.check(2, PassCards("7h"))) == "Choose 2 cards."
    do(game, "pass 3c; pass 9h 7h")
    assert (hand(game, 0), hand(game, 2)) == ("7h 9h", "3c 8h")
