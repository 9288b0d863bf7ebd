"""A game's past, as a chain that copies of the game share."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import attrs

from quickquash.engine.action import Action
from quickquash.engine.events import Event
from quickquash.engine.state import Position

S = TypeVar("S", bound=Position)


class Mark(NamedTuple):
    """Where one reader stands at an entry. ``cursor.py`` works these out."""

    length: int
    actions: int
    digest: str


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Entry(Generic[S]):
    """A state, and how it was reached. Never changed, so a game moves by one assignment."""

    previous: "Entry[S] | None"
    move: tuple[int, Action] | None  #: ``None`` only in the first entry.
    state: S
    events: Sequence[Event]  #: With every secret still in them.
    logged: int  #: The events of this entry and all before it.
    marks: dict[int | None, Mark] | None = None  #: By reader, remembered once worked out.

    def then(self, move: tuple[int, Action], state: S, events: Sequence[Event]) -> "Entry[S]":
        entry: Entry[S] = object.__new__(Entry)  # Every action adds one, and __init__ is slower.
        entry.previous, entry.move, entry.state = self, move, state
        entry.events, entry.logged, entry.marks = events, self.logged + len(events), None
        return entry

    def backwards(self) -> Iterator["Entry[S]"]:
        entry: Entry[S] | None = self
        while entry:
            yield entry
            entry = entry.previous

    def events_since(self, index: int) -> list[Event]:
        """The log from ``index`` on, at a cost that does not depend on what came before."""
        newest_first: list[Event] = []
        for entry in self.backwards():
            if entry.logged <= index:
                break
            newest_first += entry.events[::-1][: entry.logged - index]
        return newest_first[::-1]

    def __reduce__(self) -> tuple[object, ...]:
        # As a flat list, because pickle would follow the chain until the stack overflowed.
        links = [(entry.move, entry.state, entry.events) for entry in self.backwards()]
        return _chain, (links[::-1],)


def _chain(links: list[tuple[tuple[int, Action] | None, S, Sequence[Event]]]) -> Entry[S] | None:
    entry, logged = None, 0
    for move, state, events in links:
        logged += len(events)
        entry = Entry(entry, move, state, events, logged)
    return entry
