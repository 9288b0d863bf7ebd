"""What a newcomer tries first works, or says what to call."""

from itertools import count

import pytest
from crazy_eights import CrazyEights

from quickquash import (
    JOKER,
    Card,
    ComboRules,
    IllegalActionError,
    QuashGame,
    QuashRules,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    RecordError,
    RulesError,
    bots,
    explain,
    find_combos,
    format_cards,
    from_data,
    house_rules,
    is_wild,
    load,
    read_rules,
    to_data,
    write_rules,
)
from quickquash.bots import RandomBot, play_out, simulate
from quickquash.house_engine.state import to_note
from quickquash.house_rules import Teams


def test_a_view_prints_briefly():
    game = QuashGame.from_decks(["2h 9c", "As"])
    assert str(game.view(1)) == "Seat 1 holds As. Hand sizes: 2, 1. Waiting for Seat 0 and Seat 1."
    game.forfeit(0)
    assert str(game.view(None)).startswith("A spectator's view. Seat 1 won")


def test_a_notebook_shows_a_game_as_a_spectator_sees_it():
    html = QuickyGame.from_hands(["9s", "3c"], discard_pile="Td")._repr_html_()
    assert "ten of diamonds" in html
    assert "nine of spades" not in html


@pytest.mark.parametrize(("action", "advice"), [("no", "parse_command"), ({}, "action_from_data")])
def test_an_action_in_another_form_says_what_reads_it(action, advice):
    with pytest.raises(IllegalActionError, match=advice):
        QuickyGame().apply(0, action)


@pytest.mark.parametrize("game_type", [QuashGame, QuickyGame])
def test_names_in_place_of_a_number_say_where_names_go(game_type):
    with pytest.raises(RulesError, match=r"pass 2\. A game keeps no names"):
        game_type(["Ana", "Bo"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: QuickyGame().legal_actions(0).sample(None), "rng"),
        (lambda: find_combos("7h 7s").sample(None), "rng"),
        (lambda: play_out(None, [RandomBot()] * 2), "game must be"),
        (lambda: simulate(QuashGame, [RandomBot] * 2, games=1, executor=True), "executor"),
        (lambda: simulate(QuashGame, [RandomBot] * 2, games=1, progress=True), "progress"),
        (lambda: format_cards("7h", symbols="no"), "symbols"),
        (lambda: explain("7h 8h", symbols="no"), "symbols"),
        (lambda: Teams([count(), [1]]), "teams"),
        (lambda: to_note(((("x",) * 256,) * 256,) * 256), "at most 100,000 values"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, cause):
    with pytest.raises(RulesError, match=cause):
        call()


@pytest.mark.parametrize("game_type", [QuashGame, QuickyGame, CrazyEights])
def test_every_game_has_a_current_player_and_winners(game_type):
    game, bot = game_type(3, seed=1), bots.RandomBot(1)
    while (seat := game.current_player) is not None:
        assert (seat, game.winners) == (game.waiting_for[0], ())
        game.apply(seat, bot.choose(game.view(seat)))
    assert game.winners == game.outcome.winners != ()


def test_a_rule_that_ships_may_be_given_by_its_name():
    rules = QuickyRules(house_rules=["Pass-Left", house_rules.PlayOn()])
    assert rules == QuickyRules(house_rules=[house_rules.PassLeft(), house_rules.PlayOn()])
    game, names = QuickyGame(rules=rules), ["pass_left"]
    assert load(game.to_json(), house_rules=names).rules == rules
    assert read_rules(write_rules(rules), house_rules=names) == rules
    assert from_data(to_data(rules), QuickyGame, house_rules=names) == rules


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: QuashRules(house_rules=["jokres"]), RulesError, "'jokres'. Did you mean 'jokers'"),
        (lambda: read_rules("", QuashGame, house_rules=["wra"]), RulesError, "Did you mean 'war'"),
        (lambda: load("", house_rules=["jokres"]), RecordError, "Did you mean 'jokers'"),
        (lambda: QuashRules(house_rules=["pass_left"]), RulesError, "is for quicky, not for quash"),
        (lambda: QuashRules(house_rules="war"), RulesError, "must be a list"),
        (lambda: load("", house_rules="war"), RecordError, "must be a list"),
    ],
)
def test_a_wrong_name_gets_advice(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("cards", "rules", "answer"),
    [
        *((cards, None, True) for cards in ["Jh", "K♣", "joker", "K", "two", ["Ks", "2"], JOKER]),
        *((cards, None, False) for cards in ["Jd", "7", "Ks 7h", "J 7", "", Card("7h")]),
        ("7h", ComboRules(wilds="7"), True),
        ("Ks", QuickyRules(wilds="7"), False),
        ("K", QuashRules(), False),
        ("Jk", QuashRules(house_rules=["jokers"]), False),
    ],
)
def test_is_wild(cards, rules, answer):
    assert is_wild(cards, rules) is answer


@pytest.mark.parametrize(
    ("cards", "rules", "message"),
    [
        ("J", None, "only Jh and Js of that rank are wild"),
        ("7x", QuashRules(), "Cannot read '7x'"),
        ("Jk", ComboRules(jokers=0), "played without jokers"),
        ("Ks", "quicky", "rules must be ComboRules"),
    ],
)
def test_is_wild_refuses_what_is_combo_does(cards, rules, message):
    with pytest.raises(QuickquashError, match=message):
        is_wild(cards, rules)
