"""House rules as code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import attrs

from quickquash import checks
from quickquash.errors import HookError, RulesError
from quickquash.wording import quote

F_co = TypeVar("F_co", bound=Callable[..., Any], covariant=True)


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


def optional_hook(_: object, option: "attrs.Attribute[Any]", value: object) -> None:
    if value is not None and not isinstance(value, Hook):
        raise RulesError(f"{option.name} must be Hook(name, function) or None, not {quote(value)}.")


@contextmanager
def blaming(hook: Hook[Any]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Its own text could show a hidden card, so only the type is repeated.
        raise HookError(f"Hook {hook.name!r} raised {type(error).__name__}.") from error
