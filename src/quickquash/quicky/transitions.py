"""How a Quicky position changes."""

from typing import assert_never

from quickquash.cards.card import Card
from quickquash.cards.chance import pick_index, shuffle
from quickquash.cards.hands import Cards, excluding, in_order, replaced, without
from quickquash.combos.combo import Combo
from quickquash.combos.recognize import known_combo
from quickquash.combos.rules import matcher_of
from quickquash.engine.actions import Forfeit
from quickquash.engine.builtin.step import Step
from quickquash.engine.events import PlayerLeft, drew_event
from quickquash.engine.outcome import Reason, nobody_won, won_by
from quickquash.quicky.actions import (
    Declare,
    DiscardStolen,
    Draw,
    EndTurn,
    KeepStolen,
    Play,
    StandardAction,
    Steal,
)
from quickquash.quicky.after_play import effects_of
from quickquash.quicky.effects import Effect, ForceDraw, Reverse, Skip
from quickquash.quicky.events import (
    Declared,
    DiscardedStolen,
    ForcedToDraw,
    KeptStolen,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
    Stole,
    TurnMissed,
    turn_ended,
    turn_started,
)
from quickquash.quicky.state import QuickyState, may_go_out, next_turn, seats_after


class QuickyStep(Step[QuickyState]):
    """The standard rules. ``agenda.py`` overrides the parts that house rules can hear."""

    __slots__ = ()

    def take(self, player: int, action: StandardAction | Forfeit) -> None:
        if isinstance(action, EndTurn):
            self.end_turn(player)
        elif isinstance(action, Draw):
            self.draw(player)
        elif isinstance(action, Play):
            self.play(player, action.cards)
        elif isinstance(action, Steal):
            self.steal(player, action.victim, action.wild)
        elif isinstance(action, (KeepStolen, DiscardStolen)):
            self.settle_steal(player, keep=isinstance(action, KeepStolen))
        elif isinstance(action, Declare):
            self.declare(player, action.going_out)
        elif isinstance(action, Forfeit):
            self.forfeit(player)
        else:
            assert_never(action)
        if self.state.turn not in self.state.active:
            self.move_on_from_leaver()

    # What a player does.

    def declare(self, player: int, going_out: bool) -> None:
        self.events.append(Declared(player=player, going_out=going_out))
        self.state.declarations = replaced(self.state.declarations, player, going_out)
        self.hand_over()

    def draw(self, player: int) -> None:
        self.events.append(drew_event(player, self.take_from_draw_pile(player, 1)))
        self.state.has_drawn = True

    def play(self, player: int, cards: Cards) -> None:
        state = self.state
        combo = known_combo(matcher_of(state.rules), cards)
        self.events.append(Played(player=player, combo=combo))
        state.hands[player] = without(state.hands[player], cards)
        state.discard_pile = combo.cards + state.discard_pile
        state.plays_made += 1
        self.after_play(player, combo)

    def after_play(self, player: int, combo: Combo) -> None:
        if not self.state.hands[player]:
            self.check_hand(player)
        elif hook := self.state.rules.after_play:
            for effect in effects_of(hook, self.state, combo):
                self.take_effect(effect)

    def steal(self, thief: int, victim: int, wild: Card) -> None:
        state = self.state
        state.hands[thief] = without(state.hands[thief], (wild,))
        state.discard_pile = (wild, *state.discard_pile)
        state.plays_made += 1
        self.rob(thief, victim, wild)

    def rob(self, thief: int, victim: int, wild: Card) -> None:
        state, hand = self.state, self.state.hands[victim]
        card = hand[pick_index(len(hand), state.seed, state.chance_counter)]
        state.chance_counter += 1
        self.tell_of_theft(thief, victim, wild, card)
        state.hands[victim] = without(hand, (card,))
        state.steal_victim, state.stolen_card = victim, card

    def tell_of_theft(self, thief: int, victim: int, wild: Card, card: Card) -> None:
        self.events.append(Stole(player=thief, victim=victim, wild=wild, card=card))

    def settle_steal(self, thief: int, keep: bool) -> None:
        state = self.state
        victim, card = state.steal_victim, state.stolen_card
        assert victim is not None
        assert card is not None
        state.steal_victim = state.stolen_card = None
        if keep:
            self.events.append(KeptStolen(player=thief, victim=victim, card=card))
            state.hands[thief] = in_order((*state.hands[thief], card))
        else:
            self.events.append(DiscardedStolen(player=thief, card=card))
            state.discard_pile = (card, *state.discard_pile)
        self.check_hand(victim)
        self.check_hand(thief)

    def end_turn(self, player: int) -> None:
        state = self.state
        passed = not (state.plays_made or state.has_drawn)
        self.events.append(turn_ended(player, passed))
        state.passed = tuple(sorted({*state.passed, player})) if passed else ()
        turns = state.turns_taken[player] + 1
        state.turns_taken = replaced(state.turns_taken, player, turns)
        if state.declarations[player] and turns == state.rules.declared_turns:
            self.fail(player, Reason.FAILED_DECLARATION)
        self.after_turn(player)

    def forfeit(self, player: int) -> None:
        victim = self.state.steal_victim if player == self.state.turn else None
        self.leave(player, Reason.FORFEIT)
        self.after_leaving((player,), Reason.FORFEIT)
        if victim is not None:
            self.check_hand(victim)

    # Whose turn it is.

    def after_turn(self, player: int) -> None:
        self.hand_over()

    def move_on_from_leaver(self) -> None:
        self.hand_over()

    def hand_over(self) -> None:
        state = self.state
        if state.outcome:
            return
        if len(state.passed) >= len(state.active):
            self.end(nobody_won(Reason.STALEMATE))
        elif self._is_at_round_limit():
            self.end(nobody_won(Reason.ROUND_LIMIT))
        else:
            self.pass_turn()

    def _is_at_round_limit(self) -> bool:
        limit, taken, active = (
            self.state.rules.max_rounds,
            self.state.turns_taken,
            self.state.active,
        )
        if limit is None or max(taken) < limit:
            return False
        # On average, not for each: with skips and reverses, some player might never have a turn.
        return sum(taken[seat] for seat in active) >= limit * len(active)

    def pass_turn(self) -> None:
        state = self.state
        state.turn, missed = next_turn(state.turn, state.direction, state.active, state.skipped)
        state.plays_made, state.has_drawn = 0, False
        for seat in missed:
            self.events.append(TurnMissed(player=seat))
            state.skipped = excluding(state.skipped, seat)
        if not state.must_declare:
            self.start_turn(state.turn)

    def start_turn(self, player: int) -> None:
        self.events.append(turn_started(player))

    # Winning and losing.

    def check_hand(self, player: int) -> None:
        """Decide the game, or the player's part in it, if their hand is empty."""
        state = self.state
        if state.hands[player] or state.outcome or player not in state.active:
            return
        if may_go_out(state, player):
            self.go_out((player,))
        else:
            self.fail(player, Reason.UNDECLARED_EXIT)

    def fail(self, player: int, reason: Reason) -> None:
        state = self.state
        if state.rules.on_failure == "eliminate":
            self.leave(player, reason)
            self.after_leaving((player,), reason)
        else:
            self.end(won_by(excluding(state.active, player), len(state.hands), reason), (player,))

    def leave(self, player: int, reason: Reason) -> None:
        state = self.state
        cards = state.hands[player]
        self.put_out_of_play(player, cards)
        if state.stolen_card and player == state.turn:  # A thief leaves with the stolen card.
            self.put_out_of_play(None, (state.stolen_card,))
            cards += (state.stolen_card,)
            state.steal_victim = state.stolen_card = None
        self.events.append(PlayerLeft(player=player, reason=reason, count=len(cards)))
        state.hands[player] = ()
        state.active = excluding(state.active, player)
        state.skipped = tuple(seat for seat in state.skipped if seat != player)
        state.passed = ()

    # Drawing, and what a hook may ask for.

    def take_from_draw_pile(self, player: int, count: int) -> Cards:
        """Up to ``count`` cards. The pile is made anew only if it is empty."""
        state = self.state
        if not state.draw_pile and state.discard_pile:
            self.events.append(Reshuffled(count=len(state.discard_pile)))
            state.draw_pile = shuffle(state.discard_pile, state.seed, state.chance_counter)
            state.discard_pile = ()
            state.chance_counter += 1
        cards, state.draw_pile = state.draw_pile[:count], state.draw_pile[count:]
        state.hands[player] = in_order(state.hands[player] + cards)
        return cards

    def take_effect(self, effect: Effect) -> None:
        if isinstance(effect, Skip):
            self.skip()
        elif isinstance(effect, Reverse):
            self.state.direction = -self.state.direction
            self.events.append(Reversed(direction=self.state.direction))
        elif isinstance(effect, ForceDraw):
            self.force_draw(effect.player, effect.count)
        else:
            assert_never(effect)

    def skip(self) -> None:
        state = self.state
        for seat in seats_after(state.turn, state.direction, state.active):
            if seat != state.turn and seat not in state.skipped:
                self.events.append(Skipped(player=seat))
                state.skipped += (seat,)
                return

    def force_draw(self, player: int, count: int) -> None:
        cards = self.take_from_draw_pile(player, count)
        self.events.append(ForcedToDraw(player=player, count=len(cards), cards=cards))
        if len(cards) < count and self.state.discard_pile:
            self.force_draw(player, count - len(cards))
