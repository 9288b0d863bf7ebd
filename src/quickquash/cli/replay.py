"""``quickquash replay``."""

from argparse import Namespace

from quickquash import describe
from quickquash.cli.files import read_game
from quickquash.cli.screen import Screen


def run(arguments: Namespace) -> int:
    game, screen = read_game(arguments.file), Screen()
    for event in game.events(arguments.seat):
        screen.show(describe(event))
    if not game.is_over:
        screen.say("The game is not over yet.")
    return 0
