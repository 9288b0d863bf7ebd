"""Refusing a position that came from outside and that no game could be in."""

from collections.abc import Sequence

from quickquash.cards.hands import in_order
from quickquash.engine.outcome import won_by
from quickquash.engine.state import Position
from quickquash.errors import RulesError


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RulesError(f"No game can be in this position: {otherwise}.")


def are_seats(seats: Sequence[int], among: Sequence[int]) -> bool:
    """Whether each is one of ``among``, and none comes twice."""
    return len(seats) == len(set(seats).intersection(among))


def check_seats(state: Position) -> None:
    hands, active, outcome = state.hands, state.active, state.outcome
    seats = range(len(hands))
    require(all(hand == in_order(hand) for hand in hands), "a hand is not sorted")
    in_turn = are_seats(active, seats) and list(active) == sorted(active)
    require(in_turn, "active must be seats, in order")
    require(all(seat in active or not hands[seat] for seat in seats), "a leaver holds cards")
    if outcome is None:
        require(len(active) >= 2, "fewer than two players are left")
    else:
        result = won_by(set(outcome.winners).intersection(active), len(hands), outcome.reason)
        require(outcome == result, "the outcome does not fit the seats")
