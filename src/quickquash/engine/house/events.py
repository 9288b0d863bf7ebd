"""What house rules make happen, in either game."""

import re
from typing import Self, assert_never, final

import attrs

from quickquash.cards.card import Card
from quickquash.engine.events import Event, PublicEvent, shown
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.places import Place, Transfer
from quickquash.engine.words import Words
from quickquash.wording import listed, plain, spaced


@final
@attrs.frozen(kw_only=True)
class Asked(PublicEvent):
    """A house rule put a question. Nothing else happens until these seats have answered."""

    rule: str
    players: tuple[int, ...]

    tag = "asked"

    def describe(self, words: Words) -> str:
        return f"{listed(map(words.name, self.players))} had to choose ({spaced(self.rule)})."


@final
@attrs.frozen(kw_only=True)
class Acted(Event):
    """A seat answered a house rule, or took an action that it offered. No card moves by this."""

    rule: str
    player: int
    action: HouseAction | None  #: ``None`` for every other reader, unless it ``is_public``.

    tag = "acted"

    def seen_by(self, reader: int | None) -> Self:
        is_seen = reader == self.player or (self.action and self.action.is_public)
        return self if is_seen else attrs.evolve(self, action=None)

    def describe(self, words: Words) -> str:
        if self.action is None:
            return f"{words.name(self.player)} made a choice ({spaced(self.rule)})."
        return f"{words.name(self.player)} chose: {self.action}."


@final
@attrs.frozen(kw_only=True)
class Moved(Event):
    """A house rule moved cards: to the bottom of a seat's deck, or to the top of any other pile."""

    rule: str
    source: Place
    target: Place
    count: int
    cards: tuple[Card, ...] | None  #: ``None`` for a reader who can see neither place.

    tag = "moved"

    def seen_by(self, reader: int | None) -> Self:
        is_seen = self.source.is_seen_by(reader) or self.target.is_seen_by(reader)
        return self if is_seen else attrs.evolve(self, cards=None)

    def describe(self, words: Words) -> str:
        source, target = (_in_words(place, words) for place in (self.source, self.target))
        return f"{shown(words, self.cards, self.count)} went from {source} to {target}."


def _in_words(place: Place, words: Words) -> str:
    owner = "" if place.seat is None else f" of {words.name(place.seat)}"
    return f"the {place.name}{owner}"


@final
@attrs.frozen(kw_only=True)
class Announced(PublicEvent):
    """A house rule told the table something."""

    rule: str
    text: str  #: Each ``{}`` stands for the next of ``players``.
    players: tuple[int, ...]

    tag = "announced"

    def describe(self, words: Words) -> str:
        names = map(words.name, self.players)
        return re.sub("{}", lambda _: next(names, "{}"), plain(self.text))


HouseEvent = Asked | Acted | Moved | Announced


def house_transfers(event: HouseEvent) -> tuple[Transfer, ...]:
    match event:
        case Moved():
            return (Transfer(event.source, event.target, event.count, event.cards),)
        case Asked() | Acted() | Announced():
            return ()
        case _:
            assert_never(event)
