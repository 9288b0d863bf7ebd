"""What a Quicky player can see."""

from typing import final

import attrs

from quickquash.cards.card import Card
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.places import Pile, Place, pile_of
from quickquash.engine.typevars import Seat_co
from quickquash.house_engine.state import house_seen_by
from quickquash.house_engine.view import HouseView
from quickquash.quicky.actions import Action
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.state import Phase, QuickyState, may_go_out, next_turn


@final
@attrs.frozen(kw_only=True)
class QuickyView(HouseView[Action, Seat_co, QuickyRules]):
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

    tag = "quicky_view"

    @property
    def next_player(self) -> int:
        """Who would play next if the turn ended now. With nobody left, it is :attr:`turn`."""
        if not self.active:
            return self.turn
        return next_turn(self.turn, self.direction, self.active, self.skipped)[0]

    def may_go_out(self, seat: int) -> bool:
        """Whether that seat would win by emptying its hand now. If not, it would lose."""
        return may_go_out(self, seat)

    def piles(self) -> tuple[Pile, ...]:
        piles = []
        for seat, hand in enumerate(HouseView.piles(self)):
            piles.append(hand)
            piles.append(self._stolen_pile(seat))
        piles.append(Pile(Place.DRAW_PILE, self.draw_pile_size, None))
        piles.append(pile_of(self.discard_pile, Place.DISCARD_PILE))
        return (*piles, *self.house.piles)

    def _stolen_pile(self, seat: int) -> Pile:
        place = Place.stolen(seat)
        if seat != self.turn or self.steal_victim is None:
            return pile_of((), place)
        if self.stolen_card is None:
            return Pile(place, 1, None)
        return pile_of([self.stolen_card], place)

    def _turns_asked(self) -> int:
        return self.rules.declared_turns


def view_of(state: QuickyState, player: int | None) -> QuickyView[int | None]:
    """What one seat, or a spectator, sees of a position."""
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
        house=house_seen_by(state.house, player),
    )
