"""``quickquash play``."""

import os
from argparse import Namespace
from contextlib import suppress
from random import Random

from quickquash import AnyGame, QuashRules, QuickyRules, RulesError
from quickquash.bots.base import Seated
from quickquash.bots.matches import BotMaker
from quickquash.cli import options
from quickquash.cli.files import Reopening, SaveFile
from quickquash.cli.lookup import bot_named, default_bot, fewest_players, game_named
from quickquash.cli.session import Session


def run(arguments: Namespace) -> int:
    if arguments.resume:
        game, file = _resumed(arguments)
    else:
        game = _new_game(arguments)
        file = None
    rng = Random(arguments.seed)
    bot = arguments.bot or default_bot(type(game))
    maker = BotMaker(bot_named(bot, type(game)))
    bots = [Seated(maker.make(rng), seat) for seat in range(game.players)]
    if arguments.save not in (None, arguments.resume):
        if os.path.lexists(arguments.save):
            raise RulesError(
                f"{arguments.save} exists. Go on with it by --resume, or choose another name."
            )
        file = SaveFile(arguments.save)
        file.write(game)  # Better to learn now than at the end that it cannot be written.
    with suppress(ImportError):
        import readline  # noqa: F401  (Importing it gives input() line editing.)
    opponent = bot if arguments.resume else None
    return Session(game, bots, rng, file, _reopening(arguments)).play(opponent)


def _reopening(arguments: Namespace) -> Reopening:
    own_game = arguments.game if ":" in (arguments.game or "") else None
    own_rules = [name for name in arguments.house_rule or () if ":" in name]
    return Reopening(own_game, own_rules, arguments.bot)


def _resumed(arguments: Namespace) -> tuple[AnyGame, SaveFile]:
    path = arguments.resume
    classes = options.house_rules_named(arguments)
    if arguments.rules or arguments.set:
        flag = "--rules" if arguments.rules else "--set"
        raise RulesError(f"A save keeps its own rules, so {flag} cannot go with --resume.")
    file = SaveFile(path)
    game = options.saved_game(arguments, path, file.contents or options.read_bytes(path))
    if arguments.players not in (None, game.players):
        raise RulesError(f"{path} is a game for {game.players} players.")
    in_force = game.rules.house_rules if isinstance(game.rules, QuashRules | QuickyRules) else ()
    for cls in classes:
        if cls not in map(type, in_force):
            raise RulesError(f"A save keeps its own rules, and {path} does not have {cls.name}.")
    file.holds(game)
    return game, file


def _new_game(arguments: Namespace) -> AnyGame:
    if arguments.game:
        game_type = game_named(arguments.game)
    elif arguments.rules:
        is_quash = isinstance(options.rules_in_file(arguments, None, arguments.rules), QuashRules)
        game_type = game_named("quash" if is_quash else "quicky")
    else:
        raise RulesError("Name a game, quash or quicky, or give --rules FILE or --resume FILE.")
    players = fewest_players(game_type) if arguments.players is None else arguments.players
    rules = options.chosen_rules(arguments, game_type, arguments.rules)
    return game_type(players, seed=arguments.seed, rules=rules)
