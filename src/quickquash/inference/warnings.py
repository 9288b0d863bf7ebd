"""Whether an action loses on the spot, found by trying it on a guess at the hidden cards.

Trying it, and not reasoning about it, keeps a warning true under any house rules.
"""

from collections.abc import Sequence
from typing import Any

from quickquash.engine.events import PlayerLeft
from quickquash.engine.outcome import Reason
from quickquash.engine.state import Position
from quickquash.engine.words import Words
from quickquash.wording import listed

_OWN_FAULT = {
    Reason.UNDECLARED_EXIT: "You said no, so going out this early loses.",
    Reason.FAILED_DECLARATION: "You said yes, so ending this turn with cards in hand loses.",
}


def bad_news(player: int, after: Position, events: Sequence[Any], words: Words) -> str | None:
    """A sentence, if a step has lost the game for this player or let another go out first."""
    left = {event.player: event.reason for event in events if isinstance(event, PlayerLeft)}
    outcome = after.outcome
    if left.get(player) is Reason.WENT_OUT or (outcome and player not in outcome.losers):
        return None
    if player in left:
        return _OWN_FAULT.get(left[player], "That puts you out of the game.")
    gone_out = [seat for seat, reason in left.items() if reason is Reason.WENT_OUT]
    if outcome and outcome.reason is Reason.WENT_OUT:
        return f"That hands the win to {listed(map(words.name, outcome.winners))}."
    if outcome:
        return _OWN_FAULT.get(outcome.reason, "That loses the game.")
    return f"That lets {listed(map(words.name, gone_out))} go out." if gone_out else None
