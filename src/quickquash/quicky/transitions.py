"""How a Quicky position changes.

A game goes like this. A moment that house rules can hear is named in brackets::

    declare            (AfterDeclare)  each in turn says whether they will go out early
    start_turn         (StartingTurn)  a turn is a play, a draw, or both in either order:
      draw             (Drawing)         the top card of the draw pile
      play             (AfterPlay)       a combo goes to the discards
      steal, rob       (Stealing)        a wild goes to the discards, and takes a random card
      keep_or_discard  (AfterSteal)      the thief then decides what becomes of that card
    end_turn           (EndingTurn)    whoever said yes, and is out of turns, has failed
    hand_over          (AfterTurn)     the turn passes on, unless the game is a draw

After each play, ``settle_hands`` looks for an empty hand. Its owner wins (GoingOut), unless they
said no and are too early, in which case they ``fail`` (Failing).

``house_engine/step.py`` explains ``announce``.
"""

from typing import assert_never

from quickquash.cards.card import Card
from quickquash.cards.chance import pick_index, shuffle
from quickquash.cards.hands import Cards, excluding, in_order, replaced, without
from quickquash.combos.recognize import known_combo
from quickquash.combos.rules import matcher_of
from quickquash.engine.actions import Forfeit
from quickquash.engine.events import PlayerLeft, drew_event
from quickquash.engine.outcome import Reason, nobody_won, won_by
from quickquash.engine.places import Place
from quickquash.house_engine.moments import AfterLeaving, Ending, GoingOut, Moment
from quickquash.house_engine.step import Step, resolves
from quickquash.quicky import actions, events, moments
from quickquash.quicky.hooks import Effect, ForceDraw, Reverse, Skip, effects_of
from quickquash.quicky.state import QuickyState, may_go_out, next_turn, seats_after
from quickquash.quicky.view import QuickyView, view_of

#: These are dropped, or refused, unless their player is in the middle of a turn.
_WITHIN_A_TURN = (
    moments.StartingTurn,
    moments.Drawing,
    moments.SpendingPlay,
    moments.Stealing,
    moments.EndingTurn,
)
_NEED_NOTHING_IF_CANCELLED = (
    GoingOut,
    moments.Stealing,
    moments.Failing,
    moments.Skipping,
    moments.Reversing,
)


