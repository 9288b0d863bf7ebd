"""What a Quicky player can see."""

from collections.abc import Iterable
from typing import cast, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import in_order
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.house.state import NO_HOUSE, House
from quickquash.engine.legality import Validator
from quickquash.engine.places import Place
from quickquash.engine.setup import (
    STOLEN_CARD,
    Known,
    cards_in_piles,
    redeal,
    unseen_piles,
    with_house_guessed,
)
from quickquash.engine.view import View
from quickquash.engine.words import Words
from quickquash.errors import RecordError
from quickquash.quicky.actions import Action
from quickquash.quicky.legality import QuickyValidator, may_go_out
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.state import Phase, QuickyState, next_turn
from quickquash.serialization.hints import Seat_co


@final
@attrs.frozen(kw_only=True)
class QuickyView(View[Action, Seat_co, QuickyRules]):
    """A Quicky table from one seat. It has the fields of :class:`View` too."""

    phase: Phase
    turn: int  #: Whose turn it is, or was when the game ended.
    declarations: tuple[bool | None, ...]  #: By seat; ``None`` until made.
    draw_pile_size: int
    discard_pile: tuple[Card, ...]  #: Top card first.
    turns_taken: tuple[int, ...]  #: By seat: the turns finished.
    plays_made: int  #: Combos and steals in this turn.
    has_drawn: bool  #: Whether this turn's draw is used.
    steal_victim: int | None  #: Set until the stolen card is kept or discarded.
    stolen_card: Card | None  #: That card, for the thief and the victim only.
    direction: int  #: 1 while turns go up the seats, -1 when reversed.
    skipped: tuple[int, ...]  #: The seats that will miss their next turn.
    passed: tuple[int, ...]  #: The seats that have passed since anyone last played or drew.
    #: False if a house rule dropped the opening question, so that anyone may go out at once.
    has_declarations: bool = attrs.field(default=True, metadata=OMIT_DEFAULT)
    #: What house rules have put on the table.
    house: House = attrs.field(default=NO_HOUSE, metadata=OMIT_DEFAULT)

    tag = "quicky_view"

    @property
    def next_player(self) -> int:
        """Who would play next if the turn ended now."""
        return next_turn(self.turn, self.direction, self.active, self.skipped)[0]

    def may_go_out(self, seat: int) -> bool:
        """Whether an empty hand would win for that seat now, and not lose."""
        return may_go_out(self, seat)

    def moves(self) -> Iterable[Action]:
        return self.legal_actions()

    def _prompt(self, words: Words) -> Iterable[str]:
        from quickquash.quicky.words import prompt  # Like warnings, only front ends need this.

        return prompt(cast("QuickyView[int]", self), words)

    def _warning(self, action: Action, words: Words) -> str | None:
        from quickquash.quicky.warnings import warning

        return warning(cast("QuickyView[int]", self), action, words)

    def _known_places(self) -> dict[Place, list[Card | None]]:
        """What this view alone tells of the hands and of a stolen card."""
        places: dict[Place, list[Card | None]] = {
            Place.hand(seat): [*self.hand] if seat == self.player else [None] * size
            for seat, size in enumerate(self.hand_sizes)
        }
        return places | {STOLEN_CARD: [] if self.steal_victim is None else [self.stolen_card]}

    def _check_read(self) -> None:
        View._check_read(self)
        if view_of(guess_state(self, 0), self.player) != self:
            raise RecordError("no game looks like this")

    def _validator(self) -> Validator:
        standard = QuickyValidator(self, self.player, self.hand)
        if not self.rules.house_rules:
            return standard
        from quickquash.engine.house.legality import with_house_rules

        return with_house_rules(standard, self)


def view_of(state: QuickyState, player: int | None) -> QuickyView[int | None]:
    knows_stolen_card = player is not None and player in (state.turn, state.steal_victim)
    return QuickyView(
        player=player,
        hand=() if player is None else state.hands[player],
        hand_sizes=state.hand_sizes,
        active=state.active,
        waiting_for=state.waiting_for,
        outcome=state.outcome,
        rules=state.rules,
        phase=state.phase,
        turn=state.turn,
        declarations=state.declarations,
        draw_pile_size=len(state.draw_pile),
        discard_pile=state.discard_pile,
        turns_taken=state.turns_taken,
        plays_made=state.plays_made,
        has_drawn=state.has_drawn,
        steal_victim=state.steal_victim,
        stolen_card=state.stolen_card if knows_stolen_card else None,
        direction=state.direction,
        skipped=state.skipped,
        passed=state.passed,
        has_declarations=state.has_declarations,
        house=state.house._seen_by(player),
    )


def guess_state(view: QuickyView[int | None], seed: int, known: Known | None = None) -> QuickyState:
    """A state that agrees with the view, and with ``known``. The rest is dealt afresh."""
    matcher, players = view.rules._matcher, len(view.hand_sizes)
    seen = (*view.hand, *view.discard_pile, *filter(None, [view.stolen_card]))
    seen = matcher.checked((*seen, *cards_in_piles(view.house)))
    sizes = {Place.hand(s): size for s, size in enumerate(view.hand_sizes) if s != view.player}
    sizes[Place.DRAW_PILE] = view.draw_pile_size
    sizes[STOLEN_CARD] = view.steal_victim is not None and view.stolen_card is None
    dealt = redeal(matcher.deck, seen, sizes | unseen_piles(view.house), known or {}, seed)
    state = QuickyState(
        view.rules,
        seed,
        hands=[in_order(dealt.get(Place.hand(seat), view.hand)) for seat in range(players)],
        draw_pile=dealt[Place.DRAW_PILE],
        discard_pile=view.discard_pile,
        active=view.active,
        turn=view.turn,
        declarations=view.declarations,
        turns_taken=view.turns_taken,
        plays_made=view.plays_made,
        has_drawn=view.has_drawn,
        steal_victim=view.steal_victim,
        stolen_card=next(iter(dealt[STOLEN_CARD]), view.stolen_card),
        direction=view.direction,
        skipped=view.skipped,
        passed=view.passed,
        outcome=view.outcome,
        house=view.house,
        has_declarations=view.has_declarations,
    )
    return with_house_guessed(state, dealt, view_of)
