"""The moments of Quicky: where its standard rules stop to let house rules hear."""

from typing import assert_never

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.combos.combo import Combo
from quickquash.engine.house.agenda import HouseStep
from quickquash.engine.house.moments import AfterLeaving, Ending, GoingOut, Moment, SharedMoment
from quickquash.engine.house.rule import blaming
from quickquash.engine.outcome import Reason
from quickquash.engine.places import Place
from quickquash.quicky.effects import Reverse
from quickquash.quicky.events import PlayedWild, StoleCard
from quickquash.quicky.moments import (
    AfterPlay,
    AfterTurn,
    Declaring,
    Drawing,
    EndingTurn,
    Failing,
    QuickyMoment,
    Reversing,
    Skipping,
    SpendingPlay,
    StartingTurn,
    Stealing,
)
from quickquash.quicky.state import QuickyState, seats_after
from quickquash.quicky.transitions import QuickyStep
from quickquash.quicky.view import QuickyView, view_of

_WITHIN_A_TURN = (StartingTurn, Drawing, SpendingPlay, Stealing, EndingTurn)


class QuickyHouseStep(HouseStep[QuickyState], QuickyStep):
    game = "quicky"
    fixed_options = ("decks", "jokers", "hand_size", "declared_turns", "after_play")
    busy = frozenset([GoingOut, AfterLeaving, Ending, Stealing, Failing])

    def check_hand(self, player: int) -> None:
        """``settle_hands`` does this."""

    def move_on_from_leaver(self) -> None:
        """``go_on`` does this, once nothing else is pending."""

    def start_turn(self, player: int) -> None:
        super().start_turn(player)
        self.announce(StartingTurn(player))

    def draw(self, player: int) -> None:
        self.announce(Drawing(player))

    def after_play(self, player: int, combo: Combo) -> None:
        super().after_play(player, combo)
        self.announce(AfterPlay(player, combo))

    def rob(self, thief: int, victim: int, wild: Card) -> None:
        self.unreported = PlayedWild(player=thief, victim=victim, wild=wild)
        self.announce(Stealing(thief, victim, wild))

    def tell_of_theft(self, thief: int, victim: int, wild: Card, card: Card) -> None:
        if self.unreported:
            self.unreported = None
            super().tell_of_theft(thief, victim, wild, card)
        else:
            self.tell(StoleCard(player=thief, victim=victim, card=card))

    def fail(self, player: int, reason: Reason) -> None:
        self.announce(Failing(player, reason))

    def end_turn(self, player: int) -> None:
        self.announce(EndingTurn(player))

    def after_turn(self, player: int) -> None:
        self.announce(AfterTurn(player))

    def force_draw(self, player: int, count: int) -> None:
        QuickyStep.force_draw(self, player, count)

    def carry_out(self, moment: QuickyMoment) -> None:
        if isinstance(moment, Drawing):
            self._draw(moment.player, moment.source)
        elif isinstance(moment, SpendingPlay):
            self.state.plays_made += 1
        elif isinstance(moment, Stealing):
            super().rob(moment.player, moment.victim, moment.wild)
        elif isinstance(moment, Failing):
            super().fail(moment.player, moment.reason)
        elif isinstance(moment, Skipping):
            self.skip()
        elif isinstance(moment, Reversing):
            self.take_effect(Reverse())
        elif isinstance(moment, EndingTurn):
            super().end_turn(moment.player)
        elif isinstance(moment, AfterTurn):
            super().after_turn(moment.player)
        elif not isinstance(moment, Declaring | StartingTurn | AfterPlay):
            assert_never(moment)

    def _draw(self, player: int, source: Place) -> None:
        if source == Place.DRAW_PILE:
            super().draw(player)
            return
        self.state.has_drawn = True
        with blaming(self._last_rule):
            self.move(self._last_rule.name, self.cards(source)[:1], source, Place.hand(player))

    def cancelled(self, moment: SharedMoment | QuickyMoment) -> None:
        if isinstance(moment, Drawing):
            self.state.has_drawn = True
        elif isinstance(moment, Declaring):
            self.state.has_declarations = False
            if self.state.turn in self.state.active:
                self.start_turn(self.state.turn)
        elif isinstance(moment, Ending):
            is_between_turns = moment.outcome.reason in (Reason.STALEMATE, Reason.ROUND_LIMIT)
            if is_between_turns and self.state.active:
                self.pass_turn()
        elif not isinstance(moment, GoingOut | Stealing | Failing | Skipping | Reversing):
            raise NotImplementedError(f"Nothing says what follows a cancelled {moment.tag}.")

    def is_stale(self, moment: Moment) -> bool:
        state = self.state
        if isinstance(moment, _WITHIN_A_TURN):
            is_over = any(isinstance(pending.moment, AfterTurn) for pending in self.agenda)
            if moment.player != state.turn or is_over or state.stolen_card or state.must_declare:
                return True
        if isinstance(moment, Stealing) and not state.hands[moment.victim]:
            return True
        return super().is_stale(moment)

    def settle_hands(self) -> None:
        state = self.state
        if state.stolen_card:
            return
        # The seat whose turn it is comes last, so a victim is checked before the thief.
        order = seats_after(state.turn, state.direction, state.active)
        for seat in self.newly_emptied(tuple(seat for seat in order if not state.hands[seat]))[:1]:
            self.excused.add(seat)
            super().check_hand(seat)

    def go_on(self) -> bool:
        if self.state.turn in self.state.active or len(self.state.active) < 2:
            return False
        self.hand_over()
        return True

    def put_in_own_place(self, place: Place, cards: Cards) -> bool:
        if place == Place.DRAW_PILE:
            self.state.draw_pile = cards
            return True
        steal = self.agenda[0].moment
        if isinstance(steal, Stealing) and place == Place.stolen(steal.player) and len(cards) == 1:
            # With a card already stolen, the moment is stale, and so picks no other.
            self.state.steal_victim, self.state.stolen_card = steal.victim, cards[0]
            return True
        return False

    def view_of_state(self, player: int | None) -> QuickyView[int | None]:
        return view_of(self.state, player)
