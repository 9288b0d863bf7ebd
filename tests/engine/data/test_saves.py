import json
import os
import shutil
import subprocess
import sys
from operator import itemgetter
from pathlib import Path
from unicodedata import normalize

import attrs
import pytest
from hand_limit import HandLimit
from hypothesis import given, settings
from hypothesis import strategies as st
from open_steal import OpenSteal
from tribute import Tribute
from turned_up_wild import TurnedUpWild

from quickquash import QuashGame, QuickyGame, RecordError, format_cards, load, to_data
from quickquash.engine.saves import document as saves
from tests.support.audits import check_same_game, fingerprint
from tests.support.edits import MISSING, changed, paths
from tests.support.hooks import HOOKS
from tests.support.meddlers import MEDDLERS
from tests.support.stallers import AskBeforeLeaving, DrawFromNextHand, StartEmpty
from tests.support.strategies import json_values

# Released saves must open for ever. Never edit these files or their values; add new ones.
GOLDEN = Path(__file__).parents[1] / "golden"
REACHED = {
    "quash_finished": (
        40,
        ["", "3d 3s 7c 8h Jh Js Kh", "Ah 3h 4d 7d 8s Ts Qh", "2c 5h 6d 8c 9c 9h Tc"],
        ((0,), "went_out"),
    ),
    "quash_house_rules": (17, ["Ac As 5h 9s", "Ad 7c Td Th Qd", "3h 5c 7s Tc Js", ""], None),
    "quash_from_view": (
        5,
        ["Ac Ad 4s 8d Qd", "As 4d 8c Tc Td Jc Kh", "2h 3d 7h 9c Th Jh Qc"],
        None,
    ),
    "quicky_finished": (210, ["Ad 5s 7s 9c Tc", "Ah 2c 6h Th", ""], ((2,), "went_out")),
    "quicky_house_rules": (
        60,
        [
            "3d 3h 4d 5h 7c 7d 9c Kd",
            "2s 5h 6c 7c 7h 8d 9d Tc Th Qd Ks",
            "4s 5c Td Jc Kd",
            "2c 3s 6h Kh",
            "Ac 2d 5d 6d 8s 9s Kc",
        ],
        None,
    ),
    "quicky_from_view": (
        0,
        [
            "2s 5s 6h 8s Qh Kd Kd",
            "Ac 5c 8s",
            "4d 5d 6d Tc Qd Qh",
            "Ac 4h Qc Kc",
            "2c 3h 7c 7s 8d 9d Td Td Kh",
        ],
        None,
    ),
    "quash_war_jokers_triples": (90, ["", "Ad 2d 5s 8c 8d Td Jk", "2h 3h 6s Th Kd"], None),
    "quash_teams_scored": (
        136,
        ["Ac Ah 2s 3d 4c Tc Kd", "Ts Jc Jd Kh", "", "3s 4h 5d 5s 8c 9d Qs"],
        ((0, 2), "went_out"),
    ),
    "quicky_blocks_and_passes": (
        39,
        ["3c 7c 7s 9s", "As 3d 4h 6c 6d Tc Jd", ""],
        ((2,), "went_out"),
    ),
    "quicky_no_declarations": (70, ["As 5h 6d", "7h 8s 9s", ""], None),
    "quash_from_events": (
        0,
        ["Ah 2h 3s 4d 4h 5s Jd", "Ac 5h 6c 9h Th Qh", "Ad 2c 3c 3h Tc Jc Ks"],
        None,
    ),
}


def golden(name):
    return (GOLDEN / f"format1_{name}.json").read_text(encoding="utf-8").strip()


SAVE = golden("quicky_house_rules")


def check_is_game_of(text, save):
    check_same_game(load(text, HOOKS), load(save, HOOKS))


