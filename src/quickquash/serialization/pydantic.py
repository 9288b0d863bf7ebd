"""Making our classes pydantic types. Only pydantic calls this code, so it is not a dependency.

Validation and serialization go through our codec, so that pydantic accepts and writes
exactly what ``from_data`` and ``to_data`` do. The inner core schema is never run. It is there to
describe the JSON, so that pydantic can name each type in OpenAPI and can discriminate unions.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

from quickquash.cards.card import Card
from quickquash.serialization import codec, forms, registry
from quickquash.serialization.forms import CustomForm, Data
from quickquash.serialization.hints import Hint, origin
from quickquash.serialization.schema import Schema, SchemaWriter

_ANY = {"type": "any"}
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
                if isinstance(data, dict) and forms.tag_of(cls) != data.get("type"):
                    _check_as_tagged(data)
                return codec.read(data, hint, cls.__name__)

        def serialize(value: object, select: Callable[[Data], Data]) -> Data:
            if not isinstance(value, cls):  # In a union, pydantic then tries the next member.
                raise PydanticSerializationUnexpectedValue(f"Expected {cls.__name__}")
            return select(codec.write(value))  # It applies `include` and `exclude`.

        writer = SchemaWriter({})
        described = _core_schema(writer.schema_of(hint), writer)
        if cls.__subclasses__() and not forms.tag_of(cls) and "extra_behavior" in described:
            described["extra_behavior"] = "allow"  # A base such as View: its values have more.
        return {
            "type": "function-wrap",
            "function": {"type": "with-info", "function": validate},
            "schema": described,
            "serialization": {"type": "function-wrap", "function": serialize, "schema": _ANY},
        }


def _supplied(context: object) -> Iterable[object]:
    given = context if isinstance(context, dict) else {}
    return (*given.get("hooks", ()), *given.get("house_rules", ()))


def _check_as_tagged(data: dict[str, Data]) -> None:
    """pydantic reports an error for each member of a union, and the first is the one that is read.

    So a member that the data was never meant for reports what is really wrong with the data.
    """
    tag = data.get("type")
    meant = {cls for cls in registry.subclasses(Serializable) if forms.tag_of(cls) == tag}
    if tag and len(meant) == 1:
        (cls,) = meant
        codec.read(data, cls, cls.__name__)


def _core_schema(schema: Schema, writer: SchemaWriter) -> Schema:
    """The core schema from which pydantic writes this JSON Schema again."""

    def inner(part: Schema) -> Schema:
        return _core_schema(part, writer)

    match schema:
        case {"default": default, **rest}:
            return {"type": "default", "schema": inner(rest), "default": default}
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            definition, hint = writer.definitions[name], writer.hints[name]
            cls = origin(hint)
            unique = f"{cls.__module__}.{cls.__name__}:{abs(hash(hint))}"
            texts = {"title": cls.__name__, "description": definition.get("description", "")}
            ref = "Card" if cls is Card else unique
            return {**inner(definition), "ref": ref, "metadata": {"pydantic_js_updates": texts}}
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
