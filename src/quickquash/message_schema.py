"""JSON Schema for a game's messages, made from the same types that the codec reads."""

from quickquash.engine.extensions import using
from quickquash.engine.game import Game, definition_of
from quickquash.engine.setup import settle_rules
from quickquash.house_engine.definition import BuiltinDefinition
from quickquash.house_engine.options import house_rules_of
from quickquash.house_engine.rule import rule_classes
from quickquash.messages import message_types
from quickquash.serialization.schema import Schema, SchemaWriter, reference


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
    moments = definition.moments if isinstance(definition, BuiltinDefinition) else ()
    wanted = {*moments, *house_rules, *(each for cls in house_rules for each in cls.actions)}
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
