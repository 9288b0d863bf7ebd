"""How a Quash position changes."""

from typing import assert_never

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, excluding, in_order, without
from quickquash.engine.action import Forfeit
from quickquash.engine.events import GameOver, PlayerLeft, drew_event
from quickquash.engine.outcome import Outcome, Reason, nobody_won, won_by
from quickquash.quash.actions import Action, Discard, Lay
from quickquash.quash.events import Discarded, Event, Removed, Revealed, TookPile, laid
from quickquash.quash.judging import Shown, judge
from quickquash.quash.state import QuashState


class QuashStep:
    """One action and all that follows from it, worked out on a copy of the state."""

    __slots__ = ("events", "state")

    def __init__(self, before: QuashState) -> None:
        self.state = before.copy()
        self.events: list[Event] = []

    def take(self, player: int, action: Action | Forfeit) -> None:
        if isinstance(action, Lay):
            self.lay(player, action.card)
        elif isinstance(action, Discard):
            self.discard(player, action.cards)
        elif isinstance(action, Forfeit):
            self.leave(player, Reason.FORFEIT)
            self.after_leaving(Reason.FORFEIT)
        else:
            assert_never(action)
        if not (self.state.waiting_for or self.state.outcome):
            self.finish_round()

    def lay(self, player: int, card: Card) -> None:
        state = self.state
        self.events.append(laid(player, card))
        state.hands[player] = excluding(state.hands[player], card)
        state.laid[player] = card
        state.waiting_for = excluding(state.waiting_for, player)

    def discard(self, player: int, cards: Cards) -> None:
        state = self.state
        self.events.append(Discarded(player=player, cards=cards))
        state.hands[player] = without(state.hands[player], cards)
        state.discard_pile = cards + state.discard_pile
        self.check_hands()

    def finish_round(self) -> None:
        shown = self.turn_up()
        self.take_pile(judge(shown, self.state.rules), shown, (*filter(None, shown),))
        self.check_hands()
        if not self.state.outcome:
            self.next_round()

    def turn_up(self) -> Shown:
        state = self.state
        state.last_round = tuple(state.laid)
        state.laid = [None] * len(state.laid)
        state.rounds_played += 1
        return state.last_round

    def take_pile(self, loser: int, shown: Shown, pile: Cards) -> None:
        state, events = self.state, self.events
        events.append(Revealed(round=state.rounds_played, cards=shown, loser=loser))
        state.last_loser = loser
        removed = None if state.rules.loser_keeps_own_card else shown[loser]
        if removed:
            pile = excluding(pile, removed)
        state.decks[loser] += pile
        events.append(TookPile(player=loser, cards=pile))
        if removed:
            state.discard_pile = (removed, *state.discard_pile)
            events.append(Removed(player=loser, card=removed))

    def check_hands(self) -> None:
        """Refill each hand as far as its deck allows. Whoever is left with nothing goes out."""
        state = self.state
        emptied: tuple[int, ...] = ()
        for seat in state.active:
            if deck := state.decks[seat]:
                hand = state.hands[seat]
                room = state.rules.hand_size - len(hand) - (state.laid[seat] is not None)
                if room > 0:
                    cards, state.decks[seat] = deck[:room], deck[room:]
                    state.hands[seat] = in_order(hand + cards)
                    self.events.append(drew_event(seat, cards))
            elif not (state.hands[seat] or state.laid[seat]):
                emptied += (seat,)
        if emptied:
            self.go_out(emptied)

    def next_round(self) -> None:
        state, limit = self.state, self.state.rules.max_rounds
        if limit is not None and state.rounds_played >= limit:
            self.end(nobody_won(Reason.ROUND_LIMIT))
        else:
            state.waiting_for = state.active

    def go_out(self, players: tuple[int, ...]) -> None:
        self.end(won_by(players, len(self.state.hands), Reason.WENT_OUT))

    def leave(self, player: int, reason: Reason) -> None:
        state = self.state
        cards = (*state.hands[player], *state.decks[player], *filter(None, [state.laid[player]]))
        self.events.append(PlayerLeft(player=player, reason=reason, count=len(cards)))
        state.hands[player] = state.decks[player] = ()
        state.laid[player] = None
        state.active = excluding(state.active, player)
        state.waiting_for = tuple(seat for seat in state.waiting_for if seat != player)

    def after_leaving(self, reason: Reason) -> None:
        if len(self.state.active) < 2:
            self.end(won_by(self.state.active, len(self.state.hands), reason))

    def end(self, outcome: Outcome) -> None:
        self.state.outcome, self.state.waiting_for = outcome, ()
        self.events.append(GameOver(outcome=outcome))
