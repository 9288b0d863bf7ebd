"""The commands that print an answer, and need no extra: ``check``, ``rules`` and ``schema``."""

import json
from argparse import Namespace
from contextlib import suppress
from typing import cast

import quickquash
from quickquash import chance_of_going_out, explain, is_combo, readings, recognize, to_data
from quickquash.cli.hints import odds_sentence
from quickquash.cli.lookup import game_named
from quickquash.cli.options import chosen_rules
from quickquash.errors import CardError, QuickquashError
from quickquash.quicky import QuickyGame, QuickyRules


def check(arguments: Namespace) -> int:
    try:
        rules = cast(QuickyRules, chosen_rules(arguments, QuickyGame, arguments.rules))
        answer = _answer(" ".join(arguments.cards), rules, arguments.odds)
    except QuickquashError as error:
        if not arguments.json:
            raise
        print(json.dumps({"error": str(error)}))
        return 2
    print(json.dumps(answer) if arguments.json else answer["explanation"])
    return 0 if answer["is_combo"] else 1


def _answer(text: str, rules: QuickyRules, with_odds: bool) -> dict[str, object]:
    explanation = explain(text, rules)
    answer: dict[str, object] = {"is_combo": is_combo(text, rules), "combo": None, "kinds": []}
    with suppress(CardError):  # Ranks without suits make no particular combo.
        combo = recognize(text, rules)
        answer["combo"] = combo and to_data(combo)
        answer["kinds"] = [reading.kind for reading in readings(text, rules)]
    if with_odds:
        chance = chance_of_going_out(text, rules)
        answer["chance_of_going_out"] = float(chance)
        explanation += f"\n{odds_sentence(chance, rules)}"
    return answer | {"explanation": explanation}


def rules_file(arguments: Namespace) -> int:
    rules = chosen_rules(arguments, game_named(arguments.game), None)
    print(quickquash.write_rules(rules, comments=True), end="")
    return 0


def schema(arguments: Namespace) -> int:
    game = game_named(arguments.game)
    is_chosen = arguments.rules or arguments.house_rule or arguments.set
    rules = chosen_rules(arguments, game, arguments.rules) if is_chosen else None
    print(json.dumps(quickquash.json_schema(game, rules), indent=2))
    return 0
