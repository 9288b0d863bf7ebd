"""Quash's rules, by their numbers in the manual, with the examples of the published rules."""

import random
from itertools import combinations

import pytest

from quickquash import (
    Card,
    CardError,
    QuashGame,
    QuashRules,
    RulesError,
    format_cards,
    parse_cards,
    quash,
    standard_deck,
)
from tests.support.tables import advance, hand, lay, quash_table, refusal, result


@pytest.mark.parametrize(("players", "sizes"), [(2, [26, 26]), (3, [18, 17, 17]), (4, [13] * 4)])
def test_1_the_whole_deck_is_dealt_and_each_draws_seven(players, sizes):
    view = QuashGame(players, seed=1).view(0)
    assert view.hand_sizes == (7,) * players
    assert [7 + size for size in view.deck_sizes] == sizes


def test_1_hand_size_is_an_option():
    assert QuashGame(rules=QuashRules(hand_size=5)).view(None).hand_sizes == (5, 5)


@pytest.mark.parametrize("players", [1, 5, 2.0, True])
def test_1_two_to_four_play(players):
    with pytest.raises(RulesError, match="players must be a whole number from 2 to 4"):
        QuashGame(players)


def test_1_there_is_one_deck_and_no_joker():
    with pytest.raises(CardError, match="without jokers"):
        quash_table("Jk", "7h")
    with pytest.raises(CardError, match="7h"):
        quash_table("7h", "7♥")
    assert refusal(quash_table("2h", "7h"), 0, "lay Jk") == "not_in_hand"


def test_2_cards_go_face_down_in_any_order_and_are_turned_up_together():
    game = quash_table("5h 6h", "7h 8h", "9h Th")
    game.apply(2, quash.Lay("9h"))
    game.apply(0, quash.Lay("5h"))
    assert game.waiting_for == (1,)
    assert game.events(1)[-2:] == (quash.Laid(player=2, card=None), quash.Laid(player=0, card=None))
    assert refusal(game, 0, "lay 6h") == "already_laid"
    assert game.apply(1, quash.Lay("7h"))[1] == quash.Revealed(
        round=1, cards=parse_cards("5h 7h 9h"), loser=0
    )


def loser(cards, **options):
    game = quash_table(*cards.split(), **options)
    lay(game, *cards.split())
    assert quash.loser_of(dict(enumerate(cards.split())), game.rules) == game.view(0).last_loser
    return cards.split()[game.view(0).last_loser]


@pytest.mark.parametrize(
    ("cards", "lowest"),
    [
        ("Kh 3s", "3s"),
        ("Ah Ks", "Ks"),
        ("2s 3h", "2s"),
        ("4c 4h 9d", "4h"),
        ("4s 4c", "4c"),
        ("4c 4d", "4d"),
        ("4d 4h", "4h"),
    ],
)
def test_3_the_lowest_card_loses_and_suits_break_ties(cards, lowest):
    assert loser(cards) == lowest


def test_3_suit_order_is_an_option():
    assert loser("4c 4h", suit_order="shdc") == "4c"


@pytest.mark.parametrize(
    ("cards", "lowest"),
    [
        ("2h As", "As"),
        ("2h As 6c 8d", "6c"),
        ("2h As Kc", "Kc"),
        ("2h As 3h 9c", "3h"),
        ("3h As 9c", "3h"),
        ("2h 2s Ad Kc", "Kc"),
        ("2h Ad As 9c", "9c"),
        ("2h 2s As", "As"),
        ("2h As Ad Ac", "Ad"),
        ("2h 2s 9c", "2h"),
    ],
)
def test_4_an_ace_and_a_two_save_each_other(cards, lowest):
    assert loser(cards) == lowest


def test_4_an_ace_and_a_two_are_ordinary_cards_with_the_option_off():
    assert loser("2h As 6c", two_beats_ace=False) == "2h"


