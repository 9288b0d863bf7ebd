"""What view.parse_command refuses, and what its errors tell a front end."""

import pickle

import pytest

from quickquash import CommandError, QuashGame, QuickyGame, from_data, quicky, to_data
from quickquash.engine.parsing import reader
from tests.support.tables import quicky_table

NAMES = ["Ana", "Bo", "Cy"]


def on_turn():
    return quicky_table("9s 9h Ks 4c", "3c 5d", draw_pile="8s").view(0)


def refusal(view, text, names=NAMES):
    with pytest.raises(CommandError) as caught:
        view.parse_command(text, names)
    return caught.value


TALK = [
    *("I need a king", "thanks for the king Bo", "Bo is a king", "I have a pair of nines"),
    *("I like nines", "it's a draw", "the deck is empty", "I get it", "one more time", "> draw"),
    *("well done", "k", "should I draw?", "draw?", "don't draw", "Bo, draw"),
]


@pytest.mark.parametrize("text", TALK)
def test_talk_is_not_a_move_before_or_after_a_draw(text):
    game = quicky_table("9s 9h Ks 4c", "3c 5d", draw_pile="8s")
    assert refusal(game.view(0), text).code == "not_a_move"
    game.apply(0, quicky.Draw())
    assert refusal(game.view(0), text).code == "not_a_move"


@pytest.mark.parametrize("text", ["<3", ":3", "a", "3?", "I have a 3"])
def test_emoticons_and_letters_lay_no_card(text):
    assert refusal(QuashGame.from_decks(["3h As", "4c"]).view(0), text).code == "not_a_move"


@pytest.mark.parametrize(
    "text",
    [
        *("yes, scratch that", "I'll have to think", "I cannot answer", "not actually sure"),
        *("no problem", "no worries", "not false", "thanks Will", "@Will", "yes no", "yes, in 3"),
        *("I can't in 1", "I'm out", "I'll pass"),
    ],
)
def test_only_a_plain_answer_declares(text):
    view = QuickyGame.from_hands(["9s 9h", "3c 5d"]).view(0)
    assert not refusal(view, text, ["Ana", "Will"]).candidates


@pytest.mark.parametrize(
    ("text", "name"), [("thanks Rob", "Rob"), ("@Nick", "Nick"), ("Rob", "Rob")]
)
def test_a_name_is_not_a_verb(text, name):
    assert refusal(on_turn(), text, ["Ana", name]).code == "not_a_move"


@pytest.mark.parametrize("text", ["steal from 2", "steal Ks from 2"])
def test_a_name_that_is_another_seat_is_ambiguous(text):
    view = quicky_table("9s Ks", "3c", "5d").view(0)
    error = refusal(view, text, ["Ana", "2", "Cy"])
    assert error.candidates == (quicky.Steal("Ks", 1), quicky.Steal("Ks", 2))


@pytest.mark.parametrize(
    ("text", "likely", "message"),
    [
        ("darw", quicky.Draw(), "'darw' is unclear. Did you mean 'draw'?"),
        (
            "steel from Bo",
            quicky.Steal("Ks", 1),
            "'steel from Bo' is unclear. Did you mean 'steal from Bo with K♠'?",
        ),
    ],
)
def test_a_near_miss_is_an_attempt_with_its_likely_action(text, likely, message):
    error = refusal(on_turn(), text)
    assert (error.code, error.candidates, str(error)) == ("unclear_move", (likely,), message)
    assert pickle.loads(pickle.dumps(error)).candidates == (likely,)
    assert from_data(to_data(error), QuickyGame).code == "unclear_move"


def test_talk_is_refused_before_any_actions_are_listed(monkeypatch):
    monkeypatch.delattr(reader, "labelled_groups")
    for text in ("I need a king", "what is my balance", "well done"):
        assert refusal(on_turn(), text).code == "not_a_move"


def test_only_the_names_of_real_seats_are_read():
    assert on_turn().parse_command("draw", range(10**9)) == quicky.Draw()


def test_a_play_that_cannot_be_made_does_not_suggest_a_steal():
    assert {type(each) for each in refusal(on_turn(), "play a flush").candidates} == {quicky.Play}
