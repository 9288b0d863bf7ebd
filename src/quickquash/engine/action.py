"""What a player sends."""

from enum import Enum
from typing import ClassVar, final

import attrs

from quickquash.cards.card import Card


@attrs.frozen
class Action:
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
        values = [getattr(self, field.name) for field in attrs.fields(type(self)) if field.init]
        values.sort(key=lambda value: not isinstance(value, Card | tuple))
        return " ".join(filter(None, [self.tag.replace("_", " "), *map(_typed, values)]))


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_typed, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return ""
    return value.name.lower() if isinstance(value, Enum) else str(value)


@final
@attrs.frozen
class Forfeit(Action):
    """Stands in :attr:`Game.history` for a call of :meth:`Game.forfeit`. It cannot be applied."""

    tag = "forfeit"
