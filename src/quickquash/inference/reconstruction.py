"""The starting positions of ``from_view`` and ``from_events``."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random

from quickquash.engine.definition import A, E
from quickquash.engine.events import Event, PrivateCards
from quickquash.errors import RulesError
from quickquash.house_engine.definition import (
    HouseDefinition,
    R,
    ResumeEvent,
    S,
    V,
    table_opened_by,
)
from quickquash.inference.matching import NOT_ONE_LOG
from quickquash.inference.memory import Memory, ledger_of
from quickquash.wording import quote

_MOST_EVENTS = 2_000_000


def state_from_view(
    definition: HouseDefinition[S, A, E, V, R], view: V, seed: int, memory: Memory | None
) -> S:
    if not isinstance(view, definition.view_type):
        raise RulesError(f"view must be a {definition.view_type.__name__}, not {quote(view)}.")
    known = None if memory is None else ledger_of(memory).guess(Random(seed))
    return definition.guess(view, seed, known)


def state_from_events(
    definition: HouseDefinition[S, A, E, V, R], events: Iterable[E], seed: int, view: V | None
) -> tuple[S, list[E]]:
    """The state, and the events as a list."""
    past = list(islice(events, _MOST_EVENTS)) if isinstance(events, Iterable) else [events]
    for event in past:
        if type(event) not in definition.event_types:
            raise RulesError(f"events must be this game's events, not {quote(event)}.")
    table = table_opened_by(past[0]) if past else None
    if table is None:
        raise RulesError("events must be a reader's whole log, from its first event.")
    rules, _ = table
    if view is None and rules.house_rules:
        raise RulesError("Under house rules, from_events needs that reader's view as view=.")
    memory = Memory()
    memory.observe(past)
    if view is None:
        ledger = ledger_of(memory)
        piles = defaultdict(tuple, {place: ledger.cards(place) for place in ledger.places()})
        try:
            view = definition.view_after(past, piles, _reader_of(past))
        except (ValueError, IndexError) as error:
            raise RulesError(NOT_ONE_LOG) from error
    return state_from_view(definition, view, seed, memory), past


def _reader_of(past: Sequence[Event]) -> int | None:
    if isinstance(past[0], ResumeEvent):
        return past[0].view.player
    for event in past:
        if isinstance(event, PrivateCards) and event.cards:
            return event.player
    return None
