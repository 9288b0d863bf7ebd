"""From a seat's view to what its page draws. Every sentence on the rules is the library's."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import attrs
from names import isolated
from tables import Table

from quickquash import Card, QuashView, QuickyView, describe, kit, quash, quicky, to_data

View = QuashView | QuickyView
Data = dict[str, Any]

_HAPPENINGS = 3
_TOO_SMALL = {
    "started",
    "dealt",
    "laid",
    "turn_started",
    "turn_ended",
    "asked",
    "acted",
    "game_over",
}
_ORDER = {"play": -2, "steal": -1, "end_turn": 1}
_LABELS = {"keep_stolen": "Keep", "discard_stolen": "Discard"}


def picture(view: View, selected: list[Card], table: Table) -> Data:
    names = table.seating.names
    return {
        "title": table.game.definition.name.title(),
        "status": isolated(describe(view, names, symbols=True), names),
        "is_over": view.outcome is not None,
        "is_playing": view.outcome is None and view.player in view.active,
        "seats": [_seat(view, seat, table) for seat in range(len(names))],
        "piles": list(_piles(view, names)),
        "hand": list(_hand(view, selected)),
        "buttons": list(_buttons(view, selected, names)),
    }


def _face(card: Card | None, view: View) -> Data | None:
    if card is None:
        return None
    is_wild = isinstance(view, QuickyView) and view.rules.is_wild(card)
    return {"text": str(card), "name": card.name, "symbol": card.symbol, "is_wild": is_wild}


def _seat(view: View, seat: int, table: Table) -> Data:
    notes = [f"{view.hand_sizes[seat]} in hand"]
    if seat not in view.active:
        notes = ["left the game"]
    elif isinstance(view, QuashView):
        notes.append(f"{view.deck_sizes[seat]} in deck")
    elif view.declarations[seat] is not None:
        notes.append("said yes" if view.declarations[seat] else "said no")
    has_stand_in = seat in table.seating.stand_ins
    if table.is_away(seat):
        notes.append("away, with a bot playing" if has_stand_in else "away")
    elif seat in table.want_again:
        notes.append("wants to play again")
    is_missed = table.is_away(seat) and seat in view.active and not view.outcome
    return {
        "seat": seat,
        "name": table.seating.names[seat],
        "note": " · ".join(notes),
        "cards": view.hand_sizes[seat],
        "is_me": seat == view.player,
        "is_due": seat in view.waiting_for,
        "can_replace": is_missed and not has_stand_in,
    }


def _piles(view: View, names: list[str]) -> Iterator[Data]:
    def pile(label: str, top: Card | None, is_there: bool) -> Data:
        return {"label": label, "top": _face(top, view), "is_empty": not is_there}

    if isinstance(view, QuashView):
        for seat in view.active:
            own = view.laid_card if seat == view.player else None
            last = view.last_round[seat] if view.last_round else None
            verdict = "lost with" if seat == view.last_loser else "showed"
            before = last and {"face": _face(last, view), "label": verdict}
            yield {**pile(names[seat], own, view.has_laid[seat]), "before": before}
    else:
        discards = view.discard_pile
        yield pile(f"Draw · {view.draw_pile_size}", None, view.draw_pile_size > 0)
        yield pile(f"Discards · {len(discards)}", next(iter(discards), None), bool(discards))
        if view.steal_victim is not None:
            yield pile("Stolen", view.stolen_card, True)
    for each in view.house.piles:
        if each.cards:
            yield pile(f"{each.place.name.capitalize()} · {each.count}", each.cards[-1], True)


def _hand(view: View, selected: list[Card]) -> Iterator[Data]:
    additions, unplaced = view.legal_actions().additions(selected), Counter(selected)
    hand = list(view.hand)
    if isinstance(view, QuashView):
        hand.sort(key=lambda card: quash.strength(card, view.rules))
    for card in hand:
        unplaced[card] -= 1
        yield {
            "face": _face(card, view),
            "is_selected": unplaced[card] >= 0,
            "is_lit": card in additions,
            "is_wild": isinstance(view, QuickyView) and view.rules.is_wild(card),
        }


def _buttons(view: View, selected: list[Card], names: list[str]) -> Iterator[Data]:
    """The same ones stand whatever is selected. The page fills in the field that each takes."""
    legal = view.legal_actions()
    action_types: list[Any] = list(legal.types())
    refusal = view.check(quicky.Play(()))
    if refusal and refusal.code == "not_a_combo" and quicky.Play not in action_types:
        action_types.append(quicky.Play)  # Pressing it says what the selected cards lack.
    for action_type in sorted(action_types, key=lambda each: _ORDER.get(each.tag, 0)):
        fields = attrs.fields_dict(action_type)
        takes = next((name for name in ("cards", "card", "wild") if name in fields), None)
        if takes == "cards":
            actions = [action_type(selected)]
        else:  # One button for each, but for the card: "Steal from Bo".
            actions = list(legal.of_type(action_type))
            actions.sort(key=lambda action: [getattr(action, takes or "", None)] == selected)
        for label, action in {_label(action, names): action for action in actions}.items():
            is_chosen = takes in (None, "cards") or [getattr(action, takes or "")] == selected
            is_legal = is_chosen and action in legal
            yield {"label": label, "action": to_data(action), "takes": takes, "is_legal": is_legal}


def _label(action: kit.Action, names: list[str]) -> str:
    if isinstance(action, quicky.Declare):
        return "Yes" if action.going_out else "No"
    if isinstance(action, quicky.Steal):
        return isolated(f"Steal from {names[action.victim]}", names)
    return _LABELS.get(action.tag) or action.tag.replace("_", " ").capitalize()


def happenings(events: list[kit.Event], view: View, names: list[str]) -> list[Data]:
    """The last few things that a player would not want to miss, with their cards."""
    latest = islice((event for event in reversed(events) if _is_news(event, view)), _HAPPENINGS)
    return [
        {
            "text": isolated(describe(event, names, symbols=True), names),
            "cards": [_face(card, view) for card in _cards_of(event)],
        }
        for event in reversed(list(latest))
    ]


def _is_news(event: kit.Event, view: View) -> bool:
    if isinstance(event, quash.Drew) and isinstance(view, QuashView):
        return event.player == view.player and view.rounds_played > 0
    return event.tag not in _TOO_SMALL


def _cards_of(event: kit.Event) -> list[Card]:
    if isinstance(event, quash.Revealed | quash.TurnedUp):
        return []  # They are beside each seat's place.
    several = getattr(event, "combo", None) or getattr(event, "cards", None)
    return list(filter(None, several or [getattr(event, name, None) for name in ("wild", "card")]))
