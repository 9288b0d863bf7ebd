"""One sentence on what some cards are, or on what they nearly are."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import starmap

from quickquash.cards.card import JOKER, Card
from quickquash.cards.hands import Cards, CardsLike, cards_in_words, in_order
from quickquash.checks import flag
from quickquash.combos.combo import Combo, ComboKind, Face, kind_phrase, several
from quickquash.combos.matcher import Matcher, matcher_for
from quickquash.combos.near_miss import MOST_MISSING, NearMiss, nearest_misses
from quickquash.combos.recognize import name_combo
from quickquash.combos.rules import RulesLike, matcher_of
from quickquash.combos.suitless import has_bare_rank, with_suits
from quickquash.combos.words import naturals_phrase
from quickquash.wording import capitalized, counted, listed

Writer = Callable[[CardsLike], str]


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
    return (
        f"{capitalized(write(cards))} is not a combo: {_advice(matcher, in_order(cards), write)}."
    )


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
    advice = "; ".join(changes) or (
        f"it holds none, and is more than {counted(MOST_MISSING, 'card')} short of one"
    )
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
