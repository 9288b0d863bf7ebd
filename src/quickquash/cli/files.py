"""Reading files, and writing saves without ever harming one."""

import os
import stat
from pathlib import Path

from quickquash import Game, RecordError

# Past the limit that load enforces, so that a huge file is refused without being read whole.
_MOST_BYTES = 21_000_000
_LONGEST_STEM = 200  # In bytes. Most file systems allow a name 255.
_OWNER_ONLY = 0o600  # A save holds every hand.


class SaveFile:
    """A save on disk. It is never overwritten if someone else has written it in the meantime."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.contents = read_bytes(path) if os.path.isfile(path) else None
        self._moves: object = None

    def holds(self, game: Game) -> None:
        """Note that the file already has this game, so that nothing is written until it moves."""
        self._moves = game.history

    def write(self, game: Game) -> None:
        if game.history != self._moves or not os.path.exists(self.path):
            contents = (game.to_json() + "\n").encode()
            _replace(self.path, contents, self.contents)
            self.contents, self._moves = contents, game.history


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except (OSError, ValueError) as error:
        raise RecordError(f"Cannot read {path}: {_cause(error)}.") from error


def _replace(path: Path, contents: bytes, expected: bytes | None) -> None:
    """Write beside the file and then rename, so that a failure never harms an earlier save."""
    try:
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
        # Always the same name, so that even a killed process leaves just one, until the next save.
        stem = os.fsencode(target.name)[:_LONGEST_STEM].decode(errors="ignore")
        draft = target.with_name(f".{stem}.draft")
        draft.unlink(missing_ok=True)
        try:
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _OWNER_ONLY)
            with open(descriptor, "wb") as file:
                file.write(contents)
                file.flush()
                os.fsync(descriptor)
            draft.chmod(mode)
            if target.exists() and read_bytes(target) != expected:
                raise ValueError("another program has changed it, and its moves would be lost")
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
    return (error.strerror if isinstance(error, OSError) else None) or error
