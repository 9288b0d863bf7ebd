"""What some cards are, or the smallest change that would make them a combo.

To find that change, a wild is put in for each card that may be added, and the matcher is asked for
the largest combo. Whatever that leaves out must be removed, and what the stand-in wilds have become
is what must be added. This is tried with no added card, then one, and so on.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import starmap
from typing import ClassVar

import attrs

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.faces import RANKS
from quickquash.cards.hands import Cards, CardsLike, cards_in_words, in_order, without
from quickquash.checks import flag
from quickquash.combos.combo import Combo, ComboKind, Face, kind_phrase, several
from quickquash.combos.matcher import Fit, Matcher, matcher_for
from quickquash.combos.recognize import arrange, known_combo, name_combo
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.combos.shapes import size_of
from quickquash.combos.suitless import cards_and_bare_ranks, whole_cards, with_suits
from quickquash.combos.tally import WILD
from quickquash.combos.words import naturals_phrase
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import capitalized, counted, listed

Writer = Callable[[CardsLike], str]
#: Advice to add more cards than this would help nobody.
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
    matcher = matcher_of(rules)
    symbols = flag("symbols", symbols)

    cards, made_up = with_suits(matcher, *cards_and_bare_ranks(cards))
    write = partial(_written, made_up=made_up, symbols=symbols)
    if not cards:
        return "No cards were given, so there is no combo."
    combo = name_combo(matcher, cards)
    if combo:
        return f"{_subject(combo.cards, write)} {_account_of(combo, write)}."
    if len(cards) == 1 and cards[0] in matcher.wilds:
        return f"{capitalized(write(cards))} is not a combo: a lone wild is played as a steal."
    if made_up:  # Advice about a flush would rest on suits that nobody gave.
        patterns = tuple(each for each in matcher.options.patterns if not each.same_suit)
        kinds = matcher.options.kinds - {ComboKind.FLUSH}
        matcher = matcher_for(matcher.options._replace(kinds=kinds, patterns=patterns))
    advice = _advice(matcher, in_order(cards), write)
    return f"{_subject(cards, write)} not a combo: {advice}."


def _subject(cards: Cards, write: Writer) -> str:
    """The cards and their verb. A list of cards is one thing, but "two jokers" is plural."""
    is_plural = len(cards) > 1 and set(cards) == {JOKER}
    return f"{capitalized(write(cards))} {'are' if is_plural else 'is'}"


def _written(cards: CardsLike, made_up: frozenset[Card], symbols: bool) -> str:
    """The cards in words, without the suits that were made up."""
    ranks = {cards_in_words(card, symbols): card.symbol[:-1] for card in made_up}
    return " ".join(ranks.get(word, word) for word in cards_in_words(cards, symbols).split())


def _account_of(combo: Combo, write: Writer) -> str:
    """Such as "a run from four to eight, with 2s as a six"."""
    account = kind_phrase(combo.kind, len(combo))
    faces = combo.stands_for
    first = faces[0].rank
    last = faces[-1].rank
    if combo.kind is ComboKind.RUN and first and last:
        length = f" of {len(faces)}" if len(faces) > len(RANKS) else ""
        account += f"{length} from {first.name.lower()} to {last.name.lower()}"
    elif combo.kind is ComboKind.FLUSH and faces[0].suit:
        account += f" in {faces[0].suit}"
    substitutes = []
    for (card, face), count in Counter(zip(combo.cards, faces, strict=True)).items():
        is_left_open = face == Face(None, None)
        if not is_left_open and face != Face(card.rank, card.suit):
            substitutes.append(f"{write([card] * count)} as {several(face, count)}")
    return f"{account}, with {listed(substitutes)}" if substitutes else account


def _advice(matcher: Matcher, cards: Cards, write: Writer) -> str:
    changes = [_change(matcher, cards, miss, write) for miss in nearest_misses(matcher, cards)]
    too_far = f"it holds none, and is more than {MOST_MISSING} cards short of one"
    advice = "; ".join(changes) or too_far
    fewest = matcher.options.min_naturals
    if sum(card not in matcher.wilds for card in cards) < fewest:
        return f"a combo needs at least {naturals_phrase(fewest)}, so {advice}"
    return advice


def _change(matcher: Matcher, cards: Cards, miss: NearMiss, write: Writer) -> str:
    """One near miss, as a clause."""
    kind = str(miss.kind)
    add = miss.add
    remove = miss.remove
    result = kind_phrase(kind, len(cards) + len(add) - len(remove))
    wanted = listed(starmap(several, Counter(add).items()))
    if add and remove:
        return f"with {wanted} in place of {write(remove)} it would be {result}"
    if remove:
        return f"without {write(remove)} it would be {result}"
    short = f"it is {counted(len(add), 'card')} short of {result} (add {wanted})"
    return _uneven_house(matcher, cards, kind, len(add)) + short


def _uneven_house(matcher: Matcher, cards: Cards, kind: str, missing: int) -> str:
    """Why 3+3 is no house, which players often get wrong. For any other miss, nothing."""
    if kind != ComboKind.FULLER_HOUSE or not matcher.wilds.isdisjoint(cards):
        return ""
    sizes = sorted(Counter(card.rank for card in cards).values(), reverse=True)
    smaller = (len(cards) + missing) // 2
    groups = "+".join(map(str, sizes))
    return f"its groups are {groups} where a house needs {smaller + 1}+{smaller}, so "


def nearest_miss(cards: CardsLike, rules: RulesLike = None) -> NearMiss | None:
    """What :func:`explain` says of cards that are no combo, as data to word in your own way.

    It is the smallest change, which is the one whose larger number, of cards added or of cards
    removed, is least. Of several that are as small, it is one that keeps the most of these cards.
    Whether the deck still has the cards to add is not considered.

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
    """The smallest change that keeps most cards, and then any as small that only takes cards away.

    The size of a change is the larger of the numbers of cards that it adds and removes.
    """
    kept_by_count: dict[int, Cards] = {}  # By the number of cards that are added to them.

    def cost(added: int) -> tuple[int, int]:
        removed = len(cards) - len(kept_by_count[added])
        return max(added, removed), removed

    most_added = MOST_MISSING
    added = 0
    while added <= most_added:
        kept = _most_kept(matcher, cards, added)
        if kept is not None:
            kept_by_count[added] = kept
            most_added = min(map(cost, kept_by_count))[0]
        added += 1
    if not kept_by_count:
        return []
    best = min(kept_by_count, key=cost)
    counts = [best]
    if best and 0 in kept_by_count and cost(0)[0] == cost(best)[0]:
        counts.append(0)
    return [_miss(matcher, cards, kept_by_count[count], count) for count in counts]


