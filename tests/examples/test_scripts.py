import re
import subprocess
import sys
from pathlib import Path

import pytest
from auction import Auction

from quickquash import QuickyGame, QuickyRules
from quickquash.testing import check_game

EXAMPLES = Path(__file__).parents[2] / "examples"
EXPECTED = {
    "quickstart.py": ([], ["is a run from queen to three", "game of Quash", "game of Quicky"]),
    "auction.py": ([], ["Bo chose to bid 1.", "Cy took 9h from the discard", "Cy had to draw 2"]),
    "blackjack.py": ([], ["The dealer shows ", "The dealer: "]),
    "combo_odds.py": (["--hands", "300"], ["go out within two plays (95% interval"]),
    "compare_rules.py": (["--games", "9"], ["only jokers wild", "chart is in compare_rules.png"]),
    "crazy_eights.py": ([], ["Bo drew a card.", " won ", "games: 10"]),
    "match.py": ([], ["Game 3: ", ": won 3, with ", " wins the match."]),
    "open_steal.py": ([], ["Ana looked at Bo's hand: 3d 7c 9s.", "Ana stole 9s from Bo."]),
    "steal_back.py": ([], ["to Bo's card taken back.", "Bo took "]),
    "jump_in.py": ([], ["Bo chose to jump in 9c 9d.", "Bo discarded 9c 9d."]),
    "turned_up_wild.py": ([], ["to the turned-up card.", " is wild."]),
    "hand_limit.py": ([], ["Choose 10 cards.", "Ana discarded "]),
    "tribute.py": ([], ["so it is war", "took 7h 7s 4c Kd", "3c went from Bo's hand"]),
    "rummy_melds.py": ([], ["Qh Kh Ah is not a combo", "deadwood: 2c 4d 7c 7d, 20 points"]),
    "house_rules.py": (
        [],
        ["had to draw 2", "3h 5h 6h 7h 9h is not a combo", "a tractor", "Seat 0 lost the round"],
    ),
}


SCRIPTS = sorted(set(EXAMPLES.glob("*.py")) - {EXAMPLES / "pygame_table.py"})  # It has its own.


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_an_example_runs(script, tmp_path):
    arguments, phrases = EXPECTED[script.name]
    command = [sys.executable, script, *arguments]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True, input="n\n")
    assert [phrase for phrase in phrases if phrase not in printed] == []
    if script.name == "quickstart.py":
        assert printed.count(" won by getting rid of every card.") == 2


def test_the_auction_is_a_sound_rule():
    rules = QuickyRules(house_rules=[Auction()])
    check_game(lambda seed: QuickyGame(3, seed=seed, rules=rules), games=5)


COMMANDS = [
    command
    for script in SCRIPTS
    for command in re.findall(r"^quickquash (.*)", script.read_text("utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_command_in_a_docstring_works_from_the_root(command):
    arguments = [sys.executable, "-m", "quickquash", *command.split()]
    done = subprocess.run(arguments, cwd=EXAMPLES.parent, input="quit\n", text=True, check=False)
    assert done.returncode == 0
