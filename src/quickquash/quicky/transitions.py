"""How a Quicky position changes. :func:`step` is pure; its helpers add to its list of events."""

from quickquash.cards.chance import pick_index
from quickquash.cards.hands import Cards, in_order, without
from quickquash.combos.recognize import known_combo
from quickquash.engine.events import GameOver, PlayerLeft
from quickquash.engine.game import Forfeit
from quickquash.engine.outcome import Reason, drawn, won_by
from quickquash.engine.position import excluding, replaced
from quickquash.quicky.actions import (
    Action,
    Declare,
    DiscardStolen,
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
    TurnEnded,
    TurnMissed,
    TurnStarted,
)
from quickquash.quicky.state import QuickyState, dealt, next_turn
from quickquash.quicky.view import view_of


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
    state: QuickyState, player: int, action: Action | Forfeit
) -> tuple[QuickyState, list[Event]]:
    events: list[Event] = []
    if isinstance(action, EndTurn):
        state = _end_turn(state, player, events)
    elif isinstance(action, Draw):
        state = draw(state, player, 1, events)
    elif isinstance(action, Play):
        state = _play(state, player, action.cards, events)
    elif isinstance(action, Steal):
        state = _steal(state, player, action, events)
    elif isinstance(action, KeepStolen | DiscardStolen):
        state = _settle_steal(state, player, isinstance(action, KeepStolen), events)
    elif isinstance(action, Declare):
        events.append(Declared(player=player, going_out=action.going_out))
        state = state._replace(declarations=replaced(state.declarations, player, action.going_out))
    else:
        state = _forfeit(state, player, events)
    turn_is_over = isinstance(action, (EndTurn, Declare)) or state.turn not in state.active
    if turn_is_over and not state.outcome:
        state = _hand_over(state, events)
    if state.outcome:
        events.append(GameOver(outcome=state.outcome))
    return state, events


def _play(state: QuickyState, player: int, cards: Cards, events: list[Event]) -> QuickyState:
    combo = known_combo(state.rules._book, cards)
    events.append(Played(player=player, combo=combo))
    state = state._replace(
        hands=replaced(state.hands, player, without(state.hands[player], cards)),
        discard_pile=combo.cards + state.discard_pile,
        plays_made=state.plays_made + 1,
    )
    hook = state.rules.after_play
    if hook and state.hands[player]:
        return run_hook(hook, state, combo, events)
    return _check_hand(state, player, events)


def _steal(state: QuickyState, player: int, steal: Steal, events: list[Event]) -> QuickyState:
    hands, victim = list(state.hands), steal.victim
    card = hands[victim][pick_index(len(hands[victim]), state.seed, state.chance_counter)]
    hands[player] = without(hands[player], (steal.wild,))
    hands[victim] = without(hands[victim], (card,))
    events.append(Stole(player=player, victim=victim, wild=steal.wild, card=card))
    return state._replace(
        hands=tuple(hands),
        discard_pile=(steal.wild, *state.discard_pile),
        plays_made=state.plays_made + 1,
        steal_victim=victim,
        stolen_card=card,
        chance_counter=state.chance_counter + 1,
    )


def _settle_steal(state: QuickyState, thief: int, keep: bool, events: list[Event]) -> QuickyState:
    hands, pile, victim, card = (
        state.hands,
        state.discard_pile,
        state.steal_victim,
        state.stolen_card,
    )
    assert victim is not None
    assert card is not None
    if keep:
        events.append(KeptStolen(player=thief, victim=victim, card=card))
        hands = replaced(hands, thief, in_order((*hands[thief], card)))
    else:
        events.append(DiscardedStolen(player=thief, card=card))
        pile = (card, *pile)
    state = state._replace(hands=hands, discard_pile=pile, steal_victim=None, stolen_card=None)
    return _check_hand(_check_hand(state, victim, events), thief, events)


def _end_turn(state: QuickyState, player: int, events: list[Event]) -> QuickyState:
    passed = not (state.plays_made or state.has_drawn)
    events.append(TurnEnded(player=player, passed=passed))
    turns = state.turns_taken[player] + 1
    state = state._replace(
        turns_taken=replaced(state.turns_taken, player, turns),
        passed=(*excluding(state.passed, player), player) if passed else (),
    )
    if state.declarations[player] and turns >= state.rules.declared_turns:
        return _fail(state, player, Reason.FAILED_DECLARATION, events)
    return state


def _hand_over(state: QuickyState, events: list[Event]) -> QuickyState:
    active, limit = state.active, state.rules.max_rounds
    if len(state.passed) >= len(active):
        return state._replace(outcome=drawn(Reason.STALEMATE))
    # On average, not for each: with skips and reverses, some player might never have a turn.
    if limit is not None and sum(map(state.turns_taken.__getitem__, active)) >= limit * len(active):
        return state._replace(outcome=drawn(Reason.ROUND_LIMIT))
    skipped = state.skipped
    player, missed = next_turn(state.turn, state.direction, active, skipped)
    for seat in missed:
        events.append(TurnMissed(player=seat))
        skipped = excluding(skipped, seat)
    if state.declarations[player] is not None:
        events.append(TurnStarted(player=player))
    return state._replace(turn=player, plays_made=0, has_drawn=False, skipped=skipped)


def _check_hand(state: QuickyState, player: int, events: list[Event]) -> QuickyState:
    """Decide the game, or the player's part in it, if their hand is empty."""
    if state.hands[player] or state.outcome or player not in state.active:
        return state
    if state.declarations[player] or state.turns_taken[player] >= state.rules.declared_turns:
        return state._replace(outcome=won_by([player], len(state.hands), Reason.WENT_OUT))
    return _fail(state, player, Reason.UNDECLARED_EXIT, events)


def _fail(state: QuickyState, player: int, reason: Reason, events: list[Event]) -> QuickyState:
    if state.rules.on_failure == "eliminate":
        return _leave(state, player, reason, events)
    return state._replace(outcome=won_by(excluding(state.active, player), len(state.hands), reason))


def _forfeit(state: QuickyState, player: int, events: list[Event]) -> QuickyState:
    victim, card = state.steal_victim, state.stolen_card
    if player != state.turn or victim is None or card is None:
        return _leave(state, player, Reason.FORFEIT, events)
    # A thief leaves with the stolen card, which settles the steal.
    hands = replaced(state.hands, player, (*state.hands[player], card))
    state = state._replace(hands=hands, steal_victim=None, stolen_card=None)
    return _check_hand(_leave(state, player, Reason.FORFEIT, events), victim, events)


def _leave(state: QuickyState, player: int, reason: Reason, events: list[Event]) -> QuickyState:
    events.append(PlayerLeft(player=player, reason=reason, count=len(state.hands[player])))
    active = excluding(state.active, player)
    return state._replace(
        hands=replaced(state.hands, player, ()),
        active=active,
        skipped=excluding(state.skipped, player),
        passed=(),
        outcome=won_by(active, len(state.hands), reason) if len(active) == 1 else None,
    )