class QuickyStep(Step[QuickyState]):
    __slots__ = ()

    game = "quicky"
    moment_types = (
        *Step.moment_types,
        moments.Declaring,
        moments.AfterDeclare,
        moments.StartingTurn,
        moments.Drawing,
        moments.AfterDraw,
        moments.SpendingPlay,
        moments.AfterPlay,
        moments.Stealing,
        moments.AfterSteal,
        moments.Failing,
        moments.Skipping,
        moments.Reversing,
        moments.EndingTurn,
        moments.AfterTurn,
    )
    fixed_options = ("decks", "jokers", "hand_size", "declared_turns", "after_play")
    in_transit = frozenset([GoingOut, AfterLeaving, Ending, moments.Stealing, moments.Failing])

    # What a player does.

    def take(self, player: int, action: actions.StandardAction | Forfeit) -> None:
        if isinstance(action, actions.EndTurn):
            self.announce(moments.EndingTurn, player)
        elif isinstance(action, actions.Draw):
            self.announce(moments.Drawing, player)
        elif isinstance(action, actions.Play):
            self.play(player, action.cards)
        elif isinstance(action, actions.Steal):
            self.steal(player, action.victim, action.wild)
        elif isinstance(action, actions.KeepStolen):
            self.keep_or_discard(player, keep=True)
        elif isinstance(action, actions.DiscardStolen):
            self.keep_or_discard(player, keep=False)
        elif isinstance(action, actions.Declare):
            self.declare(player, action.going_out)
        elif isinstance(action, Forfeit):
            self.leave(player, Reason.FORFEIT)
            self.announce(AfterLeaving, (player,), Reason.FORFEIT)
        else:
            assert_never(action)

    def declare(self, player: int, going_out: bool) -> None:
        self.events.append(events.Declared(player=player, going_out=going_out))
        self.state.declarations = replaced(self.state.declarations, player, going_out)
        self.report(moments.AfterDeclare, player, going_out)

    @resolves(moments.AfterDeclare)
    def after_declaring(self, player: int, going_out: bool) -> None:
        self.hand_over(player)

    @resolves(moments.Drawing)
    def draw(self, player: int, source: Place = Place.DRAW_PILE) -> None:
        self.state.has_drawn = True
        if source == Place.DRAW_PILE:
            drawn = self.take_from_draw_pile(player, 1)
            self.events.append(drew_event(player, drawn))
        else:
            self.house.draw_from(source, player)
        self.report(moments.AfterDraw, player)

    def play(self, player: int, cards: Cards) -> None:
        state = self.state
        combo = known_combo(matcher_of(state.rules), cards)
        self.events.append(events.Played(player=player, combo=combo))
        state.hands[player] = without(state.hands[player], cards)
        state.discard_pile = combo.cards + state.discard_pile
        self.spend_play(player)
        if not state.hands[player]:
            self.check_hands()
        elif state.rules.after_play:
            for effect in effects_of(state.rules.after_play, combo, self.view(player)):
                self.obey_hook(effect)
        self.announce(moments.AfterPlay, player, combo)

    @resolves(moments.SpendingPlay)
    def spend_play(self, player: int) -> None:
        self.state.plays_made += 1

    def steal(self, thief: int, victim: int, wild: Card) -> None:
        """The wild goes to the discard pile. A house rule may step in before the card is taken."""
        state = self.state
        state.hands[thief] = without(state.hands[thief], (wild,))
        state.discard_pile = (wild, *state.discard_pile)
        self.spend_play(thief)
        self.hold_first_half(events.PlayedWild, player=thief, victim=victim, wild=wild)
        self.announce(moments.Stealing, thief, victim, wild)

    @resolves(moments.Stealing)
    def rob(self, thief: int, victim: int, wild: Card) -> None:
        """A random card leaves the victim's hand. It is in no hand until the thief decides."""
        state = self.state
        hand = state.hands[victim]
        card = hand[pick_index(len(hand), state.seed, state.chance_counter)]
        state.chance_counter += 1
        state.hands[victim] = without(hand, (card,))
        state.steal_victim = victim
        state.stolen_card = card
        if self.is_first_half_logged:
            self.events.append(events.StoleCard(player=thief, victim=victim, card=card))
        else:
            self.log_whole_event(events.Stole(player=thief, victim=victim, wild=wild, card=card))

    def keep_or_discard(self, thief: int, keep: bool) -> None:
        state = self.state
        victim = state.steal_victim
        card = state.stolen_card
        assert victim is not None
        assert card is not None
        state.steal_victim = None
        state.stolen_card = None
        if keep:
            self.events.append(events.KeptStolen(player=thief, victim=victim, card=card))
            state.hands[thief] = in_order((*state.hands[thief], card))
        else:
            self.events.append(events.DiscardedStolen(player=thief, card=card))
            state.discard_pile = (card, *state.discard_pile)
        self.check_hands()
        self.report(moments.AfterSteal, thief, victim, keep)

    @resolves(moments.EndingTurn)
    def end_turn(self, player: int) -> None:
        state = self.state
        has_passed = not (state.plays_made or state.has_drawn)
        self.events.append(events.turn_ended(player, has_passed))
        state.passed = tuple(sorted({*state.passed, player})) if has_passed else ()
        turns_taken = state.turns_taken[player] + 1
        state.turns_taken = replaced(state.turns_taken, player, turns_taken)
        said_yes = state.declarations[player]
        if said_yes and turns_taken == state.rules.declared_turns:
            self.announce(moments.Failing, player, Reason.FAILED_DECLARATION)
        self.announce(moments.AfterTurn, player)

    # Whose turn it is.

    def go_on(self) -> bool:
        """Pass the turn on, if the seat whose turn it is has left."""
        state = self.state
        if state.turn in state.active or state.outcome or len(state.active) < 2:
            return False
        self.hand_over(state.turn)
        return True

    @resolves(moments.AfterTurn)
    def hand_over(self, player: int) -> None:
        state = self.state
        everyone_has_passed = len(state.passed) >= len(state.active)
        if everyone_has_passed:
            self.announce(Ending, nobody_won(Reason.STALEMATE))
        elif self.is_at_round_limit():
            self.announce(Ending, nobody_won(Reason.ROUND_LIMIT))
        else:
            self.pass_turn()

    def is_at_round_limit(self) -> bool:
        """An average is used because, with skips and reverses, a seat might never have a turn."""
        state = self.state
        limit = state.rules.max_rounds
        if limit is None or max(state.turns_taken) < limit:
            return False
        taken = [state.turns_taken[seat] for seat in state.active]
        return sum(taken) >= limit * len(taken)

    def pass_turn(self) -> None:
        state = self.state
        player, missed = next_turn(state.turn, state.direction, state.active, state.skipped)
        state.turn = player
        state.plays_made = 0
        state.has_drawn = False
        for seat in missed:
            self.events.append(events.TurnMissed(player=seat))
            state.skipped = excluding(state.skipped, seat)
        if not state.must_declare:
            self.start_turn()

    def start_turn(self) -> None:
        self.events.append(events.turn_started(self.state.turn))
        self.announce(moments.StartingTurn, self.state.turn)

    # Winning and losing.

    def settle_hands(self) -> None:
        """The first empty hand decides: its owner wins, or fails by going out too early."""
        state = self.state
        if state.stolen_card:  # Hands are checked only once a steal is settled.
            return
        if all(state.hands):
            self.excused = ()
            return
        # The seat whose turn it is comes last, so a victim is checked before the thief.
        order = seats_after(state.turn, state.direction, state.active)
        emptied = self.newly_emptied(tuple(seat for seat in order if not state.hands[seat]))
        if not emptied:
            return
        player = emptied[0]
        self.excused += (player,)
        if may_go_out(state, player):
            self.announce(GoingOut, (player,))
        else:
            self.announce(moments.Failing, player, Reason.UNDECLARED_EXIT)

    @resolves(moments.Failing)
    def fail(self, player: int, reason: Reason) -> None:
        """A player has broken their declaration, and loses."""
        state = self.state
        if state.rules.on_failure == "eliminate":
            self.leave(player, reason)
            self.announce(AfterLeaving, (player,), reason)
        else:
            outcome = won_by(excluding(state.active, player), len(state.hands), reason)
            self.announce(Ending, outcome, (player,))

    def leave(self, player: int, reason: Reason) -> None:
        state = self.state
        cards = state.hands[player]
        self.put_out_of_play(player, cards)
        if state.stolen_card and player == state.turn:  # A thief leaves with the stolen card.
            self.put_out_of_play(None, (state.stolen_card,))
            cards += (state.stolen_card,)
            state.steal_victim = None
            state.stolen_card = None
        self.events.append(PlayerLeft(player=player, reason=reason, count=len(cards)))
        state.hands[player] = ()
        state.active = excluding(state.active, player)
        state.skipped = self.still_in(state.skipped)
        state.passed = ()

    # Drawing, and what a hook may ask for.

    def take_from_draw_pile(self, player: int, count: int) -> Cards:
        """Up to ``count`` cards. The pile is made anew only if it is empty."""
        state = self.state
        if not state.draw_pile and state.discard_pile:
            self.reshuffle()
        drawn = state.draw_pile[:count]
        state.draw_pile = state.draw_pile[count:]
        state.hands[player] = in_order(state.hands[player] + drawn)
        return drawn

    def reshuffle(self) -> None:
        state = self.state
        self.events.append(events.Reshuffled(count=len(state.discard_pile)))
        state.draw_pile = shuffle(state.discard_pile, state.seed, state.chance_counter)
        state.discard_pile = ()
        state.chance_counter += 1

    def obey_hook(self, effect: Effect) -> None:
        if isinstance(effect, Skip):
            self.skip()
        elif isinstance(effect, Reverse):
            self.reverse()
        elif isinstance(effect, ForceDraw):
            self.force_draw(effect.player, effect.count)
        else:
            assert_never(effect)

    @resolves(moments.Reversing)
    def reverse(self) -> None:
        self.state.direction = -self.state.direction
        self.events.append(events.Reversed(direction=self.state.direction))

    @resolves(moments.Skipping)
    def skip(self) -> None:
        """The next opponent who is not yet due to miss a turn will miss one."""
        state = self.state
        for seat in seats_after(state.turn, state.direction, state.active):
            if seat != state.turn and seat not in state.skipped:
                self.events.append(events.Skipped(player=seat))
                state.skipped += (seat,)
                return

    def force_draw(self, player: int, count: int) -> None:
        """If the pile runs out, the rest are drawn after a reshuffle, as a second event."""
        cards = self.take_from_draw_pile(player, count)
        self.events.append(events.ForcedToDraw(player=player, count=len(cards), cards=cards))
        if len(cards) < count and self.state.discard_pile:
            self.force_draw(player, count - len(cards))

    # What only house rules need.

    def cancelled(self, moment: Moment) -> None:
        state = self.state
        if isinstance(moment, moments.Drawing):
            state.has_drawn = True
        elif isinstance(moment, moments.Declaring):
            state.has_declarations = False
            if state.turn in state.active:
                self.start_turn()
        elif isinstance(moment, Ending):
            is_between_turns = moment.outcome.reason in (Reason.STALEMATE, Reason.ROUND_LIMIT)
            if is_between_turns and state.active:
                self.pass_turn()
        elif not isinstance(moment, _NEED_NOTHING_IF_CANCELLED):
            raise NotImplementedError(f"Nothing says what follows a cancelled {moment.tag}.")

    def why_stale(self, moment: Moment) -> str | None:
        state = self.state
        if isinstance(moment, _WITHIN_A_TURN):
            pending = {type(each.moment) for each in self.house.pending}
            if moment.player != state.turn:
                return "player is not the seat whose turn it is"
            if moments.AfterTurn in pending or moments.AfterDeclare in pending:
                return "the turn of that player is over"
            if state.stolen_card:
                return "that player has yet to keep or discard a stolen card"
            if state.must_declare:
                return "that player has yet to declare"
        if isinstance(moment, moments.Stealing) and not state.hands[moment.victim]:
            return "victim has no card to steal"
        return super().why_stale(moment)

    def put_in_own_place(self, place: Place, cards: Cards) -> bool:
        if place == Place.DRAW_PILE:
            self.state.draw_pile = cards
            return True
        steal = self.house.pending[0].moment
        if not isinstance(steal, moments.Stealing):
            return False
        if place != Place.stolen(steal.player) or len(cards) != 1:
            return False
        # With a card already stolen, the moment is stale, and so picks no other.
        self.state.steal_victim = steal.victim
        self.state.stolen_card = cards[0]
        return True

    def view(self, player: int | None) -> QuickyView[int | None]:
        return view_of(self.state, player)
