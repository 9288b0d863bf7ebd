"""Twins: a game's last step, played again with some hidden cards changed.

Whatever a reader is told differently in the twin depends on those cards.
"""

from collections.abc import Mapping
from copy import deepcopy
from typing import TypeVar

from quickquash import Card, Forfeit, Game
from quickquash.cards.card import EVERY_CARD
from quickquash.cards.hands import in_order
from quickquash.engine.history import Entry, Position
from quickquash.engine.origin import Origin
from quickquash.house_engine.state import HouseState
from quickquash.kit import Event

T = TypeVar("T")


def state_before(game: Game) -> Position:
    """The state from which the last step began. Before any action, that step is the deal's."""
    return game._log[-2].state if len(game._log) > 1 else game._origin.start


def last_events(game: Game, reader: int | None) -> list[Event]:
    """What the last step told a reader."""
    if len(game._log) == 1:
        return list(game.events(reader))
    return [event.seen_by(reader) for event in game._now.events]


def twin_of(game: Game, changes: Mapping[Card, Card]) -> Game | None:
    """The game after its last step, had each of these cards been the other.

    The twin's log holds only that step. There is no twin if the step could not have been taken.
    """
    before = state_before(game)
    start = _changed(game, before, changes)
    if isinstance(start, HouseState):
        start.hands = list(map(in_order, start.hands))
    origin = Origin(game._origin.seed, game.rules, start)
    move = game._now.move
    try:
        if not _has_changed(game, before, start, changes):
            return None
        if move is None:
            return type(game)._at(origin)
        twin = type(game)._at(origin, [Entry(None, start, (), 0)])
        seat, action = move
        if isinstance(action, Forfeit):
            twin.forfeit(seat)
        else:
            twin.apply(seat, _changed(game, action, changes))
    except Exception:  # The user's code may rely on anything that the change has upset.
        return None
    return twin


def _changed(game: Game, value: T, changes: Mapping[Card, Card]) -> T:
    # There is one object for each card, so deepcopy's memo can put another in its place.
    memo: dict[int, object] = {id(card): changes.get(card, card) for card in EVERY_CARD}
    options_in_force = game.definition.view(state_before(game), None).rules
    for options in (game.rules, options_in_force):
        memo[id(options)] = options
    return deepcopy(value, memo)


def _has_changed(
    game: Game, before: Position, after: Position, changes: Mapping[Card, Card]
) -> bool:
    """A state that keeps its cards as text or numbers is out of ``_changed``'s reach."""
    places = game.definition.places(after)
    for place, cards in game.definition.places(before).items():
        if sorted(changes.get(card, card) for card in cards) != sorted(places[place]):
            return False
    return True
