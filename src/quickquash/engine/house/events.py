"""What house rules make happen, in either game."""

import re
from typing import Self, assert_never, final

import attrs

from quickquash.cards.card import Card
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.events import Event, PublicEvent, shown
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.places import Pile, Place, Transfer, face_down, hand_owner
from quickquash.engine.words import Words, possessive, reworded
from quickquash.wording import capitalized, plain, spaced, uncapitalized


@final
@attrs.frozen(kw_only=True)
class Asked(Event):
    """A house rule put a question. Nothing else happens until these seats have answered."""

    rule: str
    players: tuple[int, ...]
    #: The rule's own words for it, if any. "Seat 0" stands for that player's name.
    text: str = attrs.field(default="", eq=False, repr=False, metadata=OMIT_DEFAULT)

    #: The place that these seats are shown, if any. Other readers get no cards.
    shown: Pile | None = attrs.field(default=None, repr=False, metadata=OMIT_DEFAULT)

    tag = "asked"

    def seen_by(self, reader: int | None) -> Self:
        if self.shown is None or reader in self.players:
            return self
        return attrs.evolve(self, shown=face_down(self.shown))

    def describe(self, words: Words) -> str:
        who, rule = words.names(self.players), spaced(self.rule)
        text = reworded(self.text, words) or f'{who} had to choose, under the rule "{rule}".'
        if self.shown is None:
            return text
        cards = f": {words.cards(self.shown.cards)}" if self.shown.cards else ""
        return f"{who} looked at {_in_words(self.shown.place, words)}{cards}. {text}"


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
            return f"{words.name(self.player)} made a choice."
        return f"{words.name(self.player)} chose to {uncapitalized(self.action.describe(words))}."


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
        cards = shown(words, self.cards, self.count)
        source, target = _in_words(self.source, words), _in_words(self.target, words)
        giver, taker, thief = hand_owner(self.source), hand_owner(self.target), self.target.seat
        if self.source == self.target and self.count > 1:
            return capitalized(f"{source} was shuffled.")
        if self.source == self.target:
            return capitalized(f"{cards} was moved within {source}.")
        if giver is not None and self.target == Place.DISCARD_PILE:
            return f"{words.name(giver)} discarded {cards}."
        if giver is not None and thief is not None and self.target == Place.stolen(thief):
            return f"{words.name(thief)} stole {cards} from {words.name(giver)}."
        if taker is not None and giver is None:
            return f"{words.name(taker)} took {cards} from {source}."
        return capitalized(f"{cards} went from {source} to {target}.")


def _in_words(place: Place, words: Words) -> str:
    if place.seat is None:
        return f"the {place.name}"
    return f"{possessive(place.seat, words)} {place.name}"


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
        return re.sub("{}", lambda _: next(names, "{}"), reworded(plain(self.text), words))


HouseEvent = Asked | Acted | Moved | Announced


def house_transfers(event: HouseEvent) -> tuple[Transfer, ...]:
    match event:
        case Moved():
            return (Transfer(event.source, event.target, event.count, event.cards),)
        case Asked(shown=Pile(place=place, count=count, cards=tuple(cards))):
            return (Transfer(place, place, count, cards),)  # They stay, but are now known.
        case Asked() | Acted() | Announced():
            return ()
        case _:
            assert_never(event)
