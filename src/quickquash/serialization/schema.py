"""JSON Schema for a type, made from the same annotations that the codec reads."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import Any, Literal, get_args

import attrs

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.errors import RecordError
from quickquash.serialization import codec, forms, registry
from quickquash.serialization.forms import Data
from quickquash.serialization.hints import Hint, field_types, members, origin
from quickquash.wording import first_paragraph

Schema = dict[str, Data]

_SCALARS = {type(None): "null", bool: "boolean", int: "integer", str: "string"}


class SchemaWriter:
    """Writes schemas, and collects a named definition for each class that they use."""

    def __init__(
        self, names: Mapping[str, Hint], is_wanted: Callable[[type], bool] = lambda cls: True
    ) -> None:
        """``names`` are fixed in advance. ``is_wanted`` picks an extensible class's variants."""
        self.definitions: dict[str, Schema] = {}
        self.hints: dict[str, Hint] = {}
        self._is_wanted = is_wanted
        self._names = {_key(hint): name for name, hint in names.items()}

    def define(self, name: str, hint: Hint) -> None:
        """Add a definition under this name, unless there is one."""
        if name not in self.definitions:
            self.hints[name] = hint
            self.definitions[name] = {}  # Reserved, in case the type refers to itself.
            self.definitions[name] = {"title": name, **self._expand(hint)}

    def schema_of(self, hint: Hint) -> Schema:
        """The schema of a type. That of a class is a reference to its definition."""
        hint = forms.json_type(hint)
        cls = origin(hint)
        key = _key(hint)
        if key not in self._names:
            if not (cls is Card or isinstance(cls, type(Enum)) or attrs.has(cls)):
                return self._expand(hint)
            name = cls.__name__
            while name in self._names.values():
                name += "_"
            self._names[key] = name
        self.define(self._names[key], hint)
        return reference(self._names[key])

    def _expand(self, hint: Hint) -> Schema:
        """The schema of a type, written out in place of a reference."""
        cls = origin(hint)
        arguments = get_args(hint)
        if members(hint) != (hint,):
            return self._any_of(members(hint))
        if registry.is_extensible(cls):
            return self._any_of(self._variants(cls))
        if cls is float:
            return {"anyOf": [{"type": "number"}, {"enum": list(codec.NOT_FINITE)}]}
        if hint is None or cls in _SCALARS:
            return {"type": _SCALARS.get(cls, "null")}
        if cls is Card:
            return {"enum": codec.write(list(EVERY_CARD))}
        if cls is Literal:
            return {"enum": codec.write(arguments)}
        if isinstance(cls, type(Enum)):
            return {"enum": codec.write(list(cls))}
        if forms.is_fixed_tuple(hint):
            items = [self.schema_of(each) for each in arguments]
            size = len(arguments)
            return {"type": "array", "prefixItems": items, "minItems": size, "maxItems": size}
        if cls in forms.SEQUENCES:
            return {"type": "array", "items": self.schema_of(arguments[0] if arguments else Any)}
        if cls in forms.MAPPINGS:
            values = self.schema_of(arguments[1] if arguments else Any)
            return {"type": "object", "additionalProperties": values}
        if attrs.has(cls):
            return self._object(hint)
        if hint is Any:
            return {}
        raise RecordError(f"There is no JSON form for the type {hint!r}.")

    def _object(self, hint: Hint) -> Schema:
        cls = origin(hint)
        properties: Schema = {key: {"const": word} for key, word in forms.label_of(cls).items()}
        properties |= {name: self.schema_of(each) for name, each in field_types(hint).items()}
        required = list(properties)
        for field in attrs.fields(cls):
            if field.init and forms.omits_default(field):
                properties[field.name]["default"] = codec.write(field.default)
                required.remove(field.name)
        return {
            "description": first_paragraph(cls.__doc__),
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": False,
        }

    def _any_of(self, hints: Iterable[Hint]) -> Schema:
        # A base class with no variants is left out, since generators read "nothing" as "anything".
        kept = [each for each in hints if not registry.is_extensible(each) or self._variants(each)]
        if not kept:
            return {"not": {}}
        return {"anyOf": [self.schema_of(each) for each in kept]}

    def _variants(self, base: type) -> list[type]:
        return [cls for cls in dict.fromkeys(forms.variants([base])) if self._is_wanted(cls)]


def _key(hint: Hint) -> object:
    """A kind of message has one definition, whatever its type arguments are."""
    return origin(hint) if forms.tag_of(hint) else hint


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
