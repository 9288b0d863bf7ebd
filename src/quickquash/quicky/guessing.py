"""A whole position of Quicky that agrees with one view."""

from quickquash.cards.hands import in_order
from quickquash.combos.rules import matcher_of
from quickquash.engine.places import Place
from quickquash.house_engine.definition import KnownCards
from quickquash.house_engine.fields import rebuilt_as
from quickquash.house_engine.state import cards_in_piles
from quickquash.house_engine.validation import require
from quickquash.inference.guessing import hidden_pile_sizes, redeal, with_house_guessed, with_shown
from quickquash.quicky.options import MAX_PLAYERS
from quickquash.quicky.state import QuickyState
from quickquash.quicky.view import QuickyView, view_of


def guess_state(
    view: QuickyView[int | None], seed: int, known: KnownCards | None = None
) -> QuickyState:
    matcher, players = matcher_of(view.rules), len(view.hand_sizes)
    require(2 <= players <= MAX_PLAYERS, f"Quicky is for 2 to {MAX_PLAYERS} players")
    require(0 <= view.turn < players, "turn is not a seat")
    seen = (*view.hand, *view.discard_pile, *filter(None, [view.stolen_card]))
    seen = matcher.checked((*seen, *cards_in_piles(view.house)))
    stolen = Place.stolen(view.turn)
    sizes = {Place.hand(s): size for s, size in enumerate(view.hand_sizes) if s != view.player}
    sizes[Place.DRAW_PILE] = view.draw_pile_size
    sizes[stolen] = view.steal_victim is not None and view.stolen_card is None
    sizes |= hidden_pile_sizes(view.house)
    dealt = redeal(matcher.deck, seen, sizes, with_shown(known or {}, view.house), seed)
    state = rebuilt_as(
        QuickyState,
        view,
        seed=seed,
        hands=[in_order(dealt.get(Place.hand(seat), view.hand)) for seat in range(players)],
        draw_pile=dealt[Place.DRAW_PILE],
        stolen_card=next(iter(dealt[stolen]), view.stolen_card),
        chance_counter=1,
    )
    return with_house_guessed(state, dealt, view_of)
