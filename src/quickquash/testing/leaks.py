"""Checking that no reader is told of a card that they cannot see.

A card that is named to a reader who cannot see it is only a suspect: the text may be fixed, as in
"2s are wild". So the step is played again on a twin, in which that card has changed places with
another hidden one. If the mention stays as it was, it says nothing of where the card is.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from quickquash import Card, Game, describe, format_cards, standard_deck
from quickquash.cards.card import EVERY_CARD
from quickquash.fields import Path, values_within
from quickquash.house_engine.definition import HouseDefinition, ResumeEvent
from quickquash.house_engine.events import Showed
from quickquash.house_engine.state import HouseState, house_seen_by
from quickquash.kit import Event, Position
from quickquash.testing.errors import FaultError, ensure
from quickquash.testing.twins import last_events, state_before, twin_of

# "As" before a word is English, not the ace of spades.
_CARD_TEXT = r"(?!As [a-z])(?:(?:10|[2-9TJQKA])(?:[cdhs]\b|[♣♦♥♠])|Jk\b)"
_CARD_NAME = rf"(?i:{'|'.join(card.name for card in standard_deck())}|joker(?=s?\b))"
_CARD_IN_TEXT = re.compile(rf"\b(?:{_CARD_TEXT}|{_CARD_NAME})")

#: Gives what a reader is told, in a game or in its twin.
Telling = Callable[[Game], object]


class Mention(NamedTuple):
    card: Card
    path: Path
    text: str | None  #: The text that names the card, or ``None`` if the card itself is there.

    @property
    def kind(self) -> object:
        """Mentions of one kind differ only in their place in a list."""
        return self.card, self.text, tuple(step for step in self.path if isinstance(step, str))


class Secrets:
    """An event may name a card that its reader sees just before or after it, or that everyone has
    seen. A view may also name one that its reader saw earlier, as it can recall the last round."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._readers = [*range(game.players), None]
        self._seen: dict[int | None, set[Card]] = {reader: set() for reader in self._readers}
        self._innocent: set[object] = set()  # The kinds of mention that twins have cleared.

    @property
    def public_cards(self) -> set[Card]:
        """Those that everyone has seen so far."""
        return self._seen[None]

    def check_start(self) -> None:
        """Check the past that the game comes with."""
        stages = [self._game.copy()]
        while stages[-1].history:
            stages.append(stages[-1].copy())
            stages[-1].undo()
        lengths = {len(stages[-1].events(reader)) for reader in self._readers}
        ensure(len(lengths) == 1, "the readers' logs differ in length")
        for stage in reversed(stages):
            self.check_events(stage)

    def check_events(self, game: Game) -> None:
        """Check what the last step told each reader."""
        told = {reader: last_events(game, reader) for reader in self._readers}
        in_sight = {reader: _in_sight(game, reader, events) for reader, events in told.items()}
        for reader, cards in in_sight.items():
            self._seen[reader] |= cards
        for reader, events in told.items():
            allowed = in_sight[reader] | self.public_cards
            allowed.update(_in_passing(game, reader, events))
            if leaks := self._leaks(game, reader, partial(_events_in_words, reader), allowed):
                event = events[int(leaks[0].path[0])]
                own = [leak for leak in leaks if leak.path[0] == leaks[0].path[0]]
                raise _fault(f"{type(event).__name__} event", reader, own)

    def check_views(self) -> None:
        for reader in self._readers:
            self.check(reader, partial(_view_in_words, reader), "view")

    def check(self, reader: int | None, telling: Telling, what: str, own: object = ()) -> None:
        """``own`` is what the reader sent, which a refusal may repeat."""
        allowed = self._seen[reader] | cards_named(self._game, own)
        if leaks := self._leaks(self._game, reader, telling, allowed):
            raise _fault(what, reader, leaks)

    def _leaks(
        self, game: Game, reader: int | None, telling: Telling, allowed: set[Card]
    ) -> list[Mention]:
        leaks = []
        for mention in _mentions(game, telling(game)):
            if mention.card in allowed or mention.kind in self._innocent:
                continue
            if _is_leak(mention, game, reader, telling, allowed):
                leaks.append(mention)
            else:
                self._innocent.add(mention.kind)
        return leaks


def _fault(what: str, reader: int | None, leaks: list[Mention]) -> FaultError:
    who = "a spectator" if reader is None else f"seat {reader}"
    cards = format_cards({leak.card for leak in leaks})
    return FaultError(f"the {what} shows {who} hidden cards: {cards}")


