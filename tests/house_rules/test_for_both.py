"""The house rules that ship for both games."""

import pytest

from quickquash import Outcome, QuashGame, QuashRules, Reason, RulesError, describe, quash, quicky
from quickquash.house_rules import (
    BlockSteals,
    Jokers,
    PenaltyCards,
    PlayOn,
    ScoreCardsLeft,
    Teams,
    War,
)
from tests.support.tables import do, lay, quash_table, quicky_table, refusal, result


def test_places_and_scores_stay_none_without_a_rule():
    game = quash_table("9c", "3d", house_rules=[War()])
    lay(game, "9c", "3d")
    assert game.outcome == Outcome((0,), (1,), Reason.WENT_OUT)
    assert game.outcome.places is game.outcome.scores is None


def test_play_on_ranks_everyone_and_those_out_together_share_a_place():
    game = quash_table("9c", "3d 4d", "Kh", "Qs Js", house_rules=[PlayOn()])
    lay(game, "9c", "3d", "Kh", "Qs")
    assert (game.waiting_for, game.view(0).active) == ((1, 3), (1, 3))
    lay(game, "4d", "Js")
    assert game.outcome.places == ((0, 2), (3,), (1,))
    assert result(game) == ((0, 2), (1, 3), "went_out")
    assert describe(game.events(0)[-1], dict(enumerate("ABCD"))) == (
        "A and C won together. The order of finishing was A and C, then D, then B."
    )


@pytest.mark.parametrize("on_failure", ["end_game", "eliminate"])
def test_play_on_gives_leavers_and_failures_the_worst_free_place(on_failure):
    game = quicky_table(
        "9c 9d",
        "8c 8d",
        "4c",
        "5c",
        "6c",
        say="nynnn",
        on_failure=on_failure,
        house_rules=[PlayOn()],
    )
    do(game, "9c 9d; 8c 8d")
    game.forfeit(4)
    assert game.waiting_for == (2,)
    game.forfeit(2)
    assert game.outcome.places == ((1,), (3,), (2,), (4,), (0,))
    assert result(game) == ((1,), (0, 2, 3, 4), "went_out")


def test_play_on_with_nobody_out_the_last_one_left_wins():
    game = quash_table("9c", "3d", "Kh", house_rules=[PlayOn()])
    game.forfeit(1)
    game.forfeit(0)
    assert (result(game), game.outcome.places) == (((2,), (0, 1), "forfeit"), ((2,), (0,), (1,)))


@pytest.mark.parametrize(
    ("first", "places", "winners"), [("Kc", ((0,), (1, 2)), (0,)), ("Kc Qc", ((0, 1, 2),), ())]
)
def test_play_on_at_a_draw_those_still_in_share_a_place(first, places, winners):
    game = quash_table(first, "3d 4d", "5h 6h", max_rounds=1, house_rules=[PlayOn()])
    lay(game, "Kc", "3d", "5h")
    assert (game.outcome.places, game.outcome.winners) == (places, winners)


def test_play_on_hears_no_ending_that_another_rule_has_stopped():
    game = quicky_table("9c 9d", "4c", "5c", house_rules=[PlayOn(), PenaltyCards()])
    do(game, "9c 9d")
    assert game.view(0).active == (0, 1, 2)


FOUR = ("9c 9d", "Ks 4c", "5c", "6c")


@pytest.mark.parametrize("on_failure", ["end_game", "eliminate"])
@pytest.mark.parametrize(
    ("say", "expected"),
    [("ynnn", ((0, 2), (1, 3), "went_out")), ("nnnn", ((1, 3), (0, 2), "undeclared_exit"))],
)
def test_a_team_wins_and_loses_by_either_member(say, expected, on_failure):
    game = quicky_table(*FOUR, say=say, on_failure=on_failure, house_rules=[Teams()])
    do(game, "9c 9d")
    assert result(game) == expected


@pytest.mark.parametrize(("on_failure", "active"), [("end_game", None), ("eliminate", (2, 3, 4))])
def test_with_three_teams_a_failure_ends_the_game_or_takes_one_team_out(on_failure, active):
    teams = Teams([[0, 1], [2, 3], [4]])
    game = quicky_table(*FOUR, "7c", on_failure=on_failure, house_rules=[teams])
    do(game, "9c 9d")
    if active:
        assert (game.view(0).active, game.waiting_for) == (active, (2,))
    else:
        assert game.outcome.winners == (2, 3, 4)


