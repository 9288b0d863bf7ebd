"""What a newcomer tries first works, or says what to call."""

import pytest

from quickquash import IllegalActionError, QuashGame, QuickyGame, RulesError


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
