"""``quickquash schema``."""

import json
from argparse import Namespace

from quickquash import json_schema
from quickquash.cli.lookup import game_named
from quickquash.cli.options import chosen_rules


def run(arguments: Namespace) -> int:
    game = game_named(arguments.game)
    is_chosen = arguments.rules or arguments.house_rule or arguments.set
    rules = chosen_rules(arguments, game, arguments.rules) if is_chosen else None
    print(json.dumps(json_schema(game, rules), indent=2))
    return 0
