import runpy
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(__file__).with_name("typed_user.py")


def test_a_users_program_passes_strict_mypy_without_a_cast(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", PROGRAM]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_that_program_runs():
    assert len(runpy.run_path(PROGRAM)["game"].history) == 3
