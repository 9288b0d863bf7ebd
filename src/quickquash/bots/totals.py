"""What a report counts in one finished game."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from quickquash import Game, QuashView, QuickyView, quicky

#: Counts by what is counted and for whom. Sums do not depend on how the games were split up.
Totals = Counter[tuple[str, Any]]


def count(game: Game, seating: list[int]) -> Totals:
    """``seating`` has the number of the bot in each seat."""
    outcome, view, history = game.outcome, game.view(None), game.history
    assert outcome is not None
    totals: Totals = Counter(
        [("games", None), ("reason", outcome.reason), ("length", len(history))]
    )
    totals["draws", None] += outcome.is_draw
    for seat in outcome.winners:
        totals.update([("seat", seat), ("bot", seating[seat])])
    for unit, number in duration(game).items():
        totals["count", unit] += number
    if isinstance(view, QuickyView):
        totals["count", "steals"] += sum(isinstance(action, quicky.Steal) for _, action in history)
        totals.update(("count", name) for name in _declarations(view, outcome.winners))
        played = (event for event in game.events(None) if isinstance(event, quicky.Played))
        totals.update(("combo", str(event.combo.kind)) for event in played)
    return totals


def duration(game: Game) -> dict[str, int]:
    """The rounds of a finished game of Quash, or the turns of one of Quicky."""
    view, history = game.view(None), game.history
    if isinstance(view, QuashView):
        return {"rounds": view.rounds_played}
    if not isinstance(view, QuickyView):
        return {}
    turns = sum(view.turns_taken)
    if history and not isinstance(history[-1][1], quicky.EndTurn | quicky.Declare):
        turns += 1  # The game ended in the middle of one.
    return {"turns": turns}


def _declarations(view: QuickyView[Any], winners: tuple[int, ...]) -> Iterator[str]:
    for seat, answer in enumerate(view.declarations):
        if answer is not None:
            said = "said_yes" if answer else "said_no"
            yield said
            if seat in winners:
                yield f"{said}_and_won"
