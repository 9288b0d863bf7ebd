import doctest
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(__file__).with_name("typed_user.py")
OFFLINE = os.environ | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}  # Or it asks PyPI for a newer one.


# On Python 3.14 with NumPy 2.6, mypy 2.5 spends many minutes inside Gymnasium. We expose none of
# these parts of it.
MYPY_INI = """
[mypy]
[mypy-gymnasium.envs.*,gymnasium.spaces.utils,gymnasium.utils.*,gymnasium.vector.*,gymnasium.wrappers.*]
follow_imports = skip
"""


PAGES_ON_CARDS = ("cards", "combos", "other-games")


def write_the_manuals_examples(folder):
    for page in PAGES_ON_CARDS:
        text = (PROGRAM.parents[2] / f"docs/how-to/{page}.md").read_text(encoding="utf-8")
        examples = doctest.DocTestParser().get_examples(text)
        code = "".join(example.source for example in examples)
        (folder / f"on_{page.replace('-', '_')}.py").write_text(code, encoding="utf-8")


def test_a_users_program_and_the_manuals_cards_pass_strict_mypy_without_a_cast(tmp_path):
    (tmp_path / "mypy.ini").write_text(MYPY_INI)
    write_the_manuals_examples(tmp_path)
    command = [sys.executable, "-m", "mypy", "--strict", PROGRAM, *tmp_path.glob("*.py")]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


@pytest.mark.skipif(not shutil.which("node"), reason="pyright needs Node.js")
def test_those_and_the_kit_examples_pass_pyright(tmp_path):
    shutil.copy(PROGRAM, tmp_path)
    for name in ("blackjack", "crazy_eights", "hand_limit", "tribute"):
        shutil.copy(PROGRAM.parents[2] / "examples" / f"{name}.py", tmp_path)
    write_the_manuals_examples(tmp_path)
    settings = {"reportUnnecessaryTypeIgnoreComment": "error", "reportUnusedExpression": False}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", "pyright", "--pythonpath", sys.executable]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=OFFLINE)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_typed_users_program_runs():
    assert len(runpy.run_path(PROGRAM)["game"].history) == 3
