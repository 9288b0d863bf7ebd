"""What a player sends: the base of all actions, and helpers that look at the fields of any."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Annotated, Any, ClassVar, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, format_cards
from quickquash.engine.words import Words
from quickquash.fields import field_values
from quickquash.serialization.hints import fields_marked
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import capitalized, plain

#: The type of an action's field that names a player. It is an ``int`` for type checkers and in
#: JSON, but labels, prompts and the log show the player's name.
Seat = Annotated[int, "seat"]


@attrs.frozen
class Action(Serializable):
    """The base of every game's actions. Make yours with ``@attrs.frozen``, and give it a ``tag``.

    ``str(action)`` is the command that a person would type: the tag's words, any cards, and then
    one word for each other field.

    >>> @attrs.frozen
    ... class GiveAway(kit.Action):
    ...     tag = "give_away"
    ...     seat: kit.Seat
    ...     card: Card = attrs.field(converter=kit.to_card)
    >>> print(GiveAway(2, "7♥"))
    give away 7h 2
    """

    #: The ``"type"`` of its JSON form, such as ``"draw"``.
    tag: ClassVar[str]

    def __str__(self) -> str:
        return command_text(self.tag, field_values(self).values(), format_cards)

    def describe(self, words: Words) -> str:
        """The action as an instruction, for :func:`~quickquash.describe`: "Play 9h 9s".

        The default is its command, with the player's name for any :data:`Seat`.
        """
        return capitalized(command_text(self.tag, named_values(self, words).values(), words.cards))

    def button_label(self, view: Any, words: Words, /) -> str | None:
        """Override this to word the action's button, as in "Steal from Bo".

        Do not mention the player's own cards, because one button serves for all of them. With
        ``None``, the label is the command without those cards.
        """
        return None


def named_values(action: Action, words: Words) -> dict[str, object]:
    """An action's values by field, with players' names in place of seats."""
    values = field_values(action)
    for name in fields_marked(type(action), Seat):
        seats = values[name]
        if isinstance(seats, int):
            values[name] = words.name(seats)
        elif isinstance(seats, tuple):
            values[name] = words.names(seats)
    return values


def seat_fields(action: Action) -> dict[str, int]:
    """The fields that hold one seat, with their values."""
    values = field_values(action)
    seats = {name: values[name] for name in fields_marked(type(action), Seat)}
    return {name: seat for name, seat in seats.items() if isinstance(seat, int)}


def cards_of(value: object) -> Cards:
    """The cards in the value of a field."""
    items = value if isinstance(value, tuple) else (value,)
    return tuple([item for item in items if isinstance(item, Card)])


def command_text(tag: str, values: Iterable[object], write: Callable[[Cards], str]) -> str:
    """The tag's words, then any cards, and then a word for each other value."""
    parts = [tag.replace("_", " ")]
    cards_first = sorted(values, key=lambda value: not isinstance(value, Card | tuple))
    for value in cards_first:
        if cards := cards_of(value):
            parts.append(write(cards))
        elif type(value) is tuple:
            parts += map(_word, value)
        else:
            parts.append(_word(value))
    return " ".join(filter(None, parts))


def _word(value: object) -> str:
    """One value as it is typed in a command."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return ""
    return value.name.lower() if isinstance(value, Enum) else plain(str(value))


def selection_in(action: Action) -> tuple[Card, ...]:
    """The cards of an action's fields of several cards, which a player selects one by one."""
    cards: Cards = ()
    for value in attrs.astuple(action, recurse=False):
        if isinstance(value, tuple):
            cards += cards_of(value)
    return cards


def cards_in(action: Action) -> tuple[Card, ...]:
    """Every card of an action: those in fields of one card, and then the selection."""
    single = (value for value in attrs.astuple(action, recurse=False) if isinstance(value, Card))
    return (*single, *selection_in(action))


@final
@attrs.frozen
class Forfeit(Action):
    """Stands in :attr:`Game.history` for a call of :meth:`Game.forfeit`. It cannot be applied."""

    tag = "forfeit"
