"""One sentence on what some cards are, or on what they nearly are."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap

from quickquash.cards.card import JOKER
from quickquash.cards.hands import Cards, CardsLike, cards_in_words, in_order, without
from quickquash.combos.arrange import arrange
from quickquash.combos.combo import Combo, ComboKind, Face, kind_phrase, several
from quickquash.combos.find import FoundCombos
from quickquash.combos.matcher import Matcher
from quickquash.combos.recognize import name_combo
from quickquash.combos.rules import ComboRules, matcher_of
from quickquash.combos.tally import WILD
from quickquash.wording import capitalized, counted, listed

_MOST_MISSING = 4

Writer = Callable[[CardsLike], str]


def explain(cards: CardsLike, rules: ComboRules | None = None, *, symbols: bool = False) -> str:
    """One sentence: which combo the cards make, or that they make none and what is nearest.

    The wording is for people and may change between releases.

    :param symbols: Write ``10♦`` in place of ``Td``.
    :raises CardError: If the cards cannot be read, or the rules' decks have too few of one.

    >>> explain("4d 5c 2s 7h 8d")
    '4d 5c 2s 7h 8d is a run from four to eight, with 2s as a six.'
    >>> explain("4d 5c 7h 8d")
    '4d 5c 7h 8d is not a combo: it is 1 card short of a run (add a six).'
    """
    matcher = matcher_of(rules)
    cards, write = matcher.checked(cards), partial(cards_in_words, symbols=symbols)
    if not cards:
        return "No cards were given, so there is no combo."
    if combo := name_combo(matcher, cards):
        return f"{capitalized(write(combo))} is {_account_of(combo, write)}."
    if len(cards) == 1 and cards[0] in matcher.wilds:
        return f"{capitalized(write(cards))} is not a combo: a lone wild is played as a steal."
    return f"{write(cards)} is not a combo: {_nearest_miss(matcher, in_order(cards), write)}."


def _account_of(combo: Combo, write: Writer) -> str:
    account, faces = kind_phrase(combo.kind, len(combo)), combo.stands_for
    first, last = faces[0].rank, faces[-1].rank
    if combo.kind is ComboKind.RUN and first and last:
        length = f" of {len(faces)}" if len(faces) > 13 else ""
        account += f"{length} from {first.name.lower()} to {last.name.lower()}"
    elif combo.kind is ComboKind.FLUSH and faces[0].suit:
        account += f" in {faces[0].suit}"
    substitutes = [
        f"{'a joker' if card is JOKER else write(card)} as {face}"
        for card, face in zip(combo.cards, faces, strict=True)
        if card is JOKER or face != Face(card.rank, card.suit)
    ]
    return f"{account}, with {listed(substitutes)}" if substitutes else account


def _nearest_miss(matcher: Matcher, cards: Cards, write: Writer) -> str:
    """The misses that take the fewest cards to mend."""
    misses = [*_cards_short(matcher, cards), *_spare_cards(matcher, cards, write)]
    if not any(distance == 1 for distance, _ in misses):
        misses += _wrong_card(matcher, cards, write)
    if not misses:
        return f"it holds none, and is more than {counted(_MOST_MISSING, 'card')} short of one"
    nearest = min(distance for distance, _ in misses)
    return "; ".join(text for distance, text in misses if distance == nearest)


def _completed(matcher: Matcher, cards: Cards, count: int) -> tuple[str, list[Face]] | None:
    """The kind that ``count`` more cards would make, and the cards wanted."""
    exactly = matcher.tally(cards) + count * WILD
    for shape, layout, _ in matcher.fits(exactly, exactly):
        combo = arrange(matcher, (shape, layout), cards + (JOKER,) * count)
        places = zip(combo.cards, combo.stands_for, strict=True)
        return combo.kind, [face for card, face in places if card is JOKER][-count:]
    return None


def _cards_short(matcher: Matcher, cards: Cards) -> Iterator[tuple[int, str]]:
    for count in range(1, _MOST_MISSING + 1):
        if completed := _completed(matcher, cards, count):
            kind, wanted = completed
            text = (
                f"it is {counted(count, 'card')} short of {kind_phrase(kind, len(cards) + count)} "
                f"(add {listed(starmap(several, Counter(wanted).items()))})"
            )
            yield count, _uneven_house(matcher, cards, kind, count) + text
            return


def _uneven_house(matcher: Matcher, cards: Cards, kind: str, missing: int) -> str:
    if kind is not ComboKind.FULLER_HOUSE or not matcher.wilds.isdisjoint(cards):
        return ""
    sizes = sorted(Counter(card.rank for card in cards).values(), reverse=True)
    smaller = (len(cards) + missing) // 2
    groups = "+".join(map(str, sizes))
    return f"its groups are {groups} where a house needs {smaller + 1}+{smaller}, so "


def _spare_cards(matcher: Matcher, cards: Cards, write: Writer) -> Iterator[tuple[int, str]]:
    if combo := FoundCombos(matcher, cards).largest():
        spare = without(cards, combo)
        yield (
            len(spare),
            f"without {write(spare)} it would be {kind_phrase(combo.kind, len(combo))}",
        )


def _wrong_card(matcher: Matcher, cards: Cards, write: Writer) -> Iterator[tuple[int, str]]:
    for card in dict.fromkeys(cards):
        if completed := _completed(matcher, without(cards, [card]), 1):
            kind, (wanted,) = completed
            name = kind_phrase(kind, len(cards))
            yield 1, f"with {wanted} in place of {write(card)} it would be {name}"
            return
