"""Helpers for attrs objects: copying them field by field, and making what they hold read-only.

The read-only dicts, lists and sets are for what a game hands out but goes on using. They are
subclasses, so they read and compare as the plain types do. A copy is plain, and may be changed.
``MappingProxyType`` would not do, because it cannot be pickled.
"""

import linecache
from copy import deepcopy
from operator import attrgetter
from typing import NoReturn, TypeVar, cast, get_origin

import attrs

K = TypeVar("K")
T = TypeVar("T")


class _ReadOnly:
    __slots__ = ()

    def _plain(self) -> object:
        return type(self).__bases__[-1](self)

    def __repr__(self) -> str:
        return repr(self._plain())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._plain(),)

    def __copy__(self) -> object:
        return self._plain()

    def __deepcopy__(self, memo: dict[int, object]) -> object:
        return deepcopy(self._plain(), memo)

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("This is part of a game, so it is read-only. Change a copy of it instead.")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    __ior__ = __iand__ = __isub__ = __ixor__ = _refuse
    append = extend = insert = sort = reverse = add = discard = remove = pop = clear = _refuse
    update = setdefault = popitem = _refuse
    difference_update = intersection_update = symmetric_difference_update = _refuse


class FrozenDict(_ReadOnly, dict[K, T]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class FrozenList(_ReadOnly, list[T]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class FrozenSet(_ReadOnly, set[T]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


def freeze_options(options: object) -> None:
    """Replace each dict, list and set in a user's attrs object with a read-only one."""
    if not attrs.has(type(options)):
        return
    for name, value in field_values(options).items():
        object.__setattr__(options, name, _frozen(value))


def field_values(instance: object) -> dict[str, object]:
    """The values that an attrs object was built from."""
    built = cast(attrs.AttrsInstance, instance)
    return attrs.asdict(built, recurse=False, filter=lambda field, _: field.init)


def _frozen(value: object) -> object:
    if type(value) is dict:
        return FrozenDict(zip(value, map(_frozen, value.values()), strict=True))
    if type(value) is list:
        return FrozenList(map(_frozen, value))
    if type(value) is tuple:
        return tuple(map(_frozen, value))
    if type(value) is set:
        return FrozenSet(value)
    freeze_options(value)
    return value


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
