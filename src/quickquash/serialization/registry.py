"""The classes and objects that data may refer to by name.

Nothing is ever imported because data names it. The library registers what ships with it, and a
caller passes in anything else, which is then known for the duration of one call.
"""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from quickquash.errors import RecordError

T = TypeVar("T")

_built_in: dict[type, None] = {}  # A set that keeps its order.
_extensible: set[type] = set()
_supplied: ContextVar[tuple[object, ...]] = ContextVar("supplied", default=())
_placeholders = ContextVar("placeholders", default=False)


class UnknownNameError(RecordError):
    """The data is well formed, but it names code that the caller did not pass in."""


def extensible(base: type[T]) -> type[T]:
    """Mark a base class. A field of this type then accepts any subclass that is known here."""
    _extensible.add(base)
    return base


def is_extensible(cls: object) -> bool:
    return isinstance(cls, type) and cls in _extensible


def register(*classes: type) -> None:
    """Make these classes of ours known by name from now on."""
    _built_in.update(dict.fromkeys(classes))


def is_built_in(cls: type, base: type) -> bool:
    """Whether this is one of the registered subclasses of ``base``."""
    return cls in _built_in and issubclass(cls, base)


@contextmanager
def using(supplied: Iterable[object], *, placeholders: bool = False) -> Iterator[None]:
    """Know these too. With ``placeholders``, a function that is missing is not an error."""
    supplied_token = _supplied.set(tuple(supplied))
    placeholders_token = _placeholders.set(placeholders)
    try:
        yield
    finally:
        _supplied.reset(supplied_token)
        _placeholders.reset(placeholders_token)


def preferring(supplied: Iterable[object]) -> AbstractContextManager[None]:
    """Know these too, and let them win any clash of names with what is known already."""
    return using((*_supplied.get(), *supplied))


def subclasses(base: type[T]) -> list[type[T]]:
    """The known subclasses. The caller's come last, so that they win a clash of names."""
    supplied = (each if isinstance(each, type) else type(each) for each in _supplied.get())
    return [cls for cls in (*_built_in, *supplied) if issubclass(cls, base)]


def instances(cls: type[T]) -> list[T]:
    """The objects of this class that the caller has supplied."""
    return [each for each in _supplied.get() if isinstance(each, cls)]


def allows_placeholders() -> bool:
    return _placeholders.get()
