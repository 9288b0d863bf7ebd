"""What the page tells and animates of the events, from their words and their transfers alone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from picture import Data, View, address, face

from quickquash import AnyGame, IllegalActionError, QuashView, describe, kit, quash, quicky

_TOO_SMALL = (quash.Laid, quicky.TurnStarted, quicky.TurnEnded, kit.GameOver)
_MOST_HAPPENINGS = 40
_MOST_IN_FLIGHT = 6  # Of one transfer's cards.


def happenings(game: AnyGame, view: View, names: list[str]) -> Iterator[Data]:
    """What has happened from this player's last move on.

    ``is_mine`` marks what befell them. ``is_notable`` marks another's action under a house rule,
    and what came of it, which may be news in the middle of this player's own turn. If the lines do
    not all fit, those of the least ``weight`` give way first.
    """
    seat = view.player
    events = game.events(seat)
    start = max(_last_move(game, seat), len(events) - _MOST_HAPPENINGS)
    for number, event in enumerate(events[start:], start):
        moves = game.transfers(event)
        ends = [end for move in moves for end in (move.source, move.target) if end]
        is_mine = any(end.seat == seat and end.name in ("hand", "deck") for end in ends)
        is_routine = isinstance(view, QuashView) and isinstance(event, kit.Drew) and not is_mine
        is_own_choice = isinstance(event, quash.Acted) and event.player == seat
        if isinstance(event, _TOO_SMALL) or is_routine or is_own_choice:
            continue
        actors = {e.player for e in events[number - 1 : number + 1] if isinstance(e, quash.Acted)}
        says_nothing = isinstance(event, quash.Acted) and event.action is None
        is_notable = bool(actors - {seat}) and not says_nothing
        yield {
            "number": number,
            "text": describe(event, names, symbols=True),
            "cards": [face(card, view) for move in moves for card in move.cards or ()],
            "is_mine": is_mine,
            "is_notable": is_notable,
            "weight": _weight(is_mine, is_notable, says_nothing),
        }


def _weight(is_mine: bool, is_notable: bool, says_nothing: bool) -> int:
    if is_mine:
        return 3
    if is_notable:
        return 2
    return 0 if says_nothing else 1


def _last_move(game: AnyGame, seat: int) -> int:
    """How many events came before it. A game may not go back past the point where it was loaded."""
    before = game.copy()
    with suppress(IllegalActionError):
        while before.undo()[0] != seat:
            pass
    return len(before.events(seat))


def flights(game: AnyGame, events: Sequence[kit.Event], view: View) -> Iterator[list[Data]]:
    """For each event that moves cards, those to send across the table. A back has no face."""
    for moves in map(game.transfers, events):
        cards: list[Data] = [
            {"from": address(move.source), "to": address(move.target), "face": face(card, view)}
            for move in moves
            if move.source and move.source != move.target
            for card in (move.cards or (None,) * (move.count or 0))[:_MOST_IN_FLIGHT]
        ]
        yield from [cards] if cards else ()
