"""``quickquash play``."""

import os
from argparse import Namespace
from contextlib import suppress
from random import Random
from typing import Any

from quickquash import Game, RulesError, quash
from quickquash.cli.files import read_game, read_rules_file, write_game
from quickquash.cli.lookup import BOTS, GAMES
from quickquash.cli.session import Sitting


def run(arguments: Namespace) -> int:
    game, path = _game(arguments), arguments.save or arguments.resume
    if path != arguments.resume:
        if os.path.lexists(path):
            raise RulesError(f"{path} exists. Go on with it by --resume, or choose another name.")
        write_game(game, path)  # Better to learn now than at the end that it cannot be written.
    rng = Random(arguments.seed)
    bots = [BOTS[arguments.bot](seed=rng.getrandbits(64)) for _ in range(game.players)]
    with suppress(ImportError):
        import readline  # noqa: F401  (Importing it gives input() line editing.)
    return Sitting(game, bots, rng, path).play()


def _game(arguments: Namespace) -> Game:
    if arguments.resume is None:
        return _new_game(arguments)
    if arguments.rules:
        raise RulesError("A save keeps its own rules, so --rules cannot go with --resume.")
    game = read_game(arguments.resume)
    if arguments.game and not isinstance(game, GAMES[arguments.game]):
        raise RulesError(f"{arguments.resume} is not a game of {arguments.game}.")
    if arguments.players not in (None, game.players):
        raise RulesError(f"{arguments.resume} is a game for {game.players} players.")
    return game


def _new_game(arguments: Namespace) -> Game:
    game_type: Any = GAMES.get(arguments.game)
    rules = read_rules_file(arguments.rules, game_type)
    if rules and not game_type:
        game_type = GAMES["quash" if isinstance(rules, quash.QuashRules) else "quicky"]
    if not game_type:
        raise RulesError("Name a game, quash or quicky, or give --rules FILE or --resume FILE.")
    players = 2 if arguments.players is None else arguments.players
    game: Game = game_type(players, seed=arguments.seed, rules=rules)
    return game
