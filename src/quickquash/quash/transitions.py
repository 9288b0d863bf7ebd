"""How a Quash position changes."""

from bisect import insort
from typing import assert_never

from quickquash.cards.card import Card, display_order
from quickquash.cards.hands import Cards, excluding, without
from quickquash.engine.actions import Forfeit
from quickquash.engine.builtin.step import Step
from quickquash.engine.events import PlayerLeft, drew_event
from quickquash.engine.outcome import Reason, nobody_won
from quickquash.quash.actions import Discard, Lay, StandardAction
from quickquash.quash.events import Discarded, Removed, Revealed, laid, took_pile
from quickquash.quash.judging import Shown, judge
from quickquash.quash.state import QuashState


class QuashStep(Step[QuashState]):
    """The standard rules. ``agenda.py`` overrides the parts that house rules can hear."""

    __slots__ = ()

    def take(self, player: int, action: StandardAction | Forfeit) -> None:
        if isinstance(action, Lay):
            self.lay(player, action.card)
        elif isinstance(action, Discard):
            self.discard(player, action.cards)
        elif isinstance(action, Forfeit):
            self.leave(player, Reason.FORFEIT)
            self.after_leaving((player,), Reason.FORFEIT)
        else:
            assert_never(action)
        if not (self.state.to_lay or self.state.outcome):
            self.finish_round()

    def lay(self, player: int, card: Card) -> None:
        state = self.state
        self.events.append(laid(player, card))
        state.hands[player] = without(state.hands[player], (card,))
        state.laid[player] = card
        state.to_lay = excluding(state.to_lay, player) if len(state.to_lay) > 1 else ()

    def discard(self, player: int, cards: Cards) -> None:
        state = self.state
        self.events.append(Discarded(player=player, cards=cards))
        state.hands[player] = without(state.hands[player], cards)
        state.discard_pile = cards + state.discard_pile
        self.check_hands()

    def finish_round(self) -> None:
        shown, rules = self.turn_up(), self.state.rules
        loser = judge(shown, rules)
        self.reveal(loser, shown, rules.judge is not None)
        self.take_pile(loser, shown, (*filter(None, shown),))
        self.check_hands()
        if not self.state.outcome:
            self.next_round()

    def turn_up(self) -> Shown:
        state = self.state
        state.last_round = tuple(state.laid)
        state.laid = [None] * len(state.laid)
        state.rounds_played += 1
        return state.last_round

    def reveal(self, loser: int, shown: Shown, by_house_rule: bool) -> None:
        number = self.state.rounds_played
        event = Revealed(round=number, cards=shown, loser=loser, by_house_rule=by_house_rule)
        self.events.append(event)

    def take_pile(self, loser: int, shown: Shown, pile: Cards) -> None:
        state, events = self.state, self.events
        state.last_loser = loser
        own = shown[loser]
        removed = None if state.rules.loser_keeps_own_card or own not in pile else own
        if removed:
            pile = excluding(pile, removed)
        state.decks[loser] += pile
        events.append(took_pile(loser, pile))
        if removed:
            state.discard_pile = (removed, *state.discard_pile)
            events.append(Removed(player=loser, card=removed))

    def check_hands(self) -> None:
        if emptied := self.refill():
            self.go_out(emptied)

    def refill(self) -> tuple[int, ...]:
        """Fill each hand as far as its deck allows, and return the seats that have no cards."""
        state = self.state
        emptied: tuple[int, ...] = ()
        for seat in state.active:
            if state.decks[seat]:
                held = len(state.hands[seat]) + (state.laid[seat] is not None)
                if held < state.rules.hand_size:
                    self.draw(seat, state.rules.hand_size - held)
            elif not (state.hands[seat] or state.laid[seat]):
                emptied += (seat,)
        return emptied

    def draw(self, player: int, count: int) -> None:
        state, deck = self.state, self.state.decks[player]
        cards, state.decks[player] = deck[:count], deck[count:]
        hand = [*state.hands[player]]
        for card in cards:
            insort(hand, card, key=display_order)
        state.hands[player] = tuple(hand)
        self.events.append(drew_event(player, cards))

    def next_round(self) -> None:
        state, limit = self.state, self.state.rules.max_rounds
        if limit is not None and state.rounds_played >= limit:
            self.end(nobody_won(Reason.ROUND_LIMIT))
        else:
            self.start_round(state.active)

    def start_round(self, players: tuple[int, ...]) -> None:
        self.state.to_lay = players

    def leave(self, player: int, reason: Reason) -> None:
        state = self.state
        cards = (*state.hands[player], *state.decks[player], *filter(None, [state.laid[player]]))
        self.put_out_of_play(player, cards)
        self.events.append(PlayerLeft(player=player, reason=reason, count=len(cards)))
        state.hands[player] = state.decks[player] = ()
        state.laid[player] = None
        state.active = excluding(state.active, player)
        state.to_lay = tuple(seat for seat in state.to_lay if seat != player)
