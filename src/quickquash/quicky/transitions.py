"""How a Quicky position changes. ``step`` is pure: its helpers work on its own copy of a state."""

from typing import TypeVar

from quickquash.cards.chance import pick_index
from quickquash.cards.hands import Cards, in_order, without
from quickquash.combos.recognize import known_combo
from quickquash.engine.events import GameOver, PlayerLeft, drew_event
from quickquash.engine.game import Forfeit
from quickquash.engine.outcome import Reason, nobody_won, won_by
from quickquash.engine.position import excluding
from quickquash.quicky.actions import (
    Action,
    Declare,
    Draw,
    EndTurn,
    KeepStolen,
    Play,
    Steal,
)
from quickquash.quicky.after_play import run_hook
from quickquash.quicky.drawing import draw
from quickquash.quicky.events import (
    Dealt,
    Declared,
    DiscardedStolen,
    Event,
    KeptStolen,
    Played,
    Resumed,
    Started,
    Stole,
    TurnMissed,
    turn_ended,
    turn_started,
)
from quickquash.quicky.state import QuickyState, dealt, next_turn
from quickquash.quicky.view import view_of

T = TypeVar("T")


def opening(start: QuickyState, reader: int | None) -> list[Event]:
    piles = (start.draw_pile, start.discard_pile)
    if start != dealt(start.rules, start.seed, start.hands, *piles, start.turn):
        return [Resumed(view=view_of(start, reader))]
    return [
        Started(
            players=len(start.hands),
            rules=start.rules,
            first_player=start.turn,
            draw_pile_size=len(start.draw_pile),
            discard_pile=start.discard_pile,
        ),
        *(Dealt(player=seat, count=len(hand), cards=hand) for seat, hand in enumerate(start.hands)),
    ]


def step(
    before: QuickyState, player: int, action: Action | Forfeit
) -> tuple[QuickyState, list[Event]]:
    state = before.copy()
    events: list[Event] = []
    if type(action) is EndTurn:
        _end_turn(state, player, events)
    elif type(action) is Draw:
        events.append(drew_event(player, draw(state, player, 1, events)))
        state.has_drawn = True
    elif type(action) is Play:
        _play(state, player, action.cards, events)
    elif type(action) is Steal:
        _steal(state, player, action, events)
    elif type(action) is Declare:
        events.append(Declared(player=player, going_out=action.going_out))
        state.declarations = _replaced(state.declarations, player, action.going_out)
    elif type(action) is Forfeit:
        _forfeit(state, player, events)
    else:
        _settle_steal(state, player, type(action) is KeepStolen, events)
    if (type(action) in (EndTurn, Declare) or state.turn not in state.active) and not state.outcome:
        _hand_over(state, events)
    if state.outcome:
        events.append(GameOver(outcome=state.outcome))
    return state, events


def _play(state: QuickyState, player: int, cards: Cards, events: list[Event]) -> None:
    combo = known_combo(state.rules._matcher, cards)
    events.append(Played(player=player, combo=combo))
    state.hands[player] = without(state.hands[player], cards)
    state.discard_pile = combo.cards + state.discard_pile
    state.plays_made += 1
    if not state.hands[player]:
        _check_hand(state, player, events)
    elif state.rules.after_play:
        run_hook(state.rules.after_play, state, combo, events)


def _steal(state: QuickyState, player: int, steal: Steal, events: list[Event]) -> None:
    hands, victim = state.hands, steal.victim
    card = hands[victim][pick_index(len(hands[victim]), state.seed, state.chance_counter)]
    state.chance_counter += 1
    events.append(Stole(player=player, victim=victim, wild=steal.wild, card=card))
    hands[player] = excluding(hands[player], steal.wild)
    hands[victim] = excluding(hands[victim], card)
    state.discard_pile = (steal.wild, *state.discard_pile)
    state.plays_made += 1
    state.steal_victim, state.stolen_card = victim, card


def _settle_steal(state: QuickyState, thief: int, keep: bool, events: list[Event]) -> None:
    victim, card = state.steal_victim, state.stolen_card
    assert victim is not None
    assert card is not None
    state.steal_victim = state.stolen_card = None
    if keep:
        events.append(KeptStolen(player=thief, victim=victim, card=card))
        state.hands[thief] = in_order((*state.hands[thief], card))
    else:
        events.append(DiscardedStolen(player=thief, card=card))
        state.discard_pile = (card, *state.discard_pile)
    _check_hand(state, victim, events)
    _check_hand(state, thief, events)


def _end_turn(state: QuickyState, player: int, events: list[Event]) -> None:
    passed = not (state.plays_made or state.has_drawn)
    events.append(turn_ended(player, passed))
    state.passed = tuple(sorted({*state.passed, player})) if passed else ()
    turns = state.turns_taken[player] + 1
    state.turns_taken = _replaced(state.turns_taken, player, turns)
    if state.declarations[player] and turns >= state.rules.declared_turns:
        _fail(state, player, Reason.FAILED_DECLARATION, events)


def _hand_over(state: QuickyState, events: list[Event]) -> None:
    if len(state.passed) >= len(state.active):
        state.outcome = nobody_won(Reason.STALEMATE)
    elif _is_at_round_limit(state):
        state.outcome = nobody_won(Reason.ROUND_LIMIT)
    else:
        state.turn, missed = next_turn(state.turn, state.direction, state.active, state.skipped)
        state.plays_made, state.has_drawn = 0, False
        for seat in missed:
            events.append(TurnMissed(player=seat))
            state.skipped = excluding(state.skipped, seat)
        if state.declarations[state.turn] is not None:
            events.append(turn_started(state.turn))


def _is_at_round_limit(state: QuickyState) -> bool:
    limit, taken = state.rules.max_rounds, state.turns_taken
    if limit is None or max(taken) < limit:
        return False
    # On average, not for each: with skips and reverses, some player might never have a turn.
    return sum(taken[seat] for seat in state.active) >= limit * len(state.active)


def _check_hand(state: QuickyState, player: int, events: list[Event]) -> None:
    """Decide the game, or the player's part in it, if their hand is empty."""
    if state.hands[player] or state.outcome or player not in state.active:
        return
    if state.declarations[player] or state.turns_taken[player] >= state.rules.declared_turns:
        state.outcome = won_by([player], len(state.hands), Reason.WENT_OUT)
    else:
        _fail(state, player, Reason.UNDECLARED_EXIT, events)


def _fail(state: QuickyState, player: int, reason: Reason, events: list[Event]) -> None:
    if state.rules.on_failure == "eliminate":
        _leave(state, player, reason, events)
    else:
        state.outcome = won_by(excluding(state.active, player), len(state.hands), reason)


def _forfeit(state: QuickyState, player: int, events: list[Event]) -> None:
    victim, card = state.steal_victim, state.stolen_card
    if player != state.turn or victim is None or card is None:
        _leave(state, player, Reason.FORFEIT, events)
        return
    # A thief leaves with the stolen card, which settles the steal.
    state.hands[player] += (card,)
    state.steal_victim = state.stolen_card = None
    _leave(state, player, Reason.FORFEIT, events)
    _check_hand(state, victim, events)


def _leave(state: QuickyState, player: int, reason: Reason, events: list[Event]) -> None:
    events.append(PlayerLeft(player=player, reason=reason, count=len(state.hands[player])))
    state.hands[player] = ()
    state.active = excluding(state.active, player)
    state.skipped = tuple(seat for seat in state.skipped if seat != player)
    state.passed = ()
    if len(state.active) == 1:
        state.outcome = won_by(state.active, len(state.hands), reason)


def _replaced(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
