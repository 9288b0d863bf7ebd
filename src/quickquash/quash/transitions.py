"""How a Quash position changes. ``step`` is pure: its helpers work on its own copy of the state."""

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, in_order, without
from quickquash.engine.events import GameOver, PlayerLeft, drew_event
from quickquash.engine.game import Forfeit
from quickquash.engine.outcome import Reason, nobody_won, won_by
from quickquash.engine.position import excluding
from quickquash.quash.actions import Action, Discard, Lay
from quickquash.quash.events import (
    Dealt,
    Discarded,
    Event,
    Removed,
    Resumed,
    Revealed,
    Started,
    TookPile,
    laid,
)
from quickquash.quash.judging import judge
from quickquash.quash.state import QuashState, dealt
from quickquash.quash.view import view_of


def opening(start: QuashState, reader: int | None) -> list[Event]:
    decks = [hand + deck for hand, deck in zip(start.hands, start.decks, strict=True)]
    if start != dealt(start.rules, start.seed, decks):
        return [Resumed(view=view_of(start, reader))]
    return [
        Started(players=len(decks), rules=start.rules),
        *(Dealt(player=seat, count=len(deck)) for seat, deck in enumerate(decks)),
        *(drew_event(seat, hand) for seat, hand in enumerate(start.hands)),
    ]


def step(
    before: QuashState, player: int, action: Action | Forfeit
) -> tuple[QuashState, list[Event]]:
    state = before.copy()
    events: list[Event] = []
    if isinstance(action, Lay):
        _lay(state, player, action.card, events)
    elif isinstance(action, Discard):
        _discard(state, player, action.cards, events)
    else:
        _forfeit(state, player, events)
    if not state.waiting_for and not state.outcome:
        _finish_round(state, events)
    if state.outcome:
        state.waiting_for = ()
        events.append(GameOver(outcome=state.outcome))
    return state, events


def _lay(state: QuashState, player: int, card: Card, events: list[Event]) -> None:
    events.append(laid(player, card))
    state.hands[player] = excluding(state.hands[player], card)
    state.laid[player] = card
    state.waiting_for = excluding(state.waiting_for, player)


def _discard(state: QuashState, player: int, cards: Cards, events: list[Event]) -> None:
    events.append(Discarded(player=player, cards=cards))
    state.hands[player] = without(state.hands[player], cards)
    state.discard_pile = cards + state.discard_pile
    has_laid = state.laid[player] is not None
    if state.decks[player]:
        _refill(state, player, state.rules.hand_size - has_laid, events)
    elif not state.hands[player] and not has_laid:
        state.outcome = won_by([player], len(state.hands), Reason.WENT_OUT)


def _forfeit(state: QuashState, player: int, events: list[Event]) -> None:
    count = len(state.hands[player]) + len(state.decks[player]) + (state.laid[player] is not None)
    events.append(PlayerLeft(player=player, reason=Reason.FORFEIT, count=count))
    state.hands[player] = state.decks[player] = ()
    state.laid[player] = None
    state.active = excluding(state.active, player)
    state.waiting_for = tuple(seat for seat in state.waiting_for if seat != player)
    if len(state.active) == 1:
        state.outcome = won_by(state.active, len(state.hands), Reason.FORFEIT)


def _finish_round(state: QuashState, events: list[Event]) -> None:
    rules, players = state.rules, len(state.hands)
    state.last_round = shown = tuple(state.laid)
    state.last_loser = loser = judge(shown, rules)
    state.laid = [None] * players
    state.rounds_played += 1
    events.append(Revealed(round=state.rounds_played, cards=shown, loser=loser))

    pile = tuple(filter(None, shown))
    removed = None if rules.loser_keeps_own_card else shown[loser]
    if removed:
        pile = excluding(pile, removed)
    state.decks[loser] += pile
    events.append(TookPile(player=loser, cards=pile))
    if removed:
        state.discard_pile = (removed, *state.discard_pile)
        events.append(Removed(player=loser, card=removed))

    emptied = []
    for seat in state.active:
        if state.decks[seat]:
            _refill(state, seat, rules.hand_size, events)
        elif not state.hands[seat]:
            emptied.append(seat)
    state.waiting_for = state.active
    if emptied:
        state.outcome = won_by(emptied, players, Reason.WENT_OUT)
    elif rules.max_rounds is not None and state.rounds_played >= rules.max_rounds:
        state.outcome = nobody_won(Reason.ROUND_LIMIT)


def _refill(state: QuashState, player: int, size: int, events: list[Event]) -> None:
    hand, deck = state.hands[player], state.decks[player]
    room = size - len(hand)
    cards, state.decks[player] = deck[:room], deck[room:]
    state.hands[player] = in_order(hand + cards)
    events.append(drew_event(player, cards))
