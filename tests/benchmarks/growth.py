"""How cost grows with the length of a game and the size of a hand."""

import gc
import random
import tracemalloc
from functools import partial
from itertools import islice
from time import perf_counter

from quickquash import (
    ComboRules,
    QuashGame,
    QuashRules,
    best_partition,
    chance_of_going_out,
    find_combos,
    load,
    plan_going_out,
    quash,
    recognize,
    standard_deck,
)
from tests.benchmarks.workloads import timed


def lay_highest(game, actions):
    """Two players who lay their highest card and never discard go on for ever."""
    for _ in range(actions):
        seat = game.waiting_for[0]
        game.apply(seat, quash.Lay(max(game.state.hands[seat], key=lambda c: (c.rank - 2) % 13)))
    return game


def endless_game(actions):
    return lay_highest(QuashGame(2, seed=0, rules=QuashRules(max_rounds=None)), actions)


def apply_after(game, _):
    game = game.copy()
    gc.collect(1)  # Or the collector's first walk over the fresh copy is charged to apply.
    began = perf_counter()
    lay_highest(game, 500)
    return (perf_counter() - began) / 500


def load_per_action(actions):
    save = endless_game(actions).to_json()
    return lambda _: timed(load, [save]) / actions


def recognize_per_card(size):
    rules = ComboRules(decks=8)

    def measure(number):
        rng = random.Random(number)
        pairs = [rng.sample(standard_deck() * 4, size // 2) * 2 for _ in range(50)]
        return timed(partial(recognize, rules=rules), pairs) / size

    return measure


def rows():
    early, late = (partial(apply_after, endless_game(actions)) for actions in (0, 9_500))
    return [
        ("apply, actions 1-500", early, "actions 9,501-10,000", late),
        ("load, per action of 200", load_per_action(200), "of 2,000", load_per_action(2_000)),
        ("recognize, per card of 30", recognize_per_card(30), "of 300", recognize_per_card(300)),
    ]


def milliseconds(function, arguments):
    times = [timed(function, [argument]) * 1e3 for argument in arguments]
    return f"{sum(times) / len(times):.2f}/{max(times):.2f}"


def large_hands():
    rng, deck = random.Random(0), standard_deck(jokers=2)
    calls = {
        "first 100": lambda hand: list(islice(find_combos(hand), 100)),
        "in": lambda hand: hand[:7] in find_combos(hand),
        "sample": lambda hand: find_combos(hand).sample(rng),
        "largest": lambda hand: find_combos(hand).largest(),
        "additions": lambda hand: find_combos(hand).additions(hand[:4]),
    }
    for size in (25, 40, 54):
        hands = [rng.sample(deck, size) for _ in range(50)]
        times = ", ".join(f"{name} {milliseconds(call, hands)}" for name, call in calls.items())
        tracemalloc.start()
        for call in calls.values():
            call(hands[0])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield f"find_combos, {size} cards, mean/worst ms: {times}; peak {peak // 1024} KiB"

    for size in (20, 25, 30):
        hands = [rng.sample(deck, size) for _ in range(100)]
        yield f"best_partition, {size} cards, mean/worst ms: {milliseconds(best_partition, hands)}"

    hands = [rng.sample(deck, 7) for _ in range(2_000)]
    yield f"plan_going_out, 7 cards, mean/worst ms: {milliseconds(plan_going_out, hands)}"
    odds = milliseconds(chance_of_going_out, hands[:200])
    yield f"chance_of_going_out, 7 cards, mean/worst ms: {odds}"
    wilds = [card for card in deck if ComboRules().is_wild(card)]
    naturals = [card for card in deck if card not in wilds]
    hands = [
        rng.sample(wilds, count) + rng.sample(naturals, 20 - count)
        for count in range(13)
        for _ in range(100)
    ]
    yield f"plan_going_out, 20 cards with 0-12 wilds: {milliseconds(plan_going_out, hands)}"
