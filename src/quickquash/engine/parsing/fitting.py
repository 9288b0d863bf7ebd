"""Which legal actions account for every thing that a move names."""

from collections.abc import Iterable, Iterator
from itertools import islice

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, without
from quickquash.combos.recognize import readings
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Action, cards_in
from quickquash.engine.buttons import Group
from quickquash.engine.parsing.things import Thing, Things, Value
from quickquash.frozen import field_values

#: If one button has more actions than this, the cards that are named are tried instead.
MOST_LISTED = 300
_WITHOUT_WILDS = ComboRules(wilds=(), min_run=3, wrap_runs=True)


def fitting(
    group: Group, things: Things, extras: Iterable[object], hand: Cards, needs_cards: bool
) -> Iterator[Action]:
    """An action's cards are named in full or not at all. ``extras`` may be named too."""
    actions = list(islice(group.actions(), MOST_LISTED + 1))
    for reading in things.readings:
        for action in actions if len(actions) <= MOST_LISTED else _selected(group, reading, hand):
            cards = cards_in(action)
            values = (*field_values(action).values(), *extras)
            others = [value for value in values if value not in cards]
            ways = _leftovers(reading, [*cards, *others])
            is_named = cards and any(set(cards).isdisjoint(_cards(way)) for way in ways)
            if is_named or (not needs_cards and _leftovers(reading, others)):
                yield action


def _selected(group: Group, reading: list[Thing], hand: Cards) -> Iterator[Action]:
    own_cards = [thing for thing in reading if _cards(thing)]
    selections = [without(hand, _cards(way)) for way in _leftovers(own_cards, hand)]
    return filter(None, map(group.action_for, sorted(selections)))


def _leftovers(things: list[Thing], values: Iterable[object]) -> set[tuple[Value, ...]]:
    """Each way that the values can remain once every thing has taken one, unless too many."""
    ways = {tuple((type(value), value) for value in values)}
    for thing in things:
        remaining = set()
        for way in ways:
            for place in map(way.index, thing.intersection(way)):
                remaining.add(way[:place] + way[place + 1 :])
        ways = remaining if len(remaining) <= MOST_LISTED else set()
    return ways


def _cards(values: Iterable[Value]) -> list[Card]:
    return [value for _, value in values if isinstance(value, Card)]


def is_of_kind(action: Action, kind: str, rules: object) -> bool:
    combo_rules = rules if isinstance(rules, ComboRules) else _WITHOUT_WILDS
    return any(combo.kind == kind for combo in readings(cards_in(action), combo_rules))
