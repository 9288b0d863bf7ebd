"""Writing saves without ever harming one."""

import errno
import os
import shlex
import stat
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from quickquash import Game, RecordError
from quickquash.cli.options import cause_of, read_bytes

_LONGEST_STEM = 200  # In bytes. Most file systems allow a name 255.
_OWNER_ONLY = 0o600  # A save holds every hand.
_SECONDS_TO_WAIT = 10
_NO_LOCKS = (errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP)  # As on some network drives.


class Reopening(NamedTuple):
    """What a save does not hold, and so must be named again to open it."""

    own_game: str | None
    own_rules: list[str]
    bot: str | None

    def command(self, path: Path, is_over: bool) -> str:
        words = ["quickquash", "replay" if is_over else "play"]
        if self.own_game:
            words.append(self.own_game)
        if not is_over:
            words.append("--resume")
        looks_like_a_flag = str(path).startswith("-")
        words.append(os.path.join(".", path) if looks_like_a_flag else str(path))
        for rule in self.own_rules:
            words += ["--house-rule", rule]
        if self.bot and not is_over:
            words += ["--bot", self.bot]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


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
        """Make sure that the file holds this game, or else raise RecordError."""
        is_unmoved = game.history == self._moves
        if is_unmoved and os.path.isfile(self.path) and read_bytes(self.path) == self.contents:
            return
        contents = (game.to_json() + "\n").encode()
        try:
            target = Path(os.path.realpath(self.path))
            mode = _mode_to_keep(target)
            with _locked(target):
                # It holds the new contents already if Ctrl-C came just after they were written.
                if target.exists() and read_bytes(target) not in (self.contents, contents):
                    raise ValueError("another program has changed it, and its moves would be lost")
                _replace(target, contents, mode)
        except (OSError, ValueError) as error:
            raise RecordError(f"Cannot save to {self.path}: {cause_of(error)}.") from error
        self.contents = contents
        self._moves = game.history


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    path = _beside(target, "lock")
    target.parent.stat()  # The lock would create a folder that is missing.
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, timeout=_SECONDS_TO_WAIT))
        except OSError as error:
            # Without a lock, another program's change is still noticed unless it comes just now.
            if error.errno not in _NO_LOCKS:
                raise
        try:
            yield
        finally:
            with suppress(OSError):  # filelock notices this, and a waiting process locks afresh.
                path.unlink()


def _replace(target: Path, contents: bytes, mode: int) -> None:
    """Write beside the file and then rename, so that a failure never harms an earlier save."""
    draft = _beside(target, "draft")
    draft.unlink(missing_ok=True)
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _OWNER_ONLY)
        with open(descriptor, "wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(descriptor)
        draft.chmod(mode)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _beside(target: Path, suffix: str) -> Path:
    """Always the same name, so that even a killed process leaves just one, until the next save."""
    stem = os.fsencode(target.name)[:_LONGEST_STEM].decode(errors="ignore")
    return target.with_name(f".{stem}.{suffix}")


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
