"""Format 2: a save under a user's code opens whatever that code does now."""

import dataclasses
import json
import math
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from crazy_eights import Action, CrazyEights, Eights, EightsView, Event, Rules, State
from hypothesis import given, settings
from hypothesis import strategies as st

from quickquash import (
    Game,
    IllegalActionError,
    QuashGame,
    QuashRules,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    RecordError,
    describe,
    kit,
    load,
    to_data,
)
from quickquash.engine.saves import document as saves
from quickquash.house_rules import War
from quickquash.testing import check_game
from tests.support.audits import check_same_game, fingerprint, readers
from tests.support.edits import MISSING, changed, paths
from tests.support.fickle import GAMES, KNOWN, OwnPenalty, PopOne, RandomWild
from tests.support.strategies import json_values
from tests.support.tables import advance

ROOT = Path(__file__).parents[3]


def golden(name):
    lines = (ROOT / "tests/engine/golden" / name).read_text(encoding="utf-8").splitlines()
    return {each["name"]: each for each in map(json.loads, lines)}


GOLDEN = golden("format2.jsonl")


def in_process(hash_seed, program, given="", folder=ROOT):
    path = os.pathsep.join([str(ROOT), str(ROOT / "examples")])
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": path}
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, input=given, text=True, env=environment, cwd=folder)


def all_that_shows(game):
    updates = [to_data(game.update_for(reader)) for reader in readers(game)]
    return [updates, repr(game.history), repr(game.state.hands)]


PLAY_ON = """
import json, random, sys
from tests.engine.data.test_stored_games import *
for name, (save, shown) in json.load(sys.stdin).items():
    game = load(save, **KNOWN) if save else GAMES[name]()
    assert not save or (all_that_shows(game), game.to_json()) == (shown, save), name
    advance(game, random.Random(0), 12)
    game.view(0).buttons()
    print(json.dumps([name, [game.to_json(), all_that_shows(game)]]))
"""


def test_a_save_passes_from_process_to_process_and_play_goes_on():
    games = dict.fromkeys(GAMES, (None, None))
    for hash_seed in (1, 2, 3):
        printed = in_process(hash_seed, PLAY_ON, json.dumps(games))
        games = dict(map(json.loads, printed.splitlines()))
    for save, _ in games.values():
        game = load(save, **KNOWN)
        assert game.is_over or len(game.history) == 36


REQUEST = """
from tests.support.fickle import PopOne
if NEW:
    sql("INSERT INTO games VALUES ('set', ?, 0)", NEW)
for _ in range(3):
    game = fetch("set")[0]
    seat = game.waiting_for[0]
    action = to_data(next(iter(game.legal_actions(seat))))
    reply = post("set", seat, action, CURSORS.get(str(seat)) or get("set", seat)["cursor"])
    assert reply["type"] == "update" and not reply["reset"], reply
    CURSORS[str(seat)] = reply["cursor"]
print(json.dumps(CURSORS))
"""


def test_the_hosting_guides_recipe_runs_across_processes(tmp_path):
    page = (ROOT / "docs/how-to/hosting.md").read_text(encoding="utf-8")
    recipe = re.search(r"```python\n(import sqlite3.*?)```", page, re.DOTALL)[1]
    functions = recipe.partition('sql("CREATE')[0]
    functions = functions.replace("load(save)", "load(save, house_rules=[PopOne])")
    in_process(0, recipe, folder=tmp_path)
    new, cursors = GAMES["quash"]().to_json(), {}
    for worker in (1, 2, 1, 2):
        program = f"import json\n{functions}\nNEW, CURSORS = {new!r}, {cursors!r}{REQUEST}"
        new, cursors = "", json.loads(in_process(worker, program, folder=tmp_path))
    assert sum(int(cursor.split(".")[1]) for cursor in cursors.values()) == 12


@pytest.mark.parametrize("name", GOLDEN)
def test_a_golden_save_opens_whole(name):
    game = load(json.dumps(GOLDEN[name]["save"]), **KNOWN)
    assert (fingerprint(game), len(game.history)) == (GOLDEN[name]["seen"], 20)


def test_only_a_users_code_needs_format_2():
    games = [QuickyGame(), QuashGame(rules=QuashRules(house_rules=[War()]))]
    games += [new_game() for new_game in GAMES.values()]
    assert [json.loads(game.to_json())["format"] for game in games] == [1, 1, *[2] * len(GAMES)]


@attrs.frozen
class Edited(kit.HouseRule):
    name = "pop_one"

    def check(self, players):
        raise ZeroDivisionError


def test_undo_goes_back_to_the_start_only_if_the_replay_agrees():
    game = advance(GAMES["quash"](), random.Random(0), 9)
    replayed, stored = (load(game.to_json(), house_rules=[rule]) for rule in (PopOne, Edited))
    assert [replayed.undo() for _ in range(9)] == list(game.history[::-1])
    before = all_that_shows(stored)
    assert before == all_that_shows(game)
    advance(stored, random.Random(0), 1).undo()
    with pytest.raises(IllegalActionError, match="past the point at which it was loaded"):
        stored.undo()
    assert all_that_shows(stored) == before


