"""--house-rule, --set and module:Game."""

import json
import subprocess
import sys
from importlib.metadata import version
from itertools import pairwise

import pytest
from jump_in import JumpIn

from quickquash import QuickyGame, QuickyRules, read_rules
from quickquash.house_rules import PassLeft
from tests.support.durak import Durak
from tests.support.tables import do, quicky_table

EIGHTS, OPEN_STEAL = "crazy_eights:CrazyEights", "open_steal:OpenSteal"


def as_a_bot(printed):
    return printed.rpartition("A bot would type: ")[2].splitlines()[0]


def follow_hints(printed):
    if "Do it anyway?" in printed:
        return "yes"
    return as_a_bot(printed) if "A bot would type" in printed else "hint"


def test_version(run, capsys):
    with pytest.raises(SystemExit):
        run("--version")
    assert capsys.readouterr().out == f"quickquash {version('quickquash')}\n"


def test_flags_make_the_same_rules_as_a_file(run):
    flags = ["--house-rule", "Pass-Left", "--set", "pass_left.count=2", "--set", "wilds=K 2"]
    printed = run("rules", "quicky", *flags, "--set", "Max Rounds = unlimited")[1]
    wanted = QuickyRules(house_rules=[PassLeft(2)], wilds="K 2", max_rounds=None)
    assert read_rules(printed, QuickyGame) == wanted


def test_flags_go_on_top_of_a_file(run, tmp_path):
    (tmp_path / "r.toml").write_text("min_flush = 4\nmin_run = 3")
    assert run("check", "4h 6h 9h", "--rules", "r.toml", "--set", "min_flush=3")[0] == 0
    assert run("check", "4h 5d 6c", "--rules", "r.toml", "--set", "min_flush=3")[0] == 0


def test_your_rule_is_played_saved_resumed_and_replayed(run):
    flag = ["--house-rule", OPEN_STEAL]
    printed = run("play", "quicky", *flag, "--save", "a.json", answers=["no", "quit"])[1]
    assert f"quickquash play --resume a.json --house-rule {OPEN_STEAL}" in printed
    assert run("play", "--resume", "a.json", *flag, answers=["quit"])[0] == 0
    assert run("replay", "a.json", *flag)[0] == 0
    status, printed = run("replay", "a.json")
    assert (status, "as --house-rule module:Class" in printed) == (2, True)
    assert "Pick" in json.loads(run("schema", "quicky", *flag)[1])["$defs"]
    assert run("simulate", "quicky", *flag, "--games", "4", "--jobs", "2")[0] == 0


def test_a_file_cannot_import_code(run, tmp_path):
    (tmp_path / "r.toml").write_text(f'house_rules = ["{OPEN_STEAL}"]')
    status, printed = run("check", "7h 7d", "--rules", "r.toml")
    assert (status, "No house rule is named" in printed) == (2, True)


def test_your_game_works_with_each_command(run, tmp_path):
    flags = ["--set", "hand_size=2", "--seed", "1", "--bot", "random", "--save", "a.json"]
    status, printed = run("play", EIGHTS, *flags, answers=["help", *["hint", as_a_bot] * 200])
    assert (status, "Top: " in printed, "Empty your hand" in printed) == (0, True, True)
    assert f"quickquash replay {EIGHTS} a.json" in printed
    assert "won" in run("replay", EIGHTS, "a.json")[1].splitlines()[-1]
    assert run("rules", EIGHTS) == (0, "hand_size = 5\n")
    assert "eights_view" in run("schema", EIGHTS)[1]
    assert "SearchBot" in run("simulate", EIGHTS, "--games", "1", "--set", "hand_size=1")[1]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("rules quash --house-rule wars", "Did you mean 'war'?"),
        ("rules quash --house-rule pass_left", "is for quicky, not for quash"),
        ("rules quash --house-rule json:loads", "is not a house rule"),
        ("rules quash --house-rule nowhere:Rule", "Cannot find the house rule"),
        ("rules quicky --house-rule examples/jump_in.py", "write examples.jump_in:JumpIn"),
        ("rules quicky --house-rule jump_in.py:JumpIn", "write examples.jump_in:JumpIn"),
        ("rules examples/crazy_eights.py", "write examples.jump_in:JumpIn"),
        ("rules quash --house-rule quickquash:HouseRule", "has no name"),
        ("rules json:loads", "is not a game"),
        (f"rules {EIGHTS} --house-rule war", "for Quash and Quicky only"),
        (f"simulate {EIGHTS} --bots greedy random", "greedy bot cannot play CrazyEights"),
        ("rules quash --set hand_size", "takes OPTION=VALUE"),
        ("rules quash --set handsize=3", "Did you mean 'hand_size'?"),
        ("rules quash --set jokers.count=3", "needs the house rule 'jokers'"),
        ("rules quicky --set kinds=[", "as JSON"),
        ("play --resume a.json --set decks=2", "keeps its own rules"),
        ("play --resume a.json --house-rule teams", "does not have teams"),
    ],
)
def test_a_wrong_flag_is_explained(run, tmp_path, command, why):
    (tmp_path / "a.json").write_text(QuickyGame().to_json())
    status, printed = run(*command.split())
    assert (status, why in printed) == (2, True), printed


