"""What a Quash player can see."""

from collections.abc import Iterable
from typing import final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.deck import standard_deck
from quickquash.cards.hands import check_copies, in_order
from quickquash.engine.generics import Seat_co
from quickquash.engine.legal import refuse_seat
from quickquash.engine.setup import redeal
from quickquash.engine.view import View
from quickquash.quash.actions import Action
from quickquash.quash.legal import QuashValidator
from quickquash.quash.rules import QuashRules
from quickquash.quash.state import QuashState


@final
@attrs.frozen(kw_only=True)
class QuashView(View[Action, Seat_co, QuashRules]):
    """A Quash table from one seat. It has the fields of :class:`View` too."""

    deck_sizes: tuple[int, ...]  #: By seat.
    has_laid: tuple[bool, ...]  #: By seat: whether a card is face down.
    laid_card: Card | None  #: This seat's own face-down card.
    discard_pile: tuple[Card, ...]  #: The cards that left the game face up, the latest first.
    rounds_played: int
    #: By seat, the cards last turned up (``None`` for a leaver); ``()`` in the first round.
    last_round: tuple[Card | None, ...]
    last_loser: int | None  #: Who took those cards.

    tag = "quash_view"

    def moves(self) -> Iterable[Action]:
        return self.legal_actions()

    def _validator(self) -> QuashValidator:
        refusal = refuse_seat(self.player, self.active, self.outcome)
        has_laid = self.laid_card is not None
        return QuashValidator(refusal, self.hand, has_laid, self.rules.wrap_straights)


def view_of(state: QuashState, player: int | None) -> QuashView[int | None]:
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
    )


def guess_state(view: QuashView[int | None], seed: int) -> QuashState:
    """A state that agrees with the view, with the unseen cards dealt afresh."""
    players = len(view.hand_sizes)
    seen = (*view.hand, *view.discard_pile, *filter(None, [view.laid_card]))
    check_copies(seen, decks=1, jokers=0)
    held = [
        0 if seat == view.player else size + view.has_laid[seat]
        for seat, size in enumerate(view.hand_sizes)
    ]
    piles = redeal(standard_deck(), seen, [*held, *view.deck_sizes], seed)
    hands, laid = [], []
    for seat, size in enumerate(view.hand_sizes):
        is_known = seat == view.player
        hands.append(view.hand if is_known else in_order(piles[seat][:size]))
        laid.append(view.laid_card if is_known else next(iter(piles[seat][size:]), None))
    return QuashState(
        view.rules,
        seed,
        hands=hands,
        decks=piles[players:],
        laid=laid,
        active=view.active,
        waiting_for=view.waiting_for,
        discard_pile=view.discard_pile,
        rounds_played=view.rounds_played,
        last_round=view.last_round,
        last_loser=view.last_loser,
        outcome=view.outcome,
    )
