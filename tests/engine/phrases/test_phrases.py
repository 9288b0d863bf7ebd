"""view.parse_command. The phrases in phrases.json are model-written and model-labelled."""

import json
import random
from pathlib import Path

import pytest
from crazy_eights import CrazyEights
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    CommandError,
    Pattern,
    QuashGame,
    QuickyGame,
    QuickyRules,
    describe,
    explain,
    quicky,
    read_rules,
    recognize,
)
from quickquash.engine.phrases.vocabulary import MEANINGS
from tests.support.strategies import any_games
from tests.support.tables import advance, quicky_table

NAMES = ["Ana", "Bo", "Cy"]
POSITIONS = json.loads(Path(__file__).with_name("phrases.json").read_text(encoding="utf-8"))


def view_at(position):
    cards, options = position["cards"], json.dumps({"house_rules": position.get("house_rules", [])})
    if position["game"] == "quash":
        game = QuashGame.from_decks(cards, seed=0)
    else:
        game = QuickyGame.from_hands(cards, seed=0, rules=read_rules(options, QuickyGame))
    for seat, command in position["moves"]:
        game.apply(seat, game.parse_command(command))
    return game.view(game.waiting_for[0])


def understood(view, phrase, names=NAMES):
    try:
        action = view.parse_command(phrase, names)
    except CommandError:
        return None
    return None if view.check(action) else str(action)


@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position["position"])
def test_each_phrase_means_what_it_is_labelled(position):
    view = view_at(position)
    meant = {phrase: case["means"] for case in position["cases"] for phrase in case["phrases"]}
    assert {phrase: understood(view, phrase) for phrase in meant} == meant


def test_as_after_a_wild_does_not_play_the_ace_of_spades():
    view = quicky_table("4c 4d Ks As 9h", "3c 5d").view(0)
    with pytest.raises(CommandError, match="could be 'play 4c Ks' or 'play As 4c 4d Ks'"):
        view.parse_command("play 4c Ks as 4d")
    assert understood(view, "play 4c Ks As 4d") == "play As 4c 4d Ks"
    assert understood(view, "play 9h Ks as a nine") == "play 9h Ks"


def test_a_number_after_from_is_a_seat_and_never_a_rank():
    assert understood(quicky_table("2c 9h", "3c 5d").view(0), "steal from 2") is None


def test_several_fitting_actions_are_listed():
    view = quicky_table("9s 9h 9d", "3c 5d").view(0)
    with pytest.raises(CommandError, match="'play 9d 9h', 'play 9d 9s' or 'play 9h 9s'"):
        view.parse_command("pair of nines")


@pytest.mark.parametrize("text", ["play 9s 4c", "I'll play 9s and 4c"])
def test_a_complete_command_that_is_illegal_is_returned_for_the_game_to_explain(text):
    assert quicky_table("9s 9h 4c", "3c 5d").view(0).parse_command(text) == quicky.Play("9s 4c")


def test_a_refusal_suggests_only_what_the_seat_can_do_now():
    game = QuickyGame.from_hands(["9s 9h", "3c 5d"])
    with pytest.raises(CommandError, match=r"You could type 'declare yes' or 'declare no'\.$"):
        game.view(0).parse_command("ok")
    with pytest.raises(CommandError, match=r"You have no move to make\.$"):
        game.view(1).parse_command("lol")


@pytest.mark.parametrize("name", ["Will", "7", "King", "Draw", "Mary Jo", "who?", "Zoë", "seat 2"])
def test_any_name_can_be_robbed_and_gets_in_the_way_of_nothing(name):
    view, names = (
        quicky_table("7s 7h Ks", "3c 5d", "4c 4d", draw_pile="8s").view(0),
        ["Ana", name, "Cy"],
    )
    assert understood(view, f"steal from {name}", names) == "steal Ks from 1"
    assert understood(view, "steal from Cy", names) == "steal Ks from 2"
    assert understood(view, "I will draw", names) == "draw"
    assert understood(view, "7 7", names) == "play 7h 7s"


def test_a_hand_with_too_many_combos_to_list():
    view = quicky_table("9s 9h 4c 4d Ks Kh Kd 2c 2h 2s Jk Jk 5c 6c 7c 8c Tc Qc", "3c").view(0)
    assert understood(view, "nines and fours") == "play 4c 4d 9h 9s"
    assert understood(view, "the flush") is None


def test_a_pattern_with_an_awkward_name_can_be_typed_back():
    rules = {"patterns": [Pattern("lucky 7s", [3])]}
    view = quicky_table("7c 7h Jk", "3c", **rules).view(0)
    combo = recognize("7c 7h Jk", QuickyRules(**rules))
    for text in (str(combo), describe(combo), explain(combo, view.rules)):
        assert view.parse_command(text) == quicky.Play(combo)


@given(any_games() | st.builds(CrazyEights, seed=st.integers(0, 99)), st.integers(0, 999))
def test_whatever_is_printed_for_an_action_can_be_typed_back(game, seed):
    rng = random.Random(seed)
    if advance(game, rng, rng.randrange(30)).is_over:
        return
    view = game.view(game.waiting_for[0])
    action = view.legal_actions().sample(rng)
    texts = [str(action), describe(action), describe(action, NAMES, symbols=True)]
    if isinstance(action, quicky.Play):
        combo = recognize(action.cards, view.rules)
        texts += [str(combo), describe(combo, symbols=True), explain(combo, view.rules)]
    assert [text for text in texts if view.parse_command(text, NAMES) != action] == []


@given(
    st.text(max_size=30)
    | st.lists(st.sampled_from([*MEANINGS, "9s", "2", "a", "as"])).map(" ".join)
)
def test_any_text_gives_an_action_or_a_command_error(text):
    assert isinstance(understood(quicky_table("9s 9h Ks", "3c").view(0), text), str | None)