@pytest.mark.parametrize("name", REACHED)
def test_a_golden_save_opens_whole(name):
    game = load(golden(name), HOOKS)
    hands = [format_cards(hand) for hand in game.state.hands]
    result = game.outcome and (game.outcome.winners, game.outcome.reason)
    assert (len(game.history), hands, result) == REACHED[name]
    check_same_game(game, load(game.to_json(), HOOKS))


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_saves_do_not_depend_on_the_hash_seed(hash_seed):
    program = (
        "import sys, quickquash; from tests.support.hooks import HOOKS\n"
        "for line in sys.stdin: print(quickquash.load(line, HOOKS).to_json())"
    )
    saves = [golden(name) for name in REACHED]
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        input="\n".join(saves),
        text=True,
        cwd=GOLDEN.parents[2],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
    )
    for text, save in zip(printed.splitlines(), saves, strict=True):
        check_is_game_of(text, save)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True, ensure_ascii=False),
        lambda text: json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n") + "\r\n",
        lambda text: normalize("NFD", json.dumps(json.loads(text), ensure_ascii=False)),
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_save_survives_editors(resave):
    check_is_game_of(resave(SAVE), SAVE)


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_save_survives_javascript():
    program = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"
    for save in map(golden, REACHED):
        passed_on = subprocess.check_output(["node", "-e", program], input=save.encode())
        check_is_game_of(passed_on, save)


def test_no_number_in_a_save_is_too_big_for_javascript():
    numbers = []
    json.loads(QuashGame().to_json(), parse_int=lambda text: numbers.append(int(text)))
    assert 0 < max(numbers) < 2**53


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], 3, "newer quickquash"),
        (["format"], 2, 'no "position"'),
        (["log"], [], "unknown field, 'log'"),
        (["format"], 0, '"format" cannot be 0'),
        (["format"], True, '"format" cannot be True'),
        (["format"], MISSING, "not a saved game"),
        (["game"], "poker", "save of 'poker'"),
        (["extra"], 1, "unknown field, 'extra'"),
        (["seed"], 9, '"seed" cannot be 9'),
        (["seed"], "nine", "whole number"),
        (["seed"], "09", "digest"),
        (["digest"], "0" * 64, "digest"),
        (["actions"], MISSING, 'no "actions"'),
        (["actions", -1], MISSING, "digest"),
        (["actions", 0], [], r"actions\[0\]. Expected an object"),
        (["actions", 0, "player"], 0, r"actions\[0\]. It is not your turn"),
        (["actions", 0, "player"], 3.0, "A seat is a whole number"),
        (["actions", 0, "action", "going_out"], "false", "true or false"),
        (["rules", "max_rounds"], 999, "digest"),
        (["rules", "decks"], 10**9, "decks must be"),
        (["rules", "wrap_runs"], 1, r"at rules.wrap_runs\): expected true or false"),
        (["rules", "kinds"], ["straight"], "expected pair, triple"),
        (["rules", "after_play"], 7, r"at rules.after_play\): expected text"),
        (["rules", "after_play"], "os.system", "needs the hook 'os.system'"),
        (["start", "skipped"], [1, 1], "skipped must be seats still in, once each"),
        (["rules", "type"], "quash_rules", '"type" must be "quicky_rules"'),
        (["rules", "new_option"], 1, "unknown field 'new_option'"),
        (["start", "seed"], 1, "cannot hold rules or a seed"),
        (["start", "turn"], 5, "turn is not a seat"),
        (["start", "turn"], MISSING, r"at turn\): the field is missing"),
        (["start", "hands", 0], "7h", "expected a list"),
        (["start", "hands", 0], ["7h"] * 3, "7h .* appears"),
        (["start", "hands", 0], [], "seat 0 has gone out"),
    ],
)
def test_a_changed_save_is_refused_with_the_cause(path, value, cause):
    with pytest.raises(RecordError, match=cause):
        load(json.dumps(changed(json.loads(SAVE), path, value)), HOOKS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (SAVE[:-40], "cut short"),
        (b"\xff\x00\xfe", "not UTF-8"),
        ("9" * 4300, "more than 40 digits"),
        ("[]", "not a saved game"),
        ("[" * 200_000, "nested too deeply"),
        ('{"format": 1, "format": 1}', "'format' twice"),
        (" " * 20_000_001, "at most 20,000,000"),
        (json.loads(SAVE), "must be JSON text"),
    ],
    ids=range(9),
)
def test_what_is_not_a_save_is_refused_with_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        load(text)


