"""Talking to players: JSON, commands and narration."""

import functools
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    CardError,
    CommandError,
    Outcome,
    QuashGame,
    QuickquashError,
    QuickyGame,
    Reason,
    RecordError,
    describe,
    quash,
    quicky,
    to_data,
)
from tests.support.strategies import json_values
from tests.support.tables import do, quicky_table

QUASH, QUICKY = QuashGame(), QuickyGame(3)
NESTED = functools.reduce(lambda inner, _: [inner], range(5000), [])


def test_the_json_form_of_a_play():
    data = to_data(do(quicky_table("9c Jk Qh", "4c"), "9c Jk")[0])
    faces = [{"rank": 9, "suit": "clubs"}, {"rank": 9, "suit": None}]
    combo = {"type": "combo", "kind": "pair", "cards": ["9c", "Jk"], "stands_for": faces}
    assert repr(data) == repr({"type": "played", "player": 0, "combo": combo})


@pytest.mark.parametrize("value", [QUASH, QUASH.state, None, quash.Lay])
def test_to_data_refuses_everything_else(value):
    with pytest.raises(RecordError, match="to_data takes"):
        to_data(value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"type": "declare", "going_out": "false"}, "expected true or false, not 'false'"),
        ({"type": "declare", "going_out": 0}, "expected true or false, not 0"),
        ({"type": "declare"}, r"at going_out\): the field is missing"),
        ({"type": "steal", "wild": "Ks", "victim": 1.9}, "whole number, not 1.9"),
        ({"type": "steal", "wild": "Ks", "victim": True}, "whole number, not True"),
        ({"type": "steal", "wild": "K", "victim": 1}, "Cannot read 'K' as a card"),
        ({"type": "play", "cards": "9s 9h"}, "expected a list"),
        ({"type": "play", "cards": NESTED}, "expected text, not a list"),
        ({"type": "play", "cards": ["9s"] * 10_001}, "at most 10,000"),
        ({"type": "draw", "player": 1}, "unknown field 'player'"),
        ({"type": "draw", "x @ $y": 1}, r"action: unknown field 'x @ \$y'"),
        ({"type": "lay", "card": "9s"}, '"type" must be'),
        ({"type": "forfeit"}, '"type" must be'),
        ({"type": ["draw"]}, '"type" must be'),
        ('{"type": "draw"}', "expected an object"),
    ],
    ids=range(15),
)
def test_action_from_data_is_strict(data, cause):
    with pytest.raises(RecordError, match=cause):
        QUICKY.action_from_data(data)


@given(
    st.sampled_from(["declare", "play", "steal", "draw", "lay", "discard"]),
    st.dictionaries(st.sampled_from(["going_out", "cards", "card", "wild", "victim"]), json_values),
)
def test_any_message_gives_an_action_or_a_record_error(tag, fields):
    for game in (QUASH, QUICKY):
        with suppress(RecordError):
            assert to_data(game.action_from_data({"type": tag, **fields}))["type"] == tag


