"""Calling the ``after_play`` hook and carrying out its effects."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from quickquash.combos.combo import Combo
from quickquash.engine.hook import Hook, blaming
from quickquash.errors import HookError
from quickquash.quicky.drawing import draw
from quickquash.quicky.effects import Effect, ForceDraw, Reverse, Skip
from quickquash.quicky.events import Event, ForcedToDraw, Reversed, Skipped
from quickquash.quicky.state import QuickyState, seats_after
from quickquash.quicky.view import view_of
from quickquash.wording import quote

MAX_EFFECTS = 256


def run_hook(hook: Hook[Any], state: QuickyState, combo: Combo, events: list[Event]) -> None:
    for effect in _effects(hook, state, combo):
        if isinstance(effect, Skip):
            _skip(state, events)
        elif isinstance(effect, Reverse):
            state.direction = -state.direction
            events.append(Reversed(direction=state.direction))
        else:
            _force_draw(state, effect.player, effect.count, events)


def _effects(hook: Hook[Any], state: QuickyState, combo: Combo) -> list[Effect]:
    with blaming(hook):
        result = hook.function(combo, view_of(state, state.turn))
        is_list = isinstance(result, Iterable) and not isinstance(result, str | bytes)
        effects = list(islice(result, MAX_EFFECTS + 1)) if is_list else []
    must = f"Hook {hook.name!r} must return"
    if not is_list:
        raise HookError(f"{must} a list of effects, or [] for none, not {quote(result)}.")
    if len(effects) > MAX_EFFECTS:
        raise HookError(f"{must} at most {MAX_EFFECTS} effects.")
    for effect in effects:
        if not isinstance(effect, Effect):
            raise HookError(f"{must} only Skip(), Reverse() and ForceDraw(), not {quote(effect)}.")
        if isinstance(effect, ForceDraw) and effect.player not in state.active:
            raise HookError(f"{must} ForceDraw for a seat in the game, not {effect.player}.")
    return effects


def _skip(state: QuickyState, events: list[Event]) -> None:
    for seat in seats_after(state.turn, state.direction, state.active)[:-1]:
        if seat not in state.skipped:
            events.append(Skipped(player=seat))
            state.skipped += (seat,)
            return


def _force_draw(state: QuickyState, player: int, count: int, events: list[Event]) -> None:
    cards = draw(state, player, count, events)
    events.append(ForcedToDraw(player=player, count=len(cards), cards=cards))
    if len(cards) < count and state.discard_pile:
        _force_draw(state, player, count - len(cards), events)
