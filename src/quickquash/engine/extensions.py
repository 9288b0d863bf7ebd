"""The hooks and house rules that a caller passes in, so that data may name them."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from quickquash.engine.hooks import AnyHook, Hook
from quickquash.errors import RecordError
from quickquash.house_engine.rule import HouseRule, name_of
from quickquash.serialization import registry

#: House rules as callers pass them in: their classes, or any rule of each class.
KnownRules = Iterable[type[HouseRule] | HouseRule]


def using(
    hooks: Iterable[AnyHook], house_rules: KnownRules, *, placeholders: bool = False
) -> AbstractContextManager[None]:
    """With ``placeholders``, a hook that was not passed in is read as one that cannot be called."""
    given = tuple(hooks) if isinstance(hooks, Iterable) else (None,)
    if not all(isinstance(hook, Hook) for hook in given):
        raise RecordError("hooks must be a list of Hook(name, function).")
    rules = tuple(house_rules) if isinstance(house_rules, Iterable) else (None,)
    classes = tuple(rule if isinstance(rule, type) else type(rule) for rule in rules)
    if not all(issubclass(cls, HouseRule) and name_of(cls) for cls in classes):
        raise RecordError("house_rules must be a list of HouseRule classes, each with a name.")
    return registry.using((*given, *classes), placeholders=placeholders)
