"""Our work and the peers'. Each function takes a round number and returns seconds per unit."""

import copy
import os
import random
import subprocess
import sys
from functools import partial
from time import perf_counter

import pokerkit
import pyspiel
import rlcard
import treys
from open_spiel.python import rl_environment

from quickquash import (
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    best_partition,
    is_combo,
    quicky,
    standard_deck,
)
from quickquash.envs import quash_v0, quicky_v0
from quickquash.house_rules import (
    BlockSteals,
    DiscardTriples,
    Jokers,
    PassLeft,
    ScoreCardsLeft,
    TakeDiscard,
    War,
)
from tests.support.gin import GIN, GIN_PEER, deadwood, for_open_spiel

DECISIONS = 5_000
HANDS = 20_000


def timed(function, arguments):
    began = perf_counter()
    for argument in arguments:
        function(argument)
    return (perf_counter() - began) / len(arguments)


class FreshHands:
    """Five-card hands, of which none comes twice in a run."""

    def __init__(self):
        self.rng, self.seen = random.Random(0), set()

    def take(self, deck):
        hands = []
        while len(hands) < HANDS:
            places = self.rng.sample(range(52), 5)
            if (key := frozenset(places)) not in self.seen:
                self.seen.add(key)
                hands.append([deck[place] for place in places])
        return hands


def our_hands(fresh, _):
    hands = fresh.take(standard_deck())
    began = perf_counter()
    for hand in hands:
        is_combo(hand)
    return (perf_counter() - began) / HANDS


def treys_hands(fresh, evaluate, _):
    hands, board = fresh.take(treys.Deck.GetFullDeck()), []
    began = perf_counter()
    for hand in hands:
        evaluate(hand, board)
    return (perf_counter() - began) / HANDS


def playouts(play_one, number):
    rng, decisions, began = random.Random(number), 0, perf_counter()
    while decisions < DECISIONS:
        decisions += play_one(rng)
    return (perf_counter() - began) / decisions


def finish(game, rng):
    decisions = 0
    while waiting := game.waiting_for:
        game.apply(waiting[0], game.legal_actions(waiting[0]).sample(rng))
        decisions += 1
    return decisions


def quash_game(rng, rules=None):
    return finish(QuashGame(2, seed=rng.getrandbits(64), rules=rules), rng)


def declared_no(game):
    for seat in range(game.players):
        game.apply(seat, quicky.Declare(False))
    return game


def quicky_game(rng, rules=None):
    game = QuickyGame(2, seed=rng.getrandbits(64), rules=rules)
    passes = game.waiting_for if len(game.waiting_for) > 1 else ()  # Under pass_left.
    for seat in passes:
        game.apply(seat, game.legal_actions(seat).sample(rng))
    return len(passes) + 2 + finish(declared_no(game), rng)


def house_rule_rows():
    """A random decision in the standard game, and the same under some house rules."""
    for play, rules_type, names, target in [
        (quash_game, QuashRules, [ScoreCardsLeft], "<= 2"),
        (quicky_game, QuickyRules, [ScoreCardsLeft], "<= 2"),
        (quash_game, QuashRules, [War, Jokers, DiscardTriples], "<= 5"),
        (quicky_game, QuickyRules, [BlockSteals, PassLeft, TakeDiscard], ""),
    ]:
        ruled = partial(play, rules=rules_type(house_rules=[rule() for rule in names]))
        game = rules_type.__name__.removesuffix("Rules")
        label = ", ".join(rule.name.split("_")[0] for rule in names)
        yield (
            f"{game} decision",
            partial(playouts, play),
            label,
            partial(playouts, ruled),
            target,
        )


def uno_game(env, rng):
    state, decisions = env.reset()[0], 0
    while not env.is_over():
        state, _ = env.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def crazy_eights_game(game, rng):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def our_episode(env, rng):
    env.reset(seed=rng.getrandbits(32))
    steps = 0
    while True:
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            return steps
        legal = observation["action_mask"].nonzero()[0].tolist()
        env.step(legal[0] if legal == [0, 1] else rng.choice(legal))  # In Quicky, declare no.
        steps += 1


def spiel_episode(env, rng):
    step, steps = env.reset(), 0
    while not step.last():
        seen = step.observations
        step = env.step([rng.choice(seen["legal_actions"][seen["current_player"]])])
        steps += 1
    return steps


def gin_hands(number):
    rng = random.Random(number)
    return [rng.sample(standard_deck(), 10) for _ in range(300)]


def our_deadwood(number):
    return timed(partial(best_partition, rules=GIN, cost=deadwood), gin_hands(number))


def spiel_deadwood(number):
    return timed(GIN_PEER.min_deadwood, list(map(for_open_spiel, gin_hands(number))))


def our_copy(_):
    game, rng = QuashGame(4, seed=0), random.Random(0)
    for _ in range(20):
        seat = game.waiting_for[0]
        game.apply(seat, game.legal_actions(seat).sample(rng))
    return timed(QuashGame.copy, [game] * 5_000)


def pokerkit_copy(_):
    automations = tuple(pokerkit.Automation)
    state = pokerkit.NoLimitTexasHoldem.create_state(automations, True, 0, (1, 2), 2, 200, 6)
    for _ in range(20):
        state.check_or_call()
    return timed(copy.deepcopy, [state] * 10)


def import_time(module, _):
    program = (
        f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    )
    # Installed packages have their bytecode cached, so let a checkout have it too.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", program], env=environment))


def rows():
    quash, quicky = partial(playouts, quash_game), partial(playouts, quicky_game)
    uno = partial(playouts, partial(uno_game, rlcard.make("uno", config={"seed": 0})))
    eights = partial(playouts, partial(crazy_eights_game, pyspiel.load_game("crazy_eights")))
    ours = partial(our_hands, FreshHands())
    theirs = partial(treys_hands, FreshHands(), treys.Evaluator().evaluate)
    envs = [partial(playouts, partial(our_episode, each.env())) for each in (quash_v0, quicky_v0)]
    spiel = partial(playouts, partial(spiel_episode, rl_environment.Environment("crazy_eights")))
    imports = [partial(import_time, module) for module in ("quickquash", "attrs")]
    return [
        ("is_combo, five new cards", ours, "treys evaluate", theirs),
        ("Quash decision", quash, "RLCard uno step", uno),
        ("Quicky decision", quicky, "RLCard uno step", uno),
        ("Quash environment step", envs[0], "OpenSpiel rl_environment", spiel),
        ("Quicky environment step", envs[1], "OpenSpiel rl_environment", spiel),
        ("best_partition, ten cards", our_deadwood, "OpenSpiel min_deadwood", spiel_deadwood),
        ("game.copy(), 20 actions in", our_copy, "PokerKit deepcopy", pokerkit_copy),
        ("import quickquash", imports[0], "import attrs", imports[1]),
        ("Quash decision", quash, "OpenSpiel crazy_eights", eights),
    ]
