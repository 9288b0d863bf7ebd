"""How a Quash position changes.

A round goes like this. A moment that house rules can hear is named in brackets::

    start_round     (StartingRound)  everyone is called on to lay a card
    lay             (AfterLay)       each lays one face down, in any order
    turn_up                          after the last, all are turned up
    find_loser      (Judging)        the lowest card loses: see judging.py
    take_pile       (TakingPile)     the loser puts the cards under their deck
    settle_hands    (GoingOut)       hands are refilled, and whoever has no card left wins
    next_round      (AfterRound)     at the round limit it is a draw, and otherwise play goes on

At any time a player may also ``discard`` four cards, and then hands are settled at once.

``house_engine/step.py`` explains ``announce``. A round is so short that it tests for an agenda
itself, because calling helpers to do that costs 5%.
"""

from typing import assert_never

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, excluding, in_order, without
from quickquash.engine.actions import Forfeit
from quickquash.engine.events import PlayerLeft, drew_event
from quickquash.engine.outcome import Reason, nobody_won
from quickquash.engine.places import Place, is_deck
from quickquash.house_engine.moments import AfterLeaving, Ending, GoingOut, Moment
from quickquash.house_engine.step import Step, resolves
from quickquash.quash import moments
from quickquash.quash.actions import Discard, Lay, StandardAction
from quickquash.quash.events import Discarded, Removed, Revealed, TurnedUp, laid, took_pile
from quickquash.quash.judging import Shown, judge, lowest
from quickquash.quash.state import QuashState
from quickquash.quash.view import QuashView, view_of


