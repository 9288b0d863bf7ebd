"""Saves and rules on disk."""

import os
import stat
from pathlib import Path
from typing import Any

from quickquash import Game, RecordError, RulesError, load, read_rules

# Past the limit that load enforces, so that a huge file is refused without being read whole.
_MOST_BYTES = 21_000_000
_OWNER_ONLY = 0o600  # A save holds every hand.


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
        raise RecordError(f"Cannot read {path}: {_cause(error)}.") from error


def write_game(game: Game, path: Path) -> None:
    """Write beside the file and then rename, so that a failure never harms an earlier save."""
    text = game.to_json()
    try:
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
        # Always the same name, so that even a killed process leaves just one, until the next save.
        draft = target.with_name(f".{target.name[:200]}.draft")
        draft.unlink(missing_ok=True)
        try:
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _OWNER_ONLY)
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(descriptor)
            draft.chmod(mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise RecordError(f"Cannot save to {path}: {_cause(error)}.") from error


def _mode_to_keep(target: Path) -> int:
    """Renaming would replace anything, so what should not be replaced is refused here."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return _OWNER_ONLY
    if not stat.S_ISREG(mode):
        raise ValueError("it is not a regular file")
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise ValueError("it is read-only")
    return stat.S_IMODE(mode)


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
