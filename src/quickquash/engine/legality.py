"""Legality: one validator for each game, and the lazy collection that it stands behind.

Asking what is legal and doing it go through the same validator, so they cannot disagree. A
validator refuses in two steps: first a whole type of action, as when it is not the seat's turn, and
then the details of one action, as when its cards are no combo.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import filterfalse
from math import floor
from random import Random
from typing import Any, Generic, TypeVar, cast, final

from quickquash.cards import hands
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, CardsLike, first_lacking, in_order, parse_cards
from quickquash.checks import check_generator
from quickquash.engine.actions import Action
from quickquash.engine.outcome import Outcome
from quickquash.engine.typevars import A_co
from quickquash.engine.words import Words
from quickquash.errors import ErrorCode, IllegalActionError
from quickquash.wording import capitalized, listed, quote

T = TypeVar("T")
ActionType = type[Action]

#: A sentence that names cards or seats is a function, so that it is written for its reader.
Refusal = tuple[ErrorCode, str | Callable[[Words], str]]

NOT_YOUR_TURN = (ErrorCode.NOT_YOUR_TURN, "It is not your turn.")
_GAME_OVER = (ErrorCode.GAME_OVER, "The game is over.")
_NOT_IN_GAME = (ErrorCode.NOT_IN_GAME, "You are no longer in this game.")
_SPECTATOR = (ErrorCode.UNKNOWN_SEAT, "A spectator cannot act.")


def refuse_seat(
    player: int | None, active: tuple[int, ...], outcome: Outcome | None
) -> Refusal | None:
    """Why this seat can do nothing at all."""
    if outcome:
        return _GAME_OVER
    if player in active:
        return None
    return _SPECTATOR if player is None else _NOT_IN_GAME


def error_for(refusal: Refusal) -> IllegalActionError:
    """The error for a refusal. It keeps the wording, so that ``describe`` can add names."""
    code, sentence = refusal
    if isinstance(sentence, str):
        return IllegalActionError(code, sentence)
    error = IllegalActionError(code, sentence(Words()))
    error._wording = sentence
    return error


def about_cards(template: str, cards: CardsLike) -> Callable[[Words], str]:
    """For a refusal: a sentence whose ``{}`` stands for these cards."""
    return lambda words: capitalized(template.format(words.cards(cards)))


class Validator(ABC):
    """What one seat may do, judged only from what that seat can see.

    Offering and checking both pass through ``refuse_type``, so they cannot disagree on it.
    """

    __slots__ = ("hand",)

    _sampled: Action | None = None  # It is known to be legal, so `accept` need not check it.
    #: The game's actions, in the order in which they are offered.
    action_types: tuple[ActionType, ...]
    hand: Cards

    @abstractmethod
    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        """Why no action of this type is allowed now, whatever its details."""

    @abstractmethod
    def refuse_details(self, action: Any) -> Refusal | None:
        """Why this action is not allowed, although its type is."""

    @abstractmethod
    def each(self, action_type: ActionType) -> Iterator[Action]:
        """The legal actions of an allowed type."""

    @abstractmethod
    def pick(self, action_type: ActionType, rng: Random) -> Action | None:
        """A random legal action of an allowed type, if there is one."""

    @abstractmethod
    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        """The cards that can join a selection on the way to a legal action of an allowed type."""

    def has(self, action_type: ActionType) -> bool:
        """Whether an allowed type has any legal action."""
        return next(self.each(action_type), None) is not None

    def sample(self, action_types: tuple[ActionType, ...], rng: Random) -> Action | None:
        """A random legal action of a random type, if any of these types has one."""
        types = [*action_types]
        while types:
            action_type = types.pop(floor(rng.random() * len(types)))
            if self.refuse_type(action_type):
                continue
            if action := self.pick(action_type, rng):
                self._sampled = action  # type: ignore[misc]
                return action
        return None

    def takes_from_hand(self, action_type: ActionType) -> bool:
        """For an allowed type that holds several cards: whether they are always the seat's own."""
        return set(self.additions(action_type, ())) <= set(self.hand)

    def count_to_select(self, action_type: ActionType) -> int | None:
        """How many cards an action of this type takes, if it is offered as any so many."""
        return None

    def check(self, action: object) -> IllegalActionError | None:
        """The error for anything that is not a legal action, or ``None``."""
        if not isinstance(action, Action) or type(action) not in self.action_types:
            known = listed((known.__name__ for known in self.action_types), "or")
            message = f"Expected one of this game's actions ({known}), not {quote(action)}."
            if isinstance(action, str | dict):
                reader = "parse_command" if isinstance(action, str) else "action_from_data"
                message += f" Pass it through game.{reader} first."
            return IllegalActionError(ErrorCode.UNKNOWN_ACTION, message)
        refusal = self.refuse_type(type(action)) or self.refuse_details(action)
        return error_for(refusal) if refusal else None

    def accept(self, action: object) -> Action:
        """The action as ``step`` should get it. If it is not legal, this raises its error."""
        if action is self._sampled and action is not None:
            return action
        if error := self.check(action):
            raise error
        return action  # type: ignore[return-value]

    def refuse_unheld(self, cards: Cards) -> Refusal | None:
        """Why these cards cannot all come from the hand, if they cannot."""
        lacking = first_lacking(self.hand, cards)
        if lacking is None:
            return None
        held = self.hand.count(lacking)
        if held:
            return ErrorCode.NOT_IN_HAND, f"You hold only {held} of the {lacking.name}."
        return ErrorCode.NOT_IN_HAND, about_cards("You do not hold {}.", lacking)


