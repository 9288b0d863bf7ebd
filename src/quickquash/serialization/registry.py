"""The code that data may name. Callers hand in their own, and nothing is ever imported by name."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, NoReturn

from quickquash.checks import printable_name
from quickquash.engine.hooks import Hook
from quickquash.engine.house.rule import HouseAction, HouseRule
from quickquash.errors import RecordError
from quickquash.wording import nearest, quote

#: House rules as callers hand them in: their classes, or any rule of each class.
KnownRules = Iterable[type[HouseRule] | HouseRule]


class _Known(NamedTuple):
    hooks: tuple[Hook[Any], ...] = ()
    rules: tuple[type[HouseRule], ...] = ()
    with_stand_ins: bool = False


_NOTHING = _Known()
_known = ContextVar("known", default=_NOTHING)


class UnknownNameError(RecordError):
    """The data is sound, but names code that the caller did not hand in."""


@contextmanager
def knowing(hooks: Any = (), house_rules: Any = (), with_stand_ins: bool = False) -> Iterator[None]:
    """With stand-ins, a hook that was not handed in is read as one that cannot be called."""
    given = tuple(hooks) if isinstance(hooks, Iterable) else (None,)
    if not all(isinstance(hook, Hook) for hook in given):
        raise RecordError("hooks must be a list of Hook(name, function).")
    rules = tuple(house_rules) if isinstance(house_rules, Iterable) else (None,)
    classes = tuple(rule if isinstance(rule, type) else type(rule) for rule in rules)
    if not all(issubclass(cls, HouseRule) and hasattr(cls, "name") for cls in classes):
        raise RecordError("house_rules must be a list of HouseRule classes, each with a name.")
    token = _known.set(_Known(given, classes, with_stand_ins))
    try:
        yield
    finally:
        _known.reset(token)


def hook_named(name: str) -> Hook[Any]:
    name = printable_name(name)
    for hook in _known.get().hooks[::-1]:
        if hook.name == name:
            return hook
    if _known.get().with_stand_ins:
        return Hook(name, _missing)
    raise UnknownNameError(
        f"This save needs the hook {name!r}: pass it in hooks=[Hook(name, function)]."
    )


def _missing(*_: object) -> NoReturn:
    raise RecordError("This hook was read from a message. Pass the real one in hooks=[...].")


def rule_classes() -> dict[str, type[HouseRule]]:
    """By name. A caller's rule takes the place of one that ships under the same name."""
    # The one import that points the wrong way, so that what ships needs no handing in.
    from quickquash.house_rules import SHIPPED

    return {cls.name: cls for cls in (*SHIPPED, *_known.get().rules)}


def rule_named(name: object) -> type[HouseRule]:
    classes = rule_classes()
    if isinstance(name, str) and name in classes:
        return classes[name]
    raise UnknownNameError(
        f"No house rule is named {quote(name)}.{nearest(name, classes)} "
        "If it is your own, pass its class in house_rules=[...]."
    )


def action_classes() -> list[type[HouseAction]]:
    """The caller's come last, and so prevail."""
    return [
        action for cls in (*rule_classes().values(), *_known.get().rules) for action in cls.actions
    ]