def test_the_current_folder_comes_before_the_standard_library(tmp_path):
    rule = "import quickquash\nclass Rule(quickquash.HouseRule):\n    name = 'mine'\n"
    (tmp_path / "test.py").write_text(rule)
    program = "import sys, quickquash.cli as cli; cli.main(sys.argv[1:])"
    command = [sys.executable, "-P", "-c", program, "rules", "quash", "--house-rule", "test:Rule"]
    assert b'name = "mine"' in subprocess.check_output(command, cwd=tmp_path)


def test_the_terminal_pauses_for_an_action_out_of_turn(run, tmp_path):
    game = quicky_table("9c 9d 7c 4h", "9s 9h 3c 5d Qc", house_rules=[JumpIn()], draw_pile="Tc 6s")
    do(game, "draw; end")
    resume = ["play", "--resume", "a.json", "--house-rule", "jump_in:JumpIn"]
    for answer, has_jumped in [("jump in 9c 9d", True), ("", False)]:
        (tmp_path / "a.json").write_text(game.to_json())
        printed = run(*resume, answers=[answer])[1]
        assert printed.count("Or press Enter to let it go.") == 1
        assert ("You discarded 9" in printed) == has_jumped


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("quash", "tests.support.ordinary_rules:Revolution"),
        ("quash", "tests.support.ordinary_rules:ShowTwo"),
        ("quicky", "tests.support.ordinary_rules:FlushShows"),
        ("quicky", "steal_back:StealBack"),
        ("quicky", "jump_in:JumpIn"),
    ],
)
def test_an_ordinary_rule_is_played_to_the_end(run, game, rule):
    quick = ["--set", "loser_keeps_own_card=no"] * (game == "quash")
    flags = ["--house-rule", rule, "--seed", "3", *quick]
    status, printed = run("play", game, *flags, answers=[follow_hints] * 600)
    assert (status, " won" in printed.splitlines()[-1]) == (0, True)


TYPO = """
from quickquash import kit

class Typo(kit.HouseRule):
    name = "typo"

    def after_declare(self, table, moment):
        table.draw(moment.playr)
"""


@pytest.mark.parametrize("command", ["play quicky", "simulate quicky", "simulate quicky --jobs 2"])
def test_a_fault_in_your_rule_is_shown_with_its_file_line_and_error(run, tmp_path, command):
    (tmp_path / "typo_rule.py").write_text(TYPO)
    sys.modules.pop("typo_rule", None)
    printed = run(*command.split(), "--house-rule", "typo_rule:Typo", answers=["no"])[1]
    assert "typo_rule.py, line 8: AttributeError: 'AfterDeclare' object has no attribute" in printed


def test_simulate_seats_as_many_bots_as_your_game_needs(run, tmp_path):
    (tmp_path / "for_four.py").write_text(
        "from crazy_eights import *\n"
        "class Four(CrazyEights):\n"
        "    definition = type('Definition', (Eights,), {'player_counts': range(4, 5)})()\n"
    )
    status, printed = run("simulate", "for_four:Four", "--games", "1")
    assert (status, "seat 3" in printed) == (0, True)


def test_the_terminal_pauses_for_a_move_out_of_turn_in_your_game(run):
    hand = Durak(3, seed=1).view(0).hand
    first, second = next(pair for pair in pairwise(hand) if pair[0].rank is pair[1].rank)
    arguments = ["play", "tests.support.durak:Durak", "--players", "3", "--seed", "1"]
    printed = run(*arguments, answers=[f"attack {first}", f"attack {second}", "hand"])[1]
    assert "Or press Enter to let it go." in printed
    assert str(second.symbol) not in printed.rpartition("Your hand:")[2].splitlines()[0]
