"""How a Quash position changes. :func:`step` is pure; its helpers add to its list of events."""

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, in_order, without
from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.engine.game import Forfeit
from quickquash.engine.outcome import Reason, drawn, won_by
from quickquash.engine.position import excluding, replaced
from quickquash.quash.actions import Action, Discard, Lay
from quickquash.quash.events import (
    Dealt,
    Discarded,
    Event,
    Laid,
    Removed,
    Resumed,
    Revealed,
    Started,
    TookPile,
)
from quickquash.quash.judging import loser_of
from quickquash.quash.state import QuashState, dealt
from quickquash.quash.view import view_of


def opening(start: QuashState, reader: int | None) -> list[Event]:
    decks = [hand + deck for hand, deck in zip(start.hands, start.decks, strict=True)]
    if start != dealt(start.rules, start.seed, decks):
        return [Resumed(view=view_of(start, reader))]
    return [
        Started(players=len(decks), rules=start.rules),
        *(Dealt(player=seat, count=len(deck)) for seat, deck in enumerate(decks)),
        *(Drew(player=seat, count=len(hand), cards=hand) for seat, hand in enumerate(start.hands)),
    ]


def step(
    state: QuashState, player: int, action: Action | Forfeit
) -> tuple[QuashState, list[Event]]:
    events: list[Event] = []
    if isinstance(action, Lay):
        state = _lay(state, player, action.card, events)
    elif isinstance(action, Discard):
        state = _discard(state, player, action.cards, events)
    else:
        state = _forfeit(state, player, events)
    # Only active seats have a card down.
    if state.laid.count(None) + len(state.active) == len(state.laid) and not state.outcome:
        state = _finish_round(state, events)
    if state.outcome:
        events.append(GameOver(outcome=state.outcome))
    return state, events


def _lay(state: QuashState, player: int, card: Card, events: list[Event]) -> QuashState:
    events.append(Laid(player=player, card=card))
    return state._replace(
        hands=replaced(state.hands, player, without(state.hands[player], (card,))),
        laid=replaced(state.laid, player, card),
    )


def _discard(state: QuashState, player: int, cards: Cards, events: list[Event]) -> QuashState:
    events.append(Discarded(player=player, cards=cards))
    has_laid = state.laid[player] is not None
    hand = without(state.hands[player], cards)
    hand, deck = _refill(
        player, hand, state.decks[player], state.rules.hand_size - has_laid, events
    )
    is_out = not hand and not has_laid
    return state._replace(
        hands=replaced(state.hands, player, hand),
        decks=replaced(state.decks, player, deck),
        discard_pile=cards + state.discard_pile,
        outcome=won_by([player], len(state.hands), Reason.WENT_OUT) if is_out else None,
    )


def _forfeit(state: QuashState, player: int, events: list[Event]) -> QuashState:
    count = len(state.hands[player]) + len(state.decks[player]) + (state.laid[player] is not None)
    events.append(PlayerLeft(player=player, reason=Reason.FORFEIT, count=count))
    active = excluding(state.active, player)
    return state._replace(
        hands=replaced(state.hands, player, ()),
        decks=replaced(state.decks, player, ()),
        laid=replaced(state.laid, player, None),
        active=active,
        outcome=won_by(active, len(state.hands), Reason.FORFEIT) if len(active) == 1 else None,
    )


def _finish_round(state: QuashState, events: list[Event]) -> QuashState:
    rules, players, rounds = state.rules, len(state.hands), state.rounds_played + 1
    table = {seat: card for seat, card in enumerate(state.laid) if card}
    loser = loser_of(table, rules)
    events.append(Revealed(round=rounds, cards=state.laid, loser=loser))

    removed = () if rules.loser_keeps_own_card else (table.pop(loser),)
    pile = tuple(table.values())
    events.append(TookPile(player=loser, cards=pile))
    if removed:
        events.append(Removed(player=loser, card=removed[0]))

    hands, decks = list(state.hands), list(state.decks)
    decks[loser] += pile
    emptied = []
    for seat in state.active:
        hands[seat], decks[seat] = _refill(seat, hands[seat], decks[seat], rules.hand_size, events)
        if not hands[seat]:
            emptied.append(seat)

    outcome = None
    if emptied:
        outcome = won_by(emptied, players, Reason.WENT_OUT)
    elif rules.max_rounds is not None and rounds >= rules.max_rounds:
        outcome = drawn(Reason.ROUND_LIMIT)
    return state._replace(
        hands=tuple(hands),
        decks=tuple(decks),
        laid=(None,) * players,
        discard_pile=removed + state.discard_pile,
        rounds_played=rounds,
        last_round=state.laid,
        last_loser=loser,
        outcome=outcome,
    )


def _refill(
    player: int, hand: Cards, deck: Cards, size: int, events: list[Event]
) -> tuple[Cards, Cards]:
    cards = deck[: size - len(hand)]
    if not cards:
        return hand, deck
    events.append(Drew(player=player, count=len(cards), cards=cards))
    return in_order(hand + cards), deck[len(cards) :]
