"""Flat Monte Carlo search, for a game of which nothing is known but how to guess its cards."""

from itertools import islice
from random import Random
from time import monotonic

from quickquash import Game, View, kit

_MOST_CANDIDATES = 12
_MOST_ACTIONS = 300


def best_action(
    game_type: type[Game], view: View[kit.Action], playouts: int, deadline: float, rng: Random
) -> kit.Action:
    """Play each candidate out at random from the same guesses, and take the one that wins most."""
    legal = view.legal_actions()
    candidates = list(islice(legal, _MOST_CANDIDATES + 1))
    if len(candidates) > _MOST_CANDIDATES:
        candidates = [legal.sample(rng) for _ in range(_MOST_CANDIDATES)]
    totals = dict.fromkeys(candidates, 0)
    for _ in range(max(1, playouts // len(totals)) if len(totals) > 1 else 0):
        guess, seed = game_type.from_view(view, rng.getrandbits(64)), rng.getrandbits(64)
        for action in totals:
            totals[action] += _playout(guess.copy(), view.player, action, Random(seed))
        if monotonic() >= deadline:
            break
    return max(totals, key=totals.__getitem__)


def _playout(game: Game, player: int, action: kit.Action, rng: Random) -> int:
    game.apply(player, action)
    for _ in range(_MOST_ACTIONS):
        if game.outcome:
            return (player in game.outcome.winners) - (player in game.outcome.losers)
        seat = rng.choice(game.waiting_for)
        game.apply(seat, game.legal_actions(seat).sample(rng))
    return 0
