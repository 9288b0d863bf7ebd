"""Quicky's rules, by their numbers in the manual."""

import random

import pytest

from quickquash import QuickyGame, QuickyRules, RulesError, format_cards, parse_cards, quicky
from tests.support.tables import do, hand, quicky_table, refusal, result

TWO_ROUNDS = "draw; end; draw; end; draw; end; draw; end"


def test_1_seven_cards_each_for_as_many_as_the_cards_allow():
    view = QuickyGame(7).view(None)
    assert (view.hand_sizes, view.draw_pile_size, view.waiting_for) == ((7,) * 7, 5, (0,))
    with pytest.raises(RulesError, match="8 players with hand_size 7 need 56 cards"):
        QuickyGame(8)
    assert QuickyGame(12, rules=QuickyRules(decks=2)).view(None).draw_pile_size == 24
    assert QuickyGame(9, rules=QuickyRules(hand_size=6)).view(None).draw_pile_size == 0


def test_2_everyone_declares_in_turn_order_openly_and_for_good():
    game = QuickyGame(3, seed=0, first_player=2)
    assert refusal(game, 2, "draw") == "must_declare"
    assert refusal(game, 0, "no") == "not_your_turn"
    for seat, answer in [(2, True), (0, False), (1, True)]:
        game.apply(seat, quicky.Declare(answer))
    assert game.view(None).declarations == (False, True, True)
    assert game.waiting_for == (2,)
    assert refusal(game, 2, "no") == "already_declared"


@pytest.mark.parametrize("turn", ["9c 9d", "draw", "9c 9d; draw", "draw; 9c 9d"])
def test_3_a_turn_is_a_play_a_draw_or_both_in_either_order(turn):
    game = quicky_table("9c 9d Qh", "4c")
    assert refusal(game, 0, "end") == "must_act"
    do(game, turn)
    assert game.waiting_for == (0,)
    do(game, "end")
    assert game.waiting_for == (1,)


def test_3_at_most_one_play_and_one_draw():
    game = quicky_table("9c 9d Qh Qd Ks", "4c")
    do(game, "9c 9d; draw")
    assert refusal(game, 0, "Qh Qd") == refusal(game, 0, "steal Ks from 1") == "already_played"
    assert refusal(game, 0, "draw") == "already_drew"


@pytest.mark.parametrize(("plays", "third_is_legal"), [(2, False), (None, True)])
def test_3_plays_per_turn_is_an_option(plays, third_is_legal):
    game = quicky_table("9c 9d Qh Qd Tc Td 5c", "4c", plays_per_turn=plays)
    do(game, "9c 9d; Qh Qd")
    assert game.is_legal(0, quicky.Play("Tc Td")) == third_is_legal


def test_3_a_card_just_drawn_may_be_played():
    game = quicky_table("3c Qh", "4c")
    do(game, "draw; 3c 3s")
    assert hand(game, 0) == "Qh"


def test_4_a_play_is_a_combo_from_the_hand_and_nothing_is_added_to_it_later():
    game = quicky_table("9c 9d Qh Jk", "9h 4c")
    assert refusal(game, 0, "9c Qh") == refusal(game, 0, "Jk") == "not_a_combo"
    assert refusal(game, 0, "9c 9h") == refusal(game, 0, "Jk Jk") == "not_in_hand"
    do(game, "9c 9d; end")
    assert refusal(game, 1, "9h") == "not_a_combo"


def test_4_a_steal_takes_one_wild_and_an_opponent():
    game = quicky_table("Ks Qh", "4c")
    assert refusal(game, 0, "steal Qh from 1") == "not_wild"
    assert refusal(game, 0, "steal Kh from 1") == "not_in_hand"
    for victim in (0, 2, -1, 10**5000):
        assert refusal(game, 0, quicky.Steal("Ks", victim)) == "invalid_victim"
    assert refusal(game, 0, "keep") == "no_steal_pending"


def test_4_the_stolen_card_is_in_neither_hand_until_the_thief_has_chosen():
    game = quicky_table("Ks Qh", "4c 4d", "9c")
    do(game, "steal Ks from 1")
    views = [game.view(reader) for reader in (0, 1, 2, None)]
    card = views[0].stolen_card
    assert card in parse_cards("4c 4d")
    assert [view.stolen_card for view in views] == [card, card, None, None]
    assert (views[2].hand_sizes, format_cards(views[2].discard_pile)) == ((1, 1, 1), "Ks")
    assert refusal(game, 0, "draw") == refusal(game, 0, "end") == "steal_pending"

    kept = game.copy()
    do(kept, "keep; draw")
    assert card in kept.view(0).hand
    assert str(card) not in repr(kept.events(2))
    do(game, "discard")
    assert game.view(2).discard_pile[0] == card


def test_4_any_card_can_be_the_stolen_one():
    stolen = set()
    for seed in range(30):
        game = QuickyGame.from_hands(["Ks Qh", "4c 5d 9h"], seed=seed)
        stolen.add(do(game, "no; no; steal Ks")[0].card)
    assert stolen == set(parse_cards("4c 5d 9h"))


