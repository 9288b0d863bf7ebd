"""``quickquash rules``."""

from argparse import Namespace

from quickquash import write_rules
from quickquash.cli.lookup import game_named
from quickquash.cli.options import chosen_rules


def run(arguments: Namespace) -> int:
    rules = chosen_rules(arguments, game_named(arguments.game), None)
    print(write_rules(rules, comments=True), end="")
    return 0
