"""Read-only dicts, lists and sets, for what a game hands out but goes on using.

They are subclasses, so they read and compare as the plain types do. A copy is plain, and may be
changed. ``MappingProxyType`` would not do, because it cannot be pickled.
"""

from copy import deepcopy
from typing import NoReturn, TypeVar, cast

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
