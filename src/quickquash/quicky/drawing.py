"""Taking cards from the draw pile."""

from quickquash.cards.chance import shuffle
from quickquash.cards.hands import in_order
from quickquash.engine.events import Drew
from quickquash.engine.position import replaced
from quickquash.quicky.events import Event, ForcedToDraw, Reshuffled
from quickquash.quicky.state import QuickyState


def draw(
    state: QuickyState, player: int, count: int, events: list[Event], *, forced: bool = False
) -> QuickyState:
    """Draw up to ``count`` cards, reshuffling only when one is wanted from an empty pile."""
    if not state.draw_pile and state.discard_pile:
        events.append(Reshuffled(count=len(state.discard_pile)))
        state = state._replace(
            draw_pile=shuffle(state.discard_pile, state.seed, state.chance_counter),
            discard_pile=(),
            chance_counter=state.chance_counter + 1,
        )
    cards = state.draw_pile[:count]
    events.append((ForcedToDraw if forced else Drew)(player=player, count=len(cards), cards=cards))
    state = state._replace(
        hands=replaced(state.hands, player, in_order(state.hands[player] + cards)),
        draw_pile=state.draw_pile[count:],
        has_drawn=state.has_drawn or not forced,
    )
    if len(cards) < count and state.discard_pile:
        return draw(state, player, count - len(cards), events, forced=forced)
    return state
