"""Converting the library's values to plain JSON data, and back.

Writing goes by what a value is. Reading goes by the declared type, through a private cattrs
converter. That converter is strict: by default cattrs would read "false" as true, and 1.9 as 1.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

import attrs

from quickquash.cards.card import Card
from quickquash.checks import plain_value
from quickquash.errors import CardError, QuickquashError, RecordError
from quickquash.serialization import forms, registry
from quickquash.serialization.forms import Data
from quickquash.serialization.hints import (
    Hint,
    cache_by_class,
    field_types,
    members,
    origin,
    type_variables,
)
from quickquash.wording import listed, quote

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
Reader = Callable[[Data, Hint], object]

_JSON_NAMES = {
    type(None): "null",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
}
_SCALARS = frozenset([type(None), bool, int, str])
NOT_FINITE = ("Infinity", "-Infinity", "NaN")  # JSON has no such numbers, so they are text.

_INEXACT = 2**53  # JavaScript rounds whole numbers from here on, so a save holds them as text.
_LARGE_NUMBER = "-?[0-9]{16,400}"  # _INEXACT has 16 digits. The upper limit keeps int() quick.


def write(value: object) -> Data:
    """Any value as JSON data."""
    cls = type(value)
    if cls in _SCALARS:
        return value
    return _writer_for(cls)(value)


@cache_by_class  # A log has thousands of values, of a few classes.
def _writer_for(cls: type) -> Callable[[Any], Data]:
    """The function that writes values of this class."""
    if cls is Card:
        return attrgetter("_text")
    if issubclass(cls, tuple | list):
        return lambda items: [write(item) for item in items]
    if cls is float:
        return _write_float
    if issubclass(cls, Enum):
        return lambda member: write(member.value)
    if proxy := forms.proxy_for(cls):
        return lambda value: write(proxy.to_proxy(value))
    if attrs.has(cls):
        return _object_writer(cls)
    if issubclass(cls, frozenset | set):
        return lambda items: _in_fixed_order([write(item) for item in items])
    if issubclass(cls, Mapping):
        return lambda mapping: {str(write(key)): write(item) for key, item in mapping.items()}
    return _write_foreign


def _write_float(number: float) -> Data:
    text = json.dumps(number)
    return text if text in NOT_FINITE else number


def _object_writer(cls: type) -> Callable[[object], Data]:
    """The function that writes an attrs class: its label, and then its fields."""
    label = forms.label_of(cls)
    fields = forms.stored_fields(cls)

    def write_object(value: object) -> Data:
        data = label.copy()
        for name, omits_default, default in fields:
            item = getattr(value, name)
            if not (omits_default and item == default):
                data[name] = item if type(item) in _SCALARS else write(item)
        return data

    return write_object


def _write_foreign(value: object) -> Data:
    """Write a value of a class that we do not know, if it stands for a plain one."""
    plain = plain_value(value)  # It may be one of NumPy's numbers.
    if type(plain) not in _SCALARS:
        raise RecordError(f"There is no JSON form for {quote(value)}.")
    return plain


def _in_fixed_order(items: list[Data]) -> list[Data]:
    """A set's items. Released saves have them in their natural order, if they have one."""
    items.sort(key=json.dumps)
    try:
        return sorted(items)
    except TypeError:
        return items


def read(data: object, cls: type[T], what: str, at: str = "") -> T:
    """The value in the data, or else a RecordError that says what is wrong and where."""
    try:
        return _converter().structure(data, cls)
    except Exception as error:
        raise RecordError(_complaint(error, what, at)) from None


def _complaint(error: Exception, what: str, at: str) -> str:
    """One sentence for the tree of errors that cattrs raises: the first fault, and its place."""
    from cattrs import transform_error  # Slow to import, and only JSON needs it.

    # A missing rule or hook comes before any other fault, since it may well be their cause.
    unknown_names = ExceptionGroup("", [error]).subgroup(registry.UnknownNameError)
    if unknown_names:
        return str(_first(unknown_names))
    first_fault = transform_error(error, format_exception=_fault)[0]  # As in "fault @ $.path".
    fault, _, inner_path = first_fault.rpartition(" @ $")
    path = at + inner_path
    place = f" (at {path.lstrip('.')})" if path else ""
    return f"Cannot read {what}{place}: {fault.rstrip('.')}."


