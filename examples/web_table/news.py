"""What the page tells and animates of the events, from their words and their transfers alone."""

from collections.abc import Iterator, Sequence

from picture import Data, View, address, face

from quickquash import AnyGame, QuashView, describe, kit, quash, quicky

_TOO_SMALL = (quash.Laid, quash.Acted, quicky.TurnStarted, quicky.TurnEnded, kit.GameOver)
_MOST_HAPPENINGS = 40
_MOST_IN_FLIGHT = 6  # Of one transfer's cards.


def happenings(game: AnyGame, view: View, names: list[str]) -> Iterator[Data]:
    """What has happened from this player's last move on. ``is_mine`` marks what befell them."""
    before, seat = game.copy(), view.player
    for _ in game.history:
        if before.undo()[0] == seat:
            break
    for event in game.events(seat, len(before.events(seat)))[-_MOST_HAPPENINGS:]:
        moves = game.transfers(event)
        ends = [end for move in moves for end in (move.source, move.target) if end]
        is_mine = any(end.seat == seat and end.name in ("hand", "deck") for end in ends)
        is_routine = isinstance(view, QuashView) and isinstance(event, kit.Drew) and not is_mine
        if not (isinstance(event, _TOO_SMALL) or is_routine):
            cards = [face(card, view) for move in moves for card in move.cards or ()]
            text = describe(event, names, symbols=True)
            yield {"text": text, "cards": cards, "is_mine": is_mine}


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
