"""From a seat's view to what its page draws, so that the page needs no rules."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from quickquash import Card, QuashView, QuickyView, describe, quash, quicky, to_data

View = QuashView | QuickyView
Data = dict[str, Any]


def picture(view: View, selected: list[Card], names: list[str]) -> Data:
    return {
        "title": "Quash" if isinstance(view, QuashView) else "Quicky",
        "status": _status(view, names),
        "is_over": view.outcome is not None,
        "seats": [_seat(view, seat, name) for seat, name in enumerate(names)],
        "piles": list(_piles(view, names)),
        "hand": list(_hand(view, selected)),
        "buttons": [
            {"label": label, "action": to_data(action), "is_legal": view.check(action) is None}
            for label, action in _buttons(view, selected, names)
        ],
    }


def _face(card: Card | None) -> Data | None:
    return card and {"text": str(card), "name": card.name, "symbol": card.symbol}


def _status(view: View, names: list[str]) -> str:
    if view.outcome:
        return describe(quash.GameOver(outcome=view.outcome), names)
    if view.player not in view.waiting_for:
        return f"Waiting for {', '.join(names[seat] for seat in view.waiting_for)}"
    if isinstance(view, QuashView):
        return "Lay a card: the lowest takes the pile"
    return {
        quicky.Phase.DECLARING: f"Can you go out in {view.rules.declared_turns} turns or fewer?",
        quicky.Phase.STEALING: "Keep the stolen card, or discard it?",
    }.get(view.phase, "Your turn: play, draw, or both")


def _seat(view: View, seat: int, name: str) -> Data:
    if isinstance(view, QuashView):
        note = f"{view.deck_sizes[seat]} in deck"
    else:
        said = {True: "said yes", False: "said no", None: "yet to declare"}[view.declarations[seat]]
        note = f"{said} · turn {view.turns_taken[seat] + 1}"
    return {
        "name": name,
        "note": f"{view.hand_sizes[seat]} in hand · {note}",
        "cards": view.hand_sizes[seat],
        "is_me": seat == view.player,
        "is_due": seat in view.waiting_for,
    }


def _piles(view: View, names: list[str]) -> Iterator[Data]:
    def pile(label: str, top: Card | None, is_there: bool) -> Data:
        return {"label": label, "top": _face(top), "is_empty": not is_there}

    if isinstance(view, QuashView):
        for seat in view.active:
            own = view.laid_card if seat == view.player else None
            last = view.last_round[seat] if view.last_round else None
            verdict = "lost with" if seat == view.last_loser else "safe with"
            yield {
                **pile(names[seat], own, view.has_laid[seat]),
                "before": last and {"face": _face(last), "label": verdict},
            }
        return
    discards = view.discard_pile
    yield pile(f"Draw · {view.draw_pile_size}", None, view.draw_pile_size > 0)
    yield pile(f"Discards · {len(discards)}", discards[0] if discards else None, bool(discards))
    if view.steal_victim is not None:
        yield pile("Stolen", view.stolen_card, True)


def _hand(view: View, selected: list[Card]) -> Iterator[Data]:
    additions, unplaced = view.legal_actions().additions(selected), Counter(selected)
    for card in view.hand:
        unplaced[card] -= 1
        is_selected = unplaced[card] >= 0
        yield {
            "face": _face(card),
            "is_selected": is_selected,
            "is_lit": not is_selected and card in additions,
            "is_wild": isinstance(view, QuickyView) and view.rules.is_wild(card),
        }


def _buttons(view: View, selected: list[Card], names: list[str]) -> Iterator[tuple[str, object]]:
    """Illegal ones are offered too, dimmed, so that pressing one tells the player why not."""
    if view.outcome:
        return
    if isinstance(view, QuashView):
        if len(selected) == 1:
            yield "Lay", quash.Lay(selected[0])
        yield "Discard four", quash.Discard(selected)
    elif view.phase is quicky.Phase.DECLARING:
        yield from [("Yes", quicky.Declare(True)), ("No", quicky.Declare(False))]
    elif view.phase is quicky.Phase.STEALING and view.turn == view.player:
        yield from [("Keep", quicky.KeepStolen()), ("Discard", quicky.DiscardStolen())]
    else:
        yield "Play", quicky.Play(selected)
        for steal in view.legal_actions().of_type(quicky.Steal):
            if [steal.wild] == selected:
                yield f"Steal from {names[steal.victim]}", steal
        yield from [("Draw", quicky.Draw()), ("End turn", quicky.EndTurn())]