@pytest.mark.parametrize(
    ("action", "texts"),
    [
        (
            quicky.Declare(True),
            ["yes", "Y", "Yep!", "I can go out in 2", "yeah, I can", "/declare yes"],
        ),
        (quicky.Declare(True), ["I can go out in two turns or less.", "I’ll go out in 1", "“Yes”"]),
        (
            quicky.Declare(False),
            ["no", "NOPE.", "nah", "I can’t go out in 2", "No, I cannot", "ｎｏ"],
        ),
        (quicky.Declare(False), ["I am not going out", "of course not", "\ufeffno\r\n"]),
        (quicky.Declare(False), ["I can go out in 3", "no, sorry", "afraid not"]),
        (quicky.Play("9s 9h"), ["play 9s 9h", "PLAY: 9♠, 9♥", "9h9s", "nine of spades and 9h"]),
        (quicky.Steal("Ks", 1), ["steal Ks from 1", "steal K♠ 1", "steal from seat 1 with ks"]),
        (quicky.Steal("Ks", 1), ["steal with king of spades from player 1", "steal Ks from bot 1"]),
        (quicky.KeepStolen(), ["keep", "Keep it", "keep the stolen card", "keep_stolen"]),
        (quicky.DiscardStolen(), ["discard", "discard it"]),
        (quicky.Draw(), ["draw", "!draw", "Draw a card"]),
        (quicky.EndTurn(), ["end", "end  turn", "done", "pass"]),
        (quash.Lay("7h"), ["lay 7h", "play 7♥", "7H", "lay the seven of hearts", "🂷"]),
        (quash.Discard("4c 5d 6s 7h"), ["discard 7h,6s,5d,4c", "4c-5d-6s-7h"]),
    ],
)
def test_commands_as_people_type_them(action, texts):
    game = QUASH if isinstance(action, quash.Action) else QUICKY
    assert [game.parse_command(text) for text in texts] == [action] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        *["", "maybe", "not sure", "no problem", "yes no", "no, I can go out in 2", "declare"],
        *["ok", "im", "ill", "I can't go out in 1", "drwa", "draw 2", "steal", "steal Ks"],
        *["steal Ks Kh from 1", "steal Ks from Bo", "steal from 1", "x" * 10_001, None],
    ],
    ids=lambda text: str(text)[:20],
)
def test_unclear_quicky_commands_are_refused(text):
    with pytest.raises(CommandError):
        QUICKY.parse_command(text)


@pytest.mark.parametrize("text", ["lay", "lay 7h 8h", "lay 4c 5d 6s 7h", "yes"])
def test_unclear_quash_commands_are_refused(text):
    with pytest.raises(CommandError, match="Try 'lay 7h'"):
        QUASH.parse_command(text)


@pytest.mark.parametrize("text", ["play 9s 9x", "9s 9x"])
def test_a_mistyped_card_in_a_command_is_named(text):
    with pytest.raises(CardError, match="'9x'"):
        QUICKY.parse_command(text)


def test_even_illegal_actions_read_back():
    for action in (quicky.Play(()), quicky.Play("9s 9s"), quicky.Steal("7h", -1)):
        assert QUICKY.parse_command(str(action)) == action
    assert QUASH.parse_command(str(quash.Discard(()))) == quash.Discard(())


WORDS = [
    "play",
    "steal",
    "from",
    "with",
    "lay",
    "discard",
    "Ks",
    "10♦",
    "1",
    "-1",
    "²",
    "i can",
    "in",
]


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_any_command_gives_an_action_that_reads_back_or_our_error(text):
    for game in (QUASH, QUICKY):
        try:
            action = game.parse_command(text)
        except (CommandError, CardError):
            continue
        assert game.parse_command(str(action)) == action


def test_narration_tells_each_reader_what_they_may_know():
    game = quicky_table("Ks 9c", "4c", "5c")
    do(game, "steal Ks from 1")
    names = {0: "Ana", 1: "Bo"}
    assert describe(game.events(1)[-1], names) == "Ana played Ks and stole 4c from Bo."
    assert describe(game.events(2)[-1]) == "Seat 0 played Ks and stole a card from Seat 1."
    assert describe(do(game, "keep")[-1], names) == (
        "Ana and Seat 2 won, because Bo went out too early after saying no."
    )
    draw = quash.GameOver(outcome=Outcome((), (), Reason.STALEMATE))
    assert describe(draw) == "The game was a draw, because nobody could draw or play."


def test_a_name_cannot_steer_a_terminal():
    event = quicky.TurnStarted(player=0)
    assert describe(event, ["\x1b[2JZoë\n"]) == r"\x1b[2JZoë\n began a turn."


@pytest.mark.parametrize("arguments", [("draw",), (quicky.TurnStarted(player=0), "Ana")])
def test_describe_refuses_what_it_cannot_describe(arguments):
    with pytest.raises(QuickquashError, match="not"):
        describe(*arguments)
