"""What some cards are, or the smallest change that would make them a combo."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from typing import ClassVar

import attrs

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.hands import Cards, CardsLike, cards_in_words, in_order, without
from quickquash.checks import flag
from quickquash.combos.combo import Combo, ComboKind, Face, kind_phrase, several
from quickquash.combos.find import FoundCombos
from quickquash.combos.matcher import Matcher, matcher_for
from quickquash.combos.recognize import arrange, name_combo
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.combos.suitless import has_bare_rank, whole_cards, with_suits
from quickquash.combos.tally import WILD
from quickquash.combos.words import naturals_phrase
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import capitalized, counted, listed

Writer = Callable[[CardsLike], str]
MOST_MISSING = 4


@attrs.frozen
class NearMiss(Serializable):
    """A change that would make a combo, from :func:`nearest_miss`."""

    #: The kind of combo that the change makes. It is ``None``, with nothing to add or remove, if
    #: every combo needs more than four cards that are not among these.
    kind: str | None
    add: tuple[Face, ...]  #: The cards to add. A rank or a suit that does not matter is ``None``.
    remove: tuple[Card, ...]  #: The cards to take away.

    tag: ClassVar[str] = "near_miss"


def explain(cards: CardsLike, rules: RulesLike = None, *, symbols: bool = False) -> str:
    """One sentence: which combo the cards make, or that they make none and what is nearest.

    The wording is for people and may change between releases.

    :param cards: As for :func:`is_combo`, so a suit that does not matter may be left out.
    :param rules: What counts as a combo. By default, standard Quicky.
    :param symbols: Write ``10♦`` in place of ``Td``.
    :raises CardError: If the cards cannot be read, the rules' decks have too few of one, or a
        suit that matters is missing.

    >>> explain("4d 5c 2s 7h 8d")
    '4d 5c 2s 7h 8d is a run from four to eight, with 2s as a six.'
    >>> explain("4d 5c 7h 8d")
    '4d 5c 7h 8d is not a combo: it is 1 card short of a run (add a six).'
    """
    matcher, symbols = matcher_of(rules), flag("symbols", symbols)

    made_up: frozenset[Card] = frozenset()
    if has_bare_rank(cards):
        cards, made_up = with_suits(matcher, cards)
    cards, write = matcher.checked(cards), partial(_written, made_up=made_up, symbols=symbols)
    if not cards:
        return "No cards were given, so there is no combo."
    if combo := name_combo(matcher, cards):
        return f"{capitalized(write(combo))} is {_account_of(combo, write)}."
    if len(cards) == 1 and cards[0] in matcher.wilds:
        return f"{capitalized(write(cards))} is not a combo: a lone wild is played as a steal."
    if made_up:  # Advice about a flush would rest on suits that nobody gave.
        patterns = tuple(each for each in matcher.options.patterns if not each.same_suit)
        kinds = matcher.options.kinds - {ComboKind.FLUSH}
        matcher = matcher_for(matcher.options._replace(kinds=kinds, patterns=patterns))
    advice = _advice(matcher, in_order(cards), write)
    return f"{capitalized(write(cards))} is not a combo: {advice}."


def _written(cards: CardsLike, made_up: frozenset[Card], symbols: bool) -> str:
    """The cards in words, without the suits that were made up."""
    ranks = {cards_in_words(card, symbols): card.symbol[:-1] for card in made_up}
    return " ".join(ranks.get(word, word) for word in cards_in_words(cards, symbols).split())


def _account_of(combo: Combo, write: Writer) -> str:
    account, faces = kind_phrase(combo.kind, len(combo)), combo.stands_for
    first, last = faces[0].rank, faces[-1].rank
    if combo.kind is ComboKind.RUN and first and last:
        length = f" of {len(faces)}" if len(faces) > 13 else ""
        account += f"{length} from {first.name.lower()} to {last.name.lower()}"
    elif combo.kind is ComboKind.FLUSH and faces[0].suit:
        account += f" in {faces[0].suit}"
    substitutes = []
    for (card, face), count in Counter(zip(combo.cards, faces, strict=True)).items():
        if card is JOKER or face != Face(card.rank, card.suit):
            substitutes.append(f"{write([card] * count)} as {several(face, count)}")
    return f"{account}, with {listed(substitutes)}" if substitutes else account


def _advice(matcher: Matcher, cards: Cards, write: Writer) -> str:
    changes = [_change(matcher, cards, miss, write) for miss in nearest_misses(matcher, cards)]
    too_far = f"it holds none, and is more than {MOST_MISSING} cards short of one"
    advice = "; ".join(changes) or too_far
    if sum(card not in matcher.wilds for card in cards) < (fewest := matcher.options.min_naturals):
        return f"a combo needs at least {naturals_phrase(fewest)}, so {advice}"
    return advice


def _change(matcher: Matcher, cards: Cards, miss: NearMiss, write: Writer) -> str:
    kind, add, remove = str(miss.kind), miss.add, miss.remove
    result = kind_phrase(kind, len(cards) + len(add) - len(remove))
    wanted = listed(starmap(several, Counter(add).items()))
    if add and remove:
        return f"with {wanted} in place of {write(remove)} it would be {result}"
    if remove:
        return f"without {write(remove)} it would be {result}"
    short = f"it is {counted(len(add), 'card')} short of {result} (add {wanted})"
    return _uneven_house(matcher, cards, kind, len(add)) + short


def _uneven_house(matcher: Matcher, cards: Cards, kind: str, missing: int) -> str:
    if kind != ComboKind.FULLER_HOUSE or not matcher.wilds.isdisjoint(cards):
        return ""
    sizes = sorted(Counter(card.rank for card in cards).values(), reverse=True)
    smaller = (len(cards) + missing) // 2
    groups = "+".join(map(str, sizes))
    return f"its groups are {groups} where a house needs {smaller + 1}+{smaller}, so "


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
