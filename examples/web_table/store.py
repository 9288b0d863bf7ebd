"""Tables on disk, in SQLite."""

import secrets
import sqlite3
import threading
import time
from pathlib import Path
from typing import NamedTuple

DAYS_KEPT = 30
_PATIENCE = 2.0  # Seconds to wait while another program writes.

_LINKS = """links (
        secret TEXT PRIMARY KEY, table_id INTEGER REFERENCES tables ON DELETE CASCADE, seat INTEGER
    )"""

# With a write-ahead log, a program that reads the database never holds up a move.
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT, save TEXT, seating TEXT, touched REAL
    );
    CREATE TABLE IF NOT EXISTS {_LINKS};
    CREATE INDEX IF NOT EXISTS by_age ON tables (touched);
    CREATE INDEX IF NOT EXISTS by_table ON links (table_id);
"""


# In the first format of the database, table_id has no type, and so its index cannot be used.
_IS_UNTYPED = "SELECT 1 FROM pragma_table_info('links') WHERE name = 'table_id' AND type = ''"
_MIGRATION = f"""
    BEGIN IMMEDIATE;
    ALTER TABLE links RENAME TO untyped_links;
    CREATE TABLE {_LINKS};
    INSERT INTO links SELECT * FROM untyped_links;
    DROP TABLE untyped_links;
    COMMIT;
"""


class Row(NamedTuple):
    save: str
    seating: str


class Store:
    """Each method has committed by the time that it returns. They may wait, so call in a thread."""

    def __init__(self, path: Path | None) -> None:
        if path:  # It holds every hand and every link, so only its owner may read it.
            path.touch(0o600)
        self._db = sqlite3.connect(path or ":memory:", timeout=_PATIENCE, check_same_thread=False)
        if self._db.execute(_IS_UNTYPED).fetchall():
            self._db.executescript(_MIGRATION)
        self._db.executescript(_SCHEMA)
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(self, row: Row, people: list[int]) -> dict[int, str]:
        """Keep a new table, forget the old ones, and return a secret for each person's seat."""
        links = {seat: secrets.token_urlsafe(16) for seat in people}
        with self._lock, self._db as db:
            db.execute("DELETE FROM tables WHERE touched < ?", [time.time() - DAYS_KEPT * 86_400])
            added = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", [*row, time.time()])
            rows = [(secret, added.lastrowid, seat) for seat, secret in links.items()]
            db.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)
        return links

    def update(self, table: int, old: Row, new: Row) -> bool:
        """False, with nothing written, if another server has changed the row since it was read."""
        query = (
            "UPDATE tables SET save = ?, seating = ?, touched = ? "
            "WHERE id = ? AND save = ? AND seating = ?"
        )
        with self._lock, self._db as db:
            return bool(db.execute(query, [*new, time.time(), table, *old]).rowcount)

    def find(self, secret: str) -> tuple[int, int] | None:
        """The table and the seat that a link opens."""
        query = "SELECT table_id, seat FROM links WHERE secret = ?"
        with self._lock:
            found: tuple[int, int] | None = self._db.execute(query, [secret]).fetchone()
        return found

    def read(self, table: int) -> Row:
        query = "SELECT save, seating FROM tables WHERE id = ?"
        with self._lock:
            if found := self._db.execute(query, [table]).fetchone():
                return Row(*found)
        raise sqlite3.DataError("this table has expired")
