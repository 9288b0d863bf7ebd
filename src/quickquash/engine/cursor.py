"""Cursors: where one reader stands in a game's log.

A cursor is "LENGTH.ACTIONS.DIGEST": the length of the log, the number of actions that the reader
has taken, and a hash of the log as the reader sees it. All of that the reader knows already, and
all of it follows from a save.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from quickquash.engine.history import Entry, Mark
from quickquash.serialization import codec

_CURSOR = r"([0-9]{1,15})\.([0-9]{1,15})\.([0-9a-f]{24})"

#: Gives the events before the log's first entry, and the reader's view there.
Opening = Callable[[], tuple[Iterable[Any], object]]


def mark_of(log: Sequence[Entry], length: int, reader: int | None, opening: Opening) -> Mark:
    """After ``length`` entries. Each remembers its marks, so only what is new is hashed."""
    marked = length
    while marked and not (log[marked - 1].marks or {}).get(reader):
        marked -= 1
    if marked:
        mark = (log[marked - 1].marks or {})[reader]
    else:
        events, view = opening()
        mark = _after(Mark(0, 0, _hash("", view)), events, reader)
    for entry in log[marked:length]:
        has_acted = entry.move is not None and entry.move[0] == reader
        mark = _after(mark._replace(actions=mark.actions + has_acted), entry.events, reader)
        entry.marks = {**(entry.marks or {}), reader: mark}
    return mark


def cursor_of(mark: Mark) -> str:
    return f"{mark.length}.{mark.actions}.{mark.digest}"


def find(cursor: object, log: Sequence[Entry], reader: int | None, opening: Opening) -> Mark | None:
    """What a cursor says, if this reader's log still begins as it did then."""
    parts = re.fullmatch(_CURSOR, cursor) if isinstance(cursor, str) else None
    if parts is None:
        return None
    said = Mark(int(parts[1]), int(parts[2]), parts[3])
    for length in range(len(log), 0, -1):
        mark = mark_of(log, length, reader, opening)
        if mark.length <= said.length:
            return said if (mark.length, mark.digest) == (said.length, said.digest) else None
    return None


def _after(mark: Mark, events: Iterable[Any], reader: int | None) -> Mark:
    length, actions, digest = mark
    for event in events:
        length, digest = length + 1, _hash(digest, event.seen_by(reader))
    return Mark(length, actions, digest)


def _hash(before: str, value: object) -> str:
    import json  # These two are slow to import.
    from hashlib import sha256

    return sha256((before + json.dumps(codec.write(value), sort_keys=True)).encode()).hexdigest()[
        :24
    ]
