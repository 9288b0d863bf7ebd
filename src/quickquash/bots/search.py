"""A bot that looks ahead by playing out guesses at the hidden cards."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any, TypeVar

from quickquash import (
    Game,
    QuashGame,
    QuashView,
    QuickyGame,
    QuickyView,
    View,
    find_combos,
    quicky,
)
from quickquash.bots.greedy import GreedyBot, check_game_is_known
from quickquash.bots.greedy_quicky import can_keep_promise, is_safe
from quickquash.checks import whole_number

A = TypeVar("A")

_MOST_CANDIDATES = 8
_MOST_GUESSES = 8
_QUASH_ROUNDS = 3
_QUASH_WIN = 52  # More than any lead in cards.
_QUICKY_ACTIONS = 60


class SearchBot:
    """Monte Carlo search over ``from_view``, with a budget of ``playouts`` for each choice.

    Every candidate action is tried against the same guesses at the hidden cards, with
    :class:`GreedyBot` playing on for all. The worse half is dropped, and the rest are tried again.
    """

    def __init__(self, seed: int | None = None, *, playouts: int = 64) -> None:
        self._playouts = whole_number("playouts", playouts, 1)
        self._rng = Random(seed)
        self._greedy = GreedyBot(self._rng.getrandbits(64))

    def choose(self, view: View[A]) -> A:
        """The action that did best in the playouts. Ties go to the greedy choice."""
        check_game_is_known(self, view)
        candidates = [self._greedy.choose(view), *_alternatives(view, self._rng)]
        scores = dict.fromkeys(list(dict.fromkeys(candidates))[:_MOST_CANDIDATES], 0.0)
        alive, budget = list(scores), self._playouts
        while len(alive) > 1 and budget >= len(alive):
            halvings = (len(alive) - 1).bit_length()
            for _ in range(max(1, budget // halvings // len(alive))):
                guess, seed = _guess(view, self._rng), self._rng.getrandbits(64)
                for action in alive:
                    scores[action] += _playout(guess.copy(), view.player, action, seed)
                budget -= len(alive)
            alive = sorted(alive, key=lambda action: -scores[action])[: (len(alive) + 1) // 2]
        return alive[0]


def _guess(view: Any, rng: Random) -> Game:
    if isinstance(view, QuashView):
        return QuashGame.from_view(view, rng.getrandbits(64))
    # Whoever declared yes most likely holds a hand that can keep the promise.
    promisers = [seat for seat in view.active if seat != view.player and view.declarations[seat]]
    for _ in range(_MOST_GUESSES):
        game = QuickyGame.from_view(view, rng.getrandbits(64))
        if all(can_keep_promise(game.view(seat)) for seat in promisers):
            break
    return game


def _alternatives(view: View[Any], rng: Random) -> Iterator[Any]:
    legal = view.legal_actions()
    if not isinstance(view, QuickyView):
        *_, best_type = legal.types()  # A discard, if there is one: it is never worth missing.
        yield from islice(legal.of_type(best_type), _MOST_CANDIDATES)
        return
    actions: list[quicky.Action] = []
    for action_type in legal.types():
        if action_type is quicky.Play:
            found = find_combos(view.hand, view.rules)
            combos = [found.largest(), *(found.sample(rng) for _ in range(3))]
            actions += [quicky.Play(combo) for combo in combos if combo]
        elif action_type is quicky.Steal:
            steals = {steal.victim: steal for steal in legal.of_type(quicky.Steal)}
            actions += sorted(steals.values(), key=lambda steal: view.hand_sizes[steal.victim])[:2]
        else:
            actions += islice(legal.of_type(action_type), _MOST_CANDIDATES)
    yield from (action for action in actions if is_safe(view, action))


def _playout(game: Game, player: int, action: Any, seed: int) -> float:
    """How well things stand for the player, some way on from the action."""
    game.apply(player, action)
    greedy = GreedyBot(seed)
    is_quash = isinstance(game, QuashGame)
    # Quash is long and chancy, so a near horizon and a count of cards says more than its result.
    for _ in range(_QUASH_ROUNDS * game.players if is_quash else _QUICKY_ACTIONS):
        if game.is_over:
            break
        seat = game.waiting_for[-1]
        game.apply(seat, greedy.choose(game.view(seat)))
    view = game.view(player)
    if view.outcome:
        result = (player in view.outcome.winners) - (player in view.outcome.losers)
        return float(result * (_QUASH_WIN if is_quash else 1))
    if not is_quash:
        return 0 if player in view.active else -1
    cards = [
        view.hand_sizes[s] + view.deck_sizes[s] + view.has_laid[s] for s in range(game.players)
    ]
    return float(
        min((cards[seat] for seat in view.active if seat != player), default=0) - cards[player]
    )
