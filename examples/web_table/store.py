"""Tables on disk, in SQLite."""

import json
import os
import secrets
import sqlite3
import time
from pathlib import Path
from typing import Any

DAYS_KEPT = 30

_SCHEMA = """
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT, save TEXT, seating TEXT, touched REAL
    );
    CREATE TABLE IF NOT EXISTS links (
        secret TEXT PRIMARY KEY, table_id REFERENCES tables ON DELETE CASCADE, seat INTEGER
    );
    CREATE INDEX IF NOT EXISTS by_age ON tables (touched);
    CREATE INDEX IF NOT EXISTS by_table ON links (table_id);
"""


class Store:
    """Each method has committed by the time that it returns."""

    def __init__(self, path: Path | None) -> None:
        if path:  # It holds every hand and every link, so only its owner may read it.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def add(self, save: str, seating: object, people: list[int]) -> dict[int, str]:
        """Keep a new table, forget the old ones, and return a secret for each person's seat."""
        links = {seat: secrets.token_urlsafe(16) for seat in people}
        with self._db as db:
            db.execute("DELETE FROM tables WHERE touched < ?", [time.time() - DAYS_KEPT * 86_400])
            row = save, json.dumps(seating), time.time()
            table = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", row).lastrowid
            rows = [(secret, table, seat) for seat, secret in links.items()]
            db.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)
        return links

    def update(self, table: int, save: str, seating: object) -> None:
        with self._db as db:
            row = save, json.dumps(seating), time.time(), table
            query = "UPDATE tables SET save = ?, seating = ?, touched = ? WHERE id = ?"
            if not db.execute(query, row).rowcount:
                raise sqlite3.DataError("this table has expired")

    def find(self, secret: str) -> tuple[int, int] | None:
        """The table and the seat that a link opens."""
        query = "SELECT table_id, seat FROM links WHERE secret = ?"
        found: tuple[int, int] | None = self._db.execute(query, [secret]).fetchone()
        return found

    def read(self, table: int) -> tuple[str, Any]:
        query = "SELECT save, seating FROM tables WHERE id = ?"
        save, seating = self._db.execute(query, [table]).fetchone()
        return save, json.loads(seating)