def tagged_reader(classes: Sequence[type[T]]) -> Callable[[Data, str], T]:
    """A function like ``read``, for data whose ``"type"`` chooses one of the classes."""
    variant_of = _variant_finder(classes)

    def read_tagged(data: Data, what: str) -> T:
        try:
            cls: type[T] = variant_of(data)
        except RecordError as error:
            raise RecordError(f"Cannot read {what}: {error}.") from None
        return read(data, cls, what)

    return read_tagged


def _variant_finder(choices: Sequence[Hint]) -> Callable[[Data], Hint]:
    """A function that says which of the types an object's label names."""
    by_tag = {forms.tag_of(choice): choice for choice in choices}

    def variant_of(data: Data) -> Hint:
        tag = _exactly(data, dict).get("type")
        if isinstance(tag, str) and tag in by_tag:
            return by_tag[tag]
        return forms.variant_named(data, choices)  # An extensible class's variants can change.

    return variant_of


def for_javascript(data: Data, large: Callable[[int], object] = str) -> Data:
    """The data in a form that JavaScript can parse and write again without changing it.

    It has one type of number, so it writes 1.0 as 1, and it rounds ``large`` whole numbers.
    """
    if type(data) is str:
        return data
    if type(data) is dict:
        return {key: for_javascript(value, large) for key, value in data.items()}
    if type(data) is list:
        return [for_javascript(item, large) for item in data]
    if type(data) is float and data.is_integer() and abs(data) < _INEXACT:
        return int(data)
    if type(data) is int and abs(data) >= _INEXACT:
        return large(data)
    return data


def _first(error: BaseException) -> BaseException:
    """The first error in a tree of exception groups."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    return error


def _fault(error: BaseException, _: object) -> str:
    """Say what is wrong with one value. The text of a user's own exception is never repeated."""
    if isinstance(error, QuickquashError):
        return str(error)
    if extra := getattr(error, "extra_fields", None):
        return f"unknown field {min(map(quote, extra))}"
    if isinstance(error, KeyError):
        return "the field is missing"
    return "the value is not valid"


@cache
def _converter() -> "Converter":
    """cattrs, set up to convert nothing: the text "1" is not a number, and 1 is not true."""
    from cattrs import Converter

    converter = Converter()
    for scalar in (bool, int, float, str, Enum):
        converter.register_structure_hook(scalar, _read_scalar)
    converter.register_structure_hook(Card, lambda data, _: Card.parse(_exactly(data, str)))
    converter.register_structure_hook_factory(lambda cls: attrs.has(origin(cls)), _object_reader)
    readers: list[tuple[Callable[[Hint], bool], Reader]] = [
        (lambda hint: hint in (None, type(None)), lambda data, _: _exactly(data, type(None))),
        (lambda hint: origin(hint) is Literal, _read_choice),
        (lambda hint: origin(hint) in forms.MAPPINGS, _read_mapping),
        (lambda hint: origin(hint) in forms.PROXIES, _read_proxy),
    ]
    for applies, reader in readers:
        converter.register_structure_hook_func(applies, reader)
    # A log has thousands of these, so what follows from the type is worked out only once.
    converter.register_structure_hook_factory(
        lambda hint: origin(hint) in forms.SEQUENCES, _sequence_reader
    )
    converter.register_structure_hook_factory(
        lambda hint: members(hint) != (hint,) or registry.is_extensible(hint), _union_reader
    )
    return converter


def _read(data: Data, hint: Hint) -> object:
    return _converter().structure(data, hint)


def _exactly(data: Data, json_type: type[T]) -> T:
    """The data, if it has this very type. ``True`` does not pass for an ``int``."""
    if type(data) is not json_type:
        raise RecordError(f"expected {_JSON_NAMES[json_type]}, not {quote(data)}")
    return data


