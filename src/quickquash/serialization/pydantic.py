"""Making our classes pydantic types. Only pydantic calls this code, so it is not a dependency.

Validation and serialization go through our codec, so that pydantic accepts and writes
exactly what ``from_data`` and ``to_data`` do. The inner core schema is never run. It is there to
describe the JSON, so that pydantic can name each type in OpenAPI and can discriminate unions.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import attrs

from quickquash.cards.card import Card, pydantic_serializer
from quickquash.errors import RecordError
from quickquash.serialization import codec, forms, registry
from quickquash.serialization.forms import CustomForm, Data
from quickquash.serialization.hints import Hint, origin
from quickquash.serialization.schema import Schema, SchemaWriter

if TYPE_CHECKING:
    from pydantic_core.core_schema import SerializationInfo, ValidationInfo

_Select = Callable[[Data], Data]
_CORE_TYPES = {"null": "none", "boolean": "bool", "integer": "int", "number": "float"}


class _Tag:
    """pydantic reads a discriminator as an attribute. Unlike a property, this yields to a field."""

    def __get__(self, instance: object, owner: type) -> str | None:
        return forms.tag_of(owner)


class Serializable(CustomForm):
    """A class that pydantic can validate and serialize.

    Your own house rules go in the validation context, as ``{"house_rules": [...]}``.
    """

    __slots__ = ()

    if not TYPE_CHECKING:
        type = _Tag()

    @property
    def __pydantic_serializer__(self) -> object:
        """pydantic looks here for a value that it has no annotation for, or is told to ignore."""
        return pydantic_serializer(_wrapping(_serialize))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Hint, handler: object) -> Schema:
        from pydantic_core import PydanticSerializationUnexpectedValue

        hint = source if origin(source) is cls else cls

        def validate(data: object, _: object, info: "ValidationInfo") -> object:
            if isinstance(data, cls):
                return data
            with registry.using(_supplied(info.context), placeholders=True):
                if isinstance(data, dict) and forms.tag_of(cls) != data.get("type"):
                    value = _read_as_tagged(data)
                    if isinstance(value, cls):
                        return value
                if not attrs.has(cls):
                    raise RecordError("To read events, use the type quash.Event or quicky.Event.")
                return codec.read(data, hint, cls.__name__)

        def serialize(value: object, select: _Select, info: "SerializationInfo") -> Data:
            if not isinstance(value, cls):  # In a union, pydantic then tries the next member.
                raise PydanticSerializationUnexpectedValue(f"Expected {cls.__name__}")
            return _serialize(value, select, info)

        return {
            "type": "function-wrap",
            "function": {"type": "with-info", "function": validate},
            "schema": _described(cls, hint),
            "serialization": _wrapping(serialize),
        }


def _described(cls: type, hint: Hint) -> Schema:
    """The core schema of a class. That of a base class, such as ``View``, allows more fields."""
    writer = SchemaWriter({})
    if not attrs.has(cls):  # Event has no fields, and only its subclasses have a tag.
        tagged = {"properties": {"type": {"type": "string"}}, "required": ["type"]}
        return {**_core_schema(tagged, writer), "extra_behavior": "allow"}
    described = _core_schema(writer.schema_of(hint), writer)
    subclasses = cls.__subclasses__()
    our_subclasses = [each for each in subclasses if each.__module__.startswith("quickquash.")]
    is_tagged = bool(forms.tag_of(cls))
    if is_tagged and our_subclasses:
        tags = dict.fromkeys(map(forms.tag_of, [cls, *our_subclasses]))
        described["fields"]["type"]["schema"]["expected"] = list(tags)
    is_base_class = bool(our_subclasses if is_tagged else subclasses)
    if is_base_class and "fields" in described:
        described["extra_behavior"] = "allow"
    return described


def _wrapping(serialize: Callable[..., Data]) -> Schema:
    """The schema that has pydantic serialize a value with this function."""
    anything = {"type": "any"}
    return {"type": "function-wrap", "function": serialize, "info_arg": True, "schema": anything}


def _serialize(value: object, select: _Select, info: "SerializationInfo") -> Data:
    """``select`` applies ``include`` and ``exclude``."""
    data = codec.write(value)
    if info.exclude_none or info.exclude_defaults:
        _prune(value, data, info)
    return select(data)


def _prune(value: object, data: Data, info: "SerializationInfo") -> None:
    """Remove from the data what ``exclude_none`` and ``exclude_defaults`` leave out."""
    if proxy := forms.proxy_for(type(value)):
        value = proxy.to_proxy(value)
    if isinstance(value, tuple | list):
        for item, item_data in zip(value, data, strict=True):
            _prune(item, item_data, info)
    elif attrs.has(cls := type(value)):
        for field in attrs.fields(cls):
            item = getattr(value, field.name)
            is_default = info.exclude_defaults and item == field.default
            if is_default or (info.exclude_none and item is None):
                data.pop(field.name, None)
            elif field.name in data:
                _prune(item, data[field.name], info)


def _supplied(context: object) -> Iterable[object]:
    """The hooks and house rules that the caller gave as pydantic's validation context."""
    given = context if isinstance(context, dict) else {}
    return (*given.get("hooks", ()), *given.get("house_rules", ()))


def _read_as_tagged(data: dict[str, Data]) -> object:
    """pydantic reports an error for each member of a union, and the first is the one that is read.

    So a member that the data was never meant for reports what is really wrong with the data.
    """
    tag = data.get("type")
    meant = {cls for cls in registry.subclasses(Serializable) if forms.tag_of(cls) == tag}
    if not tag or len(meant) != 1:
        return None
    (cls,) = meant
    return codec.read(data, cls, cls.__name__)


def _with_defaults_optional(cls: type, core_schema: Schema, handler: Any) -> Schema:
    """We write nearly every field, but a field that has a default may be missing when we read."""
    schema: Schema = handler(core_schema)
    if handler.mode == "validation" and attrs.has(cls):
        described = handler.resolve_ref_schema(schema)
        optional = {field.name for field in attrs.fields(cls) if field.default is not attrs.NOTHING}
        if "required" in described:
            described["required"] = [name for name in described["required"] if name not in optional]
    return schema


def _core_schema(schema: Schema, writer: SchemaWriter) -> Schema:
    """The core schema from which pydantic writes this JSON Schema again."""

    def inner(part: Schema) -> Schema:
        return _core_schema(part, writer)

    match schema:
        case {"default": default, **rest}:
            return {"type": "default", "schema": inner(rest), "default": default}
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            definition = writer.definitions[name]
            hint = writer.hints[name]
            cls = origin(hint)
            unique = f"{cls.__module__}.{cls.__name__}:{abs(hash(hint))}"
            texts = {"title": cls.__name__, "description": definition.get("description", "")}
            ref = "Card" if cls is Card else unique
            metadata = {
                "pydantic_js_updates": texts,
                "pydantic_js_functions": [partial(_with_defaults_optional, cls)],
            }
            return {**inner(definition), "ref": ref, "metadata": metadata}
        case {"anyOf": choices}:
            return {"type": "union", "choices": [*map(inner, choices)]}
        case {"const": value}:
            return {"type": "literal", "expected": [value]}
        case {"enum": values}:
            return {"type": "literal", "expected": values}
        case {"properties": properties, "required": required}:
            fields = {}
            for name, part in properties.items():
                field = {"schema": inner(part), "required": name in required}
                fields[name] = {"type": "typed-dict-field", **field}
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
