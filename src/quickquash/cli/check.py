"""``quickquash check``."""

import json
from argparse import Namespace

from quickquash import CardError, explain, parse_cards, readings, recognize, to_data


def run(arguments: Namespace) -> int:
    try:
        cards = parse_cards(" ".join(arguments.cards))
        combo = recognize(cards)
    except CardError as error:
        if not arguments.json:
            raise
        print(json.dumps({"error": str(error)}))
        return 2
    answer = {
        "is_combo": combo is not None,
        "combo": to_data(combo) if combo else None,
        "kinds": [reading.kind for reading in readings(cards)],
        "explanation": explain(cards),
    }
    print(json.dumps(answer) if arguments.json else answer["explanation"])
    return 0 if combo else 1
