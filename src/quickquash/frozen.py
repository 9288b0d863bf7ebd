"""The base of events, views and other plain values."""

from typing import Any, TypeVar, dataclass_transform

import attrs

T = TypeVar("T", bound="Frozen")


class Frozen:
    """Equality, hashing and ``repr`` by fields, written once.

    attrs would compile them for each of some forty classes, which doubles their import time.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return fields_of(self) == fields_of(other)

    def __hash__(self) -> int:
        return hash((type(self), *fields_of(self).values()))

    def __repr__(self) -> str:
        shown = []
        for field in _fields(self):
            show = field.repr if callable(field.repr) else repr
            shown.append(f"{field.name}={show(getattr(self, field.name))}")
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass_transform(kw_only_default=True, frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    return attrs.frozen(cls, kw_only=True, eq=False, repr=False)


@frozen
class Bare(Frozen):
    """The base of values that have no fields."""


def fields_of(value: Frozen) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in _fields(value)}


def _fields(value: Any) -> list[Any]:
    return [field for field in attrs.fields(type(value)) if field.init]
