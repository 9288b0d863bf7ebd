"""Buttons reach every legal action, and stay put whatever is selected."""

from itertools import islice

import attrs
import pytest
from crazy_eights import CrazyEights
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    Button,
    Card,
    CardError,
    QuickyGame,
    QuickyRules,
    from_data,
    kit,
    parse_cards,
    quicky,
    to_data,
)
from quickquash.house_rules import PassLeft, TakeDiscard
from tests.support.strategies import any_games, seeds
from tests.support.tables import advance, quicky_table

NAMES = ["Ana", "Bo", "Cy"]


def labels(view, selected=()):
    return [button.label for button in view.buttons(selected, NAMES)]


def own_cards(action, view):
    values = attrs.astuple(action, recurse=False)
    cards = (c for value in values for c in (value if isinstance(value, tuple) else [value]))
    return [card for card in cards if card in view.hand]


@given(any_games() | st.builds(CrazyEights, seed=seeds), st.randoms(use_true_random=True))
def test_every_legal_action_is_a_selection_and_one_press(game, rng):
    view = advance(game, rng, rng.randrange(12)).view(rng.choice(game.waiting_for or [0]))
    assert len(set(labels(view))) == len(labels(view))
    legal = view.legal_actions()
    for action in [*islice(legal, 6), *(legal.of_type(each).sample(rng) for each in legal.types())]:
        buttons = view.buttons(own_cards(action, view), NAMES)
        assert [button.label for button in buttons] == labels(view)
        assert action in [button.action for button in buttons]
        for button in buttons:
            assert button.action in legal if button.problem is None else button.action is None


def test_a_button_names_its_victim_and_says_what_to_select():
    game = quicky_table(
        "Ks 9c 9d", "4c", "5c 6c", say="nyn", discard_pile="8h", house_rules=[TakeDiscard()]
    )
    buttons = {button.label: button for button in game.view(0).buttons("9c", NAMES)}
    assert list(buttons) == [
        "Draw",
        "Steal from Bo",
        "Steal from Cy",
        "Play",
        "Take the 8♥ from the discards",
    ]
    assert buttons["Steal from Bo"].problem.endswith("9♣ is not wild. Select K♠.")
    assert buttons["Play"].problem.startswith("9♣ is not a combo")
    steal = game.view(0).buttons("Ks", NAMES)[1]
    assert steal == Button(
        "Steal from Bo", quicky.Steal("Ks", 1), None, "That hands the win to Bo."
    )
    assert from_data(to_data(steal), QuickyGame) == steal
    assert game.view(1).buttons() == game.view(None).buttons() == ()
    with pytest.raises(CardError, match="no 4c"):
        game.view(0).buttons("4c")


def test_two_players_of_one_name_get_different_labels():
    buttons = quicky_table("Ks", "4c", "5c").view(0).buttons((), ["Ana", "Bo", "Bo"])
    assert [button.label for button in buttons][1:] == ["Steal from Bo", "Steal from Bo (2)"]


@attrs.frozen
class Swap(kit.HouseAction):
    tag = "swap_with"
    seat: int


@attrs.frozen
class Trade(kit.HouseAction):
    tag = "trade"
    give: Card
    show: Card


@attrs.frozen
class Claim(kit.HouseAction):
    tag = "claim"
    cards: tuple[Card, ...]


@attrs.frozen
class Bazaar(kit.HouseRule):
    name, actions = "bazaar", (Swap, Trade, Claim)

    def offer(self, view):
        yield from (Swap(1), Swap(2), Trade(*view.hand), Trade(*view.hand[::-1]))
        yield kit.ChooseCards(Claim, view.discard_pile, 1)


def test_a_house_rules_actions_get_a_button_for_all_that_the_selection_does_not_decide():
    game = quicky_table("4d 9c", "4c 7c", "5c 6c", discard_pile="8h Jk", house_rules=[Bazaar()])
    view = game.view(0)
    assert labels(view)[1:] == ["Swap with 1", "Swap with 2", "Trade", "Claim 8♥", "Claim a joker"]
    for selected in ("4d 9c", "9c 4d"):
        assert view.buttons(selected)[3].action == Trade(*parse_cards(selected))


@pytest.mark.parametrize("selected", ["", "4d", "4d 9c Qh"])
def test_too_few_cards_and_too_many_are_both_told_the_number(selected):
    rules = QuickyRules(house_rules=[PassLeft(2)])
    view = QuickyGame.from_hands(["4d 9c Qh", "5c 6c"], rules=rules).view(0)
    assert view.buttons(selected)[0].problem == "Select 2 cards."


@pytest.mark.parametrize(
    ("selected", "code", "problem"),
    [
        ("", None, "Select one card, such as 2♣."),
        (
            "8d",
            "not_wild",
            "It takes a wild to steal, and 8♦ is not wild. Select one card, such as 2♣.",
        ),
        ("Ks 8d", "not_allowed", "Too many cards are selected. Select one card, such as 2♣."),
        ("Ks", None, None),
    ],
)
def test_a_button_says_what_is_wrong_with_the_selection(selected, code, problem):
    steal = quicky_table("Ks Kh Kd 2c 2d 8d", "3c").view(0).buttons(selected)[1]
    assert (steal.example, steal.code, steal.problem) == (quicky.Steal("2c", 1), code, problem)


@given(any_games(), st.randoms(use_true_random=False))
def test_every_button_has_a_legal_example_and_a_code_for_a_wrong_selection(game, rng):
    view = advance(game, rng, rng.randrange(20)).view(0)
    selected = rng.sample(view.hand, min(len(view.hand), rng.randrange(3)))
    for button, unselected in zip(view.buttons(selected), view.buttons(), strict=True):
        assert button.example in view.legal_actions()
        assert button.example == unselected.example
        assert (button.code is not None) == bool(selected and button.problem)


def test_an_action_may_take_its_cards_under_another_name():
    @attrs.frozen
    class Offer(kit.HouseAction):
        tag = "offer"
        cards: tuple[Card, ...] = attrs.field(alias="chosen", converter=kit.to_cards)

    @attrs.frozen
    class Asks(kit.HouseRule):
        name, actions = "asks", (Offer,)

        def choices(self, view, moment):
            yield kit.ChooseCards(Offer, view.hand, 1)

        def after_deal(self, table, moment):
            table.ask(0)

    game = QuickyGame.from_hands(["9s 9h", "3c"], rules=QuickyRules(house_rules=[Asks()]))
    assert game.view(0).buttons("9s")[0].action == Offer("9s")
