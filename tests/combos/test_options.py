import pickle

import attrs
import pytest

from quickquash import (
    ComboKind,
    ComboRules,
    Hook,
    Pattern,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    RulesError,
    find_combos,
    format_cards,
    is_combo,
    load,
    plan_going_out,
    quash,
    quicky,
    recognize,
)
from tests.support.tables import do, quicky_table

TRACTOR = Pattern("tractor", groups=(2, 2, 2), consecutive=True)
SUITED_RUN = Pattern("suited_run", (1, 1, 1), consecutive=True, same_suit=True, extendable=True)


@pytest.mark.parametrize("rules", [QuashRules, QuickyRules])
@pytest.mark.parametrize("nonsense", ["nonsense", -1, 1.5, object(), 10**5000], ids=type)
def test_every_option_refuses_nonsense_by_name(rules, nonsense):
    for option in (field.name for field in attrs.fields(rules) if field.init):
        with pytest.raises(RulesError, match=option):
            rules(**{option: nonsense})


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: ComboRules(min_run=1), "min_run"),
        (lambda: ComboRules(min_flush=1), "min_flush"),
        (lambda: ComboRules(max_run=4), "max_run"),
        (lambda: ComboRules(min_run=14, wrap_runs=False), "min_run"),
        (lambda: ComboRules(decks=9), "decks"),
        (lambda: ComboRules(decks=True), "decks"),
        (lambda: ComboRules(wrap_runs=0), "wrap_runs"),
        (lambda: ComboRules(wilds="Kx"), "wilds"),
        (lambda: ComboRules(kinds=["straight"]), "kinds"),
        (lambda: ComboRules(kinds=()), "nothing is a combo"),
        (lambda: ComboRules(patterns=["tractor"]), "patterns"),
        (lambda: ComboRules(patterns=[TRACTOR] * 2), "named 'tractor' already"),
        (lambda: ComboRules(patterns=[TRACTOR] * 33), "at most 32"),
        (lambda: ComboRules(patterns=[Pattern("run", [2])]), "named 'run' already"),
        (
            lambda: ComboRules(
                patterns=[Pattern("x", [1] * 14, consecutive=True)], wrap_runs=False
            ),
            "too long",
        ),
        (lambda: Pattern("", [2]), "name"),
        (lambda: Pattern("\x1b[2J", [2]), "name"),
        (lambda: Pattern("x", []), "groups"),
        (lambda: Pattern("x", [2, 0]), "groups"),
        (lambda: Pattern("x", [6, 5, 4, 3, 2, 1]), "groups"),
        (lambda: Pattern("x", [2], same_suit="no"), "same_suit"),
        (lambda: Hook("x", "print"), "needs a function"),
        (lambda: QuashRules(judge=print), "judge must be Hook"),
        (lambda: QuashRules(suit_order="sscd"), "suit_order"),
        (lambda: QuickyRules(declared_turns=0), "declared_turns"),
        (lambda: quicky.ForceDraw(0, 0), "count"),
        (lambda: quash.loser_of({0: "2h"}), "two or more"),
        (lambda: QuashGame(rules=QuickyRules()), "rules must be QuashRules"),
        (lambda: QuickyGame(rules=ComboRules()), "rules must be QuickyRules"),
        (lambda: QuickyGame(1), "players"),
        (lambda: QuickyGame(10**9), "players"),
        (lambda: QuickyGame(2, first_player=2), "first_player"),
        (lambda: QuickyGame.from_hands(["9s"]), "hands"),
        (lambda: QuickyGame.from_hands(["9s", ""]), "hands"),
        (lambda: QuickyGame.from_hands("9s 9h"), "hands"),
        (lambda: QuashGame.from_decks(["2s", "3s", "4s", "5s", "6s"]), "decks"),
        (lambda: QuashGame.from_view(QuickyGame().view(0)), "QuashView"),
        (lambda: QuickyGame.from_view(QuashGame().view(0)), "QuickyView"),
    ],
)
def test_what_makes_no_game_is_refused_when_it_is_built(build, cause):
    with pytest.raises(RulesError, match=cause):
        build()


def test_rules_are_frozen_values():
    rules = QuickyRules(wilds="Ks Jk", kinds=["pair"], patterns=[TRACTOR])
    same = QuickyRules(wilds=["K♠"], kinds={ComboKind.PAIR}, patterns=(TRACTOR,))
    assert {rules, same, pickle.loads(pickle.dumps(rules))} == {rules}
    assert not is_combo("Ks 7h", attrs.evolve(rules, wilds=()))
    assert "wilds='Ks', kinds=['pair']" in repr(rules)
    with pytest.raises(AttributeError):
        rules.decks = 2


def test_a_kind_can_be_left_out():
    rules = QuickyRules(kinds=set(ComboKind) - {ComboKind.FLUSH})
    assert not is_combo("3h 5h 7h 9h Qh", rules)
    assert recognize("Ts Js Qs Ks As", rules).kind == "run"


def test_a_pattern_is_named_before_the_built_in_kinds():
    rules = ComboRules(patterns=[TRACTOR])
    assert recognize("7h 7d 8h 8d 9c 9d", rules).kind == "tractor"
    assert recognize("7h 7d 8h 8d Tc Td", rules).kind == "many_pair"


def test_consecutive_groups_rise_in_the_order_given():
    rules = ComboRules(kinds=(), patterns=[Pattern("stairs", (1, 2), consecutive=True)])
    assert is_combo("7h 8h 8d", rules)
    assert not is_combo("7h 7d 8d", rules)


def test_a_pattern_works_wherever_a_built_in_kind_does():
    game = quicky_table("4h 5h Jk 7h 9c", "4c", kinds=(), patterns=[SUITED_RUN])
    hand = game.view(0).hand
    assert format_cards(find_combos(hand, game.rules).largest()) == "4h 5h Jk 7h"
    assert format_cards(game.legal_actions(0).additions("4h")) == "5h 7h Jk"
    assert len(plan_going_out("4h 5h 6h 9c Tc Jk", rules=game.rules)) == 2
    assert do(game, "4h 5h Jk")[0].combo.kind == "suited_run"
    assert load(game.to_json()).state == game.state


def test_min_naturals_counts_no_wild_even_as_itself():
    rules = ComboRules(min_naturals=1)
    assert [is_combo(cards, rules) for cards in ("Kh Ks", "Jk 2c", "7h Jk")] == [False, False, True]
    assert recognize("Kh Ks", rules) is None


@pytest.mark.parametrize(
    "wilds", ["K 2 Js", "kings, twos and the jack of spades", ["K", "2", "Js"]]
)
def test_wilds_may_be_ranks(wilds):
    assert ComboRules(wilds=wilds) == ComboRules(wilds="Kc Kd Kh Ks 2c 2d 2h 2s Js")
