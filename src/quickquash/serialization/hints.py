"""Reading type annotations at run time."""

import typing
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Annotated, Any, Final, TypeAlias, TypeVar, Union, cast, get_args, get_origin

import attrs

from quickquash.errors import RecordError

#: A type annotation as a run-time value, such as ``int`` or ``tuple[Card, ...]``.
Hint: TypeAlias = Any
F = TypeVar("F", bound=Callable[..., object])


def origin(hint: Hint) -> Hint:
    """``tuple`` for ``tuple[int, ...]``, and a plain class for itself."""
    return get_origin(hint) or hint


def members(hint: Hint) -> tuple[Hint, ...]:
    """The alternatives of a union. Any other type is its own only alternative.

    A wrapper that means nothing at run time is taken off, so this is the one place that knows them.
    """
    if hint is Final:
        return (Any,)
    if origin(hint) in (Final, Annotated):
        return members(get_args(hint)[0])
    for wrapped in ("__value__", "__supertype__"):  # Of a `type` statement, and of a NewType.
        if hasattr(hint, wrapped):
            return members(getattr(hint, wrapped))
    if origin(hint) not in (Union, UnionType):
        return (hint,)
    return tuple(member for part in get_args(hint) for member in members(part))


def type_variables(hint: Hint) -> tuple[TypeVar, ...]:
    return getattr(hint, "__parameters__", ())


def cache_by_class(function: F) -> F:
    """``functools.cache``, keeping the signature, since mypy thinks classes unhashable."""
    return cast(F, cache(function))


@cache_by_class
def type_arguments(hint: Hint, base: Hint) -> tuple[Hint, ...]:
    """What a class gave for each type variable of one of its bases.

    >>> type_arguments(QuashView, View)[2].__name__
    'QuashRules'
    """
    cls = origin(hint)
    variables = type_variables(cls)
    given = get_args(hint)
    given += tuple(variable.__bound__ or Any for variable in variables[len(given) :])
    if cls is base:
        return given
    parents = vars(cls).get("__orig_bases__", cls.__bases__)
    parent = next(parent for parent in parents if base in origin(parent).__mro__)
    return type_arguments(_filled(parent, dict(zip(variables, given, strict=True))), base)


@cache_by_class
def field_types(hint: Hint) -> dict[str, Hint]:
    """The type of each field that an attrs class's constructor takes, with variables filled in."""
    cls = origin(hint)
    variables: dict[TypeVar, Hint] = {}
    for base in reversed(cls.__mro__):
        if parameters := vars(base).get("__parameters__"):
            variables.update(zip(parameters, type_arguments(hint, base), strict=True))
    try:
        hints = typing.get_type_hints(cls)
    except NameError as error:
        raise RecordError(f"an annotation of {cls.__name__} cannot be resolved: {error}") from None
    fields = [field for field in attrs.fields(cls) if field.init]
    return {field.name: _filled(hints.get(field.name, Any), variables) for field in fields}


@cache_by_class
def fields_marked(cls: type, mark: Hint) -> list[str]:
    """The fields whose type is this ``Annotated`` one, or a union or collection that has it."""
    try:
        hints = typing.get_type_hints(cls, include_extras=True)
    except NameError:  # Such a class can still be described, though it cannot be read from data.
        return []
    marked = [name for name, hint in hints.items() if mark in (hint, *get_args(hint))]
    return [name for name in marked if name in field_types(cls)]


def _filled(hint: Hint, variables: dict[TypeVar, Hint]) -> Hint:
    """The hint, with these types in place of its type variables."""
    if isinstance(hint, TypeVar):
        return variables.get(hint, Any)
    if get_origin(hint) and type_variables(hint):
        return hint[tuple(variables[each] for each in type_variables(hint))]
    return hint
