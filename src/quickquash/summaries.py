"""The JSON forms of what is not a plain value: legal actions and errors."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar, Generic, Literal, TypeVar, get_args

import attrs

from quickquash import errors
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.actions import Action
from quickquash.engine.legality import ActionType, LegalActions, Refusal, Validator, validator_of
from quickquash.errors import ErrorCode, IllegalActionError, QuickquashError, RecordError
from quickquash.serialization.forms import PROXIES, Proxy
from quickquash.serialization.hints import Hint, field_types

A_co = TypeVar("A_co", bound=Action, covariant=True)

ErrorKind = Literal[
    "illegal_action", "card", "command", "record", "hook", "rules", "work_limit", "quickquash"
]


# By kind, with each subclass before its base.
_ERROR_CLASSES: dict[ErrorKind, type[QuickquashError]] = {
    "illegal_action": IllegalActionError,
    "card": errors.CardError,
    "command": errors.CommandError,
    "record": RecordError,
    "hook": errors.HookError,
    "rules": errors.RulesError,
    "work_limit": errors.WorkLimitError,
    "quickquash": QuickquashError,
}


@attrs.frozen
class Error:
    """A refusal, or any other error of the library."""

    kind: ErrorKind
    code: ErrorCode | None
    message: str

    tag: ClassVar[str] = "error"

    @staticmethod
    def of(error: QuickquashError) -> "Error":
        kind = next(kind for kind, cls in _ERROR_CLASSES.items() if isinstance(error, cls))
        code = error.code if isinstance(error, IllegalActionError | errors.CommandError) else None
        return Error(kind, code, str(error))

    def as_error(self) -> QuickquashError:
        if self.kind == "command":
            return errors.CommandError(self.message, code=self.code)
        if (self.kind == "illegal_action") != (self.code is not None):
            raise RecordError('Cannot read the error: its "code" does not fit its "kind".')
        if self.code:
            return IllegalActionError(self.code, self.message)
        return _ERROR_CLASSES[self.kind](self.message)


@attrs.frozen
class Selection:
    """A type of action that is built by selecting cards."""

    action: str
    cards: tuple[Card, ...]
    count: int | None


@attrs.frozen
class Legal(Generic[A_co]):
    """What a seat may do: the types, each action that needs no selection, and what to select."""

    types: tuple[str, ...]
    choices: tuple[A_co, ...]
    selections: tuple[Selection, ...]

    tag: ClassVar[str] = "legal_actions"

    @staticmethod
    def of(legal: LegalActions[Action]) -> "Legal[Action]":
        types = legal.types()
        choices: list[Action] = []
        selections = []
        for each in types:
            if _is_selected(each):
                count = validator_of(legal).count_to_select(each)
                selections.append(Selection(each.tag, legal.of_type(each).additions(), count))
            else:
                choices += legal.of_type(each)
        return Legal(tuple(each.tag for each in types), tuple(choices), tuple(selections))

    def as_legal_actions(self, classes: list[ActionType]) -> LegalActions[Action]:
        by_tag = {cls.tag: cls for cls in classes}
        named = {action.tag for action in self.choices if not _is_selected(type(action))}
        named |= {each.action for each in self.selections if _is_selected(by_tag.get(each.action))}
        if sorted(named) != sorted(self.types):
            raise RecordError(
                "Cannot read the legal actions: the types are not those that it lists."
            )
        types = tuple(by_tag[tag] for tag in self.types)
        return LegalActions(_Summary(self, types), types)


def _summary_type(hint: Hint) -> Hint:
    summary: Hint = Legal
    return summary[get_args(hint)]


PROXIES[LegalActions] = Proxy(_summary_type, Legal.of)
PROXIES[QuickquashError] = Proxy(lambda _: Error, Error.of)


def _is_selected(action_type: ActionType | None) -> bool:
    return action_type is not None and Cards in field_types(action_type).values()


class _Summary(Validator):
    """Legal actions that came without their view, and so know only what the message says."""

    def __init__(self, legal: Legal[Action], types: tuple[ActionType, ...]) -> None:
        self._choices, self.action_types = legal.choices, types
        self._selections = {each.action: each for each in legal.selections}
        self.hand = ()

    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        return None

    def refuse_details(self, action: Action) -> Refusal | None:
        return None if action in self.each(type(action)) else (ErrorCode.NOT_ALLOWED, "Not now.")

    def has(self, action_type: ActionType) -> bool:
        return True

    def each(self, action_type: ActionType) -> Iterator[Action]:
        if _is_selected(action_type):
            raise RecordError(
                "These legal actions came from JSON, which omits actions of several cards. "
                "Read the update or the view, and ask that."
            )
        return (action for action in self._choices if type(action) is action_type)

    def pick(self, action_type: ActionType, rng: Random) -> Action:
        return rng.choice(list(self.each(action_type)))

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        return self._selections[action_type.tag].cards if _is_selected(action_type) else ()

    def count_to_select(self, action_type: ActionType) -> int | None:
        return self._selections[action_type.tag].count
