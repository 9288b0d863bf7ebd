"""Which legal actions account for every thing that a move names.

Actions that are nothing but cards may be countless, so those are built from what is named.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, in_order
from quickquash.combos.find import card_sets
from quickquash.combos.matcher import Matcher, matcher_for
from quickquash.combos.rules import ComboRules, matcher_of
from quickquash.engine.actions import Action, cards_in, seat_fields
from quickquash.engine.buttons import Group
from quickquash.engine.parsing.things import Reading, SeatNumber, Things, Value
from quickquash.fields import field_values

if TYPE_CHECKING:
    from quickquash.engine.view import AnyView

MOST_LISTED = 300
_MOST_WAYS = 24
_WITHOUT_WILDS = ComboRules(decks=8, jokers=8, wilds=(), min_run=3)


def fitting(
    group: Group, things: Things, extras: Iterable[object], view: "AnyView", needs_cards: bool
) -> Iterator[Action]:
    """An action's cards are named in full or not at all. ``extras`` may be named too."""
    values = field_values(group.pattern)
    for name, seat in seat_fields(group.pattern).items():
        values[name] = SeatNumber(seat)
    others = [value for name, value in values.items() if name not in group.own_fields]
    others += [value for value in extras if value not in cards_in(group.pattern)]
    found = set()
    for reading in things.readings:
        if not needs_cards and _leftovers(reading, others):
            actions = _of_kinds(group, things.kinds, view)
        else:
            actions = _with_cards_named(group, reading, others, view.hand)
        for action in actions:
            is_right_kind = all(is_of_kind(action, kind, view.rules) for kind in things.kinds)
            if is_right_kind and action not in found:
                found.add(action)
                yield action


def _of_kinds(group: Group, kinds: Collection[str], view: "AnyView") -> Iterator[Action]:
    if not (group.is_selection and kinds and isinstance(view.rules, ComboRules)):
        return islice(group.actions(), MOST_LISTED)
    selections = card_sets(matcher_of_kinds(kinds, view.rules), view.hand)
    return filter(None, map(group.action_for, islice(selections, MOST_LISTED)))


def _with_cards_named(
    group: Group, reading: Reading, others: list[object], hand: Cards
) -> Iterator[Action]:
    actions: Iterable[Action | None] = islice(group.actions(), MOST_LISTED)
    if group.is_selection:
        named = frozenset().union(*reading)
        pool = tuple(card for card in hand if (Card, card) in named)
        selections = set()
        for way in _leftovers(reading, [*pool, *others]):
            selections.add(in_order((Counter(pool) - Counter(_cards(way))).elements()))
        actions = map(group.action_for, sorted(selections))
    for action in filter(None, actions):
        cards = cards_in(action)
        if not all(any((Card, card) in thing for thing in reading) for card in cards):
            continue
        ways = _leftovers(reading, [*cards, *(value for value in others if value not in cards)])
        if cards and any(set(cards).isdisjoint(_cards(way)) for way in ways):
            yield action


def _leftovers(things: Reading, values: Iterable[object]) -> set[tuple[Value, ...]]:
    """Each way that the values can remain once every thing has taken one, unless too many."""
    ways = {tuple((type(value), value) for value in values)}
    for thing in things:
        remaining = set()
        for way in ways:
            for place in map(way.index, thing.intersection(way)):
                remaining.add(way[:place] + way[place + 1 :])
        if len(remaining) > _MOST_WAYS:
            return set()
        ways = remaining
    return ways


def _cards(values: Iterable[Value]) -> list[Card]:
    return [value for _, value in values if isinstance(value, Card)]


def matcher_of_kinds(kinds: Collection[str], rules: object) -> Matcher:
    options = matcher_of(rules if isinstance(rules, ComboRules) else _WITHOUT_WILDS).options
    patterns = tuple(pattern for pattern in options.patterns if pattern.name in kinds)
    return matcher_for(options._replace(kinds=options.kinds & set(kinds), patterns=patterns))


def is_of_kind(action: Action, kind: str, rules: object) -> bool:
    matcher = matcher_of_kinds([kind], rules)
    return matcher.is_combo_total(matcher.tally(cards_in(action)))
