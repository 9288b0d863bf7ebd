"""Whether an action is certain to lose.

The action is tried by the real rules, so that a warning allows for any house rules. The game
supplies positions that between them cover every way in which the hidden cards could matter, and
there is a warning only if the action turns out badly in all of them. If a user's own rule reads a
card that the player cannot see, those positions prove nothing, and there is no warning.

A front end asks at every change of selection, so there is also no warning once the proof has taken
``MOST_TRIES`` steps of the game. A step under house rules is slower, and counts twice.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple

import attrs

from quickquash.engine.actions import Action
from quickquash.engine.definition import A, E
from quickquash.engine.events import Event, PlayerLeft
from quickquash.engine.outcome import Reason
from quickquash.engine.words import Words
from quickquash.house_engine.definition import HouseDefinition, R, V
from quickquash.house_engine.state import S
from quickquash.house_engine.trace import Trace, tracing

MOST_TRIES = 400
#: A position with more replies than this is too open for anything to be certain.
_MOST_REPLIES = 32
#: How far an action is followed: enough for a steal, a block, and what is done with the card.
_MOST_STEPS = 4


class _Verdict(NamedTuple):
    sentence: str
    is_loss: bool


@attrs.define
class Lookahead(Generic[S, A, E, V, R]):
    """Tries one action for one player, and words the warning if it always turns out badly."""

    definition: HouseDefinition[S, A, E, V, R]
    player: int
    words: Words
    #: What to tell a player who loses for one of these reasons.
    own_faults: Mapping[Reason, str] = attrs.Factory(dict)
    #: Whether the action has yet to run its course, in which case every reply is tried too.
    is_unsettled: Callable[[S], bool] = lambda state: False
    _tries: int = 0

    def warning(self, states: Iterable[S], action: Action) -> str | None:
        """A sentence if the action turns out badly in every one of these states."""
        verdicts: set[_Verdict] = set()
        for state in states:
            for verdict in self._verdicts(state, self.player, action, _MOST_STEPS):
                if verdict is None:
                    return None
                verdicts.add(verdict)
        if not verdicts:
            return None
        if len(verdicts) == 1:
            return verdicts.pop().sentence
        if all(verdict.is_loss for verdict in verdicts):
            return "That loses the game."
        is_mixed = any(verdict.is_loss for verdict in verdicts)
        return None if is_mixed else "That lets another player go out."

    def _verdicts(
        self, state: S, seat: int, action: Action, steps: int
    ) -> Iterator[_Verdict | None]:
        """One for each way in which the action can run its course. ``None`` ends the proof."""
        trace = Trace()
        with tracing(trace):
            after, events = self.definition.step(state, seat, action)
        self._tries += 2 if state.rules.house_rules else 1
        if self._tries > MOST_TRIES or not trace.secrets_read <= {self.player}:
            yield None
        verdict = self._verdict(state, after, events)
        if verdict or after.outcome or steps == 1 or not self.is_unsettled(after):
            yield verdict
            return
        seat = after.waiting_for[0]
        for count, reply in enumerate(self.definition.view(after, seat).legal_actions()):
            if count == _MOST_REPLIES:
                yield None
            yield from self._verdicts(after, seat, reply, steps - 1)

    def _verdict(self, before: S, after: S, events: Sequence[Event]) -> _Verdict | None:
        """What is bad about one step for the player, if anything is."""
        left = {event.player: event.reason for event in events if isinstance(event, PlayerLeft)}
        player = self.player
        outcome = after.outcome
        if left.get(player) is Reason.WENT_OUT or (outcome and player not in outcome.losers):
            return None
        if player in left:
            sentence = self.own_faults.get(left[player], "That puts you out of the game.")
            return _Verdict(sentence, is_loss=True)
        # If the winners had all left already, the game was lost before this action.
        if outcome and not set(outcome.winners).isdisjoint(before.active):
            if outcome.reason is Reason.WENT_OUT:
                return _Verdict(
                    f"That hands the win to {self.words.names(outcome.winners)}.", is_loss=True
                )
            return _Verdict(
                self.own_faults.get(outcome.reason, "That loses the game."), is_loss=True
            )
        if gone_out := [seat for seat, reason in left.items() if reason is Reason.WENT_OUT]:
            return _Verdict(f"That lets {self.words.names(gone_out)} go out.", is_loss=False)
        return None
