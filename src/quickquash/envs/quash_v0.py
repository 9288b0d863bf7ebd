"""Quash for PettingZoo.

Cards are numbered by their place in ``standard_deck()``. The actions:

=========  =============================================================
0 to 51    lay that card
52 to 103  select that card for a discard; the fourth makes the discard
104        wait, when this seat's card is down (``parallel_env`` only)
=========  =============================================================

The observation is four counts of the 52 cards (hand, selection, own face-down card, discard
pile), then for each seat from the observer on its hand size, then deck size, then whether it has
laid, then its last card shown (1 to 52, or 0), and last the rounds played.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, SupportsIndex

from pettingzoo import AECEnv, ParallelEnv

from quickquash import LegalActions, QuashGame, QuashRules, QuashView, quash
from quickquash.bots import Bot
from quickquash.envs._adapters import AgainstBots, PolicyPlayer, SimultaneousEnv, TurnEnv
from quickquash.envs._encoding import CARD_NUMBERS, CARDS, Cards, Encoding, Episode, Observation

__all__ = ["as_bot", "env", "gymnasium_env", "parallel_env"]

_SELECT = 52
_WAIT = 104
_DISCARD_SIZE = 4
_LAYS = [quash.Lay(card) for card in CARDS]


def env(
    *,
    players: int = 2,
    rules: QuashRules | None = None,
    render_mode: str | None = None,
    zero_sum: bool = False,
) -> AECEnv[str, Observation, int | None]:
    """Quash one agent at a time. Those who have yet to lay are asked in a random order.

    :param render_mode: ``"ansi"`` to return a spectator's narration, or ``"human"`` to print it.
    :param zero_sum: The winners share 1 and the losers share -1. Otherwise each gets all of it.
    :raises RulesError: For a house rule that adds actions or cards.
    """
    return TurnEnv(_episode(players, rules, zero_sum), render_mode)


def parallel_env(
    *,
    players: int = 2,
    rules: QuashRules | None = None,
    render_mode: str | None = None,
    zero_sum: bool = False,
) -> ParallelEnv[str, Observation, int]:
    """Quash with all agents acting at once. One step's actions take effect in a random order."""
    return SimultaneousEnv(_episode(players, rules, zero_sum), render_mode)


def gymnasium_env(
    bots: Sequence[Callable[..., Bot]],
    *,
    rules: QuashRules | None = None,
    render_mode: str | None = None,
    zero_sum: bool = False,
) -> AgainstBots:
    """One learner against bots. It gets a random seat, which ``reset`` gives as ``info["seat"]``.

    It is a ``gymnasium.Env`` that also has ``action_masks()``, for trainers such as MaskablePPO.

    :param bots: A class or factory for each opponent, as for :func:`~quickquash.bots.simulate`.
    """
    return AgainstBots(partial(_episode, rules=rules, zero_sum=zero_sum), bots, render_mode)


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Bot:
    """A bot that plays by a policy, for ``play_out``, ``simulate`` or a front end.

    :param policy: Takes an observation with its mask, and returns an action's number.
    """
    return PolicyPlayer(_QuashEncoding(), QuashView, policy)


def _episode(players: int, rules: QuashRules | None, zero_sum: bool) -> Episode:
    return Episode(_QuashEncoding(), partial(QuashGame, players, rules=rules), zero_sum)


class _QuashEncoding(Encoding):
    name = "quash_v0"
    card_kinds = 52
    seat_values = 4

    def actions(self, players: int) -> int:
        return _WAIT + 1

    def legal_numbers(self, view: QuashView, legal: LegalActions, selected: Cards) -> list[int]:
        numbers = [_SELECT + CARD_NUMBERS[card] for card in legal.additions(selected)]
        if selected or view.outcome:
            return numbers
        if view.player in view.waiting_for and not view.rules.house_rules:
            return [*numbers, *map(CARD_NUMBERS.__getitem__, view.hand)]  # It is the usual case.
        lays = [CARD_NUMBERS[lay.card] for lay in legal.of_type(quash.Lay)]
        return numbers + (lays or [_WAIT])

    def meaning(self, view: QuashView, selected: Cards, number: int) -> tuple[Any, Cards]:
        if number == _WAIT:
            return None, ()
        if number < _SELECT:
            return _LAYS[number], ()
        selected += (CARDS[number - _SELECT],)
        if len(selected) == _DISCARD_SIZE:
            return quash.Discard(selected), ()
        return None, selected

    def features(self, view: QuashView, selected: Cards) -> tuple[list[Any], list[int]]:
        return [view.hand, selected, (view.laid_card,)], [view.rounds_played]

    def seat_features(self, view: QuashView, seat: int) -> tuple[int, ...]:
        card = view.last_round and view.last_round[seat]
        shown = 1 + CARD_NUMBERS[card] if card else 0
        return view.hand_sizes[seat], view.deck_sizes[seat], view.has_laid[seat], shown
