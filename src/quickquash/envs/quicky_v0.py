"""Quicky for PettingZoo.

Cards are numbered by their place in ``standard_deck(jokers=1)``. A play is built card by card,
and the mask allows only cards that can lead to one, so a selection is never taken back.

=========  ================================================================
0, 1       declare no, declare yes
2, 3       keep the stolen card, discard it
4, 5       end the turn, draw
6          play the selected combo
7 to 59    select that card
60 and up  steal with the one selected wild from 1, 2, ... seats further up
=========  ================================================================

The observation is four counts of the 53 cards (hand, selection, stolen card, discard pile). Then
come six values, each for every seat from the observer on: hand size, declaration (0 none, 1 no,
2 yes), turns taken, and whether it is active, has the turn, and is skipped. Last are the size of
the draw pile, the plays made, whether the draw is used, and whether play is reversed.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, SupportsIndex

from pettingzoo import AECEnv

from quickquash import LegalActions, QuickyGame, QuickyRules, QuickyView, is_combo, quicky
from quickquash.bots import Bot
from quickquash.envs._adapters import AgainstBots, PolicyPlayer, TurnEnv
from quickquash.envs._encoding import CARD_NUMBERS, CARDS, Cards, Encoding, Episode, Observation

__all__ = ["as_bot", "env", "gymnasium_env"]

_SINGLE_STEPS: list[quicky.Action] = [
    quicky.Declare(False),
    quicky.Declare(True),
    quicky.KeepStolen(),
    quicky.DiscardStolen(),
    quicky.EndTurn(),
    quicky.Draw(),
]
_END_TURN = 4
_PLAY = 6
_SELECT = 7
_STEAL = 60
_PLAYING = quicky.Phase.PLAYING
_SAID = {None: 0, False: 1, True: 2}


def env(
    *,
    players: int = 2,
    rules: QuickyRules | None = None,
    render_mode: str | None = None,
    zero_sum: bool = False,
) -> AECEnv[str, Observation, int | None]:
    """Quicky one agent at a time.

    :param render_mode: ``"ansi"`` to return a spectator's narration, or ``"human"`` to print it.
    :param zero_sum: The winners share 1 and the losers share -1. Otherwise each gets all of it.
    :raises RulesError: For a house rule that adds actions or cards.
    """
    return TurnEnv(_episode(players, rules, zero_sum), render_mode)


def gymnasium_env(
    bots: Sequence[Callable[..., Bot]],
    *,
    rules: QuickyRules | None = None,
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
    return PolicyPlayer(_QuickyEncoding(), QuickyView, policy)


def _episode(players: int, rules: QuickyRules | None, zero_sum: bool) -> Episode:
    return Episode(_QuickyEncoding(), partial(QuickyGame, players, rules=rules), zero_sum)


def _legal_steps(legal: LegalActions, numbers: range) -> list[int]:
    return [number for number in numbers if _SINGLE_STEPS[number] in legal]


class _QuickyEncoding(Encoding):
    name = "quicky_v0"
    card_kinds = len(CARDS)
    seat_values = 6

    def actions(self, players: int) -> int:
        return _STEAL + players - 1

    def legal_numbers(self, view: QuickyView, legal: LegalActions, selected: Cards) -> list[int]:
        if view.phase is not _PLAYING:
            return _legal_steps(legal, range(_END_TURN))
        plays = legal.of_type(quicky.Play)
        numbers = [_SELECT + CARD_NUMBERS[card] for card in plays.additions(selected)]
        if selected and is_combo(selected, view.rules) and quicky.Play(selected) in plays:
            numbers.append(_PLAY)
        if not selected:
            numbers += _legal_steps(legal, range(_END_TURN, _PLAY))
        if len(selected) > 1 or view.rules._matcher.wilds.isdisjoint(selected or view.hand):
            return numbers  # A steal takes exactly one wild.
        for steal in legal.of_type(quicky.Steal):
            if not selected:
                numbers.append(_SELECT + CARD_NUMBERS[steal.wild])
            elif steal.wild is selected[0]:
                seats_between = (steal.victim - view.player - 1) % len(view.hand_sizes)
                numbers.append(_STEAL + seats_between)
        return numbers

    def meaning(self, view: QuickyView, selected: Cards, number: int) -> tuple[Any, Cards]:
        if number < _PLAY:
            return _SINGLE_STEPS[number], ()
        if number == _PLAY:
            return quicky.Play(selected), ()
        if number < _STEAL:
            return None, (*selected, CARDS[number - _SELECT])
        victim = (view.player + 1 + number - _STEAL) % len(view.hand_sizes)
        return quicky.Steal(selected[0], victim), ()

    def features(self, view: QuickyView, selected: Cards) -> tuple[list[Any], list[int]]:
        values = [view.draw_pile_size, view.plays_made, view.has_drawn, view.direction < 0]
        return [view.hand, selected, (view.stolen_card,)], values

    def seat_features(self, view: QuickyView, seat: int) -> tuple[int, ...]:
        counts = view.hand_sizes[seat], _SAID[view.declarations[seat]], view.turns_taken[seat]
        return *counts, seat in view.active, seat == view.turn, seat in view.skipped
