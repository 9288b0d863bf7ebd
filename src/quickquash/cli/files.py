"""Saves and rules on disk."""

import os
import tempfile
from pathlib import Path
from typing import Any

from quickquash import Game, RecordError, RulesError, load, read_rules

# Past the limit that load enforces, so that a huge file is refused without being read whole.
_MOST_BYTES = 100_000_000


def read_game(path: Path) -> Game:
    return load(_read(path))


def read_rules_file(path: Path | None, game: Any) -> Any:
    """None for no file. ``game`` is a game's class, or None for either."""
    if path is None:
        return None
    try:
        return read_rules(_read(path), game)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from error


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except (OSError, ValueError) as error:
        raise RecordError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from error


def write_game(game: Game, path: Path) -> None:
    """Write beside the file and then rename, so that a failure never harms an earlier save."""
    text = game.to_json()
    try:
        target = Path(os.path.realpath(path))
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".quickquash-")
        try:
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise RecordError(f"Cannot save to {path}: {getattr(error, 'strerror', error)}.") from error
