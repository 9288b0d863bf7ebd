"""How a game ended."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import ClassVar

import attrs

from quickquash.checks import MAX_COUNT, OMIT_DEFAULT, plain_value, printable_name
from quickquash.serialization.pydantic import Serializable


class Reason(StrEnum):
    """Why a game ended, or why a player left it."""

    WENT_OUT = "went_out"  #: A player has no cards left.
    UNDECLARED_EXIT = "undeclared_exit"  #: A player declared no and went out early.
    FAILED_DECLARATION = "failed_declaration"  #: A player declared yes and did not go out.
    FORFEIT = "forfeit"  #: A player walked away.
    STALEMATE = "stalemate"  #: Nobody can draw or play.
    ROUND_LIMIT = "round_limit"  #: ``max_rounds`` was reached.
    OTHER = "other"  #: An ending of a house rule's or another game's own: see :attr:`Outcome.how`.


@attrs.frozen
class Outcome(Serializable):
    """The result. Each seat is a winner or a loser, except in a draw, which lists nobody."""

    winners: tuple[int, ...]  #: Sorted seats.
    losers: tuple[int, ...]  #: Sorted seats, with any who left early.
    reason: Reason
    #: For ``Reason.OTHER``: words to follow "won", such as ``"on points"``.
    how: str | None = attrs.field(default=None, kw_only=True, metadata=OMIT_DEFAULT)
    #: The seats in each place, best first, if a house rule ranks them.
    places: tuple[tuple[int, ...], ...] | None = attrs.field(
        default=None, kw_only=True, metadata=OMIT_DEFAULT
    )
    #: By seat, if a house rule keeps score.
    scores: tuple[int, ...] | None = attrs.field(default=None, kw_only=True, metadata=OMIT_DEFAULT)

    tag: ClassVar[str] = "outcome"

    @property
    def is_draw(self) -> bool:
        """Whether nobody won."""
        return not self.winners


def won_by(winners: Iterable[int], players: int, reason: Reason | str) -> Outcome:
    """The outcome in which these seats win and the rest lose. With no winners it is a draw.

    :param players: The number of seats.
    :param reason: A :class:`~quickquash.Reason`, or your own words to follow "won", such as "on
        points".

    >>> describe(kit.GameOver(outcome=kit.won_by([1], 3, "on points")))
    'Seat 1 won on points.'
    """
    won = tuple(sorted(set(map(plain_value, winners))))
    lost = tuple(seat for seat in range(players) if seat not in won) if won else ()
    if reason in list(Reason):
        return Outcome(won, lost, Reason(reason))
    return Outcome(won, lost, Reason.OTHER, how=printable_name(reason))


def nobody_won(reason: Reason) -> Outcome:
    return Outcome((), (), reason)


def are_seats(seats: Sequence[int], among: Sequence[int]) -> bool:
    """Whether each is one of ``among``, and none comes twice."""
    return len(seats) == len(set(seats).intersection(among))


def fits_seats(outcome: Outcome, players: int) -> bool:
    """Whether an outcome that a rule made, or that was read, is possible at this table."""
    seats = range(players)
    expected = won_by(set(outcome.winners).intersection(seats), players, outcome.reason)
    if outcome.winners != expected.winners or outcome.losers != expected.losers:
        return False
    places = outcome.places or ()
    placed = [seat for place in places for seat in place]
    if not all(places) or not are_seats(placed, seats):
        return False
    if outcome.scores is None:
        return True
    are_in_range = all(abs(score) <= MAX_COUNT for score in outcome.scores)
    return len(outcome.scores) == players and are_in_range
