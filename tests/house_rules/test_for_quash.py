"""The house rules that ship for Quash."""

import pytest

from quickquash import JOKER, QuashGame, QuashRules, format_cards, quash
from quickquash.house_rules import DiscardTriples, Jokers, War
from quickquash.kit import Place
from tests.support.tables import hand, lay, quash_table, refusal, result


def middle(game):
    return format_cards(game.view(None).house.cards(Place.MIDDLE))


def held(game):
    view = game.view(None)
    return [sum(sizes) for sizes in zip(view.hand_sizes, view.deck_sizes, strict=True)]


def test_three_of_a_rank_are_an_ordinary_discard():
    game = quash_table("7c 7d 7h 7s 9c Jk Jk Jk", "Td", house_rules=[DiscardTriples(), Jokers(3)])
    assert len(list(game.legal_actions(0).of_type(quash.Discard))) == 5
    assert format_cards(game.legal_actions(0).additions("7c 7d")) == "7h 7s"
    assert "three or four" in str(game.check(0, quash.Discard("7c 7d 9c")))
    assert game.apply(0, game.parse_command("discard 7c 7d 7h"))[0].tag == "discarded"
    assert refusal(game, 0, "discard Jk Jk Jk") == "not_a_discard"


def test_a_triple_can_go_out():
    game = quash_table("7c 7d 7h", "Td", house_rules=[DiscardTriples()])
    game.apply(0, quash.Discard("7c 7d 7h"))
    assert result(game) == ((0,), (1,), "went_out")


@pytest.mark.parametrize(("rule", "count"), [(Jokers(), 2), (Jokers(5), 5)])
def test_jokers_are_shuffled_in(rule, count):
    game = QuashGame(seed=0, rules=QuashRules(hand_size=52, house_rules=[rule]))
    assert sum(game.state.hands, ()).count(JOKER) == count
    assert sum(held(game)) == 52 + count


@pytest.mark.parametrize(
    ("cards", "loser"),
    [
        ("Jk As", 1),
        ("Jk 2h As", 2),
        ("9c Jk 4d", 2),
        ("Jk Jk", 0),
        ("Jk Jk Ks", 2),
        ("As 2h Jk 9c", 3),
    ],
)
def test_a_joker_is_safe_and_the_others_are_judged_without_it(cards, loser):
    game = quash_table(*cards.split(), house_rules=[Jokers()])
    lay(game, *cards.split())
    assert game.view(0).last_loser == loser


def test_jokers_are_never_discarded():
    game = quash_table("Jk Jk Jk Jk 5c 6c 7c", "Td", house_rules=[Jokers(4)])
    assert game.legal_actions(0).types() == (quash.Lay,)
    assert len(list(game.legal_actions(0))) == 4
    assert refusal(game, 0, "discard 5c 6c 7c Jk") == "not_a_discard"


def at_war(*decks, **options):
    game = quash_table(*decks, house_rules=[War()], **options)
    lay(game, *(deck.split()[0] for deck in decks))
    return game


def test_a_tie_leaves_the_pile_and_only_the_tied_lay_again():
    game = at_war("7h 4c 5c", "7s Kd 5d", "Qc 3d 5h", hand_size=1)
    assert (middle(game), game.waiting_for, game.view(2).last_loser) == ("7h 7s Qc", (0, 1), None)
    assert [hand(game, seat) for seat in range(3)] == ["4c", "Kd", "3d"]
    assert refusal(game, 2, "lay 3d") == "not_your_turn"
    assert not any(isinstance(event, quash.Revealed | quash.TookPile) for event in game.events(0))
    lay(game, "4c", "Kd")
    assert (middle(game), held(game), game.waiting_for) == ("", [6, 1, 2], (0, 1, 2))
    assert game.view(0).rounds_played == 2


def test_a_war_may_tie_again():
    game = at_war("7h 4c 9c", "7s 4d 8c")
    lay(game, "4c", "4d")
    assert middle(game) == "7h 7s 4c 4d"
    lay(game, "9c", "8c")
    assert result(game) == ((0,), (1,), "went_out")


@pytest.mark.parametrize(
    ("decks", "tied"),
    [
        (("3h 4c", "7s 4d", "7c 4h"), None),  # The tie is not of the losing card.
        (("2h 4c", "2s 4d", "As 4h"), None),  # The ace loses.
        (("2h 4c", "Ad 4d", "As 4h"), (1, 2)),
        (("7h", "7s 4d", "Kc 4h"), None),  # One of the tied has nothing left to lay.
    ],
)
def test_when_there_is_a_war(decks, tied):
    assert at_war(*decks).view(None).house.notes.get("war") == tied


def test_jokers_never_tie():
    game = quash_table("Jk 4c", "Jk 4d", house_rules=[War(), Jokers()])
    lay(game, "Jk", "Jk")
    assert game.view(0).last_loser == 0


def test_nobody_goes_out_until_the_war_is_over():
    game = at_war("7h 3c 4c 5c 6c", "7s Kd 9d", "Qc", "Jc 9c 9h 9s 8c Td Jd")
    assert refusal(game, 0, "discard 3c 4c 5c 6c") == "house_rule"
    assert game.legal_actions(0).additions() == ()
    game.apply(3, quash.Discard("8c 9c Td Jd"))
    assert not game.is_over
    lay(game, "3c", "Kd")
    assert result(game) == ((2,), (0, 1, 3), "went_out")


def test_a_tied_player_whose_card_is_down_may_discard_the_rest():
    game = at_war("7h Ac 3c 4c 5c 6c", "7s Kd 9d")
    game.apply(0, quash.Lay("Ac"))
    game.apply(0, quash.Discard("3c 4c 5c 6c"))
    lay(game, "9d")
    assert result(game) == ((0,), (1,), "went_out")


@pytest.mark.parametrize("has_laid", [False, True])
def test_a_contender_left_alone_loses(has_laid):
    game = at_war("7h 4c 5c", "7s Kd 5d", "Qc 3d 5h")
    if has_laid:
        game.apply(1, quash.Lay("Kd"))
    game.forfeit(0)
    assert (held(game), middle(game), game.waiting_for) == ([0, 5, 2], "", (1, 2))


def test_the_rounds_of_a_war_count_toward_the_limit():
    game = at_war("7h 4c 9c", "7s 4d 8c", max_rounds=2)
    lay(game, "4c", "4d")
    assert result(game) == ((), (), "round_limit")


def test_only_the_deciding_card_leaves_when_the_loser_does_not_keep_their_own():
    game = at_war("7h 4c 9c", "7s 5d 8c", loser_keeps_own_card=False)
    lay(game, "4c", "5d")
    assert (hand(game, 0), format_cards(game.view(0).discard_pile)) == ("5d 7h 7s 9c", "4c")
