"""How a Quash position changes. ``house_engine/step.py`` explains ``announce``.

A round is so short that it tests for an agenda itself. Calling helpers to do that cost 5%.
"""

from typing import ClassVar, assert_never

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, excluding, in_order, without
from quickquash.engine.actions import Forfeit
from quickquash.engine.events import PlayerLeft, drew_event
from quickquash.engine.outcome import Outcome, Reason, nobody_won
from quickquash.engine.places import Place, is_deck
from quickquash.house_engine.moments import AfterLeaving, Ending, GoingOut, Moment
from quickquash.house_engine.step import Effects, Step
from quickquash.quash import moments
from quickquash.quash.actions import Discard, Lay, StandardAction
from quickquash.quash.events import Discarded, Removed, Revealed, TurnedUp, laid, took_pile
from quickquash.quash.judging import Shown, judge, lowest
from quickquash.quash.state import QuashState
from quickquash.quash.view import QuashView, view_of


class QuashStep(Step[QuashState]):
    __slots__ = ()

    game = "quash"
    fixed_options = ("judge",)
    in_transit = frozenset(
        [GoingOut, AfterLeaving, Ending, moments.Judging, moments.TakingPile, moments.AfterPile]
    )

    # What a player does.

    def take(self, player: int, action: StandardAction | Forfeit) -> None:
        if isinstance(action, Lay):
            self.lay(player, action.card)
        elif isinstance(action, Discard):
            self.discard(player, action.cards)
        elif isinstance(action, Forfeit):
            self.leave(player, Reason.FORFEIT)
            self.announce(AfterLeaving, (player,), Reason.FORFEIT)
        else:
            assert_never(action)

    def lay(self, player: int, card: Card) -> None:
        state = self.state
        self.events.append(laid(player, card))
        state.hands[player] = without(state.hands[player], (card,))
        state.laid[player] = card
        state.to_lay = excluding(state.to_lay, player) if len(state.to_lay) > 1 else ()
        if self.agenda:
            self.report(moments.AfterLay, player)

    def discard(self, player: int, cards: Cards) -> None:
        state = self.state
        self.events.append(Discarded(player=player, cards=cards))
        state.hands[player] = without(state.hands[player], cards)
        state.discard_pile = cards + state.discard_pile
        self.check_hands()
        self.report(moments.AfterDiscard, player, cards)

    def leave(self, player: int, reason: Reason) -> None:
        state = self.state
        cards = (*state.hands[player], *state.decks[player], *filter(None, [state.laid[player]]))
        self.put_out_of_play(player, cards)
        self.events.append(PlayerLeft(player=player, reason=reason, count=len(cards)))
        state.hands[player] = state.decks[player] = ()
        state.laid[player] = None
        state.active = excluding(state.active, player)
        state.to_lay = self.still_in(state.to_lay)

    # A round, from its last card on.

    def go_on(self) -> bool:
        state = self.state
        if state.to_lay or state.outcome or len(state.active) < 2:
            return False
        if any(state.laid):
            self.finish_round()
        else:
            self.next_round()
        return True

    def finish_round(self) -> None:
        state = self.state
        shown = state.last_round = tuple(state.laid)
        state.laid = [None] * len(shown)
        state.rounds_played += 1
        state.last_loser = None
        self.excused = ()  # This round may end whatever kept them from going out.
        at_risk = self.put_in_middle(shown) if self.agenda else state.active
        self.announce(moments.Judging, shown, at_risk)
        self.check_hands()
        self.announce(moments.AfterRound)

    def find_loser(self, shown: Shown, players: tuple[int, ...]) -> None:
        judged = shown
        if self.state.rules.house_rules:  # A rule may have left someone out.
            players = self.still_in(players)
            judged = _cards_of(players, shown)
        loser = players[0] if len(players) == 1 else judge(judged, self.state.rules)
        self.announce(moments.TakingPile, loser, shown)

    def take_pile(self, loser: int, shown: Shown) -> None:
        state = self.state
        shown = shown or (None,) * len(state.hands)
        state.last_loser = loser
        if self.agenda:
            pile = self.take_from_middle(loser, shown)
        else:
            pile = (*filter(None, shown),)
            self.reveal(loser, shown, state.rules.judge is not None)
        own = shown[loser]
        removed = None if state.rules.loser_keeps_own_card or own not in pile else own
        if removed:
            pile = excluding(pile, removed)
        state.decks[loser] += pile
        self.events.append(took_pile(loser, pile))
        if removed:
            state.discard_pile = (removed, *state.discard_pile)
            self.events.append(Removed(player=loser, card=removed))
        if self.agenda:
            self.announce(moments.AfterPile, loser, shown)

    def reveal(self, loser: int, shown: Shown, is_unusual: bool) -> None:
        number = self.state.rounds_played
        event = Revealed(round=number, cards=shown, loser=loser, by_house_rule=is_unusual)
        self.log_whole_event(event)

    def next_round(self) -> None:
        limit = self.state.rules.max_rounds
        if limit is not None and self.state.rounds_played >= limit:
            self.announce(Ending, nobody_won(Reason.ROUND_LIMIT))
        else:
            self.announce(moments.StartingRound, self.state.active)

    def start_round(self, players: tuple[int, ...]) -> None:
        if self.state.rules.house_rules:  # Only a rule can call on a seat that has nothing to lay.
            players = self.able_to_lay(players)
        self.state.to_lay = players

    def able_to_lay(self, players: tuple[int, ...]) -> tuple[int, ...]:
        state = self.state
        able = [seat for seat in state.active if state.hands[seat] and not state.laid[seat]]
        return tuple([seat for seat in able if seat in players])

    def end(self, outcome: Outcome, players: tuple[int, ...] = ()) -> None:
        self.state.to_lay = ()
        super().end(outcome, players)

    effects: ClassVar[Effects] = {
        **Step.effects,
        Ending: end,
        moments.StartingRound: start_round,
        moments.AfterLay: None,
        moments.AfterDiscard: None,
        moments.Judging: find_loser,
        moments.TakingPile: take_pile,
        moments.AfterPile: None,
        moments.AfterRound: next_round,
    }

    # Refilling, and going out.

    def settle_hands(self) -> None:
        state = self.state
        emptied: tuple[int, ...] = ()
        for seat in state.active:
            if state.decks[seat]:
                held = len(state.hands[seat]) + (state.laid[seat] is not None)
                if held < state.rules.hand_size:
                    self.force_draw(seat, state.rules.hand_size - held)
            elif not (state.hands[seat] or state.laid[seat]):
                emptied += (seat,)
        if not emptied:
            self.excused = ()
            return
        for seat in emptied:
            if seat in state.to_lay:
                state.to_lay = excluding(state.to_lay, seat)
        going = tuple(self.newly_emptied(emptied))
        if going:
            self.excused += going
            self.announce(GoingOut, going)

    def force_draw(self, player: int, count: int) -> None:
        state, deck = self.state, self.state.decks[player]
        if not deck:
            return
        cards, state.decks[player] = deck[:count], deck[count:]
        state.hands[player] = in_order(state.hands[player] + cards)
        self.events.append(drew_event(player, cards))

    # What house rules add to a round.

    def put_in_middle(self, shown: Shown) -> tuple[int, ...]:
        """Return the seats that can lose, since a rule may have had some sit out."""
        piles = self.house.piles
        piles[Place.MIDDLE] = (*piles.get(Place.MIDDLE, ()), *filter(None, shown))
        self.hold_first_half(TurnedUp, round=self.state.rounds_played, cards=shown)
        return tuple([seat for seat, card in enumerate(shown) if card])

    def take_from_middle(self, loser: int, shown: Shown) -> Cards:
        rules = self.state.rules
        if shown != self.state.last_round:  # A rule caused this, and did not pass the cards on.
            self.house.log_first_half()
        if not self.is_first_half_logged:
            self.reveal(loser, shown, rules.judge is not None or loser != lowest(shown, rules))
        return self.house.piles.pop(Place.MIDDLE, ())

    def cancelled(self, moment: Moment) -> None:
        if isinstance(moment, Ending):
            if moment.outcome.reason is Reason.ROUND_LIMIT:
                self.announce(moments.StartingRound, self.state.active)
        elif not isinstance(moment, GoingOut | moments.TakingPile):
            raise NotImplementedError(f"Nothing says what follows a cancelled {moment.tag}.")

    def put_in_own_place(self, place: Place, cards: Cards) -> bool:
        if place.seat is None or not is_deck(place):
            return False
        self.state.decks[place.seat] = cards
        return True

    def view(self, player: int | None) -> QuashView[int | None]:
        return view_of(self.state, player)


def _cards_of(players: tuple[int, ...], shown: Shown) -> Shown:
    return tuple([card if seat in players else None for seat, card in enumerate(shown)])
