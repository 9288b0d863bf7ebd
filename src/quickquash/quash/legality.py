"""What a Quash player may do.

A player lays one card in each round, and cannot take it back. At any time, even with that card
down, they may discard four cards of one rank or of four consecutive ranks.
"""

from collections.abc import Iterator
from math import floor
from random import Random
from typing import assert_never

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.hands import Cards, first_lacking
from quickquash.engine.actions import Action, cards_in, selection_in
from quickquash.engine.legality import ActionType, Refusal, about_cards
from quickquash.errors import ErrorCode
from quickquash.house_engine.legality import StandardValidator
from quickquash.quash.actions import Discard, Lay, StandardAction
from quickquash.quash.discards import DISCARD_SIZE, discards

_LAYS = {card: Lay(card) for card in EVERY_CARD}
_ALREADY_LAID = (
    ErrorCode.ALREADY_LAID,
    "Your card for this round is already down, and cannot be taken back.",
)

_SITTING_OUT = (ErrorCode.NOT_YOUR_TURN, "You sit this round out.")

# What a seat may do in each phase: None, or else the refusal. Only a house rule has one sit out.
CHOOSING, HAS_LAID, SITTING_OUT = range(3)
_PHASE_TABLE: dict[ActionType, tuple[Refusal | None, ...]] = {
    Lay: (None, _ALREADY_LAID, _SITTING_OUT),
    Discard: (None, None, None),
}


class QuashValidator(StandardValidator):
    """What one seat may do. It is given only the hand and the phase, so it holds no secret."""

    __slots__ = ("_phase", "_sampled", "_seat_refusal", "_wrap")

    action_types = tuple(_PHASE_TABLE)
    rewordable = (ErrorCode.NOT_A_DISCARD,)

    def __init__(self, refusal: Refusal | None, hand: Cards, phase: int, wrap: bool) -> None:
        self._seat_refusal = refusal
        self.hand = hand
        self._phase = phase
        self._wrap = wrap
        self._sampled = None

    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        return self._seat_refusal or _PHASE_TABLE[action_type][self._phase]

    def refuse_details(self, action: StandardAction) -> Refusal | None:
        if isinstance(action, Lay):
            return self.refuse_unheld((action.card,))
        if isinstance(action, Discard):
            return self.refuse_unheld(action.cards) or self._refuse_discard(action.cards)
        assert_never(action)

    def _refuse_discard(self, cards: Cards) -> Refusal | None:
        if len(cards) != DISCARD_SIZE:
            return ErrorCode.NOT_A_DISCARD, f"A discard is exactly four cards, not {len(cards)}."
        if discards(cards, self._wrap):
            return None
        fault = "is neither four of one rank nor four consecutive ranks"
        if discards(cards, wrap=True):
            fault = "runs through the ace, which may only begin or end a straight"
        return ErrorCode.NOT_A_DISCARD, about_cards(f"{{}} {fault}.", cards)

    def each(self, action_type: ActionType) -> Iterator[StandardAction]:
        if action_type is Lay:
            return map(_LAYS.__getitem__, dict.fromkeys(self.hand))
        if action_type is Discard:
            return map(Discard, discards(self.hand, self._wrap))
        raise NotImplementedError(f"Nothing lists the legal {action_type.__name__} actions.")

    def containing(self, action_type: ActionType, selected: Cards) -> Iterator[StandardAction]:
        for action in self.each(action_type):
            if not first_lacking(selection_in(action), selected):
                yield action

    def is_possible(self, action: StandardAction) -> bool:
        cards = cards_in(action)
        if not cards or self.refuse_type(type(action)):
            return False
        return not self.refuse_unheld(cards)

    def pick(self, action_type: ActionType, rng: Random) -> StandardAction | None:
        if action_type is Lay:
            return _LAYS[self.hand[floor(rng.random() * len(self.hand))]]
        choices = list(self.each(action_type))
        return rng.choice(choices) if choices else None

    # Most of a game is a seat that is free to do anything, so these two take a short cut for it.

    def sample(self, action_types: tuple[ActionType, ...], rng: Random) -> Action | None:
        is_free = not self._seat_refusal and self._phase == CHOOSING
        if not is_free or action_types is not self.action_types:
            return super().sample(action_types, rng)
        if rng.random() < 0.5:  # Each of the two types is as likely.
            choices = discards(self.hand, self._wrap)
            if choices:
                self._sampled = Discard(rng.choice(choices))
                return self._sampled
        place = floor(rng.random() * len(self.hand))
        return _LAYS[self.hand[place]]

    def accept(self, action: object) -> Action:
        is_free = not self._seat_refusal and self._phase == CHOOSING
        if is_free and type(action) is Lay:
            for card in self.hand:  # Cards can be ordered, which makes ``in`` slow on them.
                if card is action.card:
                    return action
        return super().accept(action)

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        if action_type is not Discard:
            return ()
        joiners: set[Card] = set()
        for cards in discards(self.hand, self._wrap):
            if not first_lacking(cards, selected):
                joiners.update(cards)
        return tuple(joiners.difference(selected))
