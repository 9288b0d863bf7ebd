"""The terminal says "Saved." only if the file holds its game."""

import errno
import os
import subprocess
import sys

import pytest
from crazy_eights import CrazyEights

from quickquash import QuashGame, QuickyGame, RecordError, load
from quickquash.cli import files
from tests.support.tables import quicky_table


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(quicky_table("9c 9d 4h", "4c 7d").to_json())
    return path


def test_a_file_that_another_terminal_replaced_is_not_called_saved(run, save, tmp_path):
    other = QuashGame().to_json()

    def replace_it(_):
        save.write_text(other)
        return "save"

    answers = [replace_it, "quit", "no", "save b.json", "quit"]
    status, printed = run("play", "--resume", "a.json", answers=answers)
    before, _, after = printed.partition("Saved.")
    assert "another program has changed it" in before
    assert "This game is not saved. Leave anyway?" in before
    assert (status, "b.json" in after, save.read_text()) == (0, True, other)
    assert isinstance(load((tmp_path / "b.json").read_text()), QuickyGame)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_ctrl_c_during_a_save_saves_and_exits_with_130(run, save, monkeypatch, step):
    real = getattr(os, step)

    def interrupted(*arguments):
        monkeypatch.setattr(os, step, real)
        real(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(files.os, step, interrupted)
    status, printed = run("play", "--resume", "a.json", answers=["draw"])
    assert (status, "Saved." in printed, "another program" in printed) == (130, True, False)
    assert str(load(save.read_text()).history[-1][1]) == "draw"


RACER = """
import sys
from pathlib import Path
from quickquash import RecordError, load
from quickquash.cli.files import SaveFile
for line in sys.stdin:
    file = SaveFile(Path("a.json"))
    game = load(file.contents)
    game.apply(int(line), next(iter(game.legal_actions(int(line)))))
    print("ready", flush=True)
    input()
    try:
        file.write(game)
        print(game.to_json(), flush=True)
    except RecordError:
        print("refused", flush=True)
"""


def test_of_two_processes_that_save_at_once_just_the_one_whose_move_is_stored_succeeds(save):
    def start():
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-c", RACER], cwd=save.parent, text=True, **pipes)

    def tell_each(racers):
        for seat, racer in enumerate(racers):
            print(seat, file=racer.stdin, flush=True)
        return sorted(racer.stdout.readline().strip() for racer in racers)

    with start() as first, start() as second:
        for seed in range(40):
            save.write_text(QuashGame(seed=seed).to_json())
            assert tell_each([first, second]) == ["ready", "ready"]
            assert tell_each([first, second]) == ["refused", save.read_text().strip()]
    assert [path.name for path in save.parent.iterdir()] == ["a.json"]


def test_the_command_for_resuming_names_the_bot(run):
    printed = run("play", "quash", "--bot", "search", "--save", "g.json", answers=["quit"])[1]
    command = printed.partition("Open it with: quickquash ")[2].strip()
    assert command == "play --resume g.json --bot search"
    assert "against the search bot" in run(*command.split(), answers=["quit"])[1]
    assert "against the greedy bot" in run("play", "--resume", "g.json", answers=["quit"])[1]
    printed = run(*command.split(), answers=["forfeit", "yes"])[1]
    assert printed.endswith("Open it with: quickquash replay g.json\n")


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_can_hold_a_save(run, save, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    assert "Saved." in run("play", "--resume", "a.json", answers=["draw", "quit"])[1]
    assert "draw" in [str(action) for _, action in load(save.read_text()).history]
    assert [path.name for path in save.parent.iterdir()] == ["a.json"]


def test_a_lock_that_is_held_too_long_is_told_in_one_sentence(save, monkeypatch):
    monkeypatch.setattr(files, "_SECONDS_TO_WAIT", 0.01)
    hold = "import sys, filelock\nwith filelock.FileLock(sys.argv[1]): print(flush=True); input()"
    command = [sys.executable, "-c", hold, save.with_name(".a.json.lock")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(RecordError, match=r"could not be acquired[^.]*\.$"):
            files.SaveFile(save).write(QuashGame())
        holder.communicate(b"\n")


def test_a_game_that_would_not_open_does_not_replace_its_last_good_save(run, tmp_path):
    game = CrazyEights(seed=1)
    for seat in (0, 1):
        game.apply(seat, game.parse_command("draw"))
    text = game.to_json()
    (tmp_path / "e.json").write_text(text)
    edited = "tests.support.own_games:Unstorable"
    status, printed = run("play", edited, "--resume", "e.json", answers=["draw", "quit", "yes"])
    assert ("Saved." in printed, "no JSON form for a Fraction" in printed) == (False, True)
    assert (status, (tmp_path / "e.json").read_text()) == (0, text)
