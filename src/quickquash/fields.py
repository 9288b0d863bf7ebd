"""Helpers for attrs objects: copying them field by field, and making what they hold read-only.

The read-only dicts, lists and sets are for what a game hands out but goes on using. They are
subclasses, so they read and compare as the plain types do. A copy is plain, and may be changed.
``MappingProxyType`` would not do, because it cannot be pickled.
"""

import linecache
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from copy import copy, deepcopy
from operator import attrgetter, is_
from typing import Any, NoReturn, TypeVar, cast, get_origin

import attrs

K = TypeVar("K")
T = TypeVar("T")
#: The way to a nested value: the name of each field, or the place of each item.
Path = tuple[int | str, ...]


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


class FrozenCounter(FrozenDict[K, int], Counter[K]):
    """It keeps what a Counter can answer, such as 0 for a missing key."""

    def __init__(self, counts: Mapping[K, int]) -> None:
        dict.__init__(self, counts)  # Counter's own constructor calls `update`.

    def _plain(self) -> Counter[K]:
        return Counter(dict(self))

    def copy(self) -> Counter[K]:  # type: ignore[override]
        return self._plain()


class FrozenDefaultDict(FrozenDict[K, T]):
    """A missing key gives the default, as in a defaultdict, but is not added."""

    def __init__(self, items: Mapping[K, T], default_factory: Callable[[], T]) -> None:
        super().__init__(items)
        self.default_factory = default_factory

    def __missing__(self, key: K) -> T:
        return self.default_factory()

    def _plain(self) -> defaultdict[K, T]:
        return defaultdict(self.default_factory, self)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self), self.default_factory)

    def copy(self) -> defaultdict[K, T]:
        return self._plain()


class FrozenList(_ReadOnly, list[T]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class FrozenSet(_ReadOnly, set[T]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


def read_only(options: T) -> T:
    """A user's options, or a copy in which every dict, list and set is read-only.

    What was passed in is never changed, and nothing that is later done to it reaches the result.
    """
    return cast(T, _frozen(options))


def freeze_in_place(options: object) -> None:
    """Like ``read_only``, for options that we have built ourselves and a state already holds."""
    if attrs.has(type(options)):
        for name, value in field_values(options).items():
            object.__setattr__(options, name, _frozen(value))


def field_values(instance: object) -> dict[str, object]:
    """The values that an attrs object was built from."""
    built = cast(attrs.AttrsInstance, instance)
    return attrs.asdict(built, recurse=False, filter=lambda field, _: field.init)


def values_within(value: object, skipping: type | None = None) -> Iterator[tuple[Path, object]]:
    """Each plain value in some nested attrs objects and collections, with the path to it.

    Objects of the class ``skipping`` are left out.
    """
    parts: Iterable[tuple[int | str, object]]
    if isinstance(value, Mapping):
        parts = enumerate(value.items())
    elif isinstance(value, tuple | list | Set):
        parts = enumerate(value)
    elif type(value) is skipping:
        return
    elif attrs.has(type(value)):
        parts = attrs.asdict(cast(attrs.AttrsInstance, value), recurse=False).items()
    else:
        yield (), value
        return
    for step, part in parts:
        for path, inner in values_within(part, skipping):
            yield (step, *path), inner


def _frozen(value: object) -> object:
    if isinstance(value, _ReadOnly):
        return value
    if isinstance(value, dict):
        return _frozen_dict(value)
    if isinstance(value, list):
        return FrozenList(map(_frozen, value))
    if isinstance(value, set):
        return FrozenSet(value)
    if isinstance(value, tuple):
        items = list(map(_frozen, value))
        is_unchanged = all(map(is_, items, value))
        # This keeps the class of a NamedTuple, whose own constructor takes other arguments.
        return value if is_unchanged else tuple.__new__(type(value), items)
    if attrs.has(type(value)) and not _is_frozen_throughout(value):
        twin = copy(value)
        freeze_in_place(twin)
        return twin
    return value


def _frozen_dict(mapping: dict[K, Any]) -> FrozenDict[K, Any]:
    items: dict[K, Any] = {key: _frozen(item) for key, item in mapping.items()}
    if isinstance(mapping, Counter):
        return FrozenCounter(items)
    if isinstance(mapping, defaultdict) and mapping.default_factory:
        return FrozenDefaultDict(items, mapping.default_factory)
    return FrozenDict(items)


def _is_frozen_throughout(instance: object) -> bool:
    if type(instance).__hash__ is None:  # attrs gives a mutable class no hash.
        return False
    return all(_frozen(value) is value for value in field_values(instance).values())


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
