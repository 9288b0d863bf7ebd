"""check_game names the slips that pass in silence, and says nothing of a sound rule."""

import attrs
import pytest
from crazy_eights import Action, Eights, EightsView, Event, Rules
from steal_back import StealBack

from quickquash import Card, Game, QuickyGame, QuickyRules, kit, quicky
from quickquash.kit import Place
from quickquash.testing import check_game

LADY = Card("Qs")


def check(first_seed=0, **members):
    base = members.pop("base", kit.HouseRule)
    rules = QuickyRules(
        house_rules=[attrs.frozen(type("Own", (base,), {"name": "own", **members}))()]
    )
    check_game(lambda seed: QuickyGame(4, seed=first_seed + seed, rules=rules), games=3, actions=60)


def burn_to(place):
    return lambda self, table, _: table.move(
        table.cards(Place.DRAW_PILE)[0], Place.DRAW_PILE, place
    )


def forgets_to_return(self, view, action):
    if isinstance(action, quicky.Steal):
        "No stealing."


SLIPS = {
    "has vetos, which nothing uses. Did you mean veto": {"vetos": lambda *_: "No."},
    "Did you mean describe_status": {"describe_stats": lambda *_: "Hello."},
    "Did you mean after_play": {"afterplay": lambda *_: None},
    "Did you mean excludes": {"exclude": ("teams",)},
    "returned a value from <lambda>": {"after_deal": lambda *_: [quicky.Skip()]},
    "gave say 2 blanks and 1 player": {"after_deal": lambda _, t, m: t.say("{} and {}", 0)},
    "gave say 0 blanks and 1 player": {"after_deal": lambda _, t, m: t.say("Hello.", 0)},
    "'discard', which is a new pile, .* 'discard pile'": {"after_deal": burn_to(Place("discard"))},
    "not the game's 'discard pile'": {"after_deal": burn_to(Place("Discards", seen_by="all"))},
    "not the game's 'draw pile'": {"after_deal": burn_to(Place("draw_pile"))},
    "Own never vetoed anything": {"veto": forgets_to_return},
    "Own never vetoed anything. Does": {"veto_all": lambda *_: None},
    "left in the pile 'card taken back' of a seat that has gone": {
        "base": StealBack,
        "after_leaving": None,
    },
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_slip_is_named(words):
    with pytest.warns(UserWarning, match=words) as warnings:  # noqa: PT031
        for first_seed in range(0, 30, 3):  # Some slips show only after a lucky forfeit.
            check(first_seed, **SLIPS[words])
            if warnings:
                break


def test_a_hidden_card_that_is_given_away_by_its_name_is_found():
    def blab(self, table, moment):
        table.say(table.cards(Place.hand(0))[0].name.capitalize())

    with pytest.raises(AssertionError, match="shows seat 1 hidden cards"):
        check(after_deal=blab)


def test_a_misspelt_method_of_a_users_game_is_named():
    class Definition(Eights):
        def openings(self, start, reader):
            return []

    class Own(Game[Action, Event, EightsView, Rules]):
        definition = Definition()

    with pytest.warns(UserWarning, match="has openings, which nothing uses. Did you mean opening"):
        check_game(lambda seed: Own(seed=seed), games=1)


@pytest.mark.filterwarnings("error")
def test_a_sound_rule_with_helpers_and_piles_of_its_own_gets_no_warning():
    def after_deal(self, table, moment):
        for name in ("kitty", "war pile", "drawn card", "second discard pile"):
            burn_to(Place(name))(self, table, moment)
        table.say(f"{{}} may look for the {LADY.name}, or the seven of hearts.", 0)
        self.checks([self.offers for _ in range(1)])

    check(
        after_deal=after_deal,
        veto=lambda self, view, action: "No." if isinstance(action, quicky.Steal) else None,
        checks=lambda *_: None,
        offers=lambda *_: None,
        describe_fine=lambda *_: None,
        _choices=lambda *_: None,
    )
    check(base=StealBack)
