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

from functools import partial

from pettingzoo import AECEnv

from quickquash import QuickyGame, QuickyRules, quicky
from quickquash.envs._adapters import TurnEnv
from quickquash.envs._encoding import (
    CARD_NUMBERS,
    CARDS,
    EncodedGame,
    Observation,
    counts,
    from_seat,
)

__all__ = ["env"]

_SINGLE_STEPS: list[quicky.Action] = [
    quicky.Declare(False),
    quicky.Declare(True),
    quicky.KeepStolen(),
    quicky.DiscardStolen(),
    quicky.EndTurn(),
    quicky.Draw(),
]
_PLAY, _SELECT, _STEAL = 6, 7, 60


def env(
    *, players: int = 2, rules: QuickyRules | None = None, render_mode: str | None = None
) -> AECEnv[str, Observation, int | None]:
    """Quicky one agent at a time."""
    return TurnEnv(_EncodedQuicky(players, rules), render_mode)


class _EncodedQuicky(EncodedGame):
    name = "quicky_v0"
    game: QuickyGame

    def __init__(self, players: int, rules: QuickyRules | None) -> None:
        seats = QuickyGame(players, rules=rules).players
        super().__init__(partial(QuickyGame, players, rules=rules), _STEAL + seats - 1)

    def legal_numbers(self, seat: int) -> list[int]:
        legal, selected = self.game.legal_actions(seat), self.selected[seat]
        cards = set(legal.additions(selected))
        if not selected:
            cards.update(steal.wild for steal in legal.of_type(quicky.Steal))
        moves = [number for number, move in self._moves(seat).items() if move in legal]
        return moves + [_SELECT + CARD_NUMBERS[card] for card in cards]

    def act(self, seat: int, number: int) -> None:
        if _SELECT <= number < _STEAL:
            self.selected[seat].append(CARDS[number - _SELECT])
        else:
            self.game.apply(seat, self._moves(seat)[number])
            self.selected[seat].clear()

    def _moves(self, seat: int) -> dict[int, quicky.Action]:
        """The game's actions that one more step could make, legal or not."""
        selected, players = self.selected[seat], self.game.players
        if not selected:
            return dict(enumerate(_SINGLE_STEPS))
        if len(selected) > 1:
            return {_PLAY: quicky.Play(selected)}
        return {
            _STEAL + ahead - 1: quicky.Steal(selected[0], (seat + ahead) % players)
            for ahead in range(1, players)
        }

    def features(self, seat: int) -> list[int]:
        view, seats = self.game.view(seat), range(self.game.players)
        piles = [view.hand, self.selected[seat], [view.stolen_card], view.discard_pile]
        by_seat = [
            view.hand_sizes,
            [0 if said is None else 1 + said for said in view.declarations],
            view.turns_taken,
            *([s in group for s in seats] for group in (view.active, [view.turn], view.skipped)),
        ]
        return [
            *(count for pile in piles for count in counts(pile, len(CARDS))),
            *(value for values in by_seat for value in from_seat(seat, values)),
            *(view.draw_pile_size, view.plays_made, view.has_drawn, view.direction < 0),
        ]
