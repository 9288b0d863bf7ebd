"""Copying attrs objects field by field, so that a new field cannot be forgotten."""

import linecache
from operator import attrgetter
from typing import TypeVar, cast, get_origin

import attrs

T = TypeVar("T")


def rebuilt_as(cls: type[T], source: object, /, **given: object) -> T:
    """An instance of ``cls`` with these values, and the rest from the source's attributes.

    Defaults are not used: a field that has no value from either is an error.
    """
    missing = attrs.fields_dict(cast(type[attrs.AttrsInstance], cls)).keys() - given.keys()
    try:
        return cls(**given, **{name: attrgetter(name)(source) for name in missing})
    except AttributeError as error:
        raise NotImplementedError(
            f"{cls.__name__}.{error.name} gets no value from {type(source).__name__}."
        ) from error


def with_copy(cls: type[T]) -> type[T]:
    """Give an attrs class a ``copy`` method, which copies its lists and shares everything else.

    The method is generated, as attrs generates ``__init__``. Every action copies a state, and
    ``attrs.evolve`` would make a game 20% slower or more.
    """
    lines = ["def copy(self):", "    twin = new(cls)"]
    for field in attrs.fields(cast(type[attrs.AttrsInstance], cls)):
        suffix = ".copy()" if get_origin(field.type) is list else ""
        lines.append(f"    twin.{field.name} = self.{field.name}{suffix}")
    namespace: dict[str, object] = {"new": object.__new__, "cls": cls}
    lines.append("    return twin")
    filename = f"<generated {cls.__name__}.copy>"
    linecache.cache[filename] = (0, None, lines, filename)  # So that a debugger can show it.
    exec(compile("\n".join(lines), filename, "exec"), namespace)
    cls.copy = namespace["copy"]  # type: ignore[attr-defined]
    return cls
