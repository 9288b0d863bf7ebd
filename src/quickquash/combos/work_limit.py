"""A limit on an exact search."""

from quickquash.checks import whole_number
from quickquash.errors import WorkLimitError


class Work:
    def __init__(self, limit: int, failure: str) -> None:
        """``failure`` is the error's text, with ``{}`` for the limit."""
        self._left = limit = whole_number("work_limit", limit, 1)
        self._failure = failure.format(f"{limit:,}")

    def step(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise WorkLimitError(self._failure)
