"""Hooks and house rules, as code that a save names and that a caller passes in.

Code cannot be stored, so JSON holds only its name. While something is read, ``using`` says which
hooks and classes those names stand for.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar, Generic, NoReturn, TypeVar

import attrs

from quickquash import checks
from quickquash.errors import HookError, QuickquashError, RecordError, RulesError
from quickquash.fields import field_values
from quickquash.serialization import registry
from quickquash.serialization.forms import PROXIES, Proxy
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import as_name, nearest, quote

F_co = TypeVar("F_co", bound=Callable[..., object], covariant=True)


@attrs.frozen
class Hook(Generic[F_co]):
    """A pure function, with the name that stands for it in saves.

    A house rule does all that a hook does. If the function raises or returns something invalid,
    ``apply`` raises a :class:`HookError` and the game is unchanged.

    >>> from collections.abc import Mapping
    >>> def highest_loses(cards: Mapping[int, Card]) -> int:
    ...     return max(cards, key=lambda seat: cards[seat])
    >>> QuashRules(judge=Hook("highest-loses/1", highest_loses)).judge
    Hook(name='highest-loses/1')
    """

    name: str = attrs.field(converter=checks.printable_name)
    function: F_co = attrs.field(repr=False, hash=False)

    def __attrs_post_init__(self) -> None:
        if not callable(self.function):
            raise RulesError(f"Hook {quote(self.name)} needs a function.")


AnyHook = Hook[Callable[..., object]]


def _hook_named(name: str) -> AnyHook:
    """The hook that the caller passed in under this name."""
    name = checks.printable_name(name)
    for hook in reversed(registry.instances(Hook)):
        if hook.name == name:
            return hook
    if registry.allows_placeholders():
        return Hook(name, _placeholder)
    raise registry.UnknownNameError(
        f"Reading this needs the hook {name!r}: pass it in hooks=[Hook(name, function)]."
    )


def _placeholder(*_: object) -> NoReturn:
    raise RecordError("This hook was read from a message. Pass the real one in hooks=[...].")


PROXIES[Hook] = Proxy[AnyHook](lambda _: str, lambda hook: hook.name, _hook_named)


def optional_hook(_: object, option: checks.Option, value: object) -> None:
    """An attrs validator for an option that takes a hook."""
    if value is not None and not isinstance(value, Hook):
        raise RulesError(f"{option.name} must be Hook(name, function) or None, not {quote(value)}.")


@contextmanager
def blaming(hook: AnyHook) -> Iterator[None]:
    """Turn any error in a user's hook into a ``HookError`` that names the hook."""
    try:
        yield
    except Exception as error:
        # Its own text could show a hidden card, so only the type is repeated.
        raise HookError(f"Hook {hook.name!r} raised {type(error).__name__}.") from error


class NamedRule(Serializable):
    """All that the engine knows of a ``HouseRule``, which is its only subclass."""

    __slots__ = ()
    name: ClassVar[str]


#: House rules as callers pass them in: each as its class, as any rule of that class, or by name.
KnownRules = Iterable[type[NamedRule] | NamedRule | str]


def code_in(options: object) -> list[AnyHook | NamedRule]:
    """The hooks and house rules that some options hold."""
    found: list[AnyHook | NamedRule] = []
    for value in field_values(options).values():
        items = value if isinstance(value, tuple) else (value,)
        for item in items:
            if isinstance(item, Hook):
                found.append(item)
            elif isinstance(item, NamedRule):
                found += [item, *code_in(item)]
    return found


def hooks_in(options: object) -> list[AnyHook]:
    return [each for each in code_in(options) if isinstance(each, Hook)]


def name_of(cls: type[NamedRule]) -> str:
    """The rule's name, or nothing if its author forgot to give it one."""
    return str(getattr(cls, "name", ""))


def is_shipped(cls: type) -> bool:
    """Whether a class is the library's own. A user's subclass of one is not."""
    return cls.__module__.startswith("quickquash.")


def shipped_rules() -> dict[str, type[NamedRule]]:
    return {cls.name: cls for cls in registry.subclasses(NamedRule) if is_shipped(cls)}


def shipped_rule_named(name: str, error_type: type[QuickquashError]) -> type[NamedRule]:
    """The class of a rule that ships. The name is read as in a rules file."""
    shipped = shipped_rules()
    if as_name(name) not in shipped:
        hint = nearest(as_name(name), shipped)
        raise error_type(
            f"No house rule is named {quote(name)}.{hint} Only one that ships can be given by name."
        )
    return shipped[as_name(name)]


def namesakes_in(options: object) -> dict[str, bool]:
    """For each house rule in force that has the name of one that ships: whether it is a user's."""
    shipped = shipped_rules()
    rules = [each for each in code_in(options) if isinstance(each, NamedRule)]
    return {rule.name: not is_shipped(type(rule)) for rule in rules if rule.name in shipped}


def using(
    hooks: Iterable[AnyHook], house_rules: KnownRules, *, placeholders: bool = False
) -> AbstractContextManager[None]:
    """While this is entered, names in JSON are read as these hooks and house rules.

    With ``placeholders``, a hook that was not passed in is read as one that cannot be called.
    """
    given = tuple(hooks) if isinstance(hooks, Iterable) else (None,)
    if not all(isinstance(hook, Hook) for hook in given):
        raise RecordError("hooks must be a list of Hook(name, function).")
    is_list = isinstance(house_rules, Iterable) and not isinstance(house_rules, str)
    classes = [_class_of(rule) for rule in (house_rules if is_list else [None])]
    if not all(issubclass(cls, NamedRule) and name_of(cls) for cls in classes):
        raise RecordError("house_rules must be a list of HouseRule classes, each with a name.")
    return registry.using((*given, *classes), placeholders=placeholders)


def _class_of(rule: object) -> type:
    if isinstance(rule, str):
        return shipped_rule_named(rule, RecordError)
    return rule if isinstance(rule, type) else type(rule)
