"""Type variables with defaults, and reading a class's type arguments at run time."""

from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

# Python has defaults only from 3.13, but type checkers bring typing_extensions with them.
if TYPE_CHECKING:
    import typing_extensions

    A_co = typing_extensions.TypeVar("A_co", covariant=True, default=Any)
    E_co = typing_extensions.TypeVar("E_co", covariant=True, default=Any)
    V_co = typing_extensions.TypeVar("V_co", covariant=True, default=Any)
    R_co = typing_extensions.TypeVar("R_co", covariant=True, default=Any)
    Seat_co = typing_extensions.TypeVar("Seat_co", bound=int | None, covariant=True, default=int)

    def cache(function: "_F") -> "_F":
        """mypy does not believe that every class can be hashed."""

    _F = TypeVar("_F")
else:
    from functools import cache

    A_co, E_co = TypeVar("A_co", covariant=True), TypeVar("E_co", covariant=True)
    V_co, R_co = TypeVar("V_co", covariant=True), TypeVar("R_co", covariant=True)
    Seat_co = TypeVar("Seat_co", bound=int | None, covariant=True)


class WithDefaults:
    """Lets ``View[Action]`` or ``Game[Action]`` be written at run time too."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __class_getitem__(cls, given: Any) -> Any:
            given = given if isinstance(given, tuple) else (given,)
            return super().__class_getitem__(
                given + (Any,) * (len(cls.__parameters__) - len(given))
            )


def origin(hint: Any) -> Any:
    """``tuple`` for ``tuple[int, ...]``, and a plain class for itself."""
    return get_origin(hint) or hint


def members(hint: Any) -> tuple[Any, ...]:
    """The alternatives of a union. Any other type is its own only alternative."""
    hint = getattr(hint, "__value__", hint)  # What a `type` statement stands for.
    if get_origin(hint) not in (Union, UnionType):
        return (hint,)
    return tuple(member for part in get_args(hint) for member in members(part))


@cache
def type_arguments(hint: Any, base: type) -> tuple[Any, ...]:
    """What a class gave for each type variable of one of its bases.

    >>> type_arguments(QuashView, View)[2].__name__
    'QuashRules'
    """
    cls = origin(hint)
    variables = getattr(cls, "__parameters__", ())
    given = get_args(hint) or tuple(variable.__bound__ or Any for variable in variables)
    if cls is base:
        return given
    parents = vars(cls).get("__orig_bases__", cls.__bases__)
    parent = next(parent for parent in parents if base in origin(parent).__mro__)
    return type_arguments(_filled(parent, dict(zip(variables, given, strict=True))), base)


@cache
def field_types(hint: Any) -> dict[str, Any]:
    """The type of each field that an attrs class's constructor takes, with variables filled in."""
    cls = origin(hint)
    variables: dict[Any, Any] = {}
    for base in reversed(cls.__mro__):
        if parameters := vars(base).get("__parameters__"):
            variables.update(zip(parameters, type_arguments(hint, base), strict=True))
    hints = get_type_hints(cls)
    fields = [field for field in attrs.fields(cls) if field.init]
    return {field.name: _filled(hints[field.name], variables) for field in fields}


def _filled(hint: Any, variables: dict[Any, Any]) -> Any:
    if isinstance(hint, TypeVar):
        return variables.get(hint, Any)
    open_variables = getattr(hint, "__parameters__", ()) if get_origin(hint) else ()
    return hint[tuple(variables[each] for each in open_variables)] if open_variables else hint
