"""Whether a Quicky action is sure to lose."""

from itertools import islice
from typing import Any

from quickquash.engine.legality import LegalActions
from quickquash.engine.words import Words
from quickquash.inference.warnings import bad_news
from quickquash.quicky.actions import Action, Steal
from quickquash.quicky.definition import QuickyDefinition
from quickquash.quicky.state import QuickyState
from quickquash.quicky.view import QuickyView, guess_state, view_of

_GUESSES = 4  # Only a house rule can make a loss depend on hidden cards.
_SEQUELS = 8
_STEAL_STEPS = 3  # An answer or two, and then keeping or discarding.


def warning(view: QuickyView[int], action: Action, words: Words) -> str | None:
    depth = _STEAL_STEPS if isinstance(action, Steal) else 0
    sentences = [
        _if_taken(guess_state(view, seed), view.player, action, view.player, words, depth)
        for seed in range(_GUESSES if view.rules.house_rules else 1)
    ]
    return sentences[0] if all(sentences) else None


def _if_taken(
    state: QuickyState, seat: int, action: Any, player: int, words: Words, depth: int
) -> str | None:
    """A steal decides nothing until it is settled, so it loses if every way to settle it does."""
    after, events = QuickyDefinition().step(state, seat, action)
    sentence = bad_news(player, after, events, words)
    if sentence or not depth or not (after.stolen_card or after.house.agenda) or after.outcome:
        return sentence
    seat = after.waiting_for[0]
    legal: LegalActions[Action] = view_of(after, seat).legal_actions()
    for sequel in islice(legal, _SEQUELS):
        if not (sentence := _if_taken(after, seat, sequel, player, words, depth - 1)):
            break
    return sentence
