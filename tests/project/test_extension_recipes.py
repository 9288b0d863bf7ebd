"""An action that a game does not handle is a type error."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import quickquash
from quickquash import QuashGame, QuickyGame, kit, quash, quicky

NEW = """
@attrs.frozen
class Shout(action.Action):
    tag = "shout"


StandardAction = Shout | """


@pytest.mark.slow
def test_a_new_action_fails_mypy_until_it_is_validated_and_carried_out(tmp_path):
    source = shutil.copytree(Path(quickquash.__file__).parent, tmp_path / "quickquash")
    for game in ("quash", "quicky"):
        actions = source / game / "actions.py"
        actions.write_text(actions.read_text().replace("\nStandardAction = ", NEW))
    command = [sys.executable, "-m", "mypy", "--strict", "quickquash/loading.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    unhandled = {line.split(":")[0] for line in printed.splitlines() if "assert_never" in line}
    assert unhandled >= {
        f"quickquash/{game}/{part}.py"
        for game in ("quash", "quicky")
        for part in ("legal", "transitions")
    }


@pytest.mark.parametrize(("game", "module"), [(QuashGame(), quash), (QuickyGame(), quicky)])
def test_every_action_has_a_row_in_the_table_of_phases(game, module):
    assert set(game.legal_actions(0)._types) == set(get_args(module.Action)) - {kit.HouseAction}
