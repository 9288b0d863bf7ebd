"""Refusing a position that came from outside and that no game could be in."""

from collections.abc import Sequence

from quickquash.cards.hands import in_order
from quickquash.checks import MAX_COUNT
from quickquash.engine.house.state import NO_HOUSE
from quickquash.engine.house.step import StepState
from quickquash.engine.outcome import Outcome, won_by
from quickquash.errors import RulesError


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RulesError(f"No game can be in this position: {otherwise}.")


def are_seats(seats: Sequence[int], among: Sequence[int]) -> bool:
    """Whether each is one of ``among``, and none comes twice."""
    return len(seats) == len(set(seats).intersection(among))


def fits_seats(outcome: Outcome, players: int) -> bool:
    seats = range(players)
    plain_result = won_by(set(outcome.winners).intersection(seats), players, outcome.reason)
    places = outcome.places or ()
    return (
        (outcome.winners, outcome.losers) == (plain_result.winners, plain_result.losers)
        and all(places)
        and are_seats([seat for place in places for seat in place], seats)
        and (outcome.scores is None or len(outcome.scores) == players)
        and all(abs(score) <= MAX_COUNT for score in outcome.scores or ())
    )


def check_seats(state: StepState) -> None:
    hands, active, outcome = state.hands, state.active, state.outcome
    seats, house_rules = range(len(hands)), state.rules.house_rules
    require(all(hand == in_order(hand) for hand in hands), "a hand is not sorted")
    in_turn = are_seats(active, seats) and list(active) == sorted(active)
    require(in_turn, "active must be seats, in order")
    require(all(seat in active or not hands[seat] for seat in seats), "a leaver holds cards")
    require(len(active) >= 2 or bool(outcome or state.house.agenda), "fewer than two are left")
    if outcome:
        may_win = seats if house_rules else active
        fits = fits_seats(outcome, len(hands)) and are_seats(outcome.winners, may_win)
        require(fits and not state.house.agenda, "the outcome does not fit the seats")
    require(bool(house_rules) or state.house == NO_HOUSE, "it has no house rules for its house")
