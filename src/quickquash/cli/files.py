"""Saves on disk."""

import os
import tempfile
from pathlib import Path

from quickquash import Game, RecordError, load

# Past the limit that load enforces, so that a huge file is refused without being read whole.
_MOST_BYTES = 100_000_000


def read_game(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            return load(file.read(_MOST_BYTES))
    except OSError as error:
        raise RecordError(f"Cannot read {path}: {error.strerror}.") from error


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
