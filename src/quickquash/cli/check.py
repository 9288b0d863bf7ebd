"""``quickquash check``."""

import json
from argparse import Namespace

from quickquash import (
    QuickquashError,
    QuickyGame,
    explain,
    parse_cards,
    readings,
    recognize,
    to_data,
)
from quickquash.cli.files import read_rules_file


def run(arguments: Namespace) -> int:
    try:
        rules = read_rules_file(arguments.rules, QuickyGame)
        cards = parse_cards(" ".join(arguments.cards))
        combo = recognize(cards, rules)
    except QuickquashError as error:
        if not arguments.json:
            raise
        print(json.dumps({"error": str(error)}))
        return 2
    answer = {
        "is_combo": combo is not None,
        "combo": to_data(combo) if combo else None,
        "kinds": [reading.kind for reading in readings(cards, rules)],
        "explanation": explain(cards, rules),
    }
    print(json.dumps(answer) if arguments.json else answer["explanation"])
    return 0 if combo else 1
