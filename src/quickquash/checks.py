"""Checks on options and set-up. Each failure is a RulesError that names the option."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, TypeAlias, TypeVar

import attrs

from quickquash.errors import RulesError
from quickquash.wording import listed, plain, quote

T = TypeVar("T")
Option: TypeAlias = "attrs.Attribute[Any]"
#: What attrs calls a validator: it gets the object, the option and its value.
OptionCheck = Callable[[object, Option, object], None]

#: Far above any real count, and still exact in JavaScript.
MAX_COUNT = 1_000_000_000
MAX_NAME_LENGTH = 100
#: Metadata for a seldom-used field, which JSON leaves out at its default. A new field of anything
#: in a state needs it, because the digests of released saves cover the state's JSON.
OMIT_DEFAULT = {"omit_default": True}


#: Metadata for an option that is a string of letters, whose case and spacing do not matter.
LETTERS = {"letters": True}


def plain_value(value: Any) -> Any:
    """NumPy's whole numbers and truth values as Python's own. Anything else stays as it is."""
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        return value.item() if value.dtype.kind in "iub" else value
    return value


def whole_number(name: str, value: object, low: int, high: int = MAX_COUNT) -> int:
    """The value, if it is from ``low`` to ``high``, ends included."""
    value = plain_value(value)
    if type(value) is not int or not low <= value <= high:
        raise RulesError(
            f"{name} must be a whole number from {low} to {high:,}, not {quote(value)}."
        )
    return value


def collection(name: str, value: Iterable[T], most: int) -> tuple[T, ...]:
    """The items of a list or the like. An endless iterable is read only as far as ``most``."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise RulesError(f"{name} must be a list or another iterable, not {quote(value)}.")
    items = tuple(islice(value, most + 1))
    if len(items) > most:
        raise RulesError(f"{name} may have at most {most} items.")
    return items


def settle_rules(rules: T | None, standard: T) -> T:
    """The rules that were given, or the standard ones if none were."""
    if rules is None:
        return standard
    if type(rules) is not type(standard):
        raise RulesError(f"rules must be {type(standard).__name__}, not {quote(rules)}.")
    return rules


def between(low: int, high: int = MAX_COUNT, *, optional: bool = False) -> OptionCheck:
    """An attrs validator for an option that is a whole number in this range, ends included.

    It raises a :class:`~quickquash.RulesError` that names the option, and stores NumPy's
    numbers as plain ones. ``optional`` allows ``None``.
    """

    def validate(owner: object, option: Option, value: object) -> None:
        if not (optional and value is None):
            object.__setattr__(owner, option.name, whole_number(option.name, value, low, high))

    return validate


def check_generator(rng: object) -> None:
    if not hasattr(rng, "random"):
        raise RulesError(f"rng must be a random.Random, not {quote(rng)}.") from None


def flag(name: str, value: object) -> bool:
    """The value, if it is a real truth value, and not 1 or "no"."""
    value = plain_value(value)
    if type(value) is not bool:
        raise RulesError(f"{name} must be True or False, not {quote(value)}.")
    return value


def true_or_false(owner: object, option: Option, value: object) -> None:
    object.__setattr__(owner, option.name, flag(option.name, value))


def one_of(*choices: str) -> OptionCheck:
    def validate(_: object, option: Option, value: object) -> None:
        if not isinstance(value, str) or value not in choices:
            wanted = listed(map(repr, choices), "or")
            raise RulesError(f"{option.name} must be {wanted}, not {quote(value)}.")

    return validate


def printable_name(text: str) -> str:
    """A pattern's or hook's name, with its accents in the form that keyboards type."""
    is_short = isinstance(text, str) and len(text) <= MAX_NAME_LENGTH
    if not (is_short and text.strip() and plain(text) == text):
        raise RulesError(
            f"name must be 1 to {MAX_NAME_LENGTH} printable characters, not {quote(text)}."
        )
    return unicodedata.normalize("NFC", text)
