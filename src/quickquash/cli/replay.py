"""``quickquash replay``."""

from argparse import Namespace

from quickquash import IllegalActionError, describe, format_cards
from quickquash.cli.options import read_bytes, saved_game
from quickquash.cli.screen import Screen


def run(arguments: Namespace) -> int:
    game = saved_game(arguments, arguments.file, read_bytes(arguments.file))
    screen = Screen()
    stages = [game]
    if arguments.hands:
        try:
            for _ in game.history:
                earlier = stages[-1].copy()
                earlier.undo()
                stages.append(earlier)
        except IllegalActionError as error:
            screen.say(f"Only the last hands can be shown. {error}", "yellow")
    told = 0
    shown = None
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
