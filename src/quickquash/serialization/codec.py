"""Between the library's values and plain JSON data."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

import attrs

from quickquash.cards.card import Card
from quickquash.checks import plain_value
from quickquash.engine.hooks import Hook
from quickquash.engine.house.rule import HouseAction, HouseRule
from quickquash.engine.house.state import Moment
from quickquash.engine.legality import LegalActions
from quickquash.errors import QuickquashError, RecordError
from quickquash.serialization import registry as known
from quickquash.serialization.hints import field_types, members, origin
from quickquash.wording import listed, quote

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")


_JSON_NAMES = {
    type(None): "null",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
}
_SCALARS = (type(None), bool, int, float, str)


def write(value: Any) -> Any:
    """Any value as JSON data. This goes by what the value is, so it needs no declared types."""
    cls = type(value)
    if cls in _SCALARS:
        return value
    if cls is Card:
        return str(value)
    if isinstance(value, tuple | list):
        return [write(item) for item in value]
    if isinstance(value, Enum):
        return write(value.value)
    if cls is Hook:
        return value.name
    if attrs.has(cls):
        data = label_of(cls)
        for field in attrs.fields(cls):
            item = getattr(value, field.name)
            if field.init and not (is_optional(field) and item == field.default):
                data[field.name] = write(item)
        return data
    if isinstance(value, frozenset | set):
        return sorted(map(write, value))
    if isinstance(value, Mapping):
        return {str(write(key)): write(item) for key, item in value.items()}
    if type(plain := plain_value(value)) in _SCALARS:
        return plain
    if isinstance(value, LegalActions | QuickquashError):
        from quickquash.engine.data.summaries import Error, Legal

        return write(Legal.of(value) if isinstance(value, LegalActions) else Error.of(value))
    raise RecordError(f"There is no JSON form for {quote(value)}.")


def label_of(cls: Any) -> dict[str, Any]:
    """What tells this class's JSON objects from others', if anything does."""
    if issubclass(cls, HouseRule):
        return {"name": cls.name}
    return {"type": cls.tag} if hasattr(cls, "tag") else {}


def is_optional(field: "attrs.Attribute[Any]") -> bool:
    return "omit_default" in field.metadata


def without_defaults(value: attrs.AttrsInstance) -> dict[str, object]:
    """The fields that differ from their defaults."""
    pairs = ((field, getattr(value, field.name)) for field in attrs.fields(type(value)))
    return {field.name: item for field, item in pairs if item != field.default}


def read(data: object, cls: type[T], what: str, at: str = "") -> T:
    """Strictly, or else a RecordError that says where in the data the fault is."""
    from cattrs import transform_error

    try:
        return _converter().structure(data, cls)
    except known.UnknownNameError as error:
        raise RecordError(str(error)) from None
    except Exception as error:
        if isinstance(error, ExceptionGroup) and (
            unknown := error.subgroup(known.UnknownNameError)
        ):
            raise RecordError(str(_first(unknown))) from None
        fault, _, path = transform_error(error, format_exception=_fault)[0].rpartition(" @ $")
        place = f" (at {(at + path).lstrip('.')})" if at or path else ""
        raise RecordError(f"Cannot read {what}{place}: {fault.rstrip('.')}.") from None


def read_tagged(data: object, classes: Iterable[type[T]], what: str) -> T:
    try:
        cls: type[T] = _tagged_class(data, classes)
    except RecordError as error:
        raise RecordError(f"Cannot read {what}: {error}.") from None
    return read(data, cls, what)


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


def _fault(error: BaseException, _: object) -> str:
    if isinstance(error, QuickquashError):
        return str(error)
    if extra := getattr(error, "extra_fields", None):
        return f"unknown field {min(map(quote, extra))}"
    return "the field is missing" if isinstance(error, KeyError) else "the value is not valid"


def _exactly(data: Any, json_type: type[T]) -> T:
    if type(data) is not json_type:
        raise RecordError(f"expected {_JSON_NAMES[json_type]}, not {quote(data)}")
    return data


def _number(data: Any, _: object) -> float:
    return float(data) if type(data) is int else _exactly(data, float)


def _choice(data: object, cls: Any) -> object:
    choices = get_args(cls) or list(cls)
    for choice in choices:
        if type(data) is type(write(choice)) and data == write(choice):
            return choice
    raise RecordError(f"expected {listed(map(str, write(choices)), 'or')}, not {quote(data)}")


def _hook(data: object, _: object) -> Hook[Any]:
    if not isinstance(data, str):
        raise RecordError(f"expected a hook's name, not {quote(data)}")
    return known.hook_named(data)


def _tagged_class(data: object, classes: Iterable[Any]) -> Any:
    by_tag = {origin(cls).tag: cls for cls in classes}
    tag = _exactly(data, dict).get("type")
    if not isinstance(tag, str) or tag not in by_tag:
        tags = listed((f'"{name}"' for name in by_tag), "or")
        raise RecordError(f'"type" must be {tags}, not {quote(tag)}')
    return by_tag[tag]


def concrete(hints: Iterable[Any]) -> list[Any]:
    """The classes that these types allow, with unions and open base classes spelt out."""
    from quickquash.engine.house.moments import MOMENTS

    classes: list[Any] = []
    for member in (member for hint in hints for member in members(hint)):
        if member is HouseAction:
            classes += known.action_classes()
        else:
            classes += MOMENTS if member is Moment else [member]
    return classes


def _is_tagged_choice(hint: Any) -> bool:
    is_union = len(members(hint)) > 1 and all(
        hasattr(origin(m), "tag") or m is HouseAction for m in members(hint)
    )
    return is_union or hint in (HouseAction, Moment)


def wire_type(hint: Any) -> Any:
    """Legal actions travel as a summary."""
    from quickquash.engine.data.summaries import Legal

    summary: Any = Legal
    return summary[get_args(hint)] if origin(hint) is LegalActions else hint


@cache
def _converter() -> "Converter":
    """Private and strict: by default cattrs would read "false" as true, and 1.9 as seat 1."""
    from cattrs import Converter  # Slow to import, and a program without JSON never needs it.

    converter = Converter()

    def sequence(data: object, cls: Any) -> object:
        item_type = get_args(cls)[0]
        return origin(cls)(converter.structure(item, item_type) for item in _exactly(data, list))

    def mapping(data: object, cls: Any) -> object:
        key_type, item_type = get_args(cls)
        return {
            converter.structure(key, key_type): converter.structure(item, item_type)
            for key, item in _exactly(data, dict).items()
        }

    def house_rule(data: object, _: object) -> object:
        return converter.structure(data, known.rule_named(_exactly(data, dict).get("name")))

    def tagged(data: object, hint: Any) -> object:
        return converter.structure(data, _tagged_class(data, concrete([hint])))

    for json_type in (bool, int, str):
        converter.register_structure_hook(json_type, _exactly)
    converter.register_structure_hook(float, _number)
    for enum in (StrEnum, IntEnum):  # Or they would be read as their other base.
        converter.register_structure_hook(enum, _choice)
    converter.register_structure_hook(Card, lambda data, _: Card.parse(_exactly(data, str)))
    converter.register_structure_hook_factory(
        lambda cls: attrs.has(origin(cls)), lambda cls: _reader(cls, converter)
    )
    for applies, hook in [
        (lambda cls: cls in (None, type(None)), lambda data, _: _exactly(data, type(None))),
        (lambda cls: isinstance(cls, type(Enum)) or origin(cls) is Literal, _choice),
        (lambda cls: origin(cls) in (tuple, list, frozenset), sequence),
        (lambda cls: origin(cls) in (dict, Mapping), mapping),
        (lambda cls: origin(cls) is Hook, _hook),
        (lambda cls: cls is HouseRule, house_rule),
        (_is_tagged_choice, tagged),
    ]:
        converter.register_structure_hook_func(applies, hook)
    return converter


def _reader(hint: Any, converter: "Converter") -> Callable[[Any, Any], Any]:
    from cattrs.gen import make_dict_structure_fn, override

    def field_reader(field_type: Any) -> Any:
        return override(struct_hook=lambda data, _: converter.structure(data, field_type))

    cls = origin(hint)
    # cattrs does not follow type variables through base classes, so it is told each field's type.
    fields = {
        name: field_reader(wire_type(field_type)) for name, field_type in field_types(hint).items()
    }
    variables = getattr(cls, "__parameters__", ())
    filled = cls[(Any,) * len(variables)] if variables else cls
    read_fields = make_dict_structure_fn(
        filled, converter, _cattrs_forbid_extra_keys=True, **fields
    )
    label = label_of(cls)

    def read_object(data: object, _: object) -> Any:
        fields = dict(_exactly(data, dict))
        for key, word in label.items():
            if fields.pop(key, None) != word:
                raise RecordError(f'"{key}" must be "{word}"')
        value = read_fields(fields, cls)
        if check := getattr(value, "_check_read", None):
            check()
        return value

    return read_object
