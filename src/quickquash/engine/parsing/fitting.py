"""Which legal actions account for every thing that a move names.

An action has values: its cards, a seat, a number. A reading fits the action if each of its things
can take a different one of those values. Actions that are nothing but cards may be countless, so
those are built from what is named, and not listed.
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

#: How many of one button's actions are compared with a move. A large hand has millions of plays.
MOST_LISTED = 300
#: A move that can be matched to cards in more ways than this is ambiguous, and fits nothing.
_MOST_WAYS = 24
_WITHOUT_WILDS = ComboRules(decks=8, jokers=8, wilds=(), min_run=3)


def fitting(
    group: Group, things: Things, extras: Iterable[object], view: "AnyView", needs_cards: bool
) -> Iterator[Action]:
    """The actions of one button that fit. An action's cards are named in full or not at all.

    :param extras: Values that are not the action's, but may be named too.
    :param needs_cards: Whether the move must name the cards.
    """
    others = _other_values(group, extras)
    found = set()
    for reading in things.readings:
        may_leave_cards_out = not needs_cards and _leftovers(reading, others)
        if may_leave_cards_out:
            actions = _of_kinds(group, things.kinds, view)
        else:
            actions = _with_cards_named(group, reading, others, view.hand)
        for action in actions:
            is_right_kind = all(is_of_kind(action, kind, view.rules) for kind in things.kinds)
            if is_right_kind and action not in found:
                found.add(action)
                yield action


def _other_values(group: Group, extras: Iterable[object]) -> list[object]:
    """What a move may name besides the player's own cards, such as the victim of a steal."""
    values = field_values(group.pattern)
    for name, seat in seat_fields(group.pattern).items():
        values[name] = SeatNumber(seat)
    others = [value for name, value in values.items() if name not in group.own_fields]
    others += [value for value in extras if value not in cards_in(group.pattern)]
    return others


def _of_kinds(group: Group, kinds: Collection[str], view: "AnyView") -> Iterator[Action]:
    """A button's actions, for a move that names no card. It may name a kind, as "a flush" does."""
    if not (group.is_selection and kinds and isinstance(view.rules, ComboRules)):
        return islice(group.actions(), MOST_LISTED)
    selections = card_sets(matcher_of_kinds(kinds, view.rules), view.hand)
    return filter(None, map(group.action_for, islice(selections, MOST_LISTED)))


def _with_cards_named(
    group: Group, reading: Reading, others: list[object], hand: Cards
) -> Iterator[Action]:
    """A button's actions whose cards are exactly those that the reading names."""
    actions: Iterable[Action | None]
    if group.is_selection:
        actions = map(group.action_for, _selections(reading, others, hand))
    else:
        actions = islice(group.actions(), MOST_LISTED)
    named = frozenset().union(*reading)
    for action in filter(None, actions):
        cards = cards_in(action)
        if not cards or not all((Card, card) in named for card in cards):
            continue
        values = [*cards, *(value for value in others if value not in cards)]
        for leftover in _leftovers(reading, values):
            if set(cards).isdisjoint(_cards(leftover)):
                yield action
                break


def _selections(reading: Reading, others: list[object], hand: Cards) -> list[Cards]:
    """Each set of cards that the things of a reading could take from the hand."""
    named = frozenset().union(*reading)
    pool = tuple(card for card in hand if (Card, card) in named)
    selections = set()
    for leftover in _leftovers(reading, [*pool, *others]):
        taken = Counter(pool) - Counter(_cards(leftover))
        selections.add(in_order(taken.elements()))
    return sorted(selections)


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
    """A matcher that knows only these kinds. A game with no combos gets plain poker's."""
    options = matcher_of(rules if isinstance(rules, ComboRules) else _WITHOUT_WILDS).options
    patterns = tuple(pattern for pattern in options.patterns if pattern.name in kinds)
    return matcher_for(options._replace(kinds=options.kinds & set(kinds), patterns=patterns))


def is_of_kind(action: Action, kind: str, rules: object) -> bool:
    """Whether the action's cards make a combo of this kind."""
    matcher = matcher_of_kinds([kind], rules)
    return matcher.is_combo_total(matcher.tally(cards_in(action)))
