"""What ``from_events`` does in either game."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from random import Random
from typing import Any, TypeVar

from quickquash.cards.chance import settle_seed
from quickquash.engine.setup import Known
from quickquash.errors import RulesError
from quickquash.inference.memory import Memory
from quickquash.wording import quote

V = TypeVar("V")

_MOST_EVENTS = 2_000_000
_TRIES = 200


def game_after(
    game_type: Any, view_after: Callable[[Sequence[Any]], V], events: Any, seed: Any, view: V | None
) -> Any:
    """``view_after`` is the game's way to work out a reader's view from their events."""
    seed = settle_seed(seed)
    past = _checked_past(events, game_type.definition.event_types, view)
    seen = view or _follow(view_after, past)
    return game_type.from_view(seen, seed, memory=_memory_of(past, seed))._with_past(past)


def _checked_past(events: Any, event_types: tuple[type, ...], view: object) -> list[Any]:
    past = list(islice(events, _MOST_EVENTS)) if isinstance(events, Iterable) else [events]
    if strays := [event for event in past if type(event) not in event_types]:
        raise RulesError(f"events must be this game's events, not {quote(strays[0])}.")
    if not past or past[0].tag not in ("started", "resumed"):
        raise RulesError("events must be a reader's whole log, from its first event.")
    if view is None and getattr(past[0], "view", past[0]).rules.house_rules:
        raise RulesError("Under house rules, from_events needs that reader's view as view=.")
    return past


def _follow(view_after: Callable[[Sequence[Any]], V], past: Sequence[Any]) -> V:
    try:
        return view_after(past)
    except (ValueError, IndexError, TypeError, AttributeError) as error:
        raise RulesError("These are not one reader's events of one game, in order.") from error


def _memory_of(past: Sequence[Any], seed: int) -> Memory:
    """Which card an unseen steal took is a guess. If later events rule it out, try again."""
    memory = Memory()
    memory._rng = Random(seed)
    for _ in range(_TRIES):
        memory.observe(past)
        if not memory._has_erred:
            break
    return memory


def guess_with(memory: Memory | None, seed: int) -> Known | None:
    if not isinstance(memory, Memory | None):
        raise RulesError(f"memory must be a Memory, not {quote(memory)}.")
    return memory and memory._guess(Random(seed))