def _events_in_words(reader: int | None, game: Game) -> object:
    return [(event, describe(event)) for event in last_events(game, reader)]


def _view_in_words(reader: int | None, game: Game) -> object:
    view = game.view(reader)
    return view, describe(view)


# What a reader may be told of.


def _in_sight(game: Game, reader: int | None, events: list[Event]) -> set[Card]:
    """The cards that the reader sees before or after the last step, or is shown by it."""
    before = state_before(game)
    after = game._now.state
    cards = _visible(game, before, reader) | _visible(game, after, reader)
    if game._now.move:
        cards.update(game.definition.revealed(before, game._now.move[1], after, reader))
    for event in events:
        # A resumed game recalls a past that cannot be checked.
        if isinstance(event, Showed | ResumeEvent):
            cards |= cards_named(game, event)
    return cards


def _in_passing(game: Game, reader: int | None, events: Iterable[Event]) -> Iterator[Card]:
    """Cards that a rule has sent through a place in the reader's sight, and on out of it.

    A user's own game says that in ``revealed``, since its transfers are among what is checked.
    """
    if not isinstance(game.definition, HouseDefinition):
        return
    for event in events:
        for transfer in game.transfers(event):
            ends = filter(None, [transfer.source, transfer.target])
            if any(end.is_seen_by(reader) for end in ends):
                yield from transfer.cards or ()


def _visible(game: Game, state: Position, reader: int | None) -> set[Card]:
    places = game.definition.places(state)
    piles = [cards for place, cards in places.items() if place.is_seen_by(reader)]
    if isinstance(state, HouseState):
        for pending in house_seen_by(state.house, reader).agenda:
            if pending.shown:
                piles.append(pending.shown.cards or ())
    return {card for cards in piles for card in cards}


# Finding suspects, and trying them.


def cards_named(game: Game, value: object) -> set[Card]:
    return {mention.card for mention in _mentions(game, value)}


def _mentions(game: Game, told: object) -> Iterator[Mention]:
    for path, value in values_within(told, skipping=type(game.rules)):
        if isinstance(value, Card):
            yield Mention(value, path, None)
        elif isinstance(value, str):
            for number, name in enumerate(_CARD_IN_TEXT.findall(value)):
                yield Mention(Card.parse(name), (*path, number), value)


def _is_leak(
    mention: Mention, game: Game, reader: int | None, telling: Telling, allowed: set[Card]
) -> bool:
    """Try a twin for each hidden place that the card could have been in instead."""
    card = mention.card
    places = game.definition.places(state_before(game))
    is_in_play = any(card in cards for cards in places.values())
    if _is_kept_as_text(card, game, reader):
        return is_in_play
    verdicts = []
    piles = [cards for place, cards in places.items() if not place.is_seen_by(reader)]
    for pile in piles:
        partners = [other for other in pile if other is not card and other not in allowed]
        verdicts.append(_follows_swap(mention, game, telling, partners))
    if all(verdict is None for verdict in verdicts):  # As when it is the last hidden card.
        strangers = [other for other in EVERY_CARD if other is not card and other not in allowed]
        verdicts.append(_follows_swap(mention, game, telling, strangers))
    if all(verdict is None for verdict in verdicts):
        return is_in_play  # With no twin to clear it, a suspect counts as a leak.
    return any(verdicts)


def _follows_swap(
    mention: Mention, game: Game, telling: Telling, partners: list[Card]
) -> bool | None:
    """Go by the first of these cards that gives a twin. If none does, return ``None``."""
    for partner in partners:
        twin = twin_of(game, {mention.card: partner, partner: mention.card})
        if twin is None or twin.waiting_for != game.waiting_for:
            continue
        in_twin = {(each.card, each.path) for each in _mentions(game, telling(twin))}
        return (mention.card, mention.path) not in in_twin
    return None


def _is_kept_as_text(card: Card, game: Game, reader: int | None) -> bool:
    """Whether the state names the card in text that the reader has not had. No swap changes it."""
    before = state_before(game)

    def names_it(value: object) -> bool:
        return any(each.card is card and each.text for each in _mentions(game, value))

    was_told = len(game._log) > 1 and names_it(game.definition.view(before, reader))
    return names_it(before) and not was_told
