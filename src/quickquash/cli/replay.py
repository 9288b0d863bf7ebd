"""``quickquash replay``."""

from argparse import Namespace

from quickquash import RulesError, describe, format_cards, load
from quickquash.cli.files import read_bytes
from quickquash.cli.lookup import game_named
from quickquash.cli.options import house_rules_named
from quickquash.cli.screen import Screen


def run(arguments: Namespace) -> int:
    games = [game_named(arguments.game)] if arguments.game else []
    game = load(read_bytes(arguments.file), games=games, house_rules=house_rules_named(arguments))
    if games and type(game) not in games:
        raise RulesError(f"{arguments.file} is not a game of {arguments.game}.")
    screen = Screen()
    stages = [game]
    for _ in game.history if arguments.hands else ():
        stages.append(stages[-1].copy())
        stages[-1].undo()
    told, shown = 0, None
    for stage in reversed(stages):
        for event in stage.events(arguments.seat, told):
            screen.show(describe(event))
            told += 1
        if arguments.hands and stage.state.hands != shown:
            shown = stage.state.hands
            hands = (f"Seat {seat}: {format_cards(hand) or '-'}" for seat, hand in enumerate(shown))
            screen.show("    " + " | ".join(hands), "dim")
    if not game.is_over:
        screen.say("The game is not over yet.")
    return 0
