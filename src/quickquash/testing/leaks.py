"""Checking that no reader is told of a card that they cannot see."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import format_cards
from quickquash.engine.describe import describe
from quickquash.engine.game import Game
from quickquash.engine.house.events import Moved
from quickquash.testing.errors import ensure

# "As" before a word is English, not the ace of spades.
_CARD_TEXT = re.compile(r"\b(?!As [a-z])(?:(?:10|[2-9TJQKA])(?:[cdhs]\b|[♣♦♥♠])|Jk\b)")


class Secrets:
    """An event may name a card that its reader sees just before or after it. A view may also name
    one that they saw earlier, since a view can recall the last round."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._readers = [*range(game.players), None]
        self._seen: dict[int | None, set[Card]] = {reader: set() for reader in self._readers}

    def check_start(self) -> None:
        """Check the past that the game comes with."""
        stages = [self._game.copy()]
        while stages[-1].history:
            stages.append(stages[-1].copy())
            stages[-1].undo()
        start = stages.pop()
        lengths = {len(start.events(reader)) for reader in self._readers}
        ensure(len(lengths) == 1, "the readers' logs differ in length")
        for reader in self._readers:
            dealt = _visible(start, start._start, reader) | _visible(
                start, start._now.state, reader
            )
            events = start.events(reader)
            if events and events[0].tag == "resumed":  # It recalls a past that cannot be checked.
                dealt.update(self._cards_in(events[0]))
            self._check_told(reader, events, dealt)
        for stage in reversed(stages):
            self.check_events(start, stage.history[-1][1], len(start.events(None)), stage)
            start = stage

    def check_events(
        self, before: Game, action: Any, logged: int, after: Game | None = None
    ) -> None:
        game = after or self._game
        states = before._now.state, game._now.state
        for reader in self._readers:
            shown = set(game.definition.revealed(states[0], action, states[1], reader))
            allowed = shown.union(*(_visible(game, state, reader) for state in states))
            self._check_told(reader, game.events(reader, logged), allowed)

    def check_views(self) -> None:
        for reader in self._readers:
            view = self._game.view(reader)
            self.check(reader, (view, describe(view)), "view")

    def check(self, reader: int | None, value: object, what: str, own: object = ()) -> None:
        """``own`` is what the reader sent, which a refusal may repeat."""
        self._ensure_within(reader, value, self._seen[reader].union(self._cards_in(own)), what)

    def _check_told(self, reader: int | None, events: Iterable[Any], allowed: set[Card]) -> None:
        self._seen[reader] |= allowed
        for event in events:
            what = f"{type(event).__name__} event"
            ends = (event.source, event.target) if isinstance(event, Moved) else ()
            if any(place.is_seen_by(reader) for place in ends):  # They may be shown in passing.
                allowed = allowed.union(event.cards)
            self._ensure_within(reader, (event, describe(event)), allowed, what)

    def _ensure_within(
        self, reader: int | None, value: object, allowed: set[Card], what: str
    ) -> None:
        if leaked := set(self._cards_in(value)) - allowed:
            who = "a spectator" if reader is None else f"seat {reader}"
            ensure(False, f"the {what} shows {who} hidden cards: {format_cards(sorted(leaked))}")

    def _cards_in(self, value: Any) -> Iterator[Card]:
        if isinstance(value, Card):
            yield value
        elif isinstance(value, str):
            yield from map(Card.parse, _CARD_TEXT.findall(value))
        elif isinstance(value, Mapping):
            yield from self._cards_in(list(value.items()))
        elif isinstance(value, tuple | list | set | frozenset):
            for item in value:
                yield from self._cards_in(item)
        elif attrs.has(type(value)) and not isinstance(value, type(self._game.rules)):
            yield from self._cards_in(attrs.astuple(value, recurse=False))


def _visible(game: Game, state: Any, reader: int | None) -> set[Card]:
    places = game.definition.places(state)
    return {card for place, cards in places.items() if place.is_seen_by(reader) for card in cards}
