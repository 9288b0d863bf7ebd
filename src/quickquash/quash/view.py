"""What a Quash player can see."""

from collections.abc import Iterable
from typing import cast, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import in_order
from quickquash.engine.generics import OMIT_DEFAULT, Seat_co
from quickquash.engine.house.state import NO_HOUSE, House
from quickquash.engine.legal import Validator, refuse_seat
from quickquash.engine.narration import Words
from quickquash.engine.setup import cards_in_piles, redeal, unseen_piles, with_house_guessed
from quickquash.engine.view import View
from quickquash.errors import RecordError
from quickquash.quash.actions import Action
from quickquash.quash.legal import CHOOSING, HAS_LAID, SITTING_OUT, QuashValidator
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
    #: By seat, the cards last turned up (``None`` for one who laid none); at first ``()``.
    last_round: tuple[Card | None, ...]
    last_loser: int | None  #: Who took those cards, if anyone has.
    #: The seats that a house rule has not called on to lay in this round.
    sitting_out: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    #: What house rules have put on the table.
    house: House = attrs.field(default=NO_HOUSE, metadata=OMIT_DEFAULT)

    tag = "quash_view"

    def moves(self) -> Iterable[Action]:
        return self.legal_actions()

    def _prompt(self, words: Words) -> Iterable[str]:
        from quickquash.quash.words import prompt  # Like warnings, only front ends need this.

        return prompt(cast("QuashView[int]", self), words)

    def _warning(self, action: Action, words: Words) -> str | None:
        from quickquash.quash.warning import warning

        return warning(cast("QuashView[int]", self), action, words)

    def _check_read(self) -> None:
        View._check_read(self)
        if view_of(guess_state(self, 0), self.player) != self:
            raise RecordError("no game looks like this")

    def _validator(self) -> Validator:
        refusal = refuse_seat(self.player, self.active, self.outcome)
        phase = SITTING_OUT if self.player in self.sitting_out else CHOOSING
        phase = HAS_LAID if self.laid_card else phase
        standard = QuashValidator(refusal, self.hand, phase, self.rules.wrap_straights)
        if not self.rules.house_rules:
            return standard
        from quickquash.engine.house.legal import with_house_rules

        return with_house_rules(standard, self)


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
        sitting_out=_sitting_out(state) if state.rules.house_rules else (),
        house=state.house._seen_by(player),
    )


def _sitting_out(state: QuashState) -> tuple[int, ...]:
    idle = (seat for seat in state.active if not state.laid[seat] and seat not in state.to_lay)
    return () if state.outcome else tuple(idle)


def guess_state(view: QuashView[int | None], seed: int) -> QuashState:
    """A state that agrees with the view, with the unseen cards dealt afresh."""
    players = len(view.hand_sizes)
    seen = (
        *view.hand,
        *view.discard_pile,
        *filter(None, [view.laid_card]),
        *cards_in_piles(view.house),
    )
    view.rules._check_copies(seen)
    held = [
        0 if seat == view.player else size + view.has_laid[seat]
        for seat, size in enumerate(view.hand_sizes)
    ]
    piles = redeal(
        view.rules._deck, seen, [*held, *view.deck_sizes, *unseen_piles(view.house)], seed
    )
    hands, laid = [], []
    for seat, size in enumerate(view.hand_sizes):
        is_known = seat == view.player
        hands.append(view.hand if is_known else in_order(piles[seat][:size]))
        laid.append(view.laid_card if is_known else next(iter(piles[seat][size:]), None))
    to_lay = (s for s in view.active if not view.has_laid[s] and s not in view.sitting_out)
    state = QuashState(
        view.rules,
        seed,
        hands=hands,
        decks=piles[players : 2 * players],
        laid=laid,
        active=view.active,
        to_lay=() if view.outcome else tuple(to_lay),
        discard_pile=view.discard_pile,
        rounds_played=view.rounds_played,
        last_round=view.last_round,
        last_loser=view.last_loser,
        outcome=view.outcome,
        house=view.house,
    )
    return with_house_guessed(state, piles[2 * players :], view_of)
