"""Everything that passes between a host and its clients: to JSON data and back, and its schema.

Legal actions and errors are no plain values, so each has a summary that stands for it in JSON.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from random import Random
from typing import ClassVar, Generic, Literal, TypeVar, cast, get_args

import attrs

from quickquash import errors
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.checks import settle_rules
from quickquash.combos.combo import Combo
from quickquash.combos.explain import NearMiss
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.buttons import Button
from quickquash.engine.definition import A, E, R, V, action_union
from quickquash.engine.extensions import AnyHook, KnownRules, is_shipped, using
from quickquash.engine.game import Game, definition_of
from quickquash.engine.legality import ActionType, LegalActions, Refusal, Validator, validator_of
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Transfer
from quickquash.engine.view import Update
from quickquash.errors import ErrorCode, IllegalActionError, QuickquashError, RecordError
from quickquash.house_engine.definition import HouseDefinition
from quickquash.house_engine.moments import Moment
from quickquash.house_engine.rule import SkipQuestion, rule_classes
from quickquash.house_engine.rule_set import house_rules_of
from quickquash.serialization import codec
from quickquash.serialization.forms import PROXIES, Data, Proxy, tag_of, variants
from quickquash.serialization.hints import Hint, field_types
from quickquash.serialization.schema import Schema, SchemaWriter, reference
from quickquash.wording import nearest, quote

_Shared = Forfeit | Outcome | Combo | NearMiss | ComboRules | Moment | Transfer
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


def to_data(value: object) -> dict[str, Data]:
    """A message as plain JSON data, with a ``"type"`` tag.

    :param value: An update, view, event, action, outcome, combo, rules, legal actions, button or
        transfer, or one of the library's errors.
    :raises RecordError: For anything else.

    >>> to_data(quicky.Steal("K♠", victim=1))
    {'type': 'steal', 'wild': 'Ks', 'victim': 1}
    """
    if not (tag_of(type(value)) or isinstance(value, LegalActions | QuickquashError)):
        raise RecordError(f"to_data takes an update, view, event or action, not {quote(value)}.")
    data: dict[str, Data] = codec.write(value)
    return data


def from_data(
    data: object,
    game: type[Game[A, E, V, R]],
    *,
    house_rules: KnownRules = (),
    hooks: Iterable[AnyHook] = (),
) -> "A | E | V | R | Update[A, E, V] | LegalActions[A] | Button[A] | _Shared | QuickquashError":
    """Read a message that :func:`to_data` wrote.

    Types must match exactly, so ``"false"`` is refused as a boolean, and ``1.0`` as a seat. If the
    message is one of the library's errors, that error is returned and not raised.

    :param game: The game's class. It is needed because games share some tags.
    :param house_rules: Your own house rules' classes. The rules that ship are always known.
    :param hooks: Any hooks that the rules name. A client may leave them out, because they do not
        affect what is legal.
    :returns: One of that game's messages. Narrow its type with ``isinstance`` or ``match``.
    :raises RecordError: If the data is invalid. The message says what is wrong, and where.

    >>> view = from_data(to_data(QuashGame.from_decks(["2h 9c", "As"]).view(0)), QuashGame)
    >>> [str(action) for action in view.legal_actions()]
    ['lay 2h', 'lay 9c']
    """
    types = message_types(game)
    with using(hooks, house_rules, placeholders=True):
        value = _read_any(data, variants([*types.values(), *get_args(_Shared)]))
        if isinstance(value, Legal):
            value = value.as_legal_actions(variants([types["Action"]]))
    return value.as_error() if isinstance(value, Error) else cast("A", value)


def message_types(game: object) -> dict[str, Hint]:
    """The type of each kind of message of a game, by the name that its schema gives it."""
    definition = definition_of(game)
    action = action_union(definition)
    event = reduce(or_, definition.event_types)
    # mypy would read these as annotations, in which variables are not allowed.
    update, legal, button = cast(Hint, (Update, Legal, Button))
    return {
        "Action": action,
        "Event": event,
        "View": definition.view_type,
        "Update": update[action, event, definition.view_type],
        "LegalActions": legal[action],
        "Rules": type(definition.default_rules),
        "Error": Error,
        "Transfer": Transfer,
        "Button": button[action],
    }


def _read_any(data: object, classes: list[Hint]) -> object:
    if not isinstance(data, dict):
        raise RecordError(f"Cannot read the data: expected an object, not {quote(data)}.")
    tag = data.get("type")
    refusals = []
    # An author may have given an action and an event the same tag.
    for cls in reversed(classes):
        if tag is None or tag_of(cls) != tag:
            continue
        try:
            return codec.read(data, cls, f"the {tag}")
        except RecordError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    hint = nearest(tag, filter(None, map(tag_of, classes))) if isinstance(tag, str) else ""
    raise RecordError(f'Cannot read the data: this game has no "type" {quote(tag)}.{hint}')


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
            raise RecordError("Cannot read the legal actions: its types are not those listed.")
        types = tuple(by_tag[tag] for tag in self.types)
        return LegalActions(_Summary(self, types), types)


PROXIES[LegalActions] = Proxy(lambda hint: cast(Hint, Legal)[get_args(hint)], Legal.of)
PROXIES[QuickquashError] = Proxy(lambda _: Error, Error.of)


def _is_selected(action_type: ActionType | None) -> bool:
    return action_type is not None and Cards in field_types(action_type).values()


class _Summary(Validator):
    """Legal actions that came without their view, and so know only what the message says."""

    def __init__(self, legal: Legal[Action], types: tuple[ActionType, ...]) -> None:
        self._choices = legal.choices
        self.action_types = types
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


def json_schema(game: type[Game], rules: object = None) -> Schema:
    """A JSON Schema (draft 2020-12) for what :func:`to_data` writes of one game.

    Its ``$defs`` has ``Action``, ``Event``, ``View``, ``Update``, ``LegalActions``, ``Rules``,
    ``Error``, ``Transfer`` and ``Button``, and its root is any of those.

    :param game: The game's class.
    :param rules: If given, the schema allows for just their house rules, your own included. If
        not, it allows for all that ship.

    >>> json_schema(QuashGame)["$defs"]["Lay"]["required"]
    ['type', 'card']
    """
    definition = definition_of(game)
    roots = message_types(game)
    in_force = house_rules_of(settle_rules(rules, definition.default_rules))
    offered = rule_classes().values() if rules is None else [type(rule) for rule in in_force]
    house_rules = [cls for cls in offered if cls.game in (None, definition.name)]
    moments = definition.moments if isinstance(definition, HouseDefinition) else ()
    wanted = {*moments, *house_rules, *(each for cls in house_rules for each in cls.actions)}
    if not all(map(is_shipped, house_rules)):  # Only a user's rule can be edited.
        wanted.add(SkipQuestion)
    writer = SchemaWriter(roots, wanted.__contains__)
    with using((), house_rules):
        for name, hint in roots.items():
            writer.define(name, hint)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.__name__}Message",
        "anyOf": [reference(name) for name in roots],
        "$defs": dict(sorted(writer.definitions.items())),
    }