def _miss(matcher: Matcher, cards: Cards, kept: Cards, added: int) -> NearMiss:
    miss = _completed(matcher, kept, added) if added else None
    miss = miss or NearMiss(known_combo(matcher, kept).kind, (), ())
    return attrs.evolve(miss, remove=without(cards, kept))


def _most_kept(matcher: Matcher, cards: Cards, added: int) -> Cards | None:
    """As many of the cards as can make a combo together with just so many others."""
    lenient = _with_any_number_of_wilds(matcher)
    padded = lenient.tally(cards) + added * WILD  # A wild holds the place of each added card.
    largest = max(lenient.fits(0, padded), key=lambda fit: size_of(fit[1]), default=None)
    if largest is None:
        return None
    if not matcher.options.min_naturals:
        return _kept_in(lenient, largest, cards, added)
    # The largest may have too few natural cards, so others are tried too.
    for size in range(size_of(largest[1]), 0, -1):
        for fit in lenient.fits(0, padded, size, size):
            kept = _kept_in(lenient, fit, cards, added)
            if kept is None:
                continue
            is_enough = _completed(matcher, kept, added) if added else matcher.match(kept)
            if is_enough:
                return kept
    return None


def _kept_in(matcher: Matcher, fit: Fit, cards: Cards, added: int) -> Cards | None:
    """The cards that fill a layout, with room left for the added ones, if it has that room."""
    _, layout, suit = fit
    filling, _ = matcher.fill(layout, suit, cards)
    count = size_of(layout) - added
    naturals = sum(card not in matcher.wilds for card in filling)
    return filling[:count] if naturals <= count else None  # The wilds come last.


def _with_any_number_of_wilds(matcher: Matcher) -> Matcher:
    if not matcher.options.min_naturals:
        return matcher
    return matcher_for(matcher.options._replace(min_naturals=0))


def _completed(matcher: Matcher, cards: Cards, count: int) -> NearMiss | None:
    """The combo that these cards make with ``count`` more, and what those must be."""
    lenient = _with_any_number_of_wilds(matcher)
    naturals = sum(card not in matcher.wilds for card in cards)
    lacking = matcher.options.min_naturals - naturals
    exactly = lenient.tally(cards) + count * WILD
    for shape, layout, _ in lenient.fits(exactly, exactly):
        combo = arrange(lenient, (shape, layout), cards + (JOKER,) * count, open_wilds=lacking > 0)
        places = list(zip(combo.cards, combo.stands_for, strict=True))
        if lacking <= 0:
            faces = [face for card, face in places if card is JOKER]
            return NearMiss(combo.kind, tuple(faces[-count:]), ())
        # The wilds that are held can take any places, so leave those that need a wild to them.
        faces = [face for card, face in places if card in matcher.wilds]
        faces.sort(key=partial(_can_be_natural, matcher))
        wanted = tuple(faces[-count:])
        if sum(_can_be_natural(matcher, face) for face in wanted) >= lacking:
            return NearMiss(combo.kind, wanted, ())
    return None


def _can_be_natural(matcher: Matcher, face: Face) -> bool:
    naturals = (card for card in EVERY_CARD if card not in matcher.wilds)
    return any(face.rank in (None, c.rank) and face.suit in (None, c.suit) for c in naturals)
