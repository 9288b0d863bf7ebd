"""``quickquash schema``."""

import json
from argparse import Namespace

from quickquash import json_schema
from quickquash.cli.files import read_rules_file
from quickquash.cli.lookup import GAMES


def run(arguments: Namespace) -> int:
    game = GAMES[arguments.game]
    print(json.dumps(json_schema(game, read_rules_file(arguments.rules, game)), indent=2))
    return 0
