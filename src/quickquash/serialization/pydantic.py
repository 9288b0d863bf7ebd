"""Making our classes pydantic types. Only pydantic calls this code, so it is not a dependency.

Validation and serialization always go through our codec, so that pydantic accepts and writes
exactly what ``from_data`` and ``to_data`` do. The inner core schema is never run. It is there to
describe the JSON, so that pydantic can name each type in OpenAPI and can discriminate unions.
"""

from collections.abc import Iterable, Mapping
from typing import Protocol

from quickquash.serialization import codec, registry
from quickquash.serialization.forms import CustomForm, Data
from quickquash.serialization.hints import Hint, origin
from quickquash.serialization.schema import Schema, SchemaWriter

_CORE_TYPES = {"null": "none", "boolean": "bool", "integer": "int", "number": "float"}


class _ValidationInfo(Protocol):
    context: object


class Serializable(CustomForm):
    """A class that pydantic can validate and serialize.

    Your own house rules go in the validation context, as ``{"house_rules": [...]}``.
    """

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Hint, handler: object) -> Schema:
        from pydantic_core import PydanticSerializationUnexpectedValue

        hint = source if origin(source) is cls else cls

        def validate(data: object, _: object, info: _ValidationInfo) -> object:
            if isinstance(data, cls):
                return data
            with registry.using(_supplied(info.context), placeholders=True):
                return codec.read(data, hint, cls.__name__)

        def serialize(value: object) -> Data:
            if not isinstance(value, cls):  # In a union, pydantic then tries the next member.
                raise PydanticSerializationUnexpectedValue(f"Expected {cls.__name__}")
            return codec.write(value)

        writer = SchemaWriter({})
        described = _core_schema(writer.schema_of(hint), writer.definitions)
        return {
            "type": "function-wrap",
            "function": {"type": "with-info", "function": validate},
            "schema": described,
            "serialization": {"type": "function-plain", "function": serialize},
        }


def _supplied(context: object) -> Iterable[object]:
    given = context if isinstance(context, dict) else {}
    return (*given.get("hooks", ()), *given.get("house_rules", ()))


def _core_schema(schema: Schema, definitions: Mapping[str, Schema]) -> Schema:
    """The core schema from which pydantic writes this JSON Schema again."""

    def inner(part: Schema) -> Schema:
        return _core_schema(part, definitions)

    match schema:
        case {"$ref": reference}:
            definition = definitions[reference.rpartition("/")[2]]
            return {**inner(definition), "ref": definition["title"]}
        case {"anyOf": choices}:
            return {"type": "union", "choices": [*map(inner, choices)]}
        case {"const": value}:
            return {"type": "literal", "expected": [value]}
        case {"enum": values}:
            return {"type": "literal", "expected": values}
        case {"properties": properties, "required": required}:
            fields = {
                name: {
                    "type": "typed-dict-field",
                    "schema": inner(part),
                    "required": name in required,
                }
                for name, part in properties.items()
            }
            return {"type": "typed-dict", "fields": fields, "extra_behavior": "forbid"}
        case {"prefixItems": items}:
            return {"type": "tuple", "items_schema": [*map(inner, items)]}
        case {"items": items}:
            return {"type": "list", "items_schema": inner(items)}
        case {"additionalProperties": values}:
            return {"type": "dict", "values_schema": inner(values)}
        case {"type": name}:
            return {"type": _CORE_TYPES.get(name, "str")}
    return {"type": "any"}
