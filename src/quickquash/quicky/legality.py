"""What a Quicky player may do.

The table of phases says which types of action the seat whose turn it is may take. Within a turn
there is one draw and one play, and the turn may end once either has been made. A player may pass
only if they can do neither.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from typing import assert_never

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.combos.explain import explain
from quickquash.combos.find import FoundCombos, additions_to, card_sets, sample_cards
from quickquash.engine.legality import NOT_YOUR_TURN, ActionType, Refusal, about_cards, refuse_seat
from quickquash.engine.words import Words
from quickquash.errors import ErrorCode
from quickquash.house_engine.legality import StandardValidator
from quickquash.quicky import actions
from quickquash.quicky.actions import Declare, DiscardStolen, Draw, EndTurn, KeepStolen, Play, Steal
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.state import ANSWERING, DECLARING, PLAYING, STEALING, PublicFacts
from quickquash.wording import quote

_WITHOUT_FIELDS: dict[ActionType, actions.StandardAction] = {
    each: each() for each in (KeepStolen, DiscardStolen, Draw, EndTurn)
}

_NOT_WILD = "It takes a wild to steal, and {} is not wild."
_MUST_DECLARE = (ErrorCode.MUST_DECLARE, "First say whether you will go out early: yes or no.")
_ALREADY_DECLARED = (
    ErrorCode.ALREADY_DECLARED,
    "You have already said yes or no, and cannot change it.",
)
_STEAL_PENDING = (ErrorCode.STEAL_PENDING, "First keep or discard the card that you stole.")
_NO_STEAL_PENDING = (ErrorCode.NO_STEAL_PENDING, "There is no stolen card to keep or discard.")
_ALREADY_DREW = (ErrorCode.ALREADY_DREW, "You may draw only once in a turn.")
_NOTHING_TO_DRAW = (ErrorCode.NOTHING_TO_DRAW, "Both piles are empty, so nobody can draw.")
_ANSWER_PENDING = (ErrorCode.ANSWER_PENDING, "A house rule is waiting for an answer.")
_MUST_ACT = (ErrorCode.MUST_ACT, "You must play or draw before you end your turn.")
_MUST_PLAY = (ErrorCode.MUST_ACT, "With nothing to draw, you must make a play if you have one.")
_ALREADY_PLAYED = (
    ErrorCode.ALREADY_PLAYED,
    "You cannot play again this turn. A steal counts as a play.",
)

# What each phase allows the seat whose turn it is: None, or else the refusal. The question comes
# before all else, and a stolen card is settled before all else. Rows are offered in this order.
# fmt: off
_PHASES =           (DECLARING,     PLAYING,           STEALING)
_PHASE_TABLE: dict[ActionType, tuple[Refusal | None, ...]] = {
    Declare:        (None,          _ALREADY_DECLARED, _ALREADY_DECLARED),
    KeepStolen:     (_MUST_DECLARE, _NO_STEAL_PENDING, None),
    DiscardStolen:  (_MUST_DECLARE, _NO_STEAL_PENDING, None),
    Draw:           (_MUST_DECLARE, None,              _STEAL_PENDING),
    EndTurn:        (_MUST_DECLARE, None,              _STEAL_PENDING),
    Steal:          (_MUST_DECLARE, None,              _STEAL_PENDING),
    Play:           (_MUST_DECLARE, None,              _STEAL_PENDING),
}
# fmt: on
_REFUSALS_IN = {
    phase: {action_type: row[column] for action_type, row in _PHASE_TABLE.items()}
    for column, phase in enumerate(_PHASES)
}
_REFUSALS_IN[ANSWERING] = dict.fromkeys(_PHASE_TABLE, _ANSWER_PENDING)


def _explained(cards: Cards, rules: QuickyRules, words: Words) -> str:
    return explain(cards, rules, symbols=words._symbols)


def _not_an_opponent(seat: int, words: Words) -> str:
    who = words.name(seat) if seat in words._names else f"seat {quote(seat)}"
    return f"Only an opponent in the game can be robbed, not {who}."


def _too_few_to_rob(facts: PublicFacts) -> tuple[int, ...]:
    """The seats with nothing that may be stolen. Under a house rule, one may have no cards."""
    fewest = 1 if facts.rules.steal_last_card else 2
    return tuple([seat for seat, size in enumerate(facts.hand_sizes) if size < fewest])


class QuickyValidator(StandardValidator):
    """What one seat may do, judged from the public facts and its own hand."""

    action_types = tuple(_PHASE_TABLE)
    rewordable = (ErrorCode.NOT_WILD, ErrorCode.NOT_A_COMBO)

    def __init__(self, facts: PublicFacts, player: int | None, hand: Cards) -> None:
        # Copied out, so that a bot which holds its legal actions holds no secret.
        self.hand = hand
        rules = facts.rules
        self._rules = rules
        self._matcher = rules._matcher
        self._turn = facts.turn
        self._active = facts.active
        self._phase = facts.phase
        self._protected: tuple[int, ...] = ()
        if rules.house_rules or not rules.steal_last_card:
            self._protected = _too_few_to_rob(facts)
        self._plays_made = facts.plays_made
        self._has_drawn = facts.has_drawn
        self._can_draw = bool(facts.discard_pile or facts.draw_pile_size)
        self._seat_refusal = refuse_seat(player, self._active, facts.outcome)
        if player != self._turn and not self._seat_refusal:
            self._seat_refusal = NOT_YOUR_TURN

    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        refusal = self._seat_refusal or _REFUSALS_IN[self._phase][action_type]
        if refusal or self._phase is not PLAYING:
            return refusal
        if action_type is Draw:
            if self._has_drawn:
                return _ALREADY_DREW
            return None if self._can_draw else _NOTHING_TO_DRAW
        if action_type is EndTurn:
            return None if self._plays_made or self._has_drawn else self._refuse_pass()
        if action_type is Play or action_type is Steal:
            most = self._rules.plays_per_turn
            return None if most is None or self._plays_made < most else _ALREADY_PLAYED
        raise NotImplementedError(f"Nothing says when in a turn {action_type.__name__} is allowed.")

    def _refuse_pass(self) -> Refusal | None:
        """A turn with no play and no draw may end only if neither was possible."""
        if self._can_draw:
            return _MUST_ACT
        return _MUST_PLAY if self.has(Steal) or self.has(Play) else None

    def refuse_details(self, action: actions.StandardAction) -> Refusal | None:
        if isinstance(action, Play):
            return self.refuse_unheld(action.cards) or self._refuse_combo(action.cards)
        if isinstance(action, Steal):
            return self.refuse_unheld((action.wild,)) or self._refuse_steal(action)
        if isinstance(action, (Draw, EndTurn, Declare, KeepStolen, DiscardStolen)):
            return None
        assert_never(action)

    def _refuse_combo(self, cards: Cards) -> Refusal | None:
        if self._matcher.match(cards):
            return None
        return ErrorCode.NOT_A_COMBO, partial(_explained, cards, self._rules)

    def _refuse_steal(self, steal: Steal) -> Refusal | None:
        if steal.wild not in self._matcher.wilds:
            return ErrorCode.NOT_WILD, about_cards(_NOT_WILD, steal.wild)
        return self._refuse_victim(steal.victim)

    def _refuse_victim(self, victim: int) -> Refusal | None:
        if victim == self._turn or victim not in self._active:
            return ErrorCode.INVALID_VICTIM, partial(_not_an_opponent, victim)
        if victim in self._protected:
            return ErrorCode.LAST_CARD_PROTECTED, "A player's last card cannot be stolen."
        return None

    def each(self, action_type: ActionType) -> Iterator[actions.StandardAction]:
        if action_type is Play:
            return map(Play, card_sets(self._matcher, self.hand))
        if action_type is Steal:
            return (Steal(wild, victim) for wild, victim in self._steals())
        if action_type is Declare:
            return iter([Declare(True), Declare(False)])
        return iter([_WITHOUT_FIELDS[action_type]])

    def containing(
        self, action_type: ActionType, selected: Cards
    ) -> Iterator[actions.StandardAction]:
        if action_type is Play:
            return map(Play, card_sets(self._matcher, self.hand, selected))
        return iter(()) if selected else self.each(action_type)

    def is_possible(self, action: actions.StandardAction) -> bool:
        if self._seat_refusal or _REFUSALS_IN[self._phase][type(action)]:
            return False
        if isinstance(action, Steal):
            return not (self.refuse_unheld((action.wild,)) or self._refuse_victim(action.victim))
        if isinstance(action, Play) and not self._matcher.match(action.cards):
            # A rule that adds a kind of play does not thereby add plays to the turn.
            refusal = self.refuse_unheld(action.cards) or self.refuse_type(Play)
            return bool(action.cards) and not refusal
        if isinstance(action, Draw):
            return self._can_draw
        return not self.refuse_details(action)

    def has(self, action_type: ActionType) -> bool:
        if action_type is Play:
            return bool(FoundCombos(self._matcher, self.hand))
        return super().has(action_type)

    def pick(self, action_type: ActionType, rng: Random) -> actions.StandardAction | None:
        if action_type is Play:
            cards = sample_cards(self._matcher, self.hand, rng)
            return Play(cards) if cards else None
        if action_type is Steal:
            steals = self._steals()
            return Steal(*rng.choice(steals)) if steals else None
        if action_type is Declare:
            return Declare(rng.random() < 0.5)
        return _WITHOUT_FIELDS[action_type]

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        return additions_to(self._matcher, self.hand, selected) if action_type is Play else ()

    def _steals(self) -> list[tuple[Card, int]]:
        """Each wild in the hand, with each seat that may be robbed."""
        if self._matcher.wilds.isdisjoint(self.hand):
            return []
        wilds = [card for card in self.hand if card in self._matcher.wilds]
        safe = (self._turn, *self._protected)
        victims = [seat for seat in self._active if seat not in safe]
        return list(product(dict.fromkeys(wilds), victims))
