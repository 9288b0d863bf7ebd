"""Short ways to set up and move a game."""

from contextlib import suppress
from typing import Literal, get_args, get_origin

import attrs
import pytest

from quickquash import (
    IllegalActionError,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    RulesError,
    format_cards,
    quash,
    quicky,
)
from quickquash.serialization.hints import field_types, members


def quash_table(*decks, **options):
    return QuashGame.from_decks(decks, seed=0, rules=QuashRules(**options))


def lay(game, *cards):
    for seat, card in zip(game.waiting_for, cards, strict=True):
        game.apply(seat, quash.Lay(card))


def quicky_table(*hands, say=None, draw_pile="3s 4s 5s 6s 7s 8s", discard_pile=(), **options):
    """A game in which all have declared: no, unless ``say`` has a y for their seat."""
    game = QuickyGame.from_hands(
        hands, draw_pile=draw_pile, discard_pile=discard_pile, seed=0, rules=QuickyRules(**options)
    )
    for seat, answer in enumerate(say or "n" * len(hands)):
        game.apply(seat, quicky.Declare(answer == "y"))
    return game


def do(game, commands):
    """Take each command for the seat that is waited for, and return the last one's events."""
    for command in commands.split(";"):
        events = game.apply(game.waiting_for[0], game.parse_command(command))
    return events


def hand(game, seat):
    return format_cards(game.view(seat).hand)


def result(game):
    return game.outcome and (game.outcome.winners, game.outcome.losers, game.outcome.reason)


def refusal(game, seat, action):
    """The code with which the action is refused, after checking that it changed nothing."""
    if isinstance(action, str):
        action = game.parse_command(action)
    before = (game.state, game.history, game.events(None))
    with pytest.raises(IllegalActionError) as caught:
        game.apply(seat, action)
    assert (game.state, game.history, game.events(None)) == before
    assert game.check(seat, action).args == caught.value.args
    assert not game.is_legal(seat, action)
    return caught.value.code


def random_move(game, rng):
    """A seat and an action. Yes is rarely declared, since it ends most games at once."""
    seat = rng.choice([seat for seat in range(game.players) if game.legal_actions(seat)])
    action = game.legal_actions(seat).sample(rng)
    return seat, quicky.Declare(rng.random() < 0.08) if type(action) is quicky.Declare else action


def advance(game, rng, actions, forfeits=False):
    for _ in range(actions):
        if game.is_over:
            break
        if forfeits and rng.random() < 0.02:
            game.forfeit(rng.choice(game.view(None).active))
        else:
            game.apply(*random_move(game, rng))
    return game


def varied_options(rules):
    """The rules, and then a copy for each other value of an option that is a switch or a count."""
    yield rules
    for name, hint in field_types(type(rules)).items():
        if hint is bool:
            values = [True, False]
        elif get_origin(hint) is Literal:
            values = get_args(hint)
        else:
            values = [0, 1, 2] if int in members(hint) else []
        for value in values:
            if value != getattr(rules, name):
                with suppress(RulesError):
                    yield attrs.evolve(rules, **{name: value})


def varied_games(game_type, rules, players=3, seeds=12):
    """Games that between them reach what is rare, or is behind an option. The usual come first."""
    for options in varied_options(rules):
        for seed in range(seeds):
            game = game_type(players, seed=seed, rules=options)
            if game_type is QuickyGame and seed % 3 == 2:  # Reshuffles and passes come at once.
                game = QuickyGame.from_hands(
                    game.state.hands, draw_pile=(), seed=seed, rules=options
                )
            yield game
