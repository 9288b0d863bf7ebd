"""A front end that knows only one reader's events, as JSON, and rebuilds that reader's view."""

from quickquash import parse_cards


def rebuild(events, reader):
    first = events[0]
    if first["type"] == "resumed":
        view = {k: list(v) if isinstance(v, list) else v for k, v in first["view"].items()}
    else:
        view = _start(first, reader)
    follow = _quash if view["type"] == "quash_view" else _quicky
    for event in events[1:]:
        if event["type"] == "game_over":
            view["outcome"] = event["outcome"]
        else:
            follow(view, event["type"], event.get("player"), event)
    view["hand"] = [str(card) for card in sorted(parse_cards(view["hand"]))]
    if follow is _quash:
        view["waiting_for"] = [seat for seat in view["active"] if not view["has_laid"][seat]]
    else:
        _settle_quicky_phase(view)
    if view["outcome"]:
        view["waiting_for"] = []
    return view


def _start(started, reader):
    seats = started["players"]
    view = {"player": reader, "hand": [], "hand_sizes": [0] * seats, "outcome": None}
    view |= {"active": list(range(seats)), "rules": started["rules"], "discard_pile": []}
    if started["rules"]["type"] == "quash_rules":
        view |= {"type": "quash_view", "deck_sizes": [0] * seats, "has_laid": [False] * seats}
        return view | {"laid_card": None, "rounds_played": 0, "last_round": [], "last_loser": None}
    view |= {"type": "quicky_view", "turn": started["first_player"], "direction": 1}
    view |= {key: started[key] for key in ("draw_pile_size", "discard_pile")}
    view |= {"declarations": [None] * seats, "turns_taken": [0] * seats, "plays_made": 0}
    view |= {"has_drawn": False, "steal_victim": None, "stolen_card": None}
    return view | {"skipped": [], "passed": []}


def _gain(view, seat, count, cards):
    view["hand_sizes"][seat] += count
    if seat == view["player"]:
        view["hand"] += cards


def _lose(view, seat, cards):
    view["hand_sizes"][seat] -= len(cards)
    for card in cards if seat == view["player"] else ():
        view["hand"].remove(card)


def _leave(view, seat):
    _lose(
        view, seat, list(view["hand"]) if seat == view["player"] else [0] * view["hand_sizes"][seat]
    )
    view["active"].remove(seat)


def _discard(view, cards):
    view["discard_pile"] = cards + view["discard_pile"]


def _quash(view, kind, seat, event):
    is_mine = seat == view["player"]
    match kind:
        case "dealt":
            view["deck_sizes"][seat] = event["count"]
        case "drew":
            view["deck_sizes"][seat] -= event["count"]
            _gain(view, seat, event["count"], event["cards"])
        case "laid":
            _lose(view, seat, [event["card"]])
            view["has_laid"][seat] = True
            view["laid_card"] = event["card"] if is_mine else view["laid_card"]
        case "revealed":
            view.update(rounds_played=event["round"], last_round=event["cards"], laid_card=None)
            view.update(last_loser=event["loser"], has_laid=[False] * len(event["cards"]))
        case "took_pile":
            view["deck_sizes"][seat] += len(event["cards"])
        case "removed":
            _discard(view, [event["card"]])
        case "discarded":
            _lose(view, seat, event["cards"])
            _discard(view, event["cards"])
        case _:
            assert kind == "player_left"
            _leave(view, seat)
            view["deck_sizes"][seat], view["has_laid"][seat] = 0, False
            view["laid_card"] = None if is_mine else view["laid_card"]


def _quicky(view, kind, seat, event):
    match kind:
        case "dealt":
            _gain(view, seat, event["count"], event["cards"])
        case "declared":
            view["declarations"][seat] = event["going_out"]
        case "turn_started":
            view.update(turn=seat, plays_made=0, has_drawn=False)
        case "drew" | "forced_to_draw":
            _gain(view, seat, event["count"], event["cards"])
            view["draw_pile_size"] -= event["count"]
            view["has_drawn"] |= kind == "drew"
        case "played":
            _lose(view, seat, event["combo"]["cards"])
            _discard(view, event["combo"]["cards"])
            view["plays_made"] += 1
        case "stole":
            _lose(view, seat, [event["wild"]])
            _lose(view, event["victim"], [event["card"]])
            _discard(view, [event["wild"]])
            view["plays_made"] += 1
            view.update(steal_victim=event["victim"], stolen_card=event["card"])
        case "kept_stolen":
            _gain(view, seat, 1, [event["card"]])
            view.update(steal_victim=None, stolen_card=None)
        case "discarded_stolen":
            _discard(view, [event["card"]])
            view.update(steal_victim=None, stolen_card=None)
        case "reshuffled":
            view.update(draw_pile_size=event["count"], discard_pile=[])
        case "turn_ended":
            view["turns_taken"][seat] += 1
            view["passed"] = sorted({*view["passed"], seat}) if event["passed"] else []
        case "skipped":
            view["skipped"].append(seat)
        case "turn_missed":
            view["skipped"].remove(seat)
        case "reversed":
            view["direction"] = event["direction"]
        case _:
            assert kind == "player_left"
            _leave(view, seat)
            view.update(skipped=[other for other in view["skipped"] if other != seat], passed=[])
            if seat == view["turn"]:
                view.update(steal_victim=None, stolen_card=None)
    if kind in ("declared", "player_left") and len(view["active"]) > 1:
        _pass_the_question(view)


def _pass_the_question(view):
    seats = len(view["declarations"])
    order = [(view["turn"] + step) % seats for step in range(seats)]
    yet_to_say = [s for s in order if s in view["active"] and view["declarations"][s] is None]
    view["turn"] = (yet_to_say or order)[0]


def _settle_quicky_phase(view):
    view["waiting_for"] = [view["turn"]]
    if view["outcome"]:
        view["phase"] = "over"
    elif view["steal_victim"] is not None:
        view["phase"] = "stealing"
    else:
        view["phase"] = "declaring" if view["declarations"][view["turn"]] is None else "playing"
