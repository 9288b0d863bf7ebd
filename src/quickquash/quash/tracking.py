"""A reader's view of standard Quash, from their events alone."""

from collections.abc import Sequence
from typing import Any

from quickquash.engine.following import Follower
from quickquash.quash.view import QuashView


def view_after(past: Sequence[Any]) -> QuashView[int | None]:
    seats = getattr(past[0], "players", 0)
    view = Follower.opening(
        past,
        deck_sizes=(0,) * seats,
        has_laid=(False,) * seats,
        laid_card=None,
        discard_pile=(),
        rounds_played=0,
        last_round=(),
        last_loser=None,
    )
    for event in past[1:]:
        _follow(view, getattr(event, "player", 0), event)
    return QuashView(**view.fields([seat for seat in view.active if not view.has_laid[seat]]))


def _follow(view: Follower, seat: int, event: Any) -> None:
    match event.tag:
        case "dealt":
            view.deck_sizes[seat] = event.count
        case "drew":
            view.deck_sizes[seat] -= event.count
            view.gain(seat, event.count, event.cards)
        case "laid":
            view.lose(seat, [event.card])
            view.has_laid[seat], view.laid_card = True, event.card or view.laid_card
        case "revealed":
            view.rounds_played, view.last_round = event.round, event.cards
            view.last_loser, view.laid_card = event.loser, None
            view.has_laid = [False] * len(event.cards)
        case "took_pile":
            view.deck_sizes[seat] += len(event.cards)
        case "removed":
            view.discard([event.card])
        case "discarded":
            view.lose(seat, event.cards)
            view.discard(event.cards)
        case "player_left":
            view.leave(seat)
            view.deck_sizes[seat], view.has_laid[seat] = 0, False
            view.laid_card = None if seat == view.player else view.laid_card
        case _:
            view.outcome = event.outcome
