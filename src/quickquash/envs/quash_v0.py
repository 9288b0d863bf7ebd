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

from functools import partial

from pettingzoo import AECEnv, ParallelEnv

from quickquash import CardError, QuashGame, QuashRules, quash
from quickquash.envs._adapters import SimultaneousEnv, TurnEnv
from quickquash.envs._encoding import (
    CARD_NUMBERS,
    CARDS,
    EncodedGame,
    Observation,
    counts,
    from_seat,
)

__all__ = ["env", "parallel_env"]

_SELECT, _WAIT = 52, 104


def env(
    *, players: int = 2, rules: QuashRules | None = None, render_mode: str | None = None
) -> AECEnv[str, Observation, int | None]:
    """Quash one agent at a time. Those who have yet to lay are asked in a random order."""
    return TurnEnv(_EncodedQuash(players, rules), render_mode)


def parallel_env(
    *, players: int = 2, rules: QuashRules | None = None, render_mode: str | None = None
) -> ParallelEnv[str, Observation, int]:
    """Quash with all agents acting at once. One step's actions take effect in a random order."""
    return SimultaneousEnv(_EncodedQuash(players, rules), render_mode)


class _EncodedQuash(EncodedGame):
    name = "quash_v0"
    game: QuashGame

    def __init__(self, players: int, rules: QuashRules | None) -> None:
        super().__init__(partial(QuashGame, players, rules=rules), _WAIT + 1)

    def legal_numbers(self, seat: int) -> list[int]:
        legal, selected = self.game.legal_actions(seat), self.selected[seat]
        if selected and self.game.rules.house_rules and not self._can_go_on(seat):
            selected.clear()
        numbers = [_SELECT + CARD_NUMBERS[card] for card in legal.additions(selected)]
        if selected or self.game.is_over:
            return numbers
        return numbers + ([CARD_NUMBERS[lay.card] for lay in legal.of_type(quash.Lay)] or [_WAIT])

    def _can_go_on(self, seat: int) -> bool:
        """A house rule may have moved a selected card, or vetoed the discard."""
        try:
            return bool(self.game.legal_actions(seat).additions(self.selected[seat]))
        except CardError:
            return False

    def act(self, seat: int, number: int) -> None:
        selected = self.selected[seat]
        if number < _SELECT:
            self.game.apply(seat, quash.Lay(CARDS[number]))
        elif number < _WAIT:
            selected.append(CARDS[number - _SELECT])
            if len(selected) == 4:
                self.game.apply(seat, quash.Discard(selected))
                selected.clear()

    def features(self, seat: int) -> list[int]:
        view = self.game.view(seat)
        piles = [view.hand, self.selected[seat], [view.laid_card], view.discard_pile]
        last_round = view.last_round or (None,) * self.game.players
        shown = [1 + CARD_NUMBERS[card] if card else 0 for card in last_round]
        by_seat = [view.hand_sizes, view.deck_sizes, view.has_laid, shown]
        return [
            *(count for pile in piles for count in counts(pile, 52)),
            *(value for values in by_seat for value in from_seat(seat, values)),
            view.rounds_played,
        ]
