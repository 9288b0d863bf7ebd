"""What a Quash player can see."""

from typing import final

import attrs

from quickquash.cards.card import Card
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.places import Pile, Place, pile_of
from quickquash.engine.typevars import Seat_co
from quickquash.house_engine.state import house_seen_by
from quickquash.house_engine.view import HouseView
from quickquash.quash.actions import Action
from quickquash.quash.options import QuashRules
from quickquash.quash.state import QuashState


@final
@attrs.frozen(kw_only=True)
class QuashView(HouseView[Action, Seat_co, QuashRules]):
    """A Quash table from one seat. It has the fields of :class:`View` too."""

    deck_sizes: tuple[int, ...]  #: By seat.
    has_laid: tuple[bool, ...]  #: By seat: whether a card is face down.
    laid_card: Card | None  #: This seat's own face-down card.
    discard_pile: tuple[Card, ...]  #: The cards that left the game face up, the latest first.
    rounds_played: int
    #: By seat, the cards last turned up (``None`` for one who laid none); at first ``()``.
    last_round: tuple[Card | None, ...]
    last_loser: int | None  #: Who took those cards, if anyone has.
    #: The seats that a house rule has not called on to lay in this round.
    sitting_out: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)

    tag = "quash_view"

    def piles(self) -> tuple[Pile, ...]:
        own_laid = (self.laid_card,) if self.laid_card else ()
        piles = []
        for seat, hand in enumerate(HouseView.piles(self)):
            laid = own_laid if seat == self.player else None
            piles.append(hand)
            piles.append(Pile(Place.deck(seat), self.deck_sizes[seat], None))
            piles.append(Pile(Place.laid(seat), int(self.has_laid[seat]), laid))
        piles.append(pile_of(self.house.cards(Place.MIDDLE), Place.MIDDLE))
        piles.append(pile_of(self.discard_pile, Place.DISCARD_PILE))
        piles += [pile for pile in self.house.piles if pile.place != Place.MIDDLE]
        return tuple(piles)


def view_of(state: QuashState, player: int | None) -> QuashView[int | None]:
    """What one seat, or a spectator, sees of a position."""
    return QuashView(
        player=player,
        hand=() if player is None else state.hands[player],
        hand_sizes=tuple(map(len, state.hands)),
        active=state.active,
        waiting_for=state.waiting_for,
        outcome=state.outcome,
        rules=state.rules,
        deck_sizes=tuple(map(len, state.decks)),
        has_laid=tuple([card is not None for card in state.laid]),
        laid_card=None if player is None else state.laid[player],
        discard_pile=state.discard_pile,
        rounds_played=state.rounds_played,
        last_round=state.last_round,
        last_loser=state.last_loser,
        sitting_out=_sitting_out(state) if state.rules.house_rules else (),
        house=house_seen_by(state.house, player),
    )


def _sitting_out(state: QuashState) -> tuple[int, ...]:
    if state.outcome:
        return ()
    return tuple([seat for seat in state.active if not (state.laid[seat] or seat in state.to_lay)])


def cards_left(view: QuashView[int | None], seat: int) -> int:
    """All that a seat has yet to get rid of: its hand, its deck and any face-down card."""
    return view.hand_sizes[seat] + view.deck_sizes[seat] + view.has_laid[seat]
