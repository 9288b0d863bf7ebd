"""A reader's view of standard Quicky, from their events alone."""

from collections.abc import Sequence
from typing import Any

from quickquash.engine.following import Follower
from quickquash.quicky.state import Phase, seats_after
from quickquash.quicky.view import QuickyView


def view_after(past: Sequence[Any]) -> QuickyView[int | None]:
    first = past[0]
    seats = getattr(first, "players", 0)
    view = Follower.opening(
        past,
        turn=getattr(first, "first_player", 0),
        draw_pile_size=getattr(first, "draw_pile_size", 0),
        discard_pile=getattr(first, "discard_pile", ()),
        declarations=(None,) * seats,
        turns_taken=(0,) * seats,
        plays_made=0,
        has_drawn=False,
        steal_victim=None,
        stolen_card=None,
        direction=1,
        skipped=(),
        passed=(),
    )
    for event in past[1:]:
        _follow(view, getattr(event, "player", 0), event)
    view.phase = Phase.DECLARING if view.declarations[view.turn] is None else Phase.PLAYING
    if view.outcome or view.steal_victim is not None:
        view.phase = Phase.OVER if view.outcome else Phase.STEALING
    return QuickyView(**view.fields([view.turn]))


def _follow(view: Follower, seat: int, event: Any) -> None:
    match event.tag:
        case "dealt":
            view.gain(seat, event.count, event.cards)
        case "declared":
            view.declarations[seat] = event.going_out
            _pass_the_question(view)
        case "turn_started":
            view.turn, view.plays_made, view.has_drawn = seat, 0, False
        case "drew" | "forced_to_draw":
            view.gain(seat, event.count, event.cards)
            view.draw_pile_size -= event.count
            view.has_drawn |= event.tag == "drew"
        case "played" | "stole":
            cards = event.combo.cards if event.tag == "played" else [event.wild]
            view.lose(seat, cards)
            view.discard(cards)
            view.plays_made += 1
            if event.tag == "stole":
                view.lose(event.victim, [event.card])
                view.steal_victim, view.stolen_card = event.victim, event.card
        case "kept_stolen":
            view.gain(seat, 1, [event.card])
            view.steal_victim = view.stolen_card = None
        case "discarded_stolen":
            view.discard([event.card])
            view.steal_victim = view.stolen_card = None
        case "reshuffled":
            view.draw_pile_size, view.discard_pile = event.count, []
        case "turn_ended":
            view.turns_taken[seat] += 1
            view.passed = sorted({*view.passed, seat}) if event.passed else []
        case "skipped":
            view.skipped.append(seat)
        case "turn_missed":
            view.skipped.remove(seat)
        case "reversed":
            view.direction = event.direction
        case "player_left":
            view.leave(seat)
            view.skipped, view.passed = [other for other in view.skipped if other != seat], []
            if seat == view.turn:
                view.steal_victim = view.stolen_card = None
                _pass_the_question(view)
        case _:
            view.outcome = event.outcome


def _pass_the_question(view: Follower) -> None:
    """No event says whose turn it is to declare."""
    following = seats_after(view.turn, view.direction, tuple(view.active))
    if len(following) > 1 and view.declarations[following[0]] is None:
        view.turn = following[0]