def test_5_discards_are_reshuffled_only_when_someone_draws_from_an_empty_pile():
    game = quicky_table("9c 9d Qh", "4c", draw_pile="5s")
    do(game, "9c 9d; draw; end")
    assert (game.view(0).draw_pile_size, len(game.view(0).discard_pile)) == (0, 2)
    assert do(game, "draw")[0] == quicky.Reshuffled(count=2)
    assert hand(game, 1) in ("4c 9c", "4c 9d")
    assert (game.view(0).draw_pile_size, game.view(0).discard_pile) == (1, ())


def test_5_with_both_piles_empty_a_full_round_of_passes_is_a_draw():
    game = quicky_table("9c", "4c", "5d", draw_pile="")
    assert refusal(game, 0, "draw") == "nothing_to_draw"
    do(game, "end; end")
    assert not game.is_over
    do(game, "end")
    assert result(game) == ((), (), "stalemate")


def test_5_a_play_or_a_draw_wipes_out_earlier_passes():
    game = quicky_table("9c", "4c 4d Qh", "5d", draw_pile="")
    do(game, "end")
    assert game.view(0).passed == (0,)
    do(game, "4c 4d; draw; end")
    assert game.view(0).passed == ()
    do(game, "draw; end; end; end")
    assert (game.view(0).passed, game.is_over) == ((0, 1), False)


def test_5_a_leaver_wipes_out_earlier_passes():
    game = quicky_table("9c", "4c", "5d", draw_pile="")
    do(game, "end; end")
    game.forfeit(2)
    assert (game.view(0).passed, game.waiting_for) == ((), (0,))


@pytest.mark.parametrize("cards", ["9c 9d 5h", "Ks"])
def test_5_only_a_player_with_no_play_may_pass(cards):
    assert refusal(quicky_table(cards, "4c", draw_pile=""), 0, "end") == "must_act"


def test_5_a_wild_with_nobody_to_steal_from_is_no_play():
    game = quicky_table("Ks", "4c", draw_pile="", steal_last_card=False)
    assert list(game.legal_actions(0)) == [quicky.EndTurn()]


@pytest.mark.parametrize("before", ["", "draw; 3c 3s; end; draw; end;"])
def test_6_a_yes_wins_by_going_out_in_the_first_or_second_turn(before):
    game = quicky_table("9c 9d" + (" 3c" if before else ""), "4c", say="yn")
    do(game, before + "9c 9d")
    assert result(game) == ((0,), (1,), "went_out")


@pytest.mark.parametrize("before", ["", "draw; 3c 3s; end; draw; end;"])
def test_6_a_no_loses_by_going_out_that_early_and_cannot_draw_to_be_saved(before):
    game = quicky_table("9c 9d" + (" 3c" if before else ""), "4c")
    do(game, before + "9c 9d")
    assert result(game) == ((1,), (0,), "undeclared_exit")
    assert refusal(game, 0, "draw") == "game_over"


def test_6_a_no_wins_from_the_third_turn():
    game = quicky_table("3c 5c", "4c")
    do(game, TWO_ROUNDS + "; 3c 3s 5c 5s")
    assert result(game) == ((0,), (1,), "went_out")


def test_7_a_yes_loses_by_holding_cards_at_the_end_of_the_second_turn():
    game = quicky_table("9c", "4c", say="yy")
    do(game, "draw; end; draw; end; draw")
    assert not game.is_over
    do(game, "end")
    assert result(game) == ((1,), (0,), "failed_declaration")


def test_6_and_7_move_with_declared_turns():
    game = quicky_table("9c", "4c", say="yn", declared_turns=1)
    do(game, "draw; end")
    assert result(game) == ((1,), (0,), "failed_declaration")
    game = quicky_table("3c 5c", "4c", declared_turns=3)
    do(game, TWO_ROUNDS + "; 3c 3s 5c 5s")
    assert result(game) == ((1,), (0,), "undeclared_exit")


def test_8_when_one_loses_all_the_others_share_the_win():
    game = quicky_table("4c", "9c 9d", "5c")
    do(game, "draw; end; 9c 9d")
    assert result(game) == ((0, 2), (1,), "undeclared_exit")


def test_8_with_elimination_the_rest_play_on_until_one_is_left():
    game = quicky_table("9c 9d", "4c", "5c", say="nyn", on_failure="eliminate")
    do(game, "9c 9d")
    assert (game.view(None).active, game.waiting_for) == ((1, 2), (1,))
    do(game, "draw; end; draw; end; draw; end")
    assert result(game) == ((2,), (0, 1), "failed_declaration")


@pytest.mark.parametrize("choice", ["keep", "discard"])
@pytest.mark.parametrize(
    ("say", "expected"), [("yy", ((1,), (0,), "went_out")), ("yn", ((0,), (1,), "undeclared_exit"))]
)
def test_9_hands_are_checked_once_the_steal_is_settled_the_victims_first(choice, say, expected):
    game = quicky_table("Ks", "4c", say=say)
    do(game, "steal Ks from 1")
    assert not game.is_over
    do(game, choice)
    assert result(game) == expected


