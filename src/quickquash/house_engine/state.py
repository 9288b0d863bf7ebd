"""A position of a game that takes house rules, and what those add to it.

A seat's view holds the same ``House``, less its secrets.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.checks import MAX_COUNT, MAX_NAME_LENGTH, OMIT_DEFAULT, plain_value
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Pile, Place, face_down, pile_seen_by
from quickquash.errors import RulesError
from quickquash.fields import FrozenDict
from quickquash.house_engine.moments import AfterDeal, Moment
from quickquash.house_engine.rule import HouseAction
from quickquash.house_engine.rule_set import HouseOptions
from quickquash.wording import plain

# A note is in every view and every save, so it must stay small.
_NOTE_DEPTH = 4  # Tuples within tuples.
_NOTE_LENGTH = 256  # Of each tuple.
_NOTE_ITEMS = 100_000  # In all.


@attrs.frozen
class Pending:
    """A moment that has yet to take effect, and the question that holds it up, if any."""

    moment: Moment
    heard: tuple[str, ...] = ()  #: The rules that are done with it.
    asker: str | None = None  #: The rule that has asked.
    waiting_for: tuple[int, ...] = ()  #: The seats that have yet to answer.
    answered: tuple[int, ...] = ()  #: The seats that have.
    #: An answer for each of those, but ``None`` for all except the reader's own.
    answers: tuple[HouseAction | None, ...] = ()
    #: The place that is shown to the seats that are asked. Other readers get no cards.
    shown: Pile | None = attrs.field(default=None, metadata=OMIT_DEFAULT)


def to_note(value: object) -> object:
    """The value with its lists as tuples, if it is small and plain enough to be a note."""
    return _checked_note(value, 0, count())


def _checked_note(value: object, depth: int, items: Iterator[int]) -> object:
    if next(items) > _NOTE_ITEMS:
        raise RulesError(f"a note may hold at most {_NOTE_ITEMS:,} values.")
    if isinstance(value, tuple | list) and depth < _NOTE_DEPTH and len(value) <= _NOTE_LENGTH:
        return tuple([_checked_note(item, depth + 1, items) for item in value])
    value = plain_value(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int) and abs(value) <= MAX_COUNT:
        return int(value)
    if isinstance(value, str) and len(value) <= MAX_NAME_LENGTH and plain(value) == value:
        return str(value)
    raise RulesError("a note may hold only whole numbers, short text, truth values and tuples.")


def _notes(notes: Mapping[str, object]) -> Mapping[str, object]:
    if type(notes) is FrozenDict:  # Another house's, so they have been checked.
        return notes
    kept = {name: to_note(notes[name]) for name in sorted(notes) if notes[name] is not None}
    return FrozenDict(kept)


@attrs.frozen
class House:
    """What house rules have put on the table. It is empty in a game with none."""

    #: By the rule's name, what it has noted for all to see.
    notes: Mapping[str, Any] = attrs.field(factory=dict, converter=_notes, hash=False)
    #: The places beyond the game's own that hold any cards.
    piles: tuple[Pile, ...] = ()
    #: What is still to happen, the next first. It is empty unless a question is open.
    agenda: tuple[Pending, ...] = ()

    def cards(self, place: Place) -> tuple[Card, ...]:
        """The cards that this reader sees in one of :attr:`piles`, or is shown with a question."""
        for pile in (*shown_piles(self), *self.piles):
            if pile.place == place:
                return pile.cards or ()
        return ()


NO_HOUSE = House()


def house_seen_by(house: House, reader: int | None) -> House:
    """The house without the piles and answers that are secret from this reader."""
    if not (house.piles or house.agenda):
        return house
    piles = [pile_seen_by(pile, reader) for pile in house.piles]
    agenda = [_pending_seen_by(pending, reader) for pending in house.agenda]
    return House(house.notes, tuple(piles), tuple(agenda))


def _pending_seen_by(pending: Pending, reader: int | None) -> Pending:
    if pending.answered:
        given = zip(pending.answered, pending.answers, strict=True)
        own = tuple(answer if seat == reader else None for seat, answer in given)
        pending = attrs.evolve(pending, answers=own)
    if pending.shown and reader not in (*pending.waiting_for, *pending.answered):
        pending = attrs.evolve(pending, shown=face_down(pending.shown))
    return pending


def shown_piles(house: House) -> list[Pile]:
    """What an open question shows to this reader."""
    shown = house.agenda[0].shown if house.agenda else None
    return [shown] if shown and shown.cards is not None else []


def opening_house(options: HouseOptions, first: Moment) -> House:
    """The house just after the deal. ``first`` is the moment with which the game begins."""
    if not options.house_rules:
        return NO_HOUSE
    return House(agenda=(Pending(AfterDeal()), Pending(first)))


def cards_in_piles(house: House) -> list[Card]:
    return [card for pile in house.piles for card in pile.cards or ()]


class HouseState:
    """A position, with its secrets. It is never changed once a step has finished with it.

    A subclass is an attrs class decorated with ``with_copy``.
    """

    if not TYPE_CHECKING:  # Subclasses have slots for the fields below, but mypy cannot tell.
        __slots__ = ()

    rules: HouseOptions
    seed: int
    hands: list[Cards]
    discard_pile: Cards
    active: tuple[int, ...]
    chance_counter: int
    house: House
    outcome: Outcome | None

    def copy(self) -> Self:
        raise NotImplementedError

    def end(self, outcome: Outcome) -> None:
        self.outcome = outcome

    @property
    def waiting_for(self) -> tuple[int, ...]:
        raise NotImplementedError

    def places(self) -> Mapping[Place, Cards]:
        """The cards in each place that the standard game has."""
        raise NotImplementedError

    def checked(self) -> Self:
        """This position, if the rules can go on from it. Otherwise this raises RulesError."""
        raise NotImplementedError


S = TypeVar("S", bound=HouseState)
