"""What house rules make happen, in either game."""

import re
from typing import Self, assert_never

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import in_order
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.actions import Action, cards_in
from quickquash.engine.events import Event, PublicEvent, shown
from quickquash.engine.places import (
    Pile,
    Place,
    Transfer,
    face_down,
    hand_owner,
    is_deck,
    pile_seen_by,
)
from quickquash.engine.words import Words, possessive, reworded
from quickquash.fields import field_values
from quickquash.house_engine.rule import HouseAction
from quickquash.wording import capitalized, listed, plain, spaced, uncapitalized

#: Where shuffled cards are while they are dealt out, as far as the log goes. See ``shuffling.py``.
PACKET = Place("shuffled cards")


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
        who = words.names(self.players)
        rule = spaced(self.rule)
        text = reworded(self.text, words) or f'{who} had to choose, under the rule "{rule}".'
        if self.shown is None:
            return text
        cards = f": {words.cards(self.shown.cards)}" if self.shown.cards else ""
        return f"{who} looked at {_in_words(self.shown.place, words)}{cards}. {text}"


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
        choice = _label_of(self.action, words) or self.action.describe(words)
        return f"{words.name(self.player)} chose to {uncapitalized(choice)}."


def _label_of(action: HouseAction, words: Words) -> str | None:
    """A button's label says what a number stands for, which the default wording may not."""
    has_number = int in map(type, field_values(action).values())
    if not has_number or cards_in(action) or type(action).describe is not Action.describe:
        return None
    try:
        return action.button_label(None, words)
    except Exception:  # It reads the view, so it may hold that seat's secrets.
        return None


@attrs.frozen(kw_only=True)
class Moved(Event):
    """A house rule moved cards: into a hand, under a seat's deck, or on top of any other pile."""

    rule: str
    source: Place
    target: Place
    count: int
    cards: tuple[Card, ...] | None  #: ``None`` for a reader who can see neither place.

    #: Whether they went under a pile that takes cards on top.
    bottom: bool = attrs.field(default=False, repr=False, metadata=OMIT_DEFAULT)
    #: Whether the rule had shuffled. A reader who cannot see the target then gets ``cards`` sorted.
    shuffled: bool = attrs.field(default=False, eq=False, repr=False, metadata=OMIT_DEFAULT)
    #: If a shuffle is dealt out in several moves, their ``source`` is the place "shuffled cards".
    #: The first of them has here what went into that place, and from where.
    gathered: tuple[Pile, ...] = attrs.field(default=(), repr=False, metadata=OMIT_DEFAULT)

    tag = "moved"

    def seen_by(self, reader: int | None) -> Self:
        cards = self.cards
        if not self.target.is_seen_by(reader):
            if not self.source.is_seen_by(reader):
                cards = None
            elif self.shuffled and cards:
                cards = in_order(cards)
        gathered = tuple([pile_seen_by(pile, reader) for pile in self.gathered])
        if cards is self.cards and not gathered:
            return self
        return attrs.evolve(self, cards=cards, gathered=gathered)

    def _fields_not_compared(self) -> tuple[str, ...]:
        # A stored log may have a shuffle's cards sorted, and no packet. The replay's is true.
        return ("source", "cards", "gathered") if self.shuffled else ()

    def describe(self, words: Words) -> str:
        if not self.gathered:
            return self._describe_move(words)
        piles = [
            f"{shown(words, pile.cards, pile.count)} from {_in_words(pile.place, words)}"
            for pile in self.gathered
        ]
        return f"{capitalized(listed(piles))} were shuffled. {self._describe_move(words)}"

    def _describe_move(self, words: Words) -> str:
        cards = shown(words, self.cards, self.count)
        source = _in_words(self.source, words)
        target = _in_words(self.target, words)
        giver = hand_owner(self.source)
        taker = hand_owner(self.target)
        thief = self.target.seat
        if self.source == self.target and self.shuffled and self.count > 1:
            return capitalized(f"{source} was shuffled.")
        if self.bottom or (self.source == self.target and is_deck(self.target)):
            return capitalized(f"{cards} went from {source} to the bottom of {target}.")
        if self.source == self.target:
            return capitalized(f"{cards} {'was' if self.count == 1 else 'were'} moved in {source}.")
        if giver is not None and self.target == Place.DISCARD_PILE:
            return f"{words.name(giver)} discarded {cards}."
        if giver is not None and thief is not None and self.target == Place.stolen(thief):
            return f"{words.name(thief)} stole {cards} from {words.name(giver)}."
        if taker is not None and giver is None:
            return f"{words.name(taker)} took {cards} from {source}."
        return capitalized(f"{cards} went from {source} to {target}.")


@attrs.frozen(kw_only=True)
class Showed(Event):
    """A house rule showed some cards, which stayed where they were."""

    rule: str
    place: Place
    players: tuple[int, ...] | None  #: The seats that were shown them, or ``None`` for everyone.
    count: int
    cards: tuple[Card, ...] | None  #: ``None`` for any other reader who cannot see the place.

    tag = "showed"

    def seen_by(self, reader: int | None) -> Self:
        is_seen = self.players is None or reader in self.players or self.place.is_seen_by(reader)
        return self if is_seen else attrs.evolve(self, cards=None)

    def describe(self, words: Words) -> str:
        cards = shown(words, self.cards, self.count)
        owner = hand_owner(self.place)
        audience = "everyone" if self.players is None else words.names(self.players) or "nobody"
        if owner is not None:
            return f"{words.name(owner)} showed {cards} to {audience}."
        return capitalized(f"{audience} saw {cards} in {_in_words(self.place, words)}.")


def _in_words(place: Place, words: Words) -> str:
    if place.seat is None:
        return f"the {place.name}"
    return f"{possessive(place.seat, words)} {place.name}"


@attrs.frozen(kw_only=True)
class Announced(PublicEvent):
    """A house rule told the table something."""

    rule: str
    text: str  #: Each ``{}`` stands for the next of ``players``.
    players: tuple[int, ...]

    #: A short, stable key for what was said, if the rule gave one.
    code: str | None = attrs.field(default=None, eq=False, repr=False, metadata=OMIT_DEFAULT)

    tag = "announced"

    def describe(self, words: Words) -> str:
        names = map(words.name, self.players)
        return re.sub("{}", lambda _: next(names, "{}"), reworded(plain(self.text), words))


HouseEvent = Asked | Acted | Moved | Showed | Announced


def house_transfers(event: HouseEvent) -> tuple[Transfer, ...]:
    """The cards that a house rule's event moves or shows."""
    match event:
        case Moved():
            gathering = [
                Transfer(pile.place, PACKET, pile.count, pile.cards) for pile in event.gathered
            ]
            move = Transfer(event.source, event.target, event.count, event.cards, event.bottom)
            return (*gathering, move)
        case Asked(shown=Pile(place=place, count=count, cards=tuple(cards))):
            return (Transfer(place, place, count, cards),)  # They stay, but are now known.
        case Showed(place=place, cards=tuple(cards)):
            return (Transfer(place, place, len(cards), cards),)
        case Asked() | Acted() | Showed() | Announced():
            return ()
        case _:
            assert_never(event)
