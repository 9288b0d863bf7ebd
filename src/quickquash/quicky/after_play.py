"""Calling the ``after_play`` hook, and checking what it returns."""

from collections.abc import Iterable
from itertools import islice
from typing import cast

from quickquash.combos.combo import Combo
from quickquash.engine.extensions import Hook, blaming
from quickquash.errors import HookError
from quickquash.quicky.effects import Effect, ForceDraw
from quickquash.quicky.options import AfterPlayHook
from quickquash.quicky.state import QuickyState
from quickquash.quicky.view import QuickyView, view_of
from quickquash.wording import with_article

MAX_EFFECTS = 256


def effects_of(hook: Hook[AfterPlayHook], state: QuickyState, combo: Combo) -> list[Effect]:
    with blaming(hook):
        result = hook.function(combo, cast("QuickyView[int]", view_of(state, state.turn)))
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
        if isinstance(effect, ForceDraw) and effect.player not in state.active:
            raise HookError(f"{must} ForceDraw for a seat in the game.")
    return effects


def _kind(value: object) -> str:
    """Only its type is named, since the value itself could give a card away."""
    return "None" if value is None else with_article(type(value).__name__)
