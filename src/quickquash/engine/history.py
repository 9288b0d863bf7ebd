"""A game's past: a flat list of entries, which copies of the game share.

A linked chain would make a copy cheaper, but freeing a long one overflows the stack in Pyodide.
"""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from quickquash.engine.actions import Action
from quickquash.engine.events import Event
from quickquash.engine.state import Position


class Mark(NamedTuple):
    """Where one reader stands at an entry. ``cursor.py`` works these out."""

    length: int
    actions: int
    digest: str


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Entry:
    """A state, and how it was reached. A game moves by appending one, and so all at once."""

    move: tuple[int, Action] | None  #: ``None`` only in the first entry.
    state: Position
    events: Sequence[Event]  #: With every secret still in them.
    logged: int  #: The events of this entry and all before it.
    marks: dict[int | None, Mark] | None = None  #: By reader, remembered once worked out.

    def then(self, move: tuple[int, Action], state: Position, events: Sequence[Event]) -> "Entry":
        entry = object.__new__(Entry)  # Every action adds one, and __init__ is slower.
        entry.move, entry.state, entry.events = move, state, events
        entry.logged, entry.marks = self.logged + len(events), None
        return entry


def events_since(log: Sequence[Entry], index: int) -> list[Event]:
    """The events from ``index`` on, at a cost that does not depend on what came before."""
    newest_first: list[Event] = []
    for entry in reversed(log):
        if entry.logged <= index:
            break
        newest_first += entry.events[::-1][: entry.logged - index]
    return newest_first[::-1]
