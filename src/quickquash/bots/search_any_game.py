"""Flat Monte Carlo search, for a game of which nothing is known but how to guess its cards."""

from random import Random
from time import monotonic

from quickquash import Game, View, kit
from quickquash.bots.base import score, some_of

_MOST_CANDIDATES = 12  # With more, each would get too few playouts to tell them apart.
_MOST_ACTIONS = 300  # Random play may never end a game. A playout this long counts as a draw.


def best_action(
    game_type: type[Game], view: View[kit.Action], playouts: int, deadline: float, rng: Random
) -> kit.Action:
    """Play each candidate out at random from the same guesses, and take the one that wins most."""
    candidates = some_of(view.legal_actions(), _MOST_CANDIDATES, rng)
    totals = dict.fromkeys(candidates, 0)
    if len(totals) == 1:
        return candidates[0]
    for _ in range(max(1, playouts // len(totals))):
        guess = game_type.from_view(view, rng.getrandbits(64))
        seed = rng.getrandbits(64)
        for action in totals:
            totals[action] += _playout(guess.copy(), view.player, action, Random(seed))
        if monotonic() >= deadline:
            break
    return max(totals, key=totals.__getitem__)


def _playout(game: Game, player: int, action: kit.Action, rng: Random) -> int:
    game.apply(player, action)
    for _ in range(_MOST_ACTIONS):
        if game.outcome:
            return score(game.outcome, player)
        seat = rng.choice(game.waiting_for)
        game.apply(seat, game.legal_actions(seat).sample(rng))
    return 0
