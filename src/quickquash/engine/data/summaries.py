"""The JSON forms of what is not a plain value: legal actions and errors."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, get_args

import attrs

from quickquash import errors
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.legality import LegalActions, Refusal, Validator
from quickquash.errors import ErrorCode, IllegalActionError, QuickquashError, RecordError
from quickquash.serialization.hints import field_types

if TYPE_CHECKING:
    from random import Random

A = TypeVar("A")

ErrorKind = Literal[
    "illegal_action", "card", "command", "record", "hook", "rules", "work_limit", "quickquash"
]


@attrs.frozen
class Error:
    """A refusal, or any other error of the library."""

    kind: ErrorKind
    code: ErrorCode | None
    message: str

    tag: ClassVar[str] = "error"

    @staticmethod
    def of(error: QuickquashError) -> "Error":
        kind = next(kind for kind in get_args(ErrorKind) if isinstance(error, _error_class(kind)))
        return Error(
            kind, error.code if isinstance(error, IllegalActionError) else None, str(error)
        )

    def as_error(self) -> QuickquashError:
        if (self.kind == "illegal_action") != (self.code is not None):
            raise RecordError('Cannot read the error: only an "illegal_action" has a code.')
        if self.code:
            return IllegalActionError(self.code, self.message)
        return _error_class(self.kind)(self.message)


def _error_class(kind: str) -> type[QuickquashError]:
    cls: type[QuickquashError] = getattr(errors, kind.title().replace("_", "") + "Error")
    return cls


@attrs.frozen
class Selection:
    """A type of action that is built by selecting cards."""

    action: str
    cards: tuple[Card, ...]
    count: int | None


@attrs.frozen
class Legal(Generic[A]):
    """What a seat may do: the types, each action that needs no selection, and what to select."""

    types: tuple[str, ...]
    choices: tuple[A, ...]
    selections: tuple[Selection, ...]

    tag: ClassVar[str] = "legal_actions"

    @staticmethod
    def of(legal: LegalActions[Any]) -> "Legal[Any]":
        types, validator = legal.types(), legal._validator
        return Legal(
            tuple(each.tag for each in types),
            tuple(
                action for each in types if not _is_selected(each) for action in legal.of_type(each)
            ),
            tuple(
                Selection(
                    each.tag, legal.of_type(each).additions(), validator.count_to_select(each)
                )
                for each in types
                if _is_selected(each)
            ),
        )

    def as_legal_actions(self, classes: list[Any]) -> LegalActions[Any]:
        by_tag = {cls.tag: cls for cls in classes}
        named = {action.tag for action in self.choices if not _is_selected(type(action))}  # type: ignore[attr-defined]
        named |= {each.action for each in self.selections if _is_selected(by_tag.get(each.action))}
        if sorted(named) != sorted(self.types):
            raise RecordError(
                "Cannot read the legal actions: the types are not those that it lists."
            )
        types = tuple(by_tag[tag] for tag in self.types)
        return LegalActions(_Summary(self, types), types)


def _is_selected(action_type: Any) -> bool:
    return action_type is not None and Cards in field_types(action_type).values()


class _Summary(Validator):
    """Legal actions that came without their view, and so know only what the message says."""

    def __init__(self, legal: Legal[Any], types: tuple[type, ...]) -> None:
        self._choices, self.action_types = legal.choices, types
        self._selections = {each.action: each for each in legal.selections}
        self.hand = ()

    def refuse_type(self, action_type: type) -> Refusal | None:
        return None

    def refuse_details(self, action: Any) -> Refusal | None:
        return None if action in self.each(type(action)) else (ErrorCode.NOT_ALLOWED, "Not now.")

    def has(self, action_type: type) -> bool:
        return True

    def each(self, action_type: type) -> Iterator[Any]:
        if _is_selected(action_type):
            raise RecordError(
                "Legal actions that were read alone do not list what is built from several cards. "
                "Read the update or the view, and ask that."
            )
        return (action for action in self._choices if type(action) is action_type)

    def pick(self, action_type: type, rng: "Random") -> Any:
        return rng.choice(list(self.each(action_type)))

    def additions(self, action_type: Any, selected: Cards) -> Cards:
        return self._selections[action_type.tag].cards if _is_selected(action_type) else ()

    def count_to_select(self, action_type: Any) -> int | None:
        return self._selections[action_type.tag].count
