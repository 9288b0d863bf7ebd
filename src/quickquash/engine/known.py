"""The code that data may name. Callers hand in their own, and nothing is ever imported by name."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from quickquash.checks import printable_name
from quickquash.engine.hook import Hook
from quickquash.engine.house.rule import HouseAction, HouseRule
from quickquash.errors import RecordError
from quickquash.wording import nearest, quote

#: House rules as callers hand them in: their classes, or any rule of each class.
KnownRules = Iterable[type[HouseRule] | HouseRule]

_hooks: ContextVar[tuple[Hook[Any], ...]] = ContextVar("hooks", default=())
_rules: ContextVar[tuple[type[HouseRule], ...]] = ContextVar("rules", default=())


class UnknownNameError(RecordError):
    """The data is sound, but names code that the caller did not hand in."""


@contextmanager
def knowing(hooks: Any = (), house_rules: Any = ()) -> Iterator[None]:
    given = tuple(hooks) if isinstance(hooks, Iterable) else (None,)
    if not all(isinstance(hook, Hook) for hook in given):
        raise RecordError("hooks must be a list of Hook(name, function).")
    rules = tuple(house_rules) if isinstance(house_rules, Iterable) else (None,)
    classes = tuple(rule if isinstance(rule, type) else type(rule) for rule in rules)
    if not all(issubclass(cls, HouseRule) and hasattr(cls, "name") for cls in classes):
        raise RecordError("house_rules must be a list of HouseRule classes, each with a name.")
    tokens = _hooks.set(given), _rules.set(classes)
    try:
        yield
    finally:
        _hooks.reset(tokens[0])
        _rules.reset(tokens[1])


def hook_named(name: str) -> Hook[Any]:
    name = printable_name(name)
    for hook in _hooks.get()[::-1]:
        if hook.name == name:
            return hook
    raise UnknownNameError(
        f"This save needs the hook {name!r}: pass it in hooks=[Hook(name, function)]."
    )


def rule_classes() -> dict[str, type[HouseRule]]:
    """By name. A caller's rule takes the place of one that ships under the same name."""
    # The one import that points the wrong way, so that what ships needs no handing in.
    from quickquash.house_rules import SHIPPED

    return {cls.name: cls for cls in (*SHIPPED, *_rules.get())}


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
    return [action for cls in (*rule_classes().values(), *_rules.get()) for action in cls.actions]
