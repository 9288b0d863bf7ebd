"""JSON Schema for a game's messages, made from the same types that the codec reads."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Literal, get_args

import attrs

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.engine.data.messages import message_types
from quickquash.engine.game import Game, definition_of
from quickquash.engine.hooks import Hook
from quickquash.engine.house.rule import HouseAction, HouseRule
from quickquash.engine.house.state import Moment
from quickquash.engine.setup import settle_rules
from quickquash.errors import RecordError
from quickquash.serialization import codec
from quickquash.serialization import registry as known
from quickquash.serialization.hints import field_types, members, origin
from quickquash.wording import first_paragraph

Schema = dict[str, Any]

_SCALARS = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string"}


def json_schema(game: type[Game], rules: object = None) -> Schema:
    """A JSON Schema (draft 2020-12) for what :func:`to_data` writes of one game.

    Its ``$defs`` has ``Action``, ``Event``, ``View``, ``Update``, ``LegalActions``, ``Rules`` and
    ``Error``, and its root is any of those.

    :param game: The game's class.
    :param rules: If given, the schema allows for just their house rules, your own included. If
        not, it allows for all that ship.

    >>> json_schema(QuashGame)["$defs"]["Lay"]["required"]
    ['type', 'card']
    """
    definition = definition_of(game)
    if rules is None:
        house_rules: Iterable[type[HouseRule]] = known.rule_classes().values()
    else:
        in_force = getattr(settle_rules(rules, definition.default_rules), "house_rules", ())
        house_rules = map(type, in_force)
    roots = message_types(game)
    writer = SchemaWriter(house_rules, definition.name, reserved=roots)
    for name, hint in roots.items():
        writer.define(name, hint)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.__name__}Message",
        "anyOf": [_reference(name) for name in roots],
        "$defs": dict(sorted(writer.definitions.items())),
    }


class SchemaWriter:
    """Gives each class one entry of ``$defs``, or else writes everything out in place."""

    def __init__(
        self,
        house_rules: Iterable[type[HouseRule]],
        game: str | None = None,
        reserved: Mapping[str, Any] | None = None,
    ) -> None:
        self.definitions: dict[str, Schema] = {}
        self._game = game
        self._rules = [cls for cls in house_rules if game is None or cls.game in (None, game)]
        self._is_inline = reserved is None
        self._names = {self._key(hint): name for name, hint in (reserved or {}).items()}

    def define(self, name: str, hint: Any) -> None:
        if name not in self.definitions:
            self.definitions[name] = {}  # Taken, for whatever refers to it meanwhile.
            self.definitions[name] = {"title": name, **self.spell_out(hint)}

    def schema_of(self, hint: Any) -> Schema:
        hint = codec.wire_type(hint)
        cls, key = origin(hint), self._key(hint)
        is_named = (
            cls is Card or isinstance(cls, type(Enum)) or (attrs.has(cls) and cls is not Hook)
        )
        if self._is_inline or not (is_named or key in self._names):
            return self.spell_out(hint)
        if key not in self._names:
            name = cls.__name__
            while name in self._names.values():
                name += "_"
            self._names[key] = name
        self.define(self._names[key], hint)
        return _reference(self._names[key])

    def spell_out(self, hint: Any) -> Schema:
        cls, arguments = origin(hint), get_args(hint)
        if len(members(hint)) > 1:
            return self._any_of(members(hint))
        if cls in (HouseRule, HouseAction, Moment):
            return self._any_of(self._subclasses(cls))
        if hint is None or cls in _SCALARS or cls is Hook:
            return {"type": "null" if hint is None else _SCALARS.get(cls, "string")}
        if cls is Card or cls is Literal or isinstance(cls, type(Enum)):
            choices: Any = EVERY_CARD if cls is Card else arguments or cls
            return {"enum": codec.write(list(choices))}
        if cls in (tuple, list, frozenset):
            return {"type": "array", "items": self.schema_of(arguments[0])}
        if cls in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.schema_of(arguments[1])}
        if attrs.has(cls):
            return self._record(hint)
        if hint is Any:
            return {}
        raise RecordError(f"There is no JSON form for the type {hint!r}.")

    def _record(self, hint: Any) -> Schema:
        cls = origin(hint)
        properties = {key: {"const": word} for key, word in codec.label_of(cls).items()}
        properties |= {name: self.schema_of(each) for name, each in field_types(hint).items()}
        optional = [field.name for field in attrs.fields(cls) if codec.is_optional(field)]
        return {
            "description": first_paragraph(cls.__doc__),
            "type": "object",
            "properties": properties,
            "required": [name for name in properties if name not in optional],
            "additionalProperties": False,
        }

    def _any_of(self, hints: Iterable[Any]) -> Schema:
        # An open type with no members is left out, since generators read "nothing" as "anything".
        kept = [each for each in hints if each is not HouseAction or self._subclasses(each)]
        return {"anyOf": [self.schema_of(each) for each in kept]} if kept else {"not": {}}

    def _subclasses(self, cls: type) -> list[Any]:
        if cls is HouseRule:
            return self._rules
        if cls is HouseAction:
            return [action for rule in self._rules for action in rule.actions]
        moments = codec.concrete([Moment])
        return [each for each in moments if self._game is None or each.game in (None, self._game)]

    @staticmethod
    def _key(hint: Any) -> object:
        """A view is one type, whoever's it is."""
        return origin(hint) if attrs.has(origin(hint)) else hint


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