@final
class LegalActions(Generic[A_co]):
    """What a seat may do at one moment, as a lazy collection.

    Iterate (plays of several cards come last), or test with ``in`` and ``bool``. There is no
    ``len``, because a large hand holds too many combos to count.

    >>> game = QuashGame.from_decks(["2h 3c 4d 5s", "As 5d"])
    >>> [str(action) for action in game.legal_actions(0)]
    ['lay 2h', 'lay 3c', 'lay 4d', 'lay 5s', 'discard 2h 3c 4d 5s']
    """

    __slots__ = ("_types", "_validator")

    def __init__(self, validator: Validator, types: tuple[ActionType, ...]) -> None:
        self._validator = validator
        self._types = types

    def __iter__(self) -> Iterator[A_co]:
        for action_type in self._allowed_types():
            yield from cast("Iterator[A_co]", self._validator.each(action_type))

    def __contains__(self, action: object) -> bool:
        action_type = type(action)
        validator = self._validator
        if action_type not in self._types:
            return False
        return not (validator.refuse_type(action_type) or validator.refuse_details(action))

    def __bool__(self) -> bool:
        return any(map(self._validator.has, self._allowed_types()))

    def __repr__(self) -> str:
        return f"<legal actions: {', '.join(each.__name__ for each in self.types()) or 'none'}>"

    def types(self) -> tuple[type[A_co], ...]:
        """Each action class that has at least one legal action."""
        types = tuple(filter(self._validator.has, self._allowed_types()))
        return cast("tuple[type[A_co], ...]", types)

    def of_type(self, action_type: type[T]) -> "LegalActions[T]":
        """Only the actions of one class."""
        if not isinstance(action_type, type):
            message = f"of_type takes an action class, such as Play, not {quote(action_type)}."
            raise IllegalActionError(ErrorCode.UNKNOWN_ACTION, message)
        types = (cast(ActionType, action_type),) if action_type in self._types else ()
        return LegalActions(self._validator, types)

    def additions(self, selected: CardsLike = ()) -> tuple[Card, ...]:
        """The cards that can join ``selected`` on the way to a legal action of several cards.

        These are the cards to highlight for a ``Play`` or a ``Discard``.

        :raises CardError: If a selected card is not held.
        """
        chosen = parse_cards(selected)
        if chosen and first_lacking(self._validator.hand, chosen):
            hands.remove_cards(self._validator.hand, chosen)  # It raises the error.
        joiners: Cards = ()
        for action_type in self._allowed_types():
            joiners += self._validator.additions(action_type, chosen)
        return joiners and in_order(set(joiners))

    def sample(self, rng: Random) -> A_co:
        """A random legal action. It picks a type of action, and then an action of that type.

        :raises IllegalActionError: If there is no legal action.
        """
        try:
            action = self._validator.sample(self._types, rng)
        except AttributeError:
            check_generator(rng)
            raise
        if action is not None:
            return action  # type: ignore[return-value]
        raise IllegalActionError(ErrorCode.NO_LEGAL_ACTION, "There is no legal action to choose.")

    def _allowed_types(self) -> list[ActionType]:
        return list(filterfalse(self._validator.refuse_type, self._types))


def validator_of(legal: LegalActions[object]) -> Validator:
    return legal._validator
