"""The ``after_play`` hook: what it may ask for, and calling it."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

import attrs

from quickquash import checks
from quickquash.combos.combo import Combo
from quickquash.engine.extensions import Hook, blaming
from quickquash.errors import HookError
from quickquash.wording import with_article

MAX_EFFECTS = 256


@attrs.frozen
class Skip:
    """The next opponent who is not already due to miss a turn misses one.

    A missed turn does not count among the declared turns, nor towards the round limit.
    """


@attrs.frozen
class Reverse:
    """Turns go round the other way from now on."""


@attrs.frozen
class ForceDraw:
    """A player draws at once: ``count`` cards, or as many as the two piles hold.

    It does not use up the draw of a turn. The combo just played may be reshuffled for it.
    """

    player: int = attrs.field(validator=checks.between(0))
    count: int = attrs.field(default=1, validator=checks.between(1))


Effect = Skip | Reverse | ForceDraw


# A view holds the rules, which hold the hook, so only type checkers can have it name the view.
if TYPE_CHECKING:
    from quickquash.quicky.view import QuickyView

    AfterPlayHook = Callable[[Combo, QuickyView[int]], Iterable[Effect]]
else:
    AfterPlayHook = Callable[[Combo, Any], Iterable[Effect]]


def effects_of(hook: Hook[AfterPlayHook], combo: Combo, view: "QuickyView[Any]") -> list[Effect]:
    """Call the hook, and check what it returns. Any fault of its own is a ``HookError``."""
    with blaming(hook):
        result = hook.function(combo, view)
        is_list = isinstance(result, Iterable) and not isinstance(result, str | bytes)
        effects = list(islice(result, MAX_EFFECTS + 1)) if is_list else []
    must = f"Hook {hook.name!r} must return"
    if not is_list:
        raise HookError(f"{must} a list of effects, or [] for none, not {_kind(result)}.")
    if len(effects) > MAX_EFFECTS:
        raise HookError(f"{must} at most {MAX_EFFECTS} effects.")
    for effect in effects:
        if not isinstance(effect, Effect):
            raise HookError(f"{must} only Skip(), Reverse() and ForceDraw(), not {_kind(effect)}.")
        if isinstance(effect, ForceDraw) and effect.player not in view.active:
            raise HookError(f"{must} ForceDraw for a seat in the game.")
    return effects


def _kind(value: object) -> str:
    """Only its type is named, since the value itself could give a card away."""
    return "None" if value is None else with_article(type(value).__name__)