class QuashStep(Step[QuashState]):
    __slots__ = ()

    game = "quash"
    moment_types = (
        *Step.moment_types,
        moments.StartingRound,
        moments.AfterLay,
        moments.AfterDiscard,
        moments.Judging,
        moments.TakingPile,
        moments.AfterPile,
        moments.AfterRound,
    )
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
        is_last = len(state.to_lay) == 1
        state.to_lay = () if is_last else excluding(state.to_lay, player)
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
        cards = state.hands[player] + state.decks[player]
        face_down = state.laid[player]
        if face_down:
            cards += (face_down,)
        self.put_out_of_play(player, cards)
        self.events.append(PlayerLeft(player=player, reason=reason, count=len(cards)))
        state.hands[player] = ()
        state.decks[player] = ()
        state.laid[player] = None
        state.active = excluding(state.active, player)
        state.to_lay = self.still_in(state.to_lay)

    # A round, from its last card on.

    def go_on(self) -> bool:
        """Once nobody has a card to lay, turn the cards up, or else begin another round."""
        state = self.state
        if state.to_lay or state.outcome or len(state.active) < 2:
            return False
        if any(state.laid):
            self.turn_up()
        else:
            self.next_round()
        return True

    def turn_up(self) -> None:
        """Turn up the cards that have been laid, and play the round out."""
        state = self.state
        shown = tuple(state.laid)
        state.laid = [None] * len(shown)
        state.rounds_played += 1
        state.last_round = shown
        state.last_loser = None
        self.excused = ()  # This round may end whatever kept them from going out.
        at_risk = state.active
        if self.agenda:
            self.put_in_middle(shown)
            at_risk = _seats_showing(shown)  # A rule may have had some sit out.
        self.announce(moments.Judging, shown, at_risk)
        self.check_hands()
        self.announce(moments.AfterRound)

    @resolves(moments.Judging)
    def find_loser(self, shown: Shown, at_risk: tuple[int, ...]) -> None:
        rules = self.state.rules
        judged = shown
        if rules.house_rules:  # A rule may have left someone out.
            at_risk = self.still_in(at_risk)
            judged = _cards_of(at_risk, shown)
        loser = at_risk[0] if len(at_risk) == 1 else judge(judged, rules)
        self.announce(moments.TakingPile, loser, shown)

    @resolves(moments.TakingPile)
    def take_pile(self, loser: int, shown: Shown) -> None:
        """The loser puts the cards under their deck, in seat order."""
        state = self.state
        if not shown:  # A rule may cause this moment without giving any cards.
            shown = (None,) * len(state.hands)
        state.last_loser = loser
        if self.agenda:
            pile = self.take_from_middle(loser, shown)
        else:
            pile = tuple(filter(None, shown))
            self.events.append(self.revealed(loser, shown, state.rules.judge is not None))
        own_card = shown[loser]
        loses_own_card = not state.rules.loser_keeps_own_card and own_card in pile
        if own_card and loses_own_card:
            pile = excluding(pile, own_card)
        state.decks[loser] += pile
        self.events.append(took_pile(loser, pile))
        if own_card and loses_own_card:
            self.remove_from_game(loser, own_card)
        if self.agenda:
            self.announce(moments.AfterPile, loser, shown)

    def remove_from_game(self, loser: int, card: Card) -> None:
        self.state.discard_pile = (card, *self.state.discard_pile)
        self.events.append(Removed(player=loser, card=card))

    def revealed(self, loser: int, shown: Shown, by_house_rule: bool) -> Revealed:
        number = self.state.rounds_played
        return Revealed(round=number, cards=shown, loser=loser, by_house_rule=by_house_rule)

    @resolves(moments.AfterRound)
    def next_round(self) -> None:
        limit = self.state.rules.max_rounds
        if limit is not None and self.state.rounds_played >= limit:
            self.announce(Ending, nobody_won(Reason.ROUND_LIMIT))
        else:
            self.announce(moments.StartingRound, self.state.active)

    @resolves(moments.StartingRound)
    def start_round(self, players: tuple[int, ...]) -> None:
        if self.state.rules.house_rules:  # Only a rule can call on a seat that has nothing to lay.
            players = self.able_to_lay(players)
        self.state.to_lay = players

    def able_to_lay(self, players: tuple[int, ...]) -> tuple[int, ...]:
        state = self.state
        able = [seat for seat in state.active if state.hands[seat] and not state.laid[seat]]
        return tuple([seat for seat in able if seat in players])

    # Refilling, and going out.

    def settle_hands(self) -> None:
        """Refill each hand from its deck. A seat with no card in hand, deck or face down wins."""
        state = self.state
        emptied: tuple[int, ...] = ()
        for seat in state.active:
            has_laid = state.laid[seat] is not None
            if state.decks[seat]:
                # A face-down card counts towards the hand.
                held = len(state.hands[seat]) + has_laid
                if held < state.rules.hand_size:
                    self.force_draw(seat, state.rules.hand_size - held)
            elif not state.hands[seat] and not has_laid:
                emptied += (seat,)
        if emptied:
            self.go_out_together(emptied)
        else:
            self.excused = ()

    def go_out_together(self, emptied: tuple[int, ...]) -> None:
        """Seats that are emptied by the same round share the win."""
        state = self.state
        state.to_lay = tuple([seat for seat in state.to_lay if seat not in emptied])
        going = tuple(self.newly_emptied(emptied))
        if going:
            self.excused += going
            self.announce(GoingOut, going)

    def force_draw(self, player: int, count: int) -> None:
        state = self.state
        deck = state.decks[player]
        if not deck:
            return
        drawn = deck[:count]
        state.decks[player] = deck[count:]
        state.hands[player] = in_order(state.hands[player] + drawn)
        self.events.append(drew_event(player, drawn))

    # What house rules add to a round.

    def put_in_middle(self, shown: Shown) -> None:
        """The cards lie there while rules hear the round, and longer if nobody takes them."""
        piles = self.house.piles
        piles[Place.MIDDLE] = piles.get(Place.MIDDLE, ()) + tuple(filter(None, shown))
        self.hold_first_half(TurnedUp, round=self.state.rounds_played, cards=shown)

    def take_from_middle(self, loser: int, shown: Shown) -> Cards:
        """The pile under house rules, which may have added cards to it or taken some away."""
        rules = self.state.rules
        if shown != self.state.last_round:  # A rule caused this, and did not pass the cards on.
            self.house.log_first_half()
        if not self.is_first_half_logged:
            by_house_rule = rules.judge is not None or loser != lowest(shown, rules)
            self.log_whole_event(self.revealed(loser, shown, by_house_rule))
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
    """The same cards by seat, without those of any other seat."""
    return tuple([card if seat in players else None for seat, card in enumerate(shown)])


def _seats_showing(shown: Shown) -> tuple[int, ...]:
    return tuple([seat for seat, card in enumerate(shown) if card])
