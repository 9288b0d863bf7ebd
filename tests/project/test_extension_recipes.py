"""Each change in the architecture page's recipes works, or fails loudly until it is finished."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import attrs
import pytest

import quickquash
from quickquash import QuashGame, QuickyGame, kit, quash, quicky
from tests.support.tables import do

ACTION = (
    '@attrs.frozen\nclass Shout(action.Action):\n    tag = "shout"\n\nStandardAction = Shout | '
)
EVENT = "@attrs.frozen\nclass Shouted(PublicEvent):\n    pass\n\nEvent = Shouted | ("
MOMENT = '@attrs.frozen\nclass Waving(Moment):\n    tag = "waving"\n\n{0}Moment = Waving | '
COUNTER = ("quicky/state.py", "    has_declarations: bool = True\n", "{}    draws: int = 0\n")
COUNTING = (
    "quicky/transitions.py",
    "        self.state.has_drawn = True\n",
    "{}        self.state.draws += 1\n",
)
SHOWN = ("quicky/view.py", '    tag = "quicky_view"', "    draws: int = 0\n{}")
PLAY = """
from quickquash import *
game = QuickyGame(seed=1)
for command in ("no", "no", "draw"):
    game.apply(game.waiting_for[0], game.parse_command(command))
"""


def run_edited(folder, edits, *command):
    """What Python prints when it is run on a copy of the source with these edits."""
    source = shutil.copytree(Path(quickquash.__file__).parent, folder / "quickquash")
    for name, old, new in edits:
        text = (source / name).read_text(encoding="utf-8")
        assert old in text
        (source / name).write_text(text.replace(old, new.format(old), 1), encoding="utf-8")
    ended = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True)
    return ended.stdout + ended.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "old", "new", "failing"),
    [
        ("actions", "StandardAction = ", ACTION, ["legality", "transitions"]),
        ("events", "Event = (", EVENT, ["transfers", "tracking"]),
        ("moments", "{0}Moment = ", MOMENT, ["agenda"]),
    ],
    ids=["action", "event", "moment"],
)
def test_a_new_class_fails_mypy_wherever_it_is_unhandled(tmp_path, module, old, new, failing):
    games = ("quash", "quicky")
    edits = [(f"{g}/{module}.py", old.format(g.title()), new.format(g.title())) for g in games]
    printed = run_edited(tmp_path, edits, "-m", "mypy", "--strict", "quickquash/loading.py")
    files = {line.split(":")[0] for line in printed.splitlines()}
    assert files >= {f"quickquash/{game}/{part}.py" for game in games for part in failing}


def test_a_new_quicky_action_needs_a_rule_for_when_it_is_allowed(tmp_path):
    row = ("quicky/legality.py", "    Draw:  ", "    Shout: (None, None, None),\n{}")
    name = ("quicky/legality.py", "_PLAIN: ", "from quickquash.quicky.actions import Shout\n{}")
    edits = [("quicky/actions.py", "StandardAction = ", ACTION), row, name]
    printed = run_edited(tmp_path, edits, "-c", PLAY + "game.legal_actions(0).types()")
    assert "Nothing says when in a turn Shout is allowed" in printed


@pytest.mark.parametrize(
    ("edits", "complaint"),
    [
        ([COUNTER], "QuickyState.draws gets no value"),
        ([COUNTER, SHOWN], "QuickyView.draws gets no value"),
    ],
)
def test_from_events_refuses_to_invent_a_new_counter(tmp_path, edits, complaint):
    assert complaint in run_edited(tmp_path, edits, "-c", PLAY + "game.from_events(game.events(0))")


def test_a_new_counter_is_copied_and_leaves_old_saves_valid(tmp_path):
    program = PLAY + "print(load(game.to_json())._now.state.copy().draws, game.to_json())"
    game = QuickyGame(seed=1)
    do(game, "no; no; draw")
    assert run_edited(tmp_path, [COUNTER, COUNTING], "-c", program) == f"1 {game.to_json()}\n"


def test_a_new_option_is_written_only_when_it_is_changed(tmp_path):
    edit = ("quash/options.py", "    _rule_set: ", "    fast: bool = False\n{}")
    program = PLAY + "print([to_data(QuashRules(fast=b)).get('fast') for b in (False, True)])"
    assert run_edited(tmp_path, [edit], "-c", program) == "[None, True]\n"


@pytest.mark.parametrize(("game", "module"), [(QuashGame(), quash), (QuickyGame(), quicky)])
def test_every_action_has_a_row_in_the_table_of_phases(game, module):
    assert set(game.legal_actions(0)._types) == set(get_args(module.Action)) - {kit.HouseAction}


@pytest.mark.parametrize(("game", "module"), [(QuashGame, quash), (QuickyGame, quicky)])
def test_every_event_and_moment_is_in_its_games_union(game, module):
    classes = [*vars(module.events).values(), *vars(module.moments).values()]
    tagged = {cls for cls in classes if isinstance(cls, type) and hasattr(cls, "tag")}
    own = {cls for cls in tagged if issubclass(cls, kit.Event | kit.Moment)}
    assert own <= {*game.definition.event_types, *game.definition.moments}


@pytest.mark.parametrize("game", [QuashGame(), QuickyGame()])
def test_a_view_is_given_every_field_that_it_shares_with_the_state(game):
    state = game._now.state.copy()
    shared = attrs.fields_dict(type(state)).keys() & attrs.fields_dict(type(game.view(0)))
    marks = {
        name: [] for name in shared - {"rules", "house", "turn", "stolen_card", "declarations"}
    }
    view = game.definition.view(attrs.evolve(state, **marks), 0)
    assert [name for name, mark in marks.items() if getattr(view, name) is not mark] == []