def test_5_the_loser_takes_the_cards_under_their_deck_in_seat_order_and_all_refill():
    game = quash_table("9h Kc Qc Jc", "3h 4c", "7h Ac Ad Ah", hand_size=1)
    lay(game, "9h", "3h", "7h")
    assert [hand(game, seat) for seat in range(3)] == ["Kc", "4c", "Ac"]
    lay(game, "Kc", "4c", "Ac")
    lay(game, "Qc", "9h", "Ad")
    assert hand(game, 1) == "3h"


def test_5_the_losers_own_card_may_leave_the_game_instead():
    game = quash_table("9h Kc", "3h 4c", loser_keeps_own_card=False)
    lay(game, "9h", "3h")
    assert quash.Removed(player=1, card=Card.parse("3h")) in game.events(None)
    assert (hand(game, 1), format_cards(game.view(0).discard_pile)) == ("4c 9h", "3h")


def test_5_every_game_ends_by_itself_when_the_losers_card_leaves():
    rules = QuashRules(loser_keeps_own_card=False, max_rounds=None)
    for seed in range(20):
        assert advance(QuashGame(seed=seed, rules=rules), random.Random(seed), 104).is_over


@pytest.mark.parametrize(
    ("cards", "standard", "wrapping"),
    [
        ("7c 7d 7h 7s", True, True),
        ("5c 6d 7h 8h", True, True),
        ("Ac 2d 3h 4s", True, True),
        ("Jc Qd Kh As", True, True),
        ("Kc Ad 2h 3s", False, True),
        ("Qc Kd Ah 2s", False, True),
        ("5c 6d 7h", False, False),
        ("5c 6d 7h 8h 9h", False, False),
        ("5c 5d 6h 6s", False, False),
        ("5c 6d 7h Ks", False, False),
    ],
)
def test_6_four_of_a_rank_or_four_in_a_row_may_be_discarded(cards, standard, wrapping):
    for wrap, allowed in [(False, standard), (True, wrapping)]:
        error = quash_table(cards, "Td", wrap_straights=wrap).check(0, quash.Discard(cards))
        assert (error and error.code) == (None if allowed else "not_a_discard")


@pytest.mark.parametrize("wrap", [False, True])
def test_6_the_discards_offered_and_their_additions_are_exactly_the_legal_ones(wrap):
    rng, circle = random.Random(0), "A23456789TJQKA" + ("23" if wrap else "")
    shapes = [sorted(circle[start : start + 4]) for start in range(len(circle) - 3)]
    shapes += [[rank] * 4 for rank in circle]
    for _ in range(60):
        pool = [card for card in standard_deck() if card.rank not in rng.choices(range(14), k=6)]
        *cards, other = rng.sample(pool, 11)
        legal = quash_table(cards, [other], hand_size=10, wrap_straights=wrap).legal_actions(0)
        fours = [
            four for four in combinations(cards, 4) if sorted(str(c)[0] for c in four) in shapes
        ]
        assert set(legal.of_type(quash.Discard)) == set(map(quash.Discard, fours))
        for selected in ([], cards[:1], cards[:2]):
            joiners = {card for four in fours if {*selected} <= {*four} for card in four}
            assert legal.additions(selected) == tuple(sorted(joiners - {*selected}))


def test_6_the_hand_refills_at_once_and_may_discard_again_but_need_not():
    game = quash_table("3c 3d 3h 3s 9c 9d 9h 9s Qc Qd Qh Kc", "Td")
    assert game.is_legal(0, quash.Lay("3c"))
    game.apply(0, quash.Discard("3c 3d 3h 3s"))
    assert hand(game, 0) == "9c 9d 9h 9s Qc Qd Qh"
    game.apply(0, quash.Discard("9c 9d 9h 9s"))
    assert hand(game, 0) == "Qc Qd Qh Kc"


def test_6_a_face_down_card_is_no_part_of_a_discard_and_counts_toward_the_seven():
    game = quash_table("3c 4d 5h 6s 7c 9d 9h Qc Qd Qh Kc Kd", "Td")
    game.apply(0, quash.Lay("7c"))
    assert refusal(game, 0, "discard 4d 5h 6s 7c") == "not_in_hand"
    game.apply(0, quash.Discard("3c 4d 5h 6s"))
    assert hand(game, 0) == "9d 9h Qc Qd Qh Kc"


