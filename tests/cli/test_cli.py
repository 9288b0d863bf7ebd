import json
import os
import subprocess
import sys

import pytest

from quickquash import QuashGame, json_schema, load
from tests.support.tables import quicky_table


def process(*arguments, program=("-m", "quickquash"), typed=b"", **environment):
    command = [sys.executable, *program, *arguments]
    return subprocess.run(command, input=typed, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize(
    ("cards", "status", "text"),
    [
        (["Qs", "Kh", "Ad 2c 3s"], 0, "is a run from queen to three."),
        (["7h 7d 9c"], 1, "is not a combo"),
        (["7h", "J"], 2, "The suits matter here"),
        (["7h", "X"], 2, "Cannot read 'X'"),
        (["Queen,", "King,", "Ace,", "2,", "3"], 0, "is a run"),
        (["7h 7♥"], 2, "appears 2 times"),
    ],
)
def test_check(run, cards, status, text):
    assert run("check", *cards)[0] == status
    assert text in run("check", *cards)[1]
    json_status, printed = run("check", "--json", *cards)
    answer = json.loads(printed)
    assert json_status == status
    assert text in answer["error" if status == 2 else "explanation"]
    assert answer.get("is_combo") == [True, False, None][status]


def test_a_rules_file_goes_from_rules_to_check_play_and_simulate(run, tmp_path):
    text = run("rules", "quicky")[1].replace("#min_flush = 5", "min_flush = 3")
    text = text.replace(
        '#[[house_rules]]\n#name = "pass_left"', '[[house_rules]]\nname = "pass_left"'
    )
    (tmp_path / "ours.toml").write_text(text)
    assert run("check", "4h 6h 9h", "--rules", "ours.toml") == (
        0,
        "4h 6h 9h is a flush in hearts.\n",
    )
    assert "pass cards" in run("play", "--rules", "ours.toml")[1]
    ours, standard = (
        run("simulate", "quicky", "--games", "9", *flags)
        for flags in (["--rules", "ours.toml"], [])
    )
    assert (ours[0], ours == standard) == (0, False)
    assert (
        "ours.toml: These rules are for quicky" in run("play", "quash", "--rules", "ours.toml")[1]
    )


def test_schema_prints_the_librarys_schema(run):
    status, printed = run("schema", "quash")
    assert (status, json.loads(printed)) == (0, json_schema(QuashGame))


def test_help_tells_the_rules_in_force(run, tmp_path):
    (tmp_path / "war.toml").write_text('two_beats_ace = false\nhouse_rules = ["war"]')
    printed = run("play", "quash", "--rules", "war.toml", answers=["help"])[1]
    assert ("War: " in printed, "beats an ace" in printed) == (True, False)


def test_only_check_works_without_rich():
    blocked = (
        "import sys; sys.modules['rich'] = None; from quickquash.cli import main; exit(main())"
    )
    assert process("check", "7h 7d", program=("-c", blocked)).returncode == 0
    play = process("play", "quash", program=("-c", blocked))
    assert (play.returncode, play.stderr.count(b"\n")) == (2, 1)
    assert b"needs the cli extra" in play.stderr


@pytest.mark.parametrize("game", ["quash", "quicky"])
def test_a_whole_game_by_following_hints_and_its_replay(run, game):
    def hint_or_follow(printed):
        _, is_hint, hint = printed.partition("A bot would type: ")
        return hint.splitlines()[0] if is_hint else "yes" if "anyway?" in printed else "hint"

    arguments = ["play", game, "--players", "3", "--seed", "1", "--save", "game.json"]
    status, printed = run(*arguments, answers=[hint_or_follow] * 4000)
    assert status == 0
    assert " won" in printed.splitlines()[-2]
    status, replayed = run("replay", "game.json", "--seat", "0")
    assert run("replay", game, "--seat", "0", "game.json") == (status, replayed)
    assert status == 0
    assert " won" in replayed.splitlines()[-1]


def test_a_typo_asks_again(run):
    _, printed = run(
        "play", "quicky", answers=["", "[bold]mabye\x1b[2J", "draw", "help", "forfeit", "y"]
    )
    assert r"'[bold]mabye\x1b[2J' is not a move" in printed
    assert "First say whether" in printed
    assert "steal K♠ from 1" in printed
    assert printed.endswith("Bot 1 won, because you gave up.\n")


@pytest.mark.parametrize(
    ("leaving", "status"), [("quit", 0), (EOFError(), 0), (KeyboardInterrupt(), 130)]
)
def test_leaving_saves_and_the_game_resumes(run, tmp_path, leaving, status):
    assert (
        run("play", "quicky", "--seed", "1", "--save", "a.json", answers=["no", leaving])[0]
        == status
    )
    assert len(load((tmp_path / "a.json").read_text()).history) == 2
    assert "cannot change it" in run("play", "--resume", "a.json", answers=["no"])[1]
    assert "not over yet" in run("replay", "a.json")[1]
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


def test_saving_replaces_no_other_file_unasked(run, tmp_path):
    notes = tmp_path / "My Notes.txt"
    notes.write_text("mine")
    assert run("play", "quash", "--save", notes.name)[0] == 2
    _, printed = run("play", "quash", answers=["save My Notes.txt", "no", "save nowhere/a.json"])
    assert notes.read_text() == "mine"
    assert "Cannot save to nowhere" in printed
    assert "without saving" in printed
    run("play", "quash", answers=["save 'My Notes.txt'", "yes"])
    assert isinstance(load(notes.read_text()), QuashGame)


def test_a_failed_save_leaves_the_old_one_whole(run, tmp_path, monkeypatch):
    old = quicky_table("9c", "4c").to_json()
    (tmp_path / "a.json").write_text(old)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    status, printed = run("play", "--resume", "a.json", answers=["draw"])
    assert (status, "No space left" in printed) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play", "Name a game"),
        ("play quash --players 9", "from 2 to 4"),
        ("play quicky --resume quash.json", "not a game of quicky"),
        ("play --players 3 --resume quash.json", "for 2 players"),
        ("play --resume quash.json --rules a.toml", "keeps its own rules"),
        ("check 7h --rules missing.toml", "Cannot read missing.toml"),
        ("replay missing.json", "Cannot read missing.json"),
        ("replay cut.json", "cut short"),
        ("replay quash.json --seat 2", "from 0 to 1"),
        ("simulate quash --jobs 0", "--jobs"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(run, tmp_path, arguments, cause):
    (tmp_path / "quash.json").write_text(QuashGame().to_json())
    (tmp_path / "cut.json").write_text(QuashGame().to_json()[:99])
    status, printed = run(*arguments.split())
    assert (status, printed.count("\n")) == (2, 1)
    assert cause in printed


def test_simulate_gives_one_report_for_any_number_of_jobs(run):
    one, two = (run("simulate", "quicky", "--games", "20", "--jobs", jobs) for jobs in "12")
    assert one == two
    assert "games: 20" in one[1]


def test_colour_and_symbols_suit_the_terminal():
    def screen(**environment):
        options = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        typed = "♥\n".encode() + b"\xff\n"
        ended = process("play", "quash", "--seed", "1", typed=typed, **options | environment)
        assert (ended.returncode, ended.stderr) == (0, b"")
        return ended.stdout

    assert b"31m" in screen()
    assert "♠".encode() in screen()
    assert b"31m" not in screen(NO_COLOR="1")
    assert screen(PYTHONIOENCODING="ascii").isascii()


def test_check_gives_the_odds(run):
    status, printed = run("check", "--odds", "Ac Ad 7s Tc Jh Qd Ks")
    assert (status, "68.1% (32/47). An opponent's steal can spoil that." in printed) == (1, True)
    answer = json.loads(run("check", "--odds", "--json", "3c 5d 7h 9s Jc Qd Ah")[1])
    assert answer["chance_of_going_out"] == 0


def test_what_is_meant_for_a_file_is_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "toast.py").write_text(
        "import attrs\nfrom quickquash import HouseRule\n"
        "@attrs.frozen\nclass Toast(HouseRule):\n    name = 'toast'\n    word: str = ''\n"
    )
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    windows, flags = (
        {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": paths},
        ["--house-rule", "toast:Toast"],
    )
    printed = process("rules", "quash", *flags, "--set", "toast.word=santé", **windows).stdout
    assert "santé" in printed.decode("utf-8")
    (file := tmp_path / "é.toml").write_bytes(printed)
    ended = process(
        "simulate", "quash", "--games", "1", "--csv", "--rules", file, *flags, **windows
    )
    assert "é.toml" in ended.stdout.decode("utf-8")
