"""Legality by listing: for games and house rules that say what may be done, not what may not."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Protocol, cast, final

import attrs

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, first_lacking, in_order, to_cards, without
from quickquash.engine.actions import Action, cards_of, selection_in
from quickquash.engine.legality import NOT_YOUR_TURN, ActionType, Refusal, Validator
from quickquash.errors import ErrorCode
from quickquash.fields import field_values, values_within
from quickquash.wording import counted, plain


class ListingView(Protocol):
    """What a refusal needs of a ``View``."""

    @property
    def player(self) -> int | None: ...
    @property
    def hand(self) -> Cards: ...
    @property
    def waiting_for(self) -> tuple[int, ...]: ...
    @property
    def rules(self) -> object: ...
    def why_not(self, action: Action) -> str | None: ...


@final
@attrs.frozen
class ChooseCards:
    """One offer that stands for every way to choose ``count`` of ``cards``.

    ``action_type`` is built from the chosen cards alone, so its one field is a tuple of cards.
    """

    action_type: type[Action]
    cards: tuple[Card, ...] = attrs.field(converter=to_cards)
    count: int = attrs.field(validator=checks.between(0))

    def _build(self, cards: Iterable[Card]) -> Action:
        return cast("Callable[[Cards], Action]", self.action_type)(in_order(cards))

    def _containing(self, selected: Cards) -> Iterator[Action]:
        """The actions of this offer whose cards include these."""
        if len(selected) > self.count or first_lacking(self.cards, selected):
            return
        others = without(self.cards, selected)
        for rest in _subsets(others, self.count - len(selected)):
            yield self._build(selected + rest)


def _subsets(cards: Cards, count: int) -> Iterator[Cards]:
    """Like itertools.combinations of sorted cards, but with copies of a card counted as one."""
    if count in (0, len(cards)):
        yield cards[:count]
        return
    for index in range(len(cards) - count + 1):
        is_a_copy = index > 0 and cards[index] is cards[index - 1]
        if not is_a_copy:
            for rest in _subsets(cards[index + 1 :], count - 1):
                yield (cards[index], *rest)


class Offers:
    """Some actions, each once, in the order given."""

    def __init__(self, offered: Iterable[Action | ChooseCards]) -> None:
        self._actions: dict[Action, Action] = {}
        self.choices: list[ChooseCards] = []
        self.types: set[ActionType] = set()
        for offer in dict.fromkeys(offered):
            if not isinstance(offer, ChooseCards):
                self._actions[offer] = offer
                self.types.add(type(offer))
            elif offer.count <= len(offer.cards):
                self.choices.append(offer)
                self.types.add(offer.action_type)

    def find(self, action: Action) -> Action | None:
        """The offer that equals this action. Only it is sure to hold values of the right types."""
        if type(action) not in self.types:
            return None
        for choice in self._choices(type(action)):
            cards = selection_in(action)
            if len(cards) == choice.count and not first_lacking(choice.cards, cards):
                return choice._build(cards)
        try:
            return self._actions.get(action)
        except TypeError:  # It holds a list, say, which no offer does.
            return None

    def count_to_select(self, action_type: ActionType) -> int | None:
        counts = {choice.count for choice in self._choices(action_type)}
        return counts.pop() if len(counts) == 1 else None

    def hint(self, action: Action) -> str | None:
        """A sentence for an action that has the wrong number of cards."""
        counts = sorted({choice.count for choice in self._choices(type(action))})
        if not counts or len(selection_in(action)) in counts:
            return None
        return f"Choose {' or '.join(counted(count, 'card') for count in counts)}."

    def own_cards_in(self, action: Action, view: ListingView) -> Cards:
        """The cards of an action that should come from the hand, and not from the table, say."""
        offered = [field_values(each) for each in self._listed(type(action), ())]
        pools = [choice.cards for choice in self._choices(type(action))]
        cards: Cards = ()
        for name, value in field_values(action).items():
            examples = [cards_of(each[name]) for each in offered] + pools
            if not any(examples):
                cards += _not_on_the_table(cards_of(value), view)
            elif not any(first_lacking(view.hand, example) for example in examples):
                cards += cards_of(value)
        return cards

    def containing(self, action_type: ActionType, selected: Cards = ()) -> Iterator[Action]:
        """The offers of one type whose cards include these."""
        yield from self._listed(action_type, selected)
        for choice in self._choices(action_type):
            yield from choice._containing(selected)

    def pick(self, action_type: ActionType, rng: Random) -> Action | None:
        """A random offer of one type. A ``ChooseCards`` counts as one offer."""
        offers: list[Action | ChooseCards] = [*self._listed(action_type, ())]
        offers += self._choices(action_type)
        if not offers:
            return None
        offer = rng.choice(offers)
        if isinstance(offer, ChooseCards):
            return offer._build(rng.sample(offer.cards, offer.count))
        return offer

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        """The cards that can join a selection on the way to an offer of this type."""
        pools = [selection_in(action) for action in self._listed(action_type, selected)]
        for choice in self._choices(action_type):
            if len(selected) < choice.count and first_lacking(choice.cards, selected) is None:
                pools.append(choice.cards)
        return tuple(card for pool in pools for card in without(pool, selected))

    def _listed(self, action_type: ActionType, selected: Cards) -> Iterator[Action]:
        for action in self._actions:
            if type(action) is not action_type:
                continue
            if not selected or not first_lacking(selection_in(action), selected):
                yield action

    def _choices(self, action_type: ActionType) -> list[ChooseCards]:
        return [choice for choice in self.choices if choice.action_type is action_type]


def _not_on_the_table(cards: Cards, view: ListingView) -> Cards:
    """With no offer to go by, a card that the view shows elsewhere may be meant where it lies."""
    in_view = [value for _, value in values_within(view, skipping=type(view.rules))]
    return tuple([card for card in cards if card in view.hand or card not in in_view])


@attrs.define(eq=False, repr=False, slots=False)
class ListedValidator(Validator):
    """Allows just what is on offer."""

    action_types: tuple[ActionType, ...]
    hand: Cards
    _seat_refusal: Refusal | None
    _offers: Offers
    _view: ListingView

    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        return self._seat_refusal

    def refuse_details(self, action: Action) -> Refusal | None:
        if self._offers.find(action) is not None:
            return None
        is_due = self._view.player in self._view.waiting_for
        if not is_due and not self.has(type(action)):
            return NOT_YOUR_TURN
        if unheld := self.refuse_unheld(self._offers.own_cards_in(action, self._view)):
            return unheld
        why = self._view.why_not(action) or self._offers.hint(action)
        return ErrorCode.NOT_ALLOWED, plain(why or "You cannot do that now.")

    def accept(self, action: object) -> Action:
        legal = super().accept(action)
        return self._offers.find(legal) or legal

    def each(self, action_type: ActionType) -> Iterator[Action]:
        return self._offers.containing(action_type)

    def pick(self, action_type: ActionType, rng: Random) -> Action | None:
        return self._offers.pick(action_type, rng)

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        return self._offers.additions(action_type, selected)

    def count_to_select(self, action_type: ActionType) -> int | None:
        return self._offers.count_to_select(action_type)
