"""view.parse_command. phrases.json and samples.json are model-written and model-labelled."""

import json
import random
import re
from pathlib import Path

import attrs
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
    kit,
    quash,
    quicky,
    read_rules,
    recognize,
)
from quickquash.engine.parsing import vocabulary
from tests.support.strategies import any_games
from tests.support.tables import advance, quicky_table

NAMES = ["Ana", "Bo", "Cy"]
POSITIONS = json.loads(Path(__file__).with_name("phrases.json").read_text(encoding="utf-8"))
VOCABULARY = sorted(set(re.findall("[a-z]+", Path(vocabulary.__file__).read_text("utf-8"))))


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
    with pytest.raises(CommandError, match="is unclear") as caught:
        view.parse_command("play 4c Ks as 4d")
    assert set(map(str, caught.value.candidates)) == {"play 4c Ks", "play As 4c 4d Ks"}
    assert understood(view, "play 4c Ks As 4d") == "play As 4c 4d Ks"
    assert understood(view, "play 9h Ks as a nine") == "play 9h Ks"


def test_a_number_after_from_is_a_seat_and_never_a_rank():
    assert understood(quicky_table("2c 9h", "3c 5d").view(0), "steal from 2") is None


def test_several_fitting_actions_are_listed():
    view = quicky_table("9s 9h 9d", "3c 5d").view(0)
    with pytest.raises(CommandError, match="'play 9♦ 9♥', 'play 9♦ 9♠' or 'play 9♥ 9♠'"):
        view.parse_command("pair of nines")


@pytest.mark.parametrize("text", ["play 9s 4c", "I'll play 9s and 4c"])
def test_a_complete_command_that_is_illegal_is_returned_for_the_game_to_explain(text):
    assert quicky_table("9s 9h 4c", "3c 5d").view(0).parse_command(text) == quicky.Play("9s 4c")


@pytest.mark.parametrize("name", ["Will", "7", "King", "Draw", "Mary Jo", "who?", "Zoë"])
def test_any_name_can_be_robbed_and_gets_in_the_way_of_nothing(name):
    view, names = (
        quicky_table("7s 7h Ks", "3c 5d", "4c 4d", draw_pile="8s").view(0),
        ["Ana", name, "Cy"],
    )
    assert understood(view, f"steal from {name}", names) == "steal Ks from 1"
    assert understood(view, "steal from Cy", names) == "steal Ks from 2"
    assert understood(view, "draw", names) == "draw"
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
    if isinstance(action, quash.Discard) and not view.rules.house_rules:
        texts += [explain(action.cards, view.rules, symbols=each) for each in (False, True)]
    if isinstance(action, quicky.Play):
        combo = recognize(action.cards, view.rules)
        texts += [str(combo), describe(combo, symbols=True), explain(combo, view.rules)]
    assert [text for text in texts if view.parse_command(text, NAMES) != action] == []


@given(
    st.text(max_size=30)
    | st.lists(st.sampled_from([*VOCABULARY, "9s", "2", "a", "as", ",", "@"])).map(" ".join)
)
def test_any_text_gives_an_action_or_a_command_error(text):
    assert isinstance(understood(quicky_table("9s 9h Ks", "3c").view(0), text), str | None)


@pytest.mark.parametrize(
    ("text", "name"),
    [("rob O’Neil", "O'Neil"), ("rob ipek", "İpek"), ("Steal from Sam (2)", "Sam (2)")],
)
def test_a_name_may_be_typed_as_a_keyboard_gives_it(text, name):
    view = quicky_table("7s 8h Ks", "3c 5d", "4c 4d", draw_pile="8s").view(0)
    assert understood(view, text, ["Sam", name, "Cy"]) == "steal Ks from 1"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("draw 🙂", "draw"),
        ("draw ☺️", "draw"),
        ("play the 9s", "play 9h 9s"),
        ("99", "play 9h 9s"),
        ("888QQ", "play 8c 8d 8h Qc Qd"),
    ],
)
def test_short_forms(text, meant):
    view = quicky_table("9s 9h 8c 8d 8h Qc Qd", "3c", draw_pile="4s").view(0)
    assert understood(view, text) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, "play 2s 9s") for text in ("2s 9s", "9s, 2s", "play 9s 2s", "pair: 9s 2s")),
        ("Play 9s and a joker", "play 9s Jk"),
        ("Steal from Bo with 2s", "steal 2s from 1"),
        ("Draw a card from the draw pile", "draw"),
        ("play 9h 9s from my hand to the discard pile", "play 9h 9s"),
        ("take one random card from Bo's hand with the joker", "steal Jk from 1"),
    ],
)
def test_plain_lists_and_the_words_of_the_rules_keep_their_meaning(text, meant):
    assert understood(quicky_table("2s 2h 9s 9h Jk", "3c", draw_pile="Ah").view(0), text) == meant


def test_a_stolen_card_may_be_added_to_mine():
    game = quicky_table("Ks 9h", "3c 4d")
    game.apply(0, quicky.Steal("Ks", 1))
    assert understood(game.view(0), "add it to mine") == "keep stolen"


@pytest.mark.parametrize(
    ("text", "answer"),
    [("no, sorry", False), ("afraid not", False), ("Sorry, no.", False), ("yes, easily", True)],
)
def test_an_answer_need_only_be_clear(text, answer):
    game = QuickyGame()
    assert game.view(0).parse_command(text) == game.parse_command(text) == quicky.Declare(answer)


def test_fresh_moves_are_understood_or_suggested_first_and_none_is_misread():
    samples = json.loads(Path(__file__).with_name("samples.json").read_text(encoding="utf-8"))
    hits = total = 0
    for position in samples["positions"]:
        view = view_at(position)
        for text, command in position["means"].items():
            total += 1
            try:
                action = view.parse_command(text, NAMES)
            except CommandError as error:
                hits += error.candidates[:1] == (view.parse_command(command),)
            else:
                assert action == view.parse_command(command), text
                hits += 1
        assert [text for text in samples["talk"] if understood(view, text)] == []
    assert (total, len(samples["talk"])) == (150, 100)
    assert hits >= 0.85 * total


def test_a_group_of_four_is_discarded_by_its_plural():
    view = QuashGame.from_decks(["4s 4h 4d 4c 9h", "3c"]).view(0)
    for text in ("discard the 4s", "4c 4d 4h 4s is a quadruple."):
        assert understood(view, text) == "discard 4c 4d 4h 4s"


@attrs.frozen
class Reply(kit.HouseAction):
    label: str
    tag = "reply"


@pytest.mark.parametrize(
    ("prompt", "labels", "yes", "no"),
    [
        ("Double the stakes?", ["Double", "Stay"], "Double", "Stay"),
        ("Bo offers a truce.", ["Decline", "Accept"], "Accept", "Decline"),
        ("Left or right?", ["Left", "Right"], None, None),
    ],
)
def test_yes_and_no_answer_a_house_rule_only_where_the_meaning_is_plain(prompt, labels, yes, no):
    @attrs.frozen
    class Asks(kit.HouseRule):
        name = "asks"
        actions = (Reply,)

        def on_starting_turn(self, table, moment):
            table.ask(moment.player)

        def choices(self, view, moment):
            return map(Reply, labels)

        def describe_question(self, view, moment, words):
            return prompt

    view = quicky_table("9s 9h", "3c", house_rules=[Asks()]).view(0)
    for text, label in (("yes", yes), ("no", no)):
        assert understood(view, text) == (label and str(Reply(label)))
