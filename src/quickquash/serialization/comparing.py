"""Comparing a value with the data that was stored of it, or with the value that came back."""

from collections.abc import Mapping, Set
from math import isnan
from types import NoneType

import attrs

from quickquash.cards.card import Card
from quickquash.serialization import codec, forms
from quickquash.serialization.forms import Data


def agrees(value: object, stored: Data) -> bool:
    """Whether the value is what the data says, as far as the data goes.

    A class may have gained a field since the data was stored. Such a field can have any value.
    """
    cls = type(value)
    if cls is Card:
        return bool(str(value) == stored)
    if cls in (int, str, bool, NoneType) and value == stored:
        return True
    if isinstance(value, tuple | list):
        is_alike = type(stored) is list and len(value) == len(stored)
        return is_alike and all(map(agrees, value, stored))
    if attrs.has(cls) and not forms.proxy_for(cls):
        return type(stored) is dict and _object_agrees(value, stored)
    if codec.for_javascript(codec.write(value)) == stored:
        return True
    if isinstance(value, Mapping):
        return type(stored) is dict and _mapping_agrees(value, stored)
    if isinstance(value, Set):
        return type(stored) is list and _set_agrees(value, stored)
    return False


def _object_agrees(value: object, stored: dict[str, Data]) -> bool:
    cls = type(value)
    unmatched = dict(forms.migrated(cls, stored))
    for key, word in forms.label_of(cls).items():
        if unmatched.pop(key, None) != word:
            return False
    ignored = value._fields_not_compared() if isinstance(value, forms.CustomForm) else ()
    for field in forms.stored_fields(cls):
        item = getattr(value, field.name)
        if field.name in ignored:
            unmatched.pop(field.name, None)
        elif field.name in unmatched:
            if not agrees(item, unmatched.pop(field.name)):
                return False
        elif field.omits_default and item != field.default:
            return False  # Leaving this field out is how the data says that it has its default.
    return not unmatched


def _mapping_agrees(value: Mapping[object, object], stored: dict[str, Data]) -> bool:
    items = {str(codec.write(key)): item for key, item in value.items()}
    return items.keys() == stored.keys() and all(agrees(items[key], stored[key]) for key in items)


def _set_agrees(value: Set[object], stored: list[Data]) -> bool:
    if len(value) != len(stored):
        return False
    return all(any(agrees(item, data) for item in value) for data in stored)


def changed_field(value: object, returned: object, ignoring: type) -> str | None:
    """Where a value differs from the one that came back, as in "State.pile", if it does.

    The text is empty if the difference is not within any field. Values of the class ``ignoring``
    are not compared.
    """
    cls = type(value)
    if cls is ignoring or value == returned:
        return None
    if _is_nan(value) and _is_nan(returned):
        return None
    if cls is not type(returned):
        return ""
    if attrs.has(cls):
        for field in attrs.fields(cls):
            if not field.eq:
                continue
            item = getattr(value, field.name)
            inner = changed_field(item, getattr(returned, field.name), ignoring)
            if inner is not None:
                return inner or f"{cls.__name__}.{field.name}"
        return None
    if isinstance(value, tuple | list) and isinstance(returned, tuple | list):
        if len(value) != len(returned):
            return ""
        for item, returned_item in zip(value, returned, strict=True):
            inner = changed_field(item, returned_item, ignoring)
            if inner is not None:
                return inner
        return None
    return ""


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and isnan(value)
