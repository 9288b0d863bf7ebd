"""The smallest change that would turn some cards into a combo."""

from collections.abc import Iterator
from typing import ClassVar, final

import attrs

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.hands import Cards, CardsLike, in_order, without
from quickquash.combos.arrange import arrange
from quickquash.combos.combo import Face
from quickquash.combos.find import FoundCombos
from quickquash.combos.matcher import Matcher, matcher_for
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.combos.suitless import whole_cards
from quickquash.combos.tally import WILD
from quickquash.serialization.pydantic import Serializable

MOST_MISSING = 4


@final
@attrs.frozen
class NearMiss(Serializable):
    """A change that would make a combo, from :func:`nearest_miss`."""

    #: The kind of combo that the change makes. It is ``None``, with nothing to add or remove, if
    #: every combo needs more than four cards that are not among these.
    kind: str | None
    add: tuple[Face, ...]  #: The cards to add. A rank or a suit that does not matter is ``None``.
    remove: tuple[Card, ...]  #: The cards to take away.

    tag: ClassVar[str] = "near_miss"


def nearest_miss(cards: CardsLike, rules: RulesLike = None) -> NearMiss | None:
    """What :func:`explain` says of cards that are no combo, as data to word in your own way.

    Where several changes are equally small, this gives the one that ``explain`` names first.

    :param cards: Text, or an iterable of cards or their texts.
    :param rules: What counts as a combo. By default, standard Quicky.
    :returns: ``None`` if the cards are a combo.
    :raises CardError: If the cards cannot be read, or the rules' decks have too few of one.

    >>> miss = nearest_miss("4d 5c 7h 8d")
    >>> print(miss.kind, miss.add[0].rank.name, miss.remove)
    run SIX ()
    """
    matcher = matcher_of(rules)
    cards = matcher.checked(whole_cards(cards))
    if matcher.match(cards):
        return None
    return next(iter(nearest_misses(matcher, in_order(cards))), NearMiss(None, (), ()))


def nearest_misses(matcher: Matcher, cards: Cards) -> list[NearMiss]:
    """Of adding cards, removing cards and swapping one, those that change the fewest.

    If none of those will do, several cards are swapped.
    """
    misses = [*_cards_short(matcher, cards), *_spare_cards(matcher, cards)]
    if all(_distance(miss) > 1 for miss in misses):
        misses += _wrong_card(matcher, cards)
    if not misses:
        misses += _wrong_cards(matcher, cards)
    nearest = min(map(_distance, misses), default=0)
    return [miss for miss in misses if _distance(miss) == nearest]


def _distance(miss: NearMiss) -> int:
    return max(len(miss.add), len(miss.remove))


def _completed(matcher: Matcher, cards: Cards, count: int) -> NearMiss | None:
    # Jokers hold the places of the missing cards, so min_naturals has to be checked separately.
    lenient = matcher_for(matcher.options._replace(min_naturals=0))
    lacking = matcher.options.min_naturals - sum(card not in matcher.wilds for card in cards)
    exactly = lenient.tally(cards) + count * WILD
    for shape, layout, _ in lenient.fits(exactly, exactly):
        combo = arrange(lenient, (shape, layout), cards + (JOKER,) * count, open_wilds=lacking > 0)
        places = zip(combo.cards, combo.stands_for, strict=True)
        wanted = tuple(face for card, face in places if card is JOKER)[-count:]
        if lacking <= 0 or sum(_can_be_natural(matcher, face) for face in wanted) >= lacking:
            return NearMiss(combo.kind, wanted, ())
    return None


def _can_be_natural(matcher: Matcher, face: Face) -> bool:
    naturals = (card for card in EVERY_CARD if card not in matcher.wilds)
    return any(face.rank in (None, c.rank) and face.suit in (None, c.suit) for c in naturals)


def _cards_short(matcher: Matcher, cards: Cards) -> Iterator[NearMiss]:
    for count in range(1, MOST_MISSING + 1):
        if miss := _completed(matcher, cards, count):
            yield miss
            return


def _spare_cards(matcher: Matcher, cards: Cards) -> Iterator[NearMiss]:
    if combo := FoundCombos(matcher, cards).largest():
        yield NearMiss(combo.kind, (), without(cards, combo))


def _wrong_card(matcher: Matcher, cards: Cards) -> Iterator[NearMiss]:
    for card in dict.fromkeys(cards):
        if miss := _completed(matcher, without(cards, [card]), 1):
            yield attrs.evolve(miss, remove=(card,))
            return


def _wrong_cards(matcher: Matcher, cards: Cards) -> Iterator[NearMiss]:
    """The combo that lacks the fewest cards, which jokers stand in for while it is sought."""
    for count in range(1, MOST_MISSING + 1):
        padded = cards + (JOKER,) * count
        for _, layout, suit in matcher.fits(0, matcher.tally(padded)):
            kept = matcher.fill(layout, suit, padded)[0][:-count]
            if kept and (miss := _completed(matcher, kept, count)):
                yield attrs.evolve(miss, remove=without(cards, kept))
                return
