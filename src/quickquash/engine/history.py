"""A game's log of states, and the cursors that say how much of it a reader has had.

The log is a flat list of entries, one for each action. Entries never change, so copies of a game
share them. A linked chain would make a copy cheaper, but freeing a long one overflows the stack in
Pyodide.

A cursor is "LENGTH.ACTIONS.DIGEST": the number of events so far, the number of actions that the
reader has taken, and a hash of the events as that reader saw them. The reader knows all of that
already, so a cursor leaks nothing. It all follows from a save too, so a cursor survives a restart.
After an undo the hash no longer matches, and the reader is sent the whole log again.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from math import nan
from operator import attrgetter
from typing import NamedTuple, Protocol, final

import attrs

from quickquash.cards.card import Card
from quickquash.engine.actions import Action
from quickquash.engine.events import Event
from quickquash.engine.outcome import Outcome
from quickquash.serialization import codec


class Position(Protocol):
    """What every game's state has, as fields or properties. States must compare with ``==``."""

    @property
    def hands(self) -> Sequence[tuple[Card, ...]]:
        """Each seat's hand. A seat that has left has an empty one."""

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not left."""

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act, or ``()`` when it is over."""

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` while the game goes on."""


@final
class State:
    """A whole position, secrets included, as :attr:`Game.state` gives it. Compare with ``==``."""

    __slots__ = ("_position",)

    def __init__(self, position: Position) -> None:
        self._position = position

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every seat's hand."""
        return tuple(self._position.hands)

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.hands)

    def __repr__(self) -> str:
        return f"<State of {len(self.hands)} players>"


_DIGEST_LENGTH = 24  # In hexadecimal digits. Clients hold cursors, so this cannot change.
_CURSOR = rf"([0-9]{{1,15}})\.([0-9]{{1,15}})\.([0-9a-f]{{{_DIGEST_LENGTH}}})"

_to_lines = json.JSONEncoder(sort_keys=True, check_circular=False, separators=(",\n", ": ")).encode

#: Gives the events before the log's first entry, and the reader's view at that point.
Opening = Callable[[], tuple[Sequence[Event], object]]


class Cursor(NamedTuple):
    length: int
    actions: int
    digest: str

    def __str__(self) -> str:
        return f"{self.length}.{self.actions}.{self.digest}"


_NO_CURSORS: Mapping[int | None, Cursor] = {}  # Shared, and never changed.


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Entry:
    """A state, and how it was reached. A game moves by appending one, which is atomic."""

    move: tuple[int, Action] | None  #: ``None`` only in the first entry.
    state: Position
    events: Sequence[Event]  #: With every secret still in them.
    logged: int  #: The number of events in this entry and all before it.
    cursors: Mapping[int | None, Cursor] = _NO_CURSORS  #: By reader: those that were asked for.


def events_since(log: Sequence[Entry], index: int) -> list[Event]:
    """The events from ``index`` on, at a cost that does not depend on what came before."""
    newest_first: list[Event] = []
    for entry in reversed(log):
        if entry.logged <= index:
            break
        wanted = entry.logged - index
        newest_first += entry.events[::-1][:wanted]
    return newest_first[::-1]


def cursor_at(log: Sequence[Entry], length: int, reader: int | None, opening: Opening) -> Cursor:
    """The reader's cursor after ``length`` entries. It goes on from the last one asked for."""
    hashed = length
    while hashed and reader not in log[hashed - 1].cursors:
        hashed -= 1
    if hashed:
        logged, actions, digest = log[hashed - 1].cursors[reader]
        events: list[Event] = []
    else:
        opening_events, view = opening()
        logged = 0
        actions = 0
        digest = _hashed("", [view])
        events = list(opening_events)
    for entry in log[hashed:length]:
        events += entry.events
        if entry.move is not None and entry.move[0] == reader:
            actions += 1
    digest = _hashed(digest, [event.seen_by(reader) for event in events])
    cursor = Cursor(logged + len(events), actions, digest)
    last = log[length - 1]
    last.cursors = {**last.cursors, reader: cursor}
    return cursor


def find_cursor(
    text: object, log: Sequence[Entry], reader: int | None, opening: Opening
) -> Cursor | None:
    """The cursor in the text, if this reader's log still begins as it did when that was made."""
    parts = re.fullmatch(_CURSOR, text) if isinstance(text, str) else None
    if parts is None:
        return None
    given = Cursor(int(parts[1]), int(parts[2]), parts[3])
    opening_events, _ = opening()
    logged = given.length - len(opening_events)
    entries = bisect_right(log, logged, key=attrgetter("logged"))
    cursor = cursor_at(log, max(entries, 1), reader, opening)
    if cursor.length == given.length and cursor.digest == given.digest:
        return given
    return None


def _hashed(digest: str, values: Sequence[object]) -> str:
    """A hash chain, continued over the JSON text of each value."""
    for text in _json_texts(values):
        digest = sha256((digest + text).encode()).hexdigest()[:_DIGEST_LENGTH]
    return digest


def _json_texts(values: Sequence[object]) -> list[str]:
    """What ``json.dumps`` gives for each value. One call for them all takes half the time.

    They are written as one list, with NaN between them and a line break after each comma. The
    values' own data has no NaN, and JSON has no line break within a string.
    """
    if not values:
        return []
    data = []
    for value in values:
        data += [codec.write(value), nan]
    text = _to_lines(data)
    if ".0" in text:  # A save holds 1.0 as 1, and may give back either, so the two must hash alike.
        text = _to_lines(codec.for_javascript(data, large=int))
    joined = text.removeprefix("[").removesuffix(",\nNaN]")
    return [each.replace("\n", " ") for each in joined.split(",\nNaN,\n")]
