"""The combos in a hand, without listing them.

A large hand holds far too many combos to list. So each question is put to ``Matcher.fits``, which
says from counts alone whether some cards can grow into a combo. For a small hand it is quicker to
try every subset, with a bit for each card.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import floor
from random import Random
from typing import final

from quickquash.cards import hands
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, CardsLike, in_order, parse_cards, without
from quickquash.checks import check_generator
from quickquash.combos.combo import Combo
from quickquash.combos.matcher import SMALL_HAND, Matcher, cards_at
from quickquash.combos.recognize import known_combo
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.combos.shapes import size_of
from quickquash.wording import counted

_TINY_HAND = 5  # To find just one combo, subsets are the quicker way only up to here.


def find_combos(hand: CardsLike, rules: RulesLike = None) -> "FoundCombos":
    """The combos that can be made from a hand of any size, as a lazy collection.

    :param hand: Text, or an iterable of cards or their texts.
    :param rules: What counts as a combo. By default, standard Quicky.
    :raises CardError: If the cards cannot be read, or the rules' decks have too few of one.

    >>> found = find_combos("7h 7d 9c Ks")
    >>> [format_cards(combo) for combo in found]
    ['7d 7h', '7d Ks', '7h Ks', '9c Ks', '7d 7h Ks', '7d 7h 9c Ks']
    >>> "7h 7d" in found, found.additions("7h 7d")
    (True, (<9c>, <Ks>))
    """
    matcher = matcher_of(rules)
    return FoundCombos(matcher, in_order(matcher.checked(hand)))


@final
class FoundCombos:
    """What :func:`find_combos` returns. It has no ``len``: one deck holds over 10¹⁵ combos.

    Iteration gives each distinct set of cards once, the smallest first, in a repeatable order.
    ``cards in found`` and ``bool(found)`` are answered by counting.
    """

    __slots__ = ("_hand", "_matcher")

    def __init__(self, matcher: Matcher, hand: Cards) -> None:
        self._matcher = matcher
        self._hand = hand

    def __repr__(self) -> str:
        return f"<combos in a hand of {counted(len(self._hand), 'card')}>"

    def __bool__(self) -> bool:
        return self._matcher.can_reach(0, self._matcher.tally(self._hand))

    def __contains__(self, cards: CardsLike) -> bool:
        cards = self._matcher.checked(cards)
        return not hands.first_lacking(self._hand, cards) and bool(self._matcher.match(cards))

    def __iter__(self) -> Iterator[Combo]:
        return (known_combo(self._matcher, cards) for cards in card_sets(self._matcher, self._hand))

    def additions(self, selected: CardsLike = ()) -> tuple[Card, ...]:
        """The other cards of the hand that can join ``selected`` on the way to a combo.

        Each comes once, in display order. Selecting a card that is not held is a
        :class:`CardError`.
        """
        selected = parse_cards(selected)
        hands.remove_cards(self._hand, selected)
        return additions_to(self._matcher, self._hand, selected)

    def largest(self) -> Combo | None:
        """A combo with the most cards, or ``None`` if there is no combo."""
        matcher = self._matcher
        fits = matcher.fits(0, matcher.tally(self._hand))
        best = max(fits, key=lambda fit: size_of(fit[1]), default=None)
        if best is None:
            return None
        _, layout, suit = best
        cards, _ = matcher.fill(layout, suit, self._hand)
        return known_combo(matcher, cards)

    def sample(self, rng: Random) -> Combo | None:
        """A random combo, or ``None`` if there is none. Some are likelier than others."""
        check_generator(rng)
        cards = sample_cards(self._matcher, self._hand, rng)
        return known_combo(self._matcher, cards) if cards else None


def additions_to(matcher: Matcher, hand: Cards, selected: Cards) -> Cards:
    """The cards of a sorted hand that can join some that it holds, on the way to a combo."""
    if len(hand) <= SMALL_HAND:
        return _additions_by_subsets(matcher, hand, selected)
    must = matcher.tally(selected)
    may = matcher.tally(hand)
    others = dict.fromkeys(without(hand, selected))
    return tuple(card for card in others if matcher.can_reach(must + matcher.keys[card], may))


def _additions_by_subsets(matcher: Matcher, hand: Cards, selected: Cards) -> Cards:
    chosen = 0
    for card in selected:
        bit = 1 << hand.index(card)
        while chosen & bit:  # Copies of a card stand together.
            bit <<= 1
        chosen |= bit
    joiners = 0
    for bits in matcher.combo_subsets(hand):
        if bits & chosen == chosen:
            joiners |= bits & ~chosen
    return tuple(dict.fromkeys(cards_at(hand, joiners))) if joiners else ()


def sample_cards(matcher: Matcher, hand: Cards, rng: Random) -> Cards | None:
    """The cards of a random combo in a sorted hand."""
    if len(hand) <= _TINY_HAND:
        subsets = matcher.combo_subsets(hand)
        return cards_at(hand, rng.choice(subsets)) if subsets else None
    first = floor(rng.random() * len(matcher.shapes))
    shapes = matcher.shapes[first:] + matcher.shapes[:first]
    fit = next(matcher.fits(0, matcher.tally(hand), shapes=shapes), None)
    if fit is None:
        return None
    mixed = sorted(hand, key=lambda _: rng.random())
    # Filling a shape always finds a combo, but only a blind grab gives each one a chance.
    grab = tuple(mixed[: 1 + floor(rng.random() * len(mixed))])
    if matcher.match(grab):
        return grab
    _, layout, suit = fit
    cards, _ = matcher.fill(layout, suit, mixed)
    return cards


def card_sets(matcher: Matcher, hand: Cards, selected: Cards = ()) -> Iterator[Cards]:
    """The cards of each combo in a sorted hand that includes ``selected``."""
    rest = without(hand, selected)
    keys = [matcher.keys[card] for card in rest]
    onwards = list(accumulate(reversed(keys)))[::-1]  # The tally of the cards from each place on.

    def extend(chosen: Cards, must: int, start: int, size: int) -> Iterator[Cards]:
        """Add cards from ``start`` on, but only such as can still lead to a combo of this size."""
        if len(chosen) == size:
            if matcher.match(chosen):
                yield chosen
            return
        still_wanted = size - len(chosen)
        for index in range(start, len(rest) - still_wanted + 1):
            if index > start and rest[index] is rest[index - 1]:
                continue  # A copy of the card just tried would repeat its combos.
            cards = (*chosen, rest[index])
            more = must + keys[index]
            if len(cards) == size or matcher.can_reach(more, must + onwards[index], size, size):
                yield from extend(cards, more, index + 1, size)

    for size in range(max(1, len(selected)), len(hand) + 1):
        yield from extend(selected, matcher.tally(selected), 0, size)