def test_9_the_last_card_can_be_protected():
    game = quicky_table("Ks 9c", "4c", "5c 6c", steal_last_card=False)
    assert refusal(game, 0, "steal Ks from 1") == "last_card_protected"
    assert list(game.legal_actions(0).of_type(quicky.Steal)) == [quicky.Steal("Ks", 2)]


@pytest.mark.parametrize(
    ("say", "choice", "expected"),
    [
        ("yn", "discard", ((0,), (1,), "went_out")),
        ("nn", "discard", ((1,), (0,), "undeclared_exit")),
        ("nn", "keep", None),
    ],
)
def test_9_a_thief_whose_wild_was_their_last_card(say, choice, expected):
    game = quicky_table("Ks", "4c 5c", say=say)
    do(game, f"steal Ks from 1; {choice}")
    assert result(game) == expected


def test_9_with_elimination_the_thief_is_checked_after_the_victim_has_gone():
    game = quicky_table("Ks", "4c", "5c", on_failure="eliminate")
    do(game, "steal Ks from 1; discard")
    assert result(game) == ((2,), (0, 1), "undeclared_exit")


def test_10_a_game_is_a_draw_after_max_rounds_turns_each():
    game = quicky_table("9c", "4c", max_rounds=2)
    do(game, TWO_ROUNDS.removesuffix("; end"))
    assert not game.is_over
    do(game, "end")
    assert result(game) == ((), (), "round_limit")


@pytest.mark.parametrize(("options", "over"), [({}, True), ({"max_rounds": None}, False)])
def test_10_the_limit_is_a_thousand_or_none(options, over):
    # The twos go round and round, and the other cards never move.
    game = quicky_table("9c 2c", "4c 2d", draw_pile="2h 2s", **options)
    for _ in range(2000):
        assert not game.is_over
        seat = game.waiting_for[0]
        do(game, "draw")
        wilds = [card for card in game.view(seat).hand if game.rules.is_wild(card)]
        do(game, f"{format_cards(wilds)}; end" if len(wilds) == 2 else "end")
    assert game.is_over == over


@pytest.mark.parametrize(("draw_pile", "turn"), [("", "end"), ("5s 6s", "draw; end")])
def test_10_a_failed_declaration_comes_before_either_draw(draw_pile, turn):
    game = quicky_table("9c", "4c", say="ny", draw_pile=draw_pile, declared_turns=1, max_rounds=1)
    do(game, f"{turn}; {turn}")
    assert result(game) == ((0,), (1,), "failed_declaration")


def test_a_forfeit_ends_a_game_of_two_even_out_of_turn():
    game = quicky_table("9c", "4c")
    game.forfeit(1)
    assert result(game) == ((0,), (1,), "forfeit")


def test_a_leaver_is_passed_over_and_cannot_be_robbed_or_share_a_win():
    game = QuickyGame.from_hands(["4c", "Ks 9c", "5c"])
    game.forfeit(0)
    do(game, "no; no")
    assert refusal(game, 1, "steal Ks from 0") == "invalid_victim"
    do(game, "Ks 9c")
    assert result(game) == ((2,), (0, 1), "undeclared_exit")


def test_a_thief_who_leaves_takes_the_stolen_card_along():
    game = quicky_table("Ks 9c", "4c", "5c", say="nyn")
    do(game, "steal Ks from 1")
    assert game.forfeit(0)[0].count == 2
    assert result(game) == ((1,), (0, 2), "went_out")


def test_a_victim_who_leaves_does_not_stop_the_steal():
    game = quicky_table("Ks 9c", "4c", "5c", say="nyn")
    do(game, "steal Ks from 1")
    game.forfeit(1)
    do(game, "keep; end")
    assert (hand(game, 0), game.waiting_for) == ("4c 9c", (2,))


def test_another_players_forfeit_does_not_settle_a_steal():
    game = quicky_table("Ks 9c", "4c", "5c", say="nyn")
    do(game, "steal Ks from 1")
    game.forfeit(2)
    assert (game.is_over, game.view(0).phase) == (False, "stealing")


def test_each_steal_is_one_of_the_turns_plays():
    game = quicky_table("9c 9d Ks Kh Qh", "4c 5c", plays_per_turn=2)
    assert do(game, "9c 9d; steal Ks; discard")[0].player == 0
    assert refusal(game, 0, "steal Kh") == "already_played"


def test_a_refused_play_is_explained_by_the_games_own_rules():
    game = quicky_table("9c 9d Qh", "4c", kinds=["triple"])
    assert "short of a triple" in str(game.check(0, quicky.Play("9c 9d")))
    assert game.legal_actions(0).of_type(quicky.Draw).additions() == ()


def test_both_declarations_can_be_sampled():
    legal, rng = QuickyGame().legal_actions(0), random.Random(0)
    assert {legal.sample(rng) for _ in range(30)} == set(legal)
