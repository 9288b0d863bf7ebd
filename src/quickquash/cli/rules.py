"""``quickquash rules``."""

from argparse import Namespace

from quickquash import write_rules
from quickquash.cli.lookup import GAMES


def run(arguments: Namespace) -> int:
    print(write_rules(GAMES[arguments.game].definition.default_rules, comments=True), end="")
    return 0
