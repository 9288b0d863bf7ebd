"""Taking cards from the draw pile."""

from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, in_order
from quickquash.quicky.events import Event, Reshuffled
from quickquash.quicky.state import QuickyState


def draw(state: QuickyState, player: int, count: int, events: list[Event]) -> Cards:
    """Draw up to ``count`` cards from the draw pile, which is made anew only if it is empty."""
    if not state.draw_pile and state.discard_pile:
        events.append(Reshuffled(count=len(state.discard_pile)))
        state.draw_pile = shuffle(state.discard_pile, state.seed, state.chance_counter)
        state.discard_pile = ()
        state.chance_counter += 1
    cards, state.draw_pile = state.draw_pile[:count], state.draw_pile[count:]
    state.hands[player] = in_order(state.hands[player] + cards)
    return cards
