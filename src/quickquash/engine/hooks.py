"""Hooks: named functions that replace one step of a game's rules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, NoReturn, TypeVar

import attrs

from quickquash import checks
from quickquash.errors import HookError, RecordError, RulesError
from quickquash.serialization import registry
from quickquash.serialization.forms import PROXIES, Field, Proxy
from quickquash.wording import quote

F_co = TypeVar("F_co", bound=Callable[..., object], covariant=True)


@attrs.frozen
class Hook(Generic[F_co]):
    """A pure function, with the name that stands for it in saves.

    Put a version in the name, and change it when the function's results change.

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


def optional_hook(_: object, option: Field, value: object) -> None:
    if value is not None and not isinstance(value, Hook):
        raise RulesError(f"{option.name} must be Hook(name, function) or None, not {quote(value)}.")


@contextmanager
def blaming(hook: AnyHook) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Its own text could show a hidden card, so only the type is repeated.
        raise HookError(f"Hook {hook.name!r} raised {type(error).__name__}.") from error
