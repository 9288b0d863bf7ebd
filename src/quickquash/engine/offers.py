"""Legality by listing: for games and house rules that say what may be done, not what may not."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, first_lacking, without
from quickquash.engine.legal import NOT_YOUR_TURN, Refusal, Validator
from quickquash.errors import ErrorCode

if TYPE_CHECKING:
    from random import Random


class Offers:
    """Some actions, each once, in the order given."""

    def __init__(self, offered: Iterable[Any]) -> None:
        self._actions = {action: action for action in offered}

    def find(self, action: object) -> Any | None:
        """The offer that equals this action. Only it is sure to hold values of the right types."""
        try:
            return self._actions.get(action)
        except TypeError:  # It holds a list, say, which no offer does.
            return None

    def each(self, action_type: type) -> Iterator[Any]:
        return (action for action in self._actions if type(action) is action_type)

    def pick(self, action_type: type, rng: "Random") -> Any | None:
        actions = list(self.each(action_type))
        return rng.choice(actions) if actions else None

    def additions(self, action_type: type, selected: Cards) -> Cards:
        groups = map(selection_in, self.each(action_type))
        fitting = (cards for cards in groups if first_lacking(cards, selected) is None)
        return tuple(card for cards in fitting for card in without(cards, selected))


def selection_in(action: Any) -> Cards:
    """The cards of an action's fields of several cards, which a player selects one by one."""
    fields = attrs.astuple(action, recurse=False)
    groups = (value for value in fields if isinstance(value, tuple))
    return tuple(card for cards in groups for card in cards if isinstance(card, Card))


def cards_in(action: Any) -> Cards:
    single = (value for value in attrs.astuple(action, recurse=False) if isinstance(value, Card))
    return (*single, *selection_in(action))


class ListedValidator(Validator):
    """Allows just what is on offer."""

    def __init__(
        self,
        action_types: tuple[type, ...],
        hand: Cards,
        seat_refusal: Refusal | None,
        offers: Offers,
        why_not: Callable[[Any], str | None],
        is_due: bool,
    ) -> None:
        self.action_types, self.hand = action_types, hand
        self._seat_refusal = seat_refusal
        self._offers = offers
        self._why_not = why_not
        self._is_due = is_due

    def refuse_type(self, action_type: type) -> Refusal | None:
        return self._seat_refusal

    def refuse_details(self, action: Any) -> Refusal | None:
        if self._offers.find(action) is not None:
            return None
        if not self._is_due and not self.has(type(action)):
            return NOT_YOUR_TURN
        if unheld := self.refuse_unheld(cards_in(action)):
            return unheld
        return ErrorCode.NOT_ALLOWED, self._why_not(action) or "You cannot do that now."

    def accept(self, action: object) -> object:
        return self._offers.find(super().accept(action))

    def each(self, action_type: type) -> Iterator[Any]:
        return self._offers.each(action_type)

    def pick(self, action_type: type, rng: "Random") -> Any | None:
        return self._offers.pick(action_type, rng)

    def additions(self, action_type: type, selected: Cards) -> Cards:
        return self._offers.additions(action_type, selected)
