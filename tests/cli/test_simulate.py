import csv
import json
import os
import signal
import subprocess
import sys
import time

import attrs
import pytest

from quickquash import QuickyGame
from quickquash.bots import GreedyBot, RandomBot, simulate
from quickquash.cli.simulate import as_text

TWENTY = ("simulate", "quicky", "--games", "20")


def test_json_and_csv_hold_the_librarys_figures(run):
    report = simulate(QuickyGame, [GreedyBot, RandomBot], 20, measure=lambda g: len(g.history))
    (data,) = json.loads(run(*TWENTY, "--json")[1])
    assert (data["wins"], data["counts"]) == (list(report.wins), report.counts)
    rows = list(csv.DictReader(run(*TWENTY, "--csv")[1].splitlines()))
    assert [{"seed": int(row["seed"]), "value": int(row["actions"])} for row in rows] == report.rows
    assert max(len(digits) for row in rows for digits in row["seed"].split("_")) == 3


def test_a_bot_of_your_own(run, tmp_path):
    (tmp_path / "my_bots.py").write_text("class Idle:\n    def choose(self, view): pass")
    assert "whose seed is" in run(*TWENTY, "--bots", "my_bots:Idle", "Greedy")[1]
    assert "Cannot find the bot" in run(*TWENTY, "--bots", "my_bots:Busy", "greedy")[1]
    assert "RandomBot 2" in run(*TWENTY, "--bots", "quickquash.bots:RandomBot", "random")[1]


def test_rules_are_compared_on_the_same_deals(run, tmp_path):
    for name, text in {"a": "", "b": "", "tame": "wilds = []"}.items():
        (tmp_path / name).write_text(text)
    printed = run(*TWENTY, "--rules", "a", "b", "--rules", "tame")[1]
    assert "b against a, on the same deals" in printed
    assert "actions: +0.0 (+0.0 to +0.0)" in printed
    a, tame = json.loads(run(*TWENTY, "--json", "--rules", "a", "tame")[1])
    mean, low, high = tame["changes"]["actions"]
    assert low < mean == pytest.approx(tame["mean_length"] - a["mean_length"]) != high
    for bot, name in enumerate(a["names"]):
        change = (tame["wins"][bot] - a["wins"][bot]) / 20
        assert tame["changes"][f"wins of {name}"][0] == pytest.approx(change)


def test_a_rule_that_one_file_names_is_not_switched_on_in_the_other(run, tmp_path):
    (tmp_path / "off").write_text("")
    (tmp_path / "on").write_text('house_rules = ["steal_back"]')
    flags = ["--json", "--house-rule", "steal_back:StealBack"]
    off, on = json.loads(run(*TWENTY, *flags, "--rules", "off", "on")[1])
    (standard,) = json.loads(run(*TWENTY, "--json")[1])
    assert off["counts"] == standard["counts"] != on["counts"]
    change = (on["counts"]["turns"] - off["counts"]["turns"]) / 20
    assert on["changes"]["turns"][0] == pytest.approx(change)
    assert json.loads(run(*TWENTY, *flags, "--rules", "off")[1])[0]["counts"] == on["counts"]


def test_a_narrow_interval_is_not_rounded_to_a_point():
    report = simulate(QuickyGame, [RandomBot, RandomBot], 1)
    rows = [{"winning_seats": "0", "actions": 9, "turns": 5}] * 10_000
    fewer = [{**rows[0], "turns": 4}] * 1000 + rows[1000:]
    a, b = (attrs.evolve(report, rows=each) for each in (rows, fewer))
    text = as_text([("a", a), ("b", b)])
    assert "turns: -0.100 (-0.106 to -0.094)" in text


def test_windows_gets_at_most_61_jobs(monkeypatch):
    from quickquash.cli import simulate as command

    with monkeypatch.context() as patch:
        patch.setattr(command, "sys", type("sys", (), {"platform": "win32"}))
        with command._workers(200) as pool:
            assert pool._max_workers == 61


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_does_not_wait_for_the_workers(tmp_path):
    bot = "import os, time\nclass Slow:\n    def choose(self, view):\n"
    bot += "        open(f'{os.getpid()}.begun', 'w').close(); time.sleep(999)"
    (tmp_path / "slow.py").write_text(bot)
    arguments = ["simulate", "quash", "--jobs", "2", "--bots", "slow:Slow", "slow:Slow"]
    command = [sys.executable, "-m", "quickquash", *arguments]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, process_group=0
    ) as process:
        while process.poll() is None and len(list(tmp_path.glob("*.begun"))) < 2:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        try:
            assert (process.wait(60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL] if os.name == "posix" else [])
def test_no_worker_outlives_the_command(tmp_path, ending):
    (tmp_path / "slow.py").write_text(
        "import time\nclass Slow:\n"
        "    def choose(self, view):\n        print(flush=True)\n        time.sleep(100)\n"
    )
    command = [sys.executable, "-m", "quickquash", "simulate", "quash", "--jobs", "2", "--bots"]
    process = subprocess.Popen(
        [*command, "slow:Slow", "random"], cwd=tmp_path, stdout=subprocess.PIPE
    )
    process.stdout.readline()
    process.send_signal(ending)
    process.communicate(timeout=30)  # The pipe closes only when every worker has gone too.
    assert process.returncode == -ending
