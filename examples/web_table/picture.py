"""From a seat's view to what its page draws. Every sentence on the rules is the library's."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import attrs
from tables import Table

from quickquash import Card, QuashView, QuickyView, describe, kit, quash
from quickquash.kit import Place

View = QuashView | QuickyView
Data = dict[str, object]

_TITLES = {Place.DRAW_PILE: "Draw", Place.DISCARD_PILE: "Discards"}
_MOST_ANSWERS = 200


def picture(view: View, selected: list[Card], table: Table) -> Data:
    names = table.seating.names
    words = kit.Words(names, symbols=True)
    signs = [sign for rule in view.rules.house_rules if (sign := rule.describe_status(view, words))]
    status = describe(view, names, symbols=True).removesuffix(" ".join(["", *signs]))
    is_playing = view.outcome is None and view.player in view.active
    return {
        "title": table.game.definition.name.title(),
        "status": status,
        "signs": [*signs, *_stand_in_signs(view, table, is_playing)],
        "last_result": table.seating.last_result,
        "game_number": len(table.seating.winners),
        "is_over": view.outcome is not None,
        "is_playing": is_playing,
        "again": None if is_playing else _again(view.player, table),
        "seats": [_seat(view, seat, table) for seat in range(len(names))],
        "piles": list(_piles(view, names)),
        "hand": list(_hand(view, selected)),
    }


def face(card: Card | None, view: View) -> Data | None:
    if card is None:
        return None
    is_wild = isinstance(view, QuickyView) and view.rules.is_wild(card)
    return {"text": str(card), "name": card.name, "symbol": card.symbol, "is_wild": is_wild}


def address(place: Place) -> Data:
    """How the page finds a place. If it does not draw this one, it uses the owner's seat."""
    return {"name": place.name, "seat": place.seat}


def _stand_in_signs(view: View, table: Table, is_playing: bool) -> Iterator[str]:
    presence = table.presence
    seating = table.seating
    if is_playing and view.player in presence.idle.intersection(seating.stand_ins):
        yield "A bot is playing for you. Select a card to take over."
    elif view.player in seating.played_for:
        yield "A bot played for you while you were away."
    for seat in sorted(presence.slow.intersection(view.waiting_for)):
        if presence.here - {seat}:  # Only another person can ask for the bot.
            name = "you" if seat == view.player else seating.names[seat]
            yield f"A bot can soon take over for {name}."


def _again(seat: int, table: Table) -> Data | None:
    others = sorted(table.presence.expected - table.want_again - {seat})
    waiting = f"Waiting for {kit.Words(table.seating.names).names(others)}" if others else "Dealing"
    is_pressed = seat in table.want_again
    label = f"{waiting}…" if is_pressed else "Play again"
    return {"label": label, "is_pressed": is_pressed} if table.is_finished else None


def _seat(view: View, seat: int, table: Table) -> Data:
    notes = [f"{view.hand_sizes[seat]} in hand"]
    if seat not in view.active:
        notes = ["out of the game"]
    elif isinstance(view, QuashView):
        notes.append(f"{view.deck_sizes[seat]} in deck")
    elif view.declarations[seat] is not None:
        notes.append("said yes" if view.declarations[seat] else "said no")
    has_stand_in = seat in table.seating.stand_ins
    is_away = table.is_away(seat) and seat != view.player
    if is_away:
        notes.append("away, with a bot playing" if has_stand_in else "away")
    elif seat in table.want_again:
        notes.append("wants to play again")
    is_missed = is_away and seat in view.active and not view.outcome
    results = [*table.seating.winners, view.outcome.winners if view.outcome else ()]
    return {
        "seat": seat,
        "name": table.seating.names[seat],
        "note": " · ".join(notes),
        "cards": view.hand_sizes[seat],
        "wins": sum(seat in winners for winners in results),
        "is_me": seat == view.player,
        "is_due": seat in view.waiting_for,
        "can_replace": is_missed and not has_stand_in,
    }


def _piles(view: View, names: list[str]) -> Iterator[Data]:
    """Hands and decks are drawn at the seats. A place that is seldom used shows only when it is."""
    for pile in view.piles():
        place = pile.place
        seat = place.seat
        at_seat = seat is not None and place in (Place.hand(seat), Place.deck(seat))
        is_laid = seat in view.active and place == Place.laid(seat or 0)
        if at_seat or not (pile.count or is_laid or place in _TITLES):
            continue
        label = _TITLES.get(place, place.name.capitalize()) + f" · {pile.count}" * (pile.count > 1)
        shown: Data = {}
        if is_laid and seat is not None and isinstance(view, QuashView):
            label = names[seat]
            verdict = "lost" if seat == view.last_loser else "laid"
            if view.last_round and view.last_round[seat]:
                shown["before"] = {"face": face(view.last_round[seat], view), "label": verdict}
        top = face(pile.cards[0], view) if pile.cards else None
        yield {
            "place": address(place),
            "label": label,
            "top": top,
            "is_empty": not pile.count,
        } | shown


def _hand(view: View, selected: list[Card]) -> Iterator[Data]:
    legal = view.legal_actions()
    unplaced = Counter(selected)
    lit = list(legal.additions(selected))
    chosen: list[Card] = []  # They stay in the hand until everyone has answered.
    if view.house.agenda:
        for answer in filter(None, view.house.agenda[0].answers):
            chosen += cards_in(answer)
        if not selected:
            lit += (card for each in islice(legal, _MOST_ANSWERS) for card in cards_in(each))
    hand = list(view.hand)
    if isinstance(view, QuashView):
        hand.sort(key=lambda card: quash.strength(card, view.rules))
    for card in hand:
        unplaced[card] -= 1
        yield {
            "face": face(card, view),
            "is_selected": unplaced[card] >= 0,
            "is_lit": card in lit,
            "is_chosen": card in chosen,
            "is_wild": isinstance(view, QuickyView) and view.rules.is_wild(card),
        }


def cards_in(action: kit.Action) -> Iterator[Card]:
    for value in attrs.astuple(action, recurse=False):
        items = value if isinstance(value, tuple) else (value,)
        yield from (item for item in items if isinstance(item, Card))