def test_a_format_1_save_that_does_not_replay_names_the_likely_causes():
    document = json.loads(GAMES["options"]().to_json())
    old = {name: document[name] for name in ("game", "rules", "seed", "start", "actions")}
    with pytest.raises(RecordError, match=r"order of a set, the random module, or a rule that has"):
        load(saves.write({"format": 1, **old}, {}), **KNOWN)


@attrs.frozen
class Extremes:
    hand_size: int = 5
    limit: float = math.inf
    pot: int = 2**70 + 1


class ExtremeEights(Eights):
    default_rules = Extremes()

    def saved(self, state):
        return {"hands": state.hands, "limit": state.rules.limit, "pot": state.rules.pot}


class ExtremeGame(Game[Action, Event, EightsView, Extremes]):
    definition = ExtremeEights()


def test_numbers_that_json_or_javascript_lack_are_saved_as_text_and_old_saves_still_open():
    old = (ROOT / "tests/engine/golden/format1_infinity.json").read_text(encoding="utf-8")
    game = load(old, games=[ExtremeGame])
    assert (":Infinity" in old, game.rules) == (True, Extremes())
    text = json.dumps(json.loads(game.to_json(), parse_int=lambda digits: int(float(digits))))
    assert ": Infinity" not in text
    check_same_game(game, load(text, games=[ExtremeGame]))


def test_a_state_that_cannot_be_written_is_saved_in_format_1_and_check_game_says_so():
    @dataclasses.dataclass(frozen=True)
    class Luck:
        seed: int

    @attrs.frozen
    class Odd(State):
        luck: Luck = Luck(1)

    class Definition(Eights):
        def start(self, players, seed, rules):
            return Odd(*attrs.astuple(super().start(players, seed, rules), recurse=False))

        guess = kit.Definition.guess

    class OddGame(Game[Action, Event, EightsView, Rules]):
        definition = Definition()

    game = advance(OddGame(seed=1), random.Random(0), 5)
    assert json.loads(game.to_json())["format"] == 1
    check_same_game(game, load(game.to_json(), games=[OddGame]))
    with pytest.warns(UserWarning, match="saves cannot hold its state.* no JSON form for a Luck"):
        check_game(lambda seed: OddGame(seed=seed), games=1)
    assert json.loads(CrazyEights().to_json())["format"] == 2


def test_check_game_says_that_a_rule_is_not_repeatable():
    rules = QuickyRules(house_rules=[RandomWild()])
    with pytest.raises(AssertionError, match="not repeatable, which seeds, bots and undo need"):
        check_game(lambda seed: QuickyGame(seed=seed, rules=rules))


@settings(max_examples=settings().max_examples * 4)
@given(
    st.sampled_from(list(GOLDEN)),
    st.randoms(use_true_random=False),
    st.just(MISSING) | st.integers(-2, 6) | st.lists(st.integers(-1, 5), max_size=5) | json_values,
)
def test_an_edit_is_refused_and_with_a_new_digest_gives_no_bare_error(name, rng, value):
    original = json.dumps(GOLDEN[name]["save"])
    document = json.loads(original)
    part = rng.choice([*list(document)[:-1], "position", "log"])
    changed(document, rng.choice(paths(document[part], (part,))), value)
    if document != json.loads(original):
        with pytest.raises(RecordError):
            load(json.dumps(document), **KNOWN)
    del document["digest"]
    try:
        game = load(saves.write(document), **KNOWN)
    except RecordError:
        return
    for reader in readers(game):
        to_data(game.update_for(reader))
        describe(game.view(reader))
    try:
        advance(game, rng, 0 if name == "game" else 5)
    except QuickquashError as error:
        assert "House rule" in str(error)  # noqa: PT017


def test_a_stored_position_must_have_the_seats_of_the_deal():
    document, other = (json.loads(CrazyEights(players, seed=1).to_json()) for players in (2, 3))
    document["position"] = other["position"]
    del document["digest"]
    with pytest.raises(RecordError, match="Its parts do not agree"):
        load(saves.write(document), games=[CrazyEights])


@pytest.mark.parametrize("events", [{}, ""])
def test_stored_events_must_be_a_list(events):
    document = json.loads(CrazyEights(seed=1).to_json())
    document["log"][0] = events
    del document["digest"]
    with pytest.raises(RecordError, match="Expected a list of events"):
        load(saves.write(document), games=[CrazyEights])


NAMESAKES = golden("own_rules.jsonl")


@pytest.mark.parametrize("name", NAMESAKES)
def test_a_rule_that_ships_does_not_take_the_place_of_a_users(name):
    text = json.dumps(NAMESAKES[name]["save"])
    game = load(text, house_rules=[OwnPenalty, PopOne])
    assert (fingerprint(game), len(game.history)) == (NAMESAKES[name]["seen"], 20)
    for save in (text, game.to_json()):
        with pytest.raises(RecordError, match="needs your own house rule 'penalty_cards', and not"):
            load(save, house_rules=[PopOne])
