"""What a Quash player may do."""

from collections.abc import Iterator
from math import floor
from typing import TYPE_CHECKING, assert_never

from quickquash.cards.card import EVERY_CARD
from quickquash.cards.hands import Cards, format_cards, in_order
from quickquash.engine.legal import Refusal, Validator
from quickquash.errors import ErrorCode
from quickquash.quash.actions import Action, Discard, Lay
from quickquash.quash.discards import discards

if TYPE_CHECKING:
    from random import Random

_LAYS = {card: Lay(card) for card in EVERY_CARD}
_ALREADY_LAID = (
    ErrorCode.ALREADY_LAID,
    "Your card for this round is already down, and cannot be taken back.",
)

# What a seat may do while it is choosing a card, and once it has laid: None, or else the refusal.
_PHASE_TABLE: dict[type, tuple[Refusal | None, ...]] = {
    Lay: (None, _ALREADY_LAID),
    Discard: (None, None),
}


class QuashValidator(Validator):
    __slots__ = ("_has_laid", "_seat_refusal", "_wrap")
    action_types = tuple(_PHASE_TABLE)

    def __init__(self, refusal: Refusal | None, hand: Cards, has_laid: bool, wrap: bool) -> None:
        self._seat_refusal = refusal
        self.hand = hand
        self._has_laid = has_laid
        self._wrap = wrap

    def refuse_type(self, action_type: type) -> Refusal | None:
        return self._seat_refusal or (_PHASE_TABLE[action_type][self._has_laid])

    def refuse_details(self, action: Action) -> Refusal | None:
        if isinstance(action, Lay):
            return None if action.card in self.hand else self.refuse_unheld((action.card,))
        if isinstance(action, Discard):
            return self.refuse_unheld(action.cards) or self._refuse_discard(action.cards)
        assert_never(action)

    def _refuse_discard(self, cards: Cards) -> Refusal | None:
        if len(cards) != 4:
            return ErrorCode.NOT_A_DISCARD, f"A discard is exactly four cards, not {len(cards)}."
        if discards(cards, self._wrap):
            return None
        fault = (
            "runs through the ace, which may only begin or end a straight"
            if discards(cards, wrap=True)
            else "is neither four of one rank nor four consecutive ranks"
        )
        return ErrorCode.NOT_A_DISCARD, f"{format_cards(cards)} {fault}."

    def each(self, action_type: type) -> Iterator[Action]:
        if action_type is Lay:
            return map(_LAYS.__getitem__, self.hand)
        return map(Discard, discards(self.hand, self._wrap))

    def pick(self, action_type: type, rng: "Random") -> Action | None:
        if action_type is Lay:
            return _LAYS[self.hand[floor(rng.random() * len(self.hand))]]
        choices = discards(self.hand, self._wrap)
        return Discard(rng.choice(choices)) if choices else None

    def additions(self, action_type: type, selected: Cards) -> Cards:
        if action_type is not Discard:
            return ()
        chosen = set(selected)
        around = (cards for cards in discards(self.hand, self._wrap) if chosen.issubset(cards))
        return in_order({card for cards in around for card in cards} - chosen)