def test_7_discarding_the_last_cards_wins_at_once():
    game = quash_table("3c 4d 5h 6s", "Td")
    game.apply(1, quash.Lay("Td"))
    game.apply(0, quash.Discard("3c 4d 5h 6s"))
    assert result(game) == ((0,), (1,), "went_out")
    assert game.waiting_for == ()
    assert refusal(game, 1, "lay Td") == "game_over"


def test_7_a_last_card_that_loses_comes_back():
    game = quash_table("2c 3c 4d 5h 6s", "Td Jd")
    game.apply(0, quash.Lay("2c"))
    game.apply(0, quash.Discard("3c 4d 5h 6s"))
    assert not game.is_over
    game.apply(1, quash.Lay("Td"))
    assert (game.is_over, hand(game, 0)) == (False, "2c Td")


def test_7_players_emptied_by_one_round_share_the_win():
    game = quash_table("9c", "3d", "Kh", "Qs Js")
    lay(game, "9c", "3d", "Kh", "Qs")
    assert result(game) == ((0, 2), (1, 3), "went_out")


@pytest.mark.parametrize(
    ("options", "rounds"), [({}, 1000), ({"max_rounds": 3}, 3), ({"max_rounds": None}, 1100)]
)
def test_8_a_game_with_no_winner_is_a_draw_at_the_round_limit(options, rounds):
    game = quash_table("3c 4c 9c Tc", "5d 6d 7d 8d", **options)
    while not game.is_over and game.view(0).rounds_played < 1100:
        # Whoever holds more takes the first chance to win a round, so nobody runs out.
        hands = [sorted(cards) for cards in game.state.hands]
        richer = len(hands[0]) + game.view(0).deck_sizes[0] < 4
        lay(game, hands[0][0 if richer else -1], hands[1][-1 if richer else 0])
    assert game.view(0).rounds_played == rounds
    assert result(game) == (((), (), "round_limit") if rounds < 1100 else None)


def test_8_a_win_in_the_last_round_stands():
    game = quash_table("9c", "3d", max_rounds=1)
    lay(game, "9c", "3d")
    assert result(game) == ((0,), (1,), "went_out")


def test_a_forfeit_ends_a_game_of_two():
    game = quash_table("9c 8c", "3d 4d")
    game.forfeit(0)
    assert result(game) == ((1,), (0,), "forfeit")


def test_after_a_forfeit_the_rest_finish_the_round_without_the_leavers_cards():
    game = quash_table("9c 8c", "3d 4d", "2h 5h")
    game.apply(0, quash.Lay("9c"))
    game.apply(1, quash.Lay("3d"))
    assert game.forfeit(2)[0] == quash.PlayerLeft(player=2, reason="forfeit", count=2)
    assert game.view(0).last_round == (*parse_cards("9c 3d"), None)
    assert refusal(game, 2, "lay 2h") == "not_in_game"
    lay(game, "8c", "3d")
    assert result(game) == ((0,), (1, 2), "went_out")


@pytest.mark.parametrize(
    ("cards", "why"), [("Kc Ad 2h 3s", "runs through the ace"), ("5c 5d 6h 6s", "is neither four")]
)
def test_a_refused_discard_says_why(cards, why):
    assert why in str(quash_table(cards, "Td").check(0, quash.Discard(cards)))


def test_any_card_can_be_sampled_and_only_a_discard_has_additions():
    legal, rng = quash_table("3c 4d 5h 6s", "Td").legal_actions(0), random.Random(0)
    assert {legal.sample(rng) for _ in range(100)} == set(legal)
    assert legal.of_type(quash.Lay).additions() == ()


@pytest.mark.parametrize(
    "cards", [{0: "2h"}, {0: "2h", 4: "3h"}, {0: "2h", 1: "2h"}, {0: "2h", 1: "Jk"}]
)
def test_loser_of_wants_a_round_that_could_happen(cards):
    with pytest.raises((RulesError, CardError)):
        quash.loser_of(cards)
