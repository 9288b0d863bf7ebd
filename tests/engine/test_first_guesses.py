"""What a newcomer tries first works, or says what to call."""

from itertools import count

import pytest

from quickquash import (
    IllegalActionError,
    QuashGame,
    QuickyGame,
    RulesError,
    explain,
    find_combos,
    format_cards,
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
