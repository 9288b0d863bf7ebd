"""What a warning needs to know about Quicky.

Under the standard rules and those that ship, a loss depends only on how many cards each player
holds, so one guess at the hidden cards covers them all.
"""

from collections.abc import Iterator

from quickquash.engine.outcome import Reason
from quickquash.house_engine.options import rule_set
from quickquash.quicky.guessing import guess_state
from quickquash.quicky.moments import Stealing
from quickquash.quicky.state import QuickyState
from quickquash.quicky.view import QuickyView

_GUESSES_UNDER_HOUSE_RULES = 4

OWN_FAULTS = {
    Reason.UNDECLARED_EXIT: "You said no, so going out this early loses.",
    Reason.FAILED_DECLARATION: "You said yes, so ending this turn with cards in hand loses.",
}


def trial_states(view: QuickyView[int | None]) -> Iterator[QuickyState]:
    seeds = range(_GUESSES_UNDER_HOUSE_RULES if view.rules.house_rules else 1)
    return (guess_state(view, seed) for seed in seeds)


def is_in_mid_steal(state: QuickyState) -> bool:
    """A steal decides nothing until it is settled, so it loses if every way to settle it does."""
    if rule_set(state.rules).has_unknown_offers:
        return False  # Someone may act out of turn, so the replies are not all that can happen.
    is_contested = any(isinstance(pending.moment, Stealing) for pending in state.house.agenda)
    return is_contested or state.stolen_card is not None
