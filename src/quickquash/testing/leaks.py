"""Checking that no reader is told of a card that they cannot see."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import cast

import attrs

from quickquash import Card, Game, describe, format_cards, standard_deck
from quickquash.house_engine.definition import ResumeEvent
from quickquash.house_engine.events import Moved, Showed
from quickquash.house_engine.rule_set import house_rules_of
from quickquash.house_engine.state import HouseState, house_seen_by
from quickquash.kit import Action, Event, Position
from quickquash.testing.errors import ensure

# "As" before a word is English, not the ace of spades.
_CARD_TEXT = re.compile(r"\b(?!As [a-z])(?:(?:10|[2-9TJQKA])(?:[cdhs]\b|[♣♦♥♠])|Jk\b)")
_CARD_NAME = re.compile(rf"\b(?:{'|'.join(card.name for card in standard_deck())})\b", re.I)


class Secrets:
    """An event may name a card that its reader sees just before or after it, or that everyone has
    seen. A view may also name one that its reader saw earlier, as it can recall the last round."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._readers = [*range(game.players), None]
        self._seen: dict[int | None, set[Card]] = {reader: set() for reader in self._readers}
        # A card that is part of a rule, such as "the queen of spades", may be named in words.
        self._famous: set[Card] = set()
        for author in house_rules_of(game.rules) or [game.definition]:
            spelt_out = (author, type(author).__doc__, code_of(type(author)))
            self._famous |= set(self._cards_in(spelt_out))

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
            dealt = _visible(start, start._origin.start, reader)
            dealt |= _visible(start, start._now.state, reader)
            events = start.events(reader)
            # A resumed game recalls a past that cannot be checked.
            if events and isinstance(events[0], ResumeEvent):
                dealt.update(self._cards_in(events[0]))
            self._check_told(reader, events, dealt)
        for stage in reversed(stages):
            self.check_events(start, stage.history[-1][1], len(start.events(None)), stage)
            start = stage

    def check_events(
        self, before: Game, action: Action, logged: int, after: Game | None = None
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

    def _check_told(self, reader: int | None, events: Iterable[Event], allowed: set[Card]) -> None:
        self._seen[reader] |= allowed
        allowed = allowed | self._seen[None]
        for event in events:
            what = f"{type(event).__name__} event"
            # Cards that pass through a place in the reader's sight may be shown on the way.
            if isinstance(event, Moved):
                is_in_sight = event.source.is_seen_by(reader) or event.target.is_seen_by(reader)
                if is_in_sight and event.cards:
                    allowed = allowed.union(event.cards)
            if isinstance(event, Showed) and event.cards:
                self._seen[reader].update(event.cards)
                allowed = allowed.union(event.cards)
            self._ensure_within(reader, (event, describe(event)), allowed, what)

    def _ensure_within(
        self, reader: int | None, value: object, allowed: set[Card], what: str
    ) -> None:
        if leaked := set(self._cards_in(value)) - allowed:
            who = "a spectator" if reader is None else f"seat {reader}"
            ensure(False, f"the {what} shows {who} hidden cards: {format_cards(sorted(leaked))}")

    def _cards_in(self, value: object) -> Iterator[Card]:
        if isinstance(value, Card):
            yield value
        elif isinstance(value, str):
            yield from map(Card.parse, _CARD_TEXT.findall(value))
            yield from set(map(Card.parse, _CARD_NAME.findall(value))) - self._famous
        elif isinstance(value, Mapping):
            yield from self._cards_in(list(value.items()))
        elif isinstance(value, tuple | list | set | frozenset):
            for item in value:
                yield from self._cards_in(item)
        elif attrs.has(type(value)) and not isinstance(value, type(self._game.rules)):
            instance = cast(attrs.AttrsInstance, value)
            yield from self._cards_in(attrs.astuple(instance, recurse=False))


def code_of(cls: type) -> dict[object, object]:
    """The constants and names in a class's methods. A name has its global value, if it has one."""
    found: dict[object, object] = {}
    for _, member in inspect.getmembers_static(cls):
        function = member.fget if isinstance(member, property) else inspect.unwrap(member)
        if not inspect.isfunction(function):
            continue
        blocks = [function.__code__]
        for block in blocks:
            blocks += filter(inspect.iscode, block.co_consts)
            found.update(dict.fromkeys(block.co_consts))
            for name in block.co_names:
                value = function.__globals__.get(name)
                found[name] = value if isinstance(value, Card | str) else None
    return found


def _visible(game: Game, state: Position, reader: int | None) -> set[Card]:
    places = game.definition.places(state)
    piles = [cards for place, cards in places.items() if place.is_seen_by(reader)]
    if isinstance(state, HouseState):
        for pending in house_seen_by(state.house, reader).agenda:
            if pending.shown:
                piles.append(pending.shown.cards or ())
    return {card for cards in piles for card in cards}