def test_from_json_wants_its_own_game():
    with pytest.raises(RecordError, match="save of 'quash', not of 'quicky'"):
        QuickyGame.from_json(QuashGame().to_json())


def test_a_save_of_exactly_the_greatest_length_is_written_and_read(monkeypatch):
    game = QuashGame(seed=1)
    monkeypatch.setattr(saves, "MAX_SAVE_LENGTH", len(game.to_json()))
    assert load(game.to_json()).state == game.state


def test_a_game_too_long_to_load_is_not_saved_in_silence(monkeypatch):
    monkeypatch.setattr(saves, "MAX_SAVE_LENGTH", 100)
    with pytest.raises(RecordError, match="too long to save"):
        QuashGame().to_json()


@settings(max_examples=settings().max_examples * 6)
@given(
    st.sampled_from(list(REACHED)),
    st.randoms(use_true_random=True),
    st.just(MISSING) | st.integers(-2, 6) | st.lists(st.integers(-1, 5), max_size=5) | json_values,
)
def test_a_save_with_any_one_change_is_refused_or_is_the_same_game(name, rng, value):
    document = json.loads(golden(name))
    part = rng.choice([*document, "start", "start", "start"])
    changed(document, rng.choice(paths(document[part], (part,))), value)
    try:
        game = load(json.dumps(document), HOOKS)
    except RecordError:
        return
    check_same_game(game, load(golden(name), HOOKS))


@given(st.text() | st.binary() | json_values.map(json.dumps))
def test_junk_is_a_record_error(text):
    with pytest.raises(RecordError):
        load(text)


MEDDLED = (GOLDEN / "format1_meddled.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("number", range(len(MEDDLED)))
def test_a_game_of_0_3_0_under_rules_that_cancel_amend_cause_and_ask_replays_the_same(number):
    recorded = json.loads(MEDDLED[number])
    known = [HandLimit, OpenSteal, Tribute, TurnedUpWild, *MEDDLERS.values()]
    game = load(json.dumps(recorded["save"]), HOOKS, house_rules=known)
    again = json.loads(game.to_json())
    assert (again["start"], again["actions"]) == itemgetter("start", "actions")(recorded["save"])
    assert fingerprint(game) == recorded["seen"]


ASKING = (GOLDEN / "format1_open_questions.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("recorded", list(map(json.loads, ASKING)), ids=lambda each: each["at"])
def test_a_game_of_0_4_0_opens_with_a_question_open_ahead_of_an_unheard_moment(recorded):
    known = [AskBeforeLeaving, DrawFromNextHand, StartEmpty]
    game = load(json.dumps(recorded["save"]), house_rules=known)
    assert game.view(None).house.agenda[0].asker == "ask_before_leaving"
    assert fingerprint(game) == recorded["seen"]


@attrs.frozen
class ZealousTribute(Tribute):
    name = "zealous_tribute"  # It hears a moment after war does.


AFTER_PILE = (GOLDEN / "format1_after_pile_0_2_0.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("recorded", list(map(json.loads, AFTER_PILE)))
def test_a_game_of_0_2_0_opens_with_a_question_open_at_a_moment_that_our_rules_now_hear(recorded):
    known = [Tribute, ZealousTribute]
    game = load(json.dumps(recorded["save"]), house_rules=known)
    assert len(game.events(None)) == recorded["events"]
    view = to_data(game.view(1))
    for field in recorded["view"].keys() - {"rules", "house"}:
        assert view[field] == recorded["view"][field]
    game.apply(1, game.parse_command("give 3c"))
    assert format_cards(game.view(1).hand) == "Kd"

    del recorded["save"]["actions"][-1]
    with pytest.raises(RecordError, match="digest does not match"):
        load(json.dumps(recorded["save"]), house_rules=known)
