"""How a class says what its JSON form is.

By default an attrs class is an object with a key for each field, and with its ``tag`` under
``"type"``. A class changes that by overriding a method of :class:`CustomForm`, by marking fields,
or by having another type stand in for it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, get_args

import attrs

from quickquash.checks import OMIT_DEFAULT, Option
from quickquash.errors import RecordError
from quickquash.serialization import registry
from quickquash.serialization.hints import Hint, cache_by_class, members, origin
from quickquash.wording import listed, quote

T = TypeVar("T")
#: Parsed JSON.
Data: TypeAlias = Any


class CustomForm:
    __slots__ = ()

    @classmethod
    def _label(cls) -> dict[str, str]:
        """The key and value that tell this class's objects from others'."""
        return _tag_label(cls)

    @classmethod
    def _variants(cls) -> Sequence[type]:
        """For an extensible base class: the subclasses that data may name."""
        return registry.subclasses(cls)

    @classmethod
    def _unknown_label(cls, data: Data, known: Iterable[str]) -> RecordError:
        """For an extensible base class: the error for data that names none of them."""
        return _unknown_tag(data, known)

    def _fields_not_compared(self) -> tuple[str, ...]:
        """The fields in which a replay may differ from a save, and still agree with it."""
        return ()

    def _after_reading(self) -> Self:
        """Validate a value that was read from data, or complete it."""
        return self


def label_of(cls: type) -> dict[str, str]:
    """What marks this class's objects in JSON, such as ``{"type": "draw"}``. It may be empty."""
    return cls._label() if issubclass(cls, CustomForm) else _tag_label(cls)


def tag_of(hint: Hint) -> str | None:
    """The word that a message has for ``"type"``, or ``None`` if this is not a kind of message."""
    tag = getattr(origin(hint), "tag", None)  # A user's own class may have one too.
    return tag if isinstance(tag, str) else None


def _tag_label(cls: type) -> dict[str, str]:
    tag = tag_of(cls)
    return {"type": tag} if tag else {}


def variants(hints: Iterable[Hint]) -> list[Hint]:
    """The types that these allow, with unions and extensible base classes expanded."""
    found: list[Hint] = []
    for hint in hints:
        for member in members(hint):
            if registry.is_extensible(member):
                found += member._variants()
            else:
                found.append(member)
    return found


def variant_named(data: dict[str, Data], hints: Sequence[Hint]) -> Hint:
    """Which of these types an object's label names."""
    labels = [(label_of(origin(each)), each) for each in variants(hints)]
    for label, hint in reversed(labels):  # The caller's own classes are last, and win a clash.
        if label and label.items() <= data.items():
            return hint
    known = dict.fromkeys(word for label, _ in labels for word in label.values())
    if len(hints) == 1 and registry.is_extensible(hints[0]):
        raise hints[0]._unknown_label(data, known)
    raise _unknown_tag(data, known)


def _unknown_tag(data: Data, known: Iterable[str]) -> RecordError:
    tags = listed((f'"{tag}"' for tag in known), "or")
    return RecordError(f'"type" must be {tags}, not {quote(data.get("type"))}')


def migrated(cls: type, data: dict[str, Data]) -> dict[str, Data]:
    """An object's data as its class wants it today. A user's class may have ``migrate_data``."""
    migrate_data = getattr(cls, "migrate_data", None)
    if migrate_data is None:
        return data
    method = f"{cls.__name__}.migrate_data"
    try:
        result = migrate_data(deepcopy(data))
    except Exception as error:  # Its own text could show a hidden card.
        raise RecordError(f"{method} raised {type(error).__name__}.") from error
    if not isinstance(result, dict):
        raise RecordError(f"{method} must return the data, not {quote(result)}.")
    # The label has chosen the class already, so the method need not keep it.
    label = {key: data[key] for key in label_of(cls) if key in data}
    return result | label


class StoredField(NamedTuple):
    name: str
    omits_default: bool
    default: object


@cache_by_class
def stored_fields(cls: type) -> list[StoredField]:
    """The fields of an attrs class that JSON holds: those that its constructor takes."""
    fields = [field for field in attrs.fields(cls) if field.init]
    return [StoredField(field.name, omits_default(field), field.default) for field in fields]


def omits_default(field: Option) -> bool:
    """Whether JSON leaves this field out when it has its default."""
    return OMIT_DEFAULT.keys() <= field.metadata.keys()


class Proxy(NamedTuple, Generic[T]):
    """Another type that stands for a class in JSON."""

    hint: Callable[[Hint], Hint]  #: The proxy's type, given the field's.
    to_proxy: Callable[[T], object]
    from_proxy: Callable[[Data], object] = lambda proxy: proxy


PROXIES: dict[type, Proxy[Any]] = {}


def proxy_for(cls: type) -> Proxy[Any] | None:
    """The proxy of this class, or of the nearest base class that has one."""
    for base in cls.__mro__:
        if base in PROXIES:
            return PROXIES[base]
    return None


def json_type(hint: Hint) -> Hint:
    """The type whose JSON form this one has."""
    proxy = PROXIES.get(origin(hint))
    return proxy.hint(hint) if proxy else hint


def is_fixed_tuple(hint: Hint) -> bool:
    """True of ``tuple[int, str]``, and false of ``tuple[int, ...]`` and of a bare ``tuple``."""
    arguments = get_args(hint)
    return origin(hint) is tuple and bool(arguments) and arguments[-1] is not ...


SEQUENCES = (tuple, list, frozenset, set, Sequence)
MAPPINGS = (dict, Mapping)
