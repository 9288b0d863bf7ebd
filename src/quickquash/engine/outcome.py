"""How a game ended."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar

import attrs


class Reason(StrEnum):
    """Why a game ended, or why a player left it."""

    WENT_OUT = "went_out"  #: A player has no cards left.
    UNDECLARED_EXIT = "undeclared_exit"  #: A player declared no and went out early.
    FAILED_DECLARATION = "failed_declaration"  #: A player declared yes and did not go out.
    FORFEIT = "forfeit"  #: A player walked away.
    STALEMATE = "stalemate"  #: Nobody can draw or play.
    ROUND_LIMIT = "round_limit"  #: ``max_rounds`` was reached.


@attrs.frozen
class Outcome:
    """The result. Each seat is a winner or a loser, except in a draw, which lists nobody."""

    winners: tuple[int, ...]  #: Sorted seats.
    losers: tuple[int, ...]  #: Sorted seats, with any who left early.
    reason: Reason

    tag: ClassVar[str] = "outcome"

    @property
    def is_draw(self) -> bool:
        """Whether nobody won."""
        return not self.winners


def won_by(winners: Iterable[int], players: int, reason: Reason) -> Outcome:
    winners = tuple(winners)
    return Outcome(winners, tuple(seat for seat in range(players) if seat not in winners), reason)


def nobody_won(reason: Reason) -> Outcome:
    return Outcome((), (), reason)