def _read_scalar(data: Data, hint: Hint) -> object:
    """cattrs goes by base class, so it sends an enum here whichever other base that has."""
    if issubclass(hint, Enum):
        return _read_choice(data, hint)
    if issubclass(hint, float):
        if type(data) is int or data in NOT_FINITE:
            return float(data)
        return _exactly(data, float)
    if hint is int and _is_large_number_as_text(data):
        return int(data)
    return _exactly(data, hint)


def _is_large_number_as_text(data: Data) -> bool:
    """Whether this is what ``for_javascript`` makes of a large whole number."""
    if type(data) is not str or not re.fullmatch(_LARGE_NUMBER, data):
        return False
    return abs(int(data)) >= _INEXACT


def _read_choice(data: Data, hint: Hint) -> object:
    """Read a member of an enum, or one of a ``Literal``'s values."""
    choices = get_args(hint) or list(hint)
    for choice in choices:
        written = write(choice)
        if type(data) is type(written) and data == written:
            return choice
    expected = listed(map(str, write(choices)), "or")
    raise RecordError(f"expected {expected}, not {quote(data)}")


def _sequence_reader(hint: Hint) -> Reader:
    """The function that reads a JSON list as this tuple, list or set."""
    build = tuple if origin(hint) is Sequence else origin(hint)
    types = get_args(hint) or (Any,)
    is_fixed = forms.is_fixed_tuple(hint)

    def read_sequence(data: Data, _: Hint) -> object:
        length = len(_exactly(data, list))
        if is_fixed and length != len(types):
            raise RecordError(f"expected {len(types)} items, not {length}")
        item_types = types if is_fixed else types[:1] * length
        return build(map(_read, data, item_types))

    return read_sequence


def _read_mapping(data: Data, hint: Hint) -> object:
    key_type, item_type = get_args(hint) or (Any, Any)
    mapping = {}
    for text, item in _exactly(data, dict).items():
        mapping[_read_key(text, key_type)] = _read(item, item_type)
    return mapping


def _read_key(text: str, hint: Hint) -> object:
    try:
        return _read(text, hint)
    except RecordError:  # JSON keys are text, even those that were numbers.
        return _read(int(text), hint)


def _read_proxy(data: Data, hint: Hint) -> object:
    return forms.PROXIES[origin(hint)].from_proxy(_read(data, forms.json_type(hint)))


def _union_reader(hint: Hint) -> Reader:
    """The function that reads a union: by label if every member has one, or else in order."""
    choices = [each for each in members(hint) if each is not type(None)]
    is_optional = type(None) in members(hint)
    are_tagged = all(forms.tag_of(each) or registry.is_extensible(each) for each in choices)
    variant_of = _variant_finder(choices) if are_tagged else None

    def read_union(data: Data, _: Hint) -> object:
        if data is None and is_optional:
            return None
        if variant_of:
            return _read(data, variant_of(data))
        for choice in choices[:-1]:
            with suppress(RecordError, ExceptionGroup, CardError):
                return _read(data, choice)
        return _read(data, choices[-1])

    return read_union


def _object_reader(hint: Hint) -> Reader:
    """The function that reads an attrs class, after any migration and a check of its label."""
    from cattrs.gen import make_dict_structure_fn, override

    def field_reader(field_type: Hint) -> Hint:
        # A class may hold itself, so the field's own reader cannot be made yet.
        structure = _converter().structure
        return override(struct_hook=lambda data, _: structure(data, field_type))

    cls = origin(hint)
    # cattrs does not follow type variables through base classes, so it is told each field's type.
    fields = {name: field_reader(each) for name, each in field_types(hint).items()}
    variables = type_variables(cls)
    filled = cls[(Any,) * len(variables)] if variables else cls
    read_fields = make_dict_structure_fn(
        filled, _converter(), _cattrs_forbid_extra_keys=True, **fields
    )
    label = forms.label_of(cls)

    def read_object(data: Data, _: Hint) -> object:
        fields = dict(forms.migrated(cls, _exactly(data, dict)))
        for key, word in label.items():
            if fields.pop(key, None) != word:
                raise RecordError(f'"{key}" must be "{word}"')
        value = read_fields(fields, cls)
        return value._after_reading() if isinstance(value, forms.CustomForm) else value

    return read_object