def test_partners_may_not_steal_from_each_other():
    game = quicky_table("Ks 4c", "9c", "5c", "6c", house_rules=[Teams()])
    assert refusal(game, 0, "steal Ks from 2") == "house_rule"
    assert [steal.victim for steal in game.legal_actions(0).of_type(quicky.Steal)] == [1, 3]


def test_one_who_could_rob_only_a_partner_may_pass():
    options = {"draw_pile": "", "steal_last_card": False, "house_rules": [Teams()]}
    game = quicky_table("Ks", "9c", "5c 7d", "6c", **options)
    assert list(game.legal_actions(0)) == [quicky.EndTurn()]


def test_a_leavers_partner_plays_on_and_both_share_the_result():
    game = quash_table("9c", "3d 4d", "Kh", "Qs Js", house_rules=[Teams()])
    game.forfeit(0)
    lay(game, "3d", "Kh", "Qs")
    assert result(game) == ((0, 2), (1, 3), "went_out")


def test_a_team_wins_when_all_the_others_have_left():
    game = quash_table("9c", "3d", "Kh", "Qs", house_rules=[Teams()])
    game.forfeit(0)
    game.forfeit(2)
    assert result(game) == ((1, 3), (0, 2), "forfeit")


def test_teams_that_go_out_together_share_the_win():
    game = quash_table("9c", "Td", "3h 4h", "Qs Js", house_rules=[Teams()])
    lay(game, "9c", "Td", "3h", "Qs")
    assert result(game) == ((0, 1, 2, 3), (), "went_out")


@pytest.mark.parametrize(
    "seats", [[[0, 1]], [[0, 1], [1, 2]], [[0], [2]], [[0, 1], []], [0, 1], "01"]
)
def test_seats_names_each_player_once(seats):
    with pytest.raises(RulesError, match="name each seat from 0 once"):
        Teams(seats)


def test_the_teams_must_fill_the_table():
    with pytest.raises(RulesError, match="need 4 players, but the game has 3"):
        QuashGame(3, rules=QuashRules(house_rules=[Teams()]))


def test_scores_count_hand_deck_and_laid_card_and_a_leavers_cards():
    rules = [ScoreCardsLeft(), Jokers()]
    game = quash_table("3c 4c 5c 6c", "Kd 9d 8d 7d Kh", "Jk 2h", hand_size=4, house_rules=rules)
    game.forfeit(2)
    assert "Jk" not in repr(game.view(2).house)
    game.apply(1, quash.Lay("Kd"))
    game.apply(0, quash.Discard("3c 4c 5c 6c"))
    assert game.outcome.scores == (0, 23, 21)


def test_points_are_by_rank_however_it_is_written():
    rule = ScoreCardsLeft({"ace": 15, "10": 10, "q": -1})
    assert rule == ScoreCardsLeft({"A": 15, "T": 10, "Q": -1})
    game = quicky_table("Ac Tc Qc Kc", "Jk", house_rules=[rule])
    game.forfeit(0)
    assert game.outcome.scores == (25, 1)
    for points in ({"X": 1}, {"K": 1.5}, {"K": 1, "king": 2}, ["K"]):
        with pytest.raises(RulesError, match="score_cards_left"):
            ScoreCardsLeft(points)


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_card_in_mid_steal_counts_for_nobody(leaver):
    game = quicky_table("Ks 9c", "Kh", house_rules=[ScoreCardsLeft(), BlockSteals()])
    do(game, "steal Ks; allow")
    game.forfeit(leaver)
    assert game.outcome.scores == (1, 0)


def test_a_wars_pile_counts_for_nobody():
    game = quash_table("Kh 4c", "Ks 4d 5d", house_rules=[ScoreCardsLeft(), War(), PlayOn()])
    lay(game, "Kh", "Ks")
    game.forfeit(0)
    assert game.outcome.places == ((1,), (0,))
    assert game.outcome.scores == (1, 2)
