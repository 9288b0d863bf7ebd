"""check_game tells a leak from an innocent mention of a card by playing a twin."""

import attrs
import pytest
from crazy_eights import Draw, Eights, EightsView, State

from quickquash import JOKER, Card, QuashGame, QuashRules, QuickyGame, QuickyRules, kit, quicky
from quickquash.house_rules import BlockSteals, Jokers
from quickquash.kit import Place
from quickquash.testing import check_game
from tests.support.own_games import edited_eights

pytestmark = pytest.mark.filterwarnings("ignore:check_game never ran")
DRAW = Place.DRAW_PILE


def check(game_type=QuickyGame, others=(), games=5, **members):
    rule = attrs.frozen(type("Own", (kit.HouseRule,), {"name": "own", **members}))()
    rules = (QuickyRules if game_type is QuickyGame else QuashRules)(house_rules=[rule, *others])
    check_game(lambda seed: game_type(3, seed=seed, rules=rules), games=games, actions=40)


def passing_the_drawn_card(target):
    def on_drawing(self, table, moment):
        table.cancel()
        card = table.cards(DRAW)[:1]
        table.draw(moment.player)
        table.move(card, Place.hand(moment.player), target(table), bottom=True)

    return on_drawing


def passing_on_a_card(self, table, moment):
    hand = Place.hand(moment.player)
    table.move(table.cards(hand)[1:], hand, Place.hand(table.view(None).next_player))


def saying(text):
    return lambda self, table, moment: table.say(text)


def noting(self, table, moment):
    table.say("The 2s is still lucky." if table.note else "A card is lucky.")
    table.note = "2s"


SOUND = {
    "a drawn card goes under the pile": {"on_drawing": passing_the_drawn_card(lambda _: DRAW)},
    "a drawn card goes to another hand": {"after_draw": passing_on_a_card},
    "a status names an option": {
        "__annotations__": {"lucky": Card},
        "lucky": Card("7h"),
        "describe_status": lambda self, view, words: f"{words.cards(self.lucky)} is lucky.",
    },
    "fixed text": {"after_turn": saying("Remember that 2s are wild.")},
    "fixed text at the deal": {"after_deal": saying("Remember that 2s and jokers are wild.")},
    "a fixed note": {"after_turn": noting},
    "a fixed veto": {"veto_all": lambda _, view, cls: "2s cannot." * (cls is quicky.Steal)},
    "a card that is not in the game": {"game_type": QuashGame, "after_round": saying("No joker.")},
    "rules that ship": {"game_type": QuashGame, "others": [Jokers(8)]},
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_rule_passes(name):
    check(**SOUND[name])


def naming_a_joker(self, table, moment):
    for seat in table.active:
        if JOKER in table.cards(Place.hand(seat)):
            table.say("{} holds a joker.", seat)


def naming_one_card(self, table, moment):
    if Card("Qs") in table.cards(DRAW):
        table.say("The queen of spades is in the pile.")


def noting_the_top(self, table, moment):
    table.note = str(table.cards(DRAW)[0])


def listing_all(self, table, moment):
    places = [DRAW, *map(Place.hand, table.active)]
    table.say(" ".join(str(card) for place in places for card in table.cards(place)))


@pytest.mark.parametrize("moment", ["after_deal", "after_turn"])
@pytest.mark.parametrize("handler", [naming_a_joker, naming_one_card, noting_the_top, listing_all])
def test_a_leak_is_found(handler, moment):
    with pytest.raises(AssertionError, match="hidden cards"):
        check(games=30, **{moment: handler})  # It stops at the first game that has the leak.


@attrs.frozen
class Hinting(State):
    hint: str = ""


@attrs.frozen(kw_only=True)
class HintingView(EightsView):
    hint: str


def test_a_leak_that_a_state_keeps_as_text_for_a_while_is_found():
    def remember(state, action, events):
        if action == Draw() and state.stock and not state.hint:
            state = attrs.evolve(state, hint=str(state.stock[-1]))
        return state, events

    def view(self, state, player):
        fields = attrs.asdict(Eights.view(self, state, player), recurse=False)
        return HintingView(**fields, hint=state.hint if len(state.stock) < 36 else "")

    game_type = edited_eights(Hinting, remember, view=view, view_type=HintingView)
    with pytest.raises(AssertionError, match="view shows seat 0 hidden cards"):
        check_game(lambda seed: game_type(seed=seed), games=3)


@attrs.frozen
class Block(kit.HouseAction):
    tag = "block"
    wild: Card


@attrs.frozen
class Allow(kit.HouseAction):
    tag = "allow"


def blocks(self, view, moment):
    return [Block(card) for card in view.hand if view.rules.is_wild(card)]


def always_asking(self, table, moment):
    table.ask(moment.victim)


def asking_a_holder(self, table, moment):
    if blocks(self, table.view(moment.victim), moment):
        table.ask(moment.victim)


def blocks_or_allow(self, view, moment):
    return [Allow(), *blocks(self, view, moment)]


@pytest.mark.parametrize(
    ("choices", "handler"), [(blocks, always_asking), (blocks_or_allow, asking_a_holder)]
)
def test_a_question_that_hidden_cards_decide_is_warned_of(choices, handler):
    with pytest.warns(UserWarning, match="Hidden cards decide whether Own asks a seat"):
        check(actions=(Block, Allow), choices=choices, on_stealing=handler)


@pytest.mark.filterwarnings("error:Hidden cards")
def test_a_question_that_is_always_asked_is_not():
    check(actions=(Block, Allow), choices=blocks_or_allow, on_stealing=always_asking)
    check(others=[BlockSteals()], actions=(Allow,))


@pytest.mark.filterwarnings("error:Hidden cards")
@pytest.mark.parametrize("by_chance", [True, False])
def test_a_question_that_follows_from_a_card_that_everyone_saw_is_not(by_chance):
    def turn_up(self, table, moment):
        pile = table.cards(DRAW)
        if not pile:
            return
        top = table.shuffled(pile)[0] if by_chance else max(pile[:3])
        table.move(top, DRAW, Place.DISCARD_PILE)
        if top.colour == "red":
            table.then(kit.FollowUp("red", moment.player))

    def ask(self, table, moment):
        table.ask(moment.player)

    check(actions=(Allow,), choices=lambda *_: [Allow()], after_turn=turn_up, on_follow_up=ask)
