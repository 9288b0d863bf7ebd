"""The moments of Quash: where its standard rules stop to let house rules hear."""

from typing import assert_never

from quickquash.cards.hands import Cards
from quickquash.engine.house.agenda import HouseStep
from quickquash.engine.house.moments import AfterLeaving, Ending, GoingOut, SharedMoment
from quickquash.engine.outcome import Reason
from quickquash.engine.places import Place, is_deck
from quickquash.quash.events import TurnedUp
from quickquash.quash.judging import Shown, judge, lowest
from quickquash.quash.moments import (
    AfterPile,
    AfterRound,
    Judging,
    QuashMoment,
    StartingRound,
    TakingPile,
)
from quickquash.quash.state import QuashState
from quickquash.quash.transitions import QuashStep
from quickquash.quash.view import QuashView, view_of


class QuashHouseStep(HouseStep[QuashState], QuashStep):
    game = "quash"
    fixed_options = ("judge",)
    busy = frozenset([GoingOut, AfterLeaving, Ending, Judging, TakingPile, AfterPile])

    def finish_round(self) -> None:
        """``go_on`` does this, once nothing else is pending."""

    def check_hands(self) -> None:
        """``settle_hands`` does this."""

    def start_round(self, players: tuple[int, ...]) -> None:
        self.announce(StartingRound(players))

    def reveal(self, loser: int, shown: Shown, by_house_rule: bool) -> None:
        if self.unreported:
            self.unreported = None
            super().reveal(loser, shown, by_house_rule or loser != lowest(shown, self.state.rules))

    def carry_out(self, moment: QuashMoment) -> None:
        state = self.state
        if isinstance(moment, StartingRound):
            can_lay = (s for s in state.active if state.hands[s] and not state.laid[s])
            super().start_round(tuple(seat for seat in can_lay if seat in moment.players))
        elif isinstance(moment, Judging):
            self.announce(TakingPile(self._loser(moment), moment.cards))
        elif isinstance(moment, TakingPile):
            shown = moment.cards or (None,) * len(state.hands)
            self.reveal(moment.player, shown, state.rules.judge is not None)
            self.take_pile(moment.player, shown, self.piles.pop(Place.MIDDLE, ()))
            self.announce(AfterPile(moment.player, shown))
        elif isinstance(moment, AfterRound):
            self.next_round()
        elif not isinstance(moment, AfterPile):
            assert_never(moment)

    def _loser(self, moment: Judging) -> int:
        seats = self.still_in(moment.players)
        judged = tuple(card if seat in seats else None for seat, card in enumerate(moment.cards))
        return seats[0] if len(seats) == 1 else judge(judged, self.state.rules)

    def cancelled(self, moment: SharedMoment | QuashMoment) -> None:
        if isinstance(moment, Ending):
            if moment.outcome.reason is Reason.ROUND_LIMIT:
                self.start_round(self.state.active)
        elif not isinstance(moment, GoingOut | TakingPile):
            raise NotImplementedError(f"Nothing says what follows a cancelled {moment.tag}.")

    def settle_hands(self) -> None:
        emptied = self.refill()
        self.state.to_lay = tuple(seat for seat in self.state.to_lay if seat not in emptied)
        if going := self.newly_emptied(emptied):
            self.excused.update(going)
            self.go_out(going)

    def go_on(self) -> bool:
        state = self.state
        if state.to_lay or len(state.active) < 2:
            return False
        if not any(state.laid):
            self.next_round()
            return True
        shown = self.turn_up()
        state.last_loser = None
        self.excused.clear()  # This round may end whatever kept them from going out.
        self.piles[Place.MIDDLE] = (*self.cards(Place.MIDDLE), *filter(None, shown))
        self.unreported = TurnedUp(round=state.rounds_played, cards=shown)
        players = tuple(seat for seat, card in enumerate(shown) if card)
        self.announce(Judging(shown, players), AfterRound())
        return True

    def force_draw(self, player: int, count: int) -> None:
        if self.state.decks[player]:
            self.draw(player, count)

    def put_in_own_place(self, place: Place, cards: Cards) -> bool:
        if place.seat is None or not is_deck(place):
            return False
        self.state.decks[place.seat] = cards
        return True

    def view_of_state(self, player: int | None) -> QuashView[int | None]:
        return view_of(self.state, player)
