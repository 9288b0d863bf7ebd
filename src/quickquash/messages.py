"""Everything that passes between a host and its clients, to JSON data and back."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import cast, get_args

from quickquash.combos.combo import Combo
from quickquash.combos.near_miss import NearMiss
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Forfeit
from quickquash.engine.buttons import Button
from quickquash.engine.definition import A, E, R, V, action_union
from quickquash.engine.extensions import KnownRules, using
from quickquash.engine.game import Game, definition_of
from quickquash.engine.hooks import AnyHook
from quickquash.engine.legality import LegalActions
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Transfer
from quickquash.engine.update import Update
from quickquash.errors import QuickquashError, RecordError
from quickquash.house_engine.moments import Moment
from quickquash.serialization import codec
from quickquash.serialization.forms import Data, tag_of, variants
from quickquash.serialization.hints import Hint
from quickquash.summaries import Error, Legal
from quickquash.wording import nearest, quote

_Shared = Forfeit | Outcome | Combo | NearMiss | ComboRules | Moment | Transfer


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
    action, event = action_union(definition), reduce(or_, definition.event_types)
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
    tag, refusals = data.get("type"), []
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
