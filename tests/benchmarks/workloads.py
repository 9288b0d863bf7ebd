"""Our work and the peers'. Each function takes a round number and returns seconds per unit."""

import os
import random
import subprocess
import sys
from functools import partial
from time import perf_counter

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

DECISIONS = 2_500
HANDS = 10_000
LETTERS = [str(card) for card in standard_deck()]
SYMBOLS = [card.symbol for card in standard_deck()]


def timed(function, arguments):
    began = perf_counter()
    for argument in arguments:
        function(argument)
    return (perf_counter() - began) / len(arguments)


class FreshHands:
    """Five-card hands, of which none comes twice in a run."""

    def __init__(self):
        self.rng = random.Random(0)
        self.seen = set()

    def take(self, deck):
        hands = []
        while len(hands) < HANDS:
            places = self.rng.sample(range(52), 5)
            if frozenset(places) not in self.seen:
                self.seen.add(frozenset(places))
                hands.append([deck[place] for place in places])
        return hands


def our_hands(fresh, deck, join, _):
    hands = [join(hand) for hand in fresh.take(deck)]
    began = perf_counter()
    for hand in hands:
        is_combo(hand)
    return (perf_counter() - began) / HANDS


def treys_cards(fresh, evaluate, _):
    hands = fresh.take(treys.Deck.GetFullDeck())
    began = perf_counter()
    for hand in hands:
        evaluate(hand, [])
    return (perf_counter() - began) / HANDS


def treys_texts(fresh, evaluate, _):
    hands = fresh.take(LETTERS)
    began = perf_counter()
    for hand in hands:
        evaluate([treys.Card.new(word) for word in hand], [])
    return (perf_counter() - began) / HANDS


def treys_text(fresh, evaluate, _):
    hands = [" ".join(hand) for hand in fresh.take(LETTERS)]
    began = perf_counter()
    for hand in hands:
        evaluate([treys.Card.new(word) for word in hand.split()], [])
    return (perf_counter() - began) / HANDS


def is_combo_rows():
    evaluate = treys.Evaluator().evaluate
    for form, deck, join, peer, theirs in [
        ("one text", LETTERS, " ".join, "treys, with Card.new", treys_text),
        ("one text with symbols", SYMBOLS, " ".join, "treys, from letters", treys_text),
        ("a list of texts", LETTERS, list, "treys, with Card.new", treys_texts),
        ("a list of cards", standard_deck(), list, "treys evaluate", treys_cards),
    ]:
        ours = partial(our_hands, FreshHands(), deck, join)
        yield f"is_combo, {form}", ours, peer, partial(theirs, FreshHands(), evaluate)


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
    for play, rules_type, names in [
        (quash_game, QuashRules, [ScoreCardsLeft]),
        (quicky_game, QuickyRules, [ScoreCardsLeft]),
        (quash_game, QuashRules, [War, Jokers, DiscardTriples]),
        (quicky_game, QuickyRules, [BlockSteals, PassLeft, TakeDiscard]),
    ]:
        ruled = partial(play, rules=rules_type(house_rules=[rule() for rule in names]))
        game = rules_type.__name__.removesuffix("Rules")
        label = ", ".join(rule.name.split("_")[0] for rule in names)
        yield f"{game} decision", partial(playouts, play), label, partial(playouts, ruled)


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
    envs = [partial(playouts, partial(our_episode, each.env())) for each in (quash_v0, quicky_v0)]
    spiel = partial(playouts, partial(spiel_episode, rl_environment.Environment("crazy_eights")))
    imports = [partial(import_time, module) for module in ("quickquash", "attrs")]
    return [
        *is_combo_rows(),
        ("Quash decision", quash, "RLCard uno step", uno),
        ("Quicky decision", quicky, "RLCard uno step", uno),
        ("Quash environment step", envs[0], "OpenSpiel rl_environment", spiel),
        ("Quicky environment step", envs[1], "OpenSpiel rl_environment", spiel),
        ("best_partition, ten cards", our_deadwood, "OpenSpiel min_deadwood", spiel_deadwood),
        ("import quickquash", imports[0], "import attrs", imports[1]),
        ("Quash decision", quash, "OpenSpiel crazy_eights", eights),
    ]
