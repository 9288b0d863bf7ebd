"""Between the library's values and plain JSON data."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

import attrs

from quickquash.cards.card import Card
from quickquash.engine.hook import Hook
from quickquash.errors import QuickquashError, RecordError
from quickquash.wording import listed, quote

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

_JSON_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def to_data(value: object) -> dict[str, Any]:
    """A view, event, action, outcome, combo or rules as plain JSON data with a ``"type"`` tag.

    >>> to_data(quicky.Steal("K♠", victim=1))
    {'type': 'steal', 'wild': 'Ks', 'victim': 1}
    """
    if not hasattr(type(value), "tag"):
        raise RecordError(f"to_data takes a view, event, action or outcome, not {quote(value)}.")
    return unstructure(value)


def unstructure(value: object) -> dict[str, Any]:
    data: dict[str, Any] = _converter().unstructure(value)
    return data


def structure(data: object, cls: type[T], what: str) -> T:
    from cattrs import transform_error

    try:
        return _converter().structure(data, cls)
    except Exception as error:
        fault, _, path = transform_error(error, format_exception=_fault)[0].rpartition(" @ $")
        place = f" (at {path.lstrip('.')})" if path else ""
        raise RecordError(f"Cannot read {what}{place}: {fault.rstrip('.')}.") from None


def structure_tagged(data: object, classes: Iterable[Any], what: str) -> Any:
    by_tag = {cls.tag: cls for cls in classes}
    if not isinstance(data, dict):
        raise RecordError(f"Cannot read {what}: expected an object, not {quote(data)}.")
    tag = data.get("type")
    if not isinstance(tag, str) or tag not in by_tag:
        known = listed((f'"{name}"' for name in by_tag), "or")
        raise RecordError(f'Cannot read {what}: "type" must be {known}, not {quote(tag)}.')
    return structure(data, by_tag[tag], what)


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


def _member(data: object, enum: type[StrEnum]) -> StrEnum:
    if _exactly(data, str) not in list(enum):
        raise RecordError(f"expected {listed(enum, 'or')}, not {quote(data)}")
    return enum(str(data))


def _hook(data: object, _: object) -> Hook[Any]:
    if not isinstance(data, Hook):  # The loader has put the caller's hooks in place of names.
        raise RecordError(f"expected a hook's name, not {quote(data)}")
    return data


def _origin(cls: Any) -> Any:
    return get_origin(cls) or cls


def _is_hook(cls: Any) -> bool:
    return _origin(cls) is Hook


def _is_record(cls: Any) -> bool:
    return not _is_hook(cls) and attrs.has(_origin(cls))


@cache
def _converter() -> "Converter":
    """Private and strict: by default cattrs would read "false" as true, and 1.9 as seat 1."""
    from cattrs import Converter  # Slow to import, and a program without JSON never needs it.

    converter = Converter(unstruct_collection_overrides={frozenset: sorted})
    converter.register_unstructure_hook(str, str)
    converter.register_unstructure_hook(Card, str)
    converter.register_unstructure_hook_func(_is_hook, lambda hook: hook.name)
    converter.register_unstructure_hook_factory(_is_record, lambda cls: _writer(cls, converter))

    for json_type in (bool, int, str):
        converter.register_structure_hook(json_type, _exactly)
    converter.register_structure_hook(StrEnum, _member)
    converter.register_structure_hook(Card, lambda data, _: Card.parse(_exactly(data, str)))
    converter.register_structure_hook_func(_is_hook, _hook)
    converter.register_structure_hook_func(
        lambda cls: _origin(cls) in (tuple, list, frozenset),
        lambda data, cls: _origin(cls)(
            converter.structure(item, get_args(cls)[0]) for item in _exactly(data, list)
        ),
    )
    converter.register_structure_hook_factory(_is_record, lambda cls: _reader(cls, converter))
    return converter


def _writer(cls: Any, converter: "Converter") -> Callable[[Any], dict[str, Any]]:
    from cattrs.gen import make_dict_unstructure_fn

    cls = _origin(cls)
    # A state leaves out its defaults, so that it can gain a field without changing old digests.
    is_state = "seed" in attrs.fields_dict(cls)
    write = make_dict_unstructure_fn(cls, converter, _cattrs_omit_if_default=is_state)
    tag = getattr(cls, "tag", None)
    return write if tag is None else lambda value: {"type": tag, **write(value)}


def _reader(cls: Any, converter: "Converter") -> Callable[[Any, Any], Any]:
    from cattrs.gen import make_dict_structure_fn

    read = make_dict_structure_fn(cls, converter, _cattrs_forbid_extra_keys=True)
    tag = getattr(cls, "tag", None)

    def read_object(data: object, _: object) -> Any:
        fields = dict(_exactly(data, dict))
        if tag is not None and fields.pop("type", None) != tag:
            raise RecordError(f'"type" must be "{tag}"')
        return read(fields, cls)

    return read_object
