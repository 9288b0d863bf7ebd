"""What a player sends."""

from enum import Enum
from typing import ClassVar, final

import attrs

from quickquash.cards.card import Card
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import plain


@attrs.frozen
class Action(Serializable):
    """The base of every game's actions. Make yours with ``@attrs.frozen``, and give it a ``tag``.

    ``str(action)`` is the command that a person would type: the tag's words, any cards, and then
    one word for each other field.

    >>> @attrs.frozen
    ... class GiveAway(kit.Action):
    ...     tag = "give_away"
    ...     seat: int
    ...     card: Card = attrs.field(converter=kit.to_card)
    >>> print(GiveAway(2, "7♥"))
    give away 7h 2
    """

    #: The ``"type"`` of its JSON form, such as ``"draw"``.
    tag: ClassVar[str]

    def __str__(self) -> str:
        values = sorted(field_values(self), key=lambda value: not isinstance(value, Card | tuple))
        items = (item for value in values for item in (value if type(value) is tuple else [value]))
        return " ".join(filter(None, [self.tag.replace("_", " "), *map(_word, items)]))


def field_values(action: Action) -> list[object]:
    """The values that the action was built from, in the order of its fields."""
    return [*attrs.astuple(action, recurse=False, filter=lambda field, _: field.init)]


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return ""
    return value.name.lower() if isinstance(value, Enum) else plain(str(value))


def selection_in(action: Action) -> tuple[Card, ...]:
    """The cards of an action's fields of several cards, which a player selects one by one."""
    groups = (value for value in attrs.astuple(action, recurse=False) if isinstance(value, tuple))
    return tuple(card for cards in groups for card in cards if isinstance(card, Card))


def cards_in(action: Action) -> tuple[Card, ...]:
    single = (value for value in attrs.astuple(action, recurse=False) if isinstance(value, Card))
    return (*single, *selection_in(action))


@final
@attrs.frozen
class Forfeit(Action):
    """Stands in :attr:`Game.history` for a call of :meth:`Game.forfeit`. It cannot be applied."""

    tag = "forfeit"
