"""The combos and wilds of some rules, in words for players."""

from collections.abc import Callable, Iterator

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.faces import RANKS, SUITS
from quickquash.combos.combo import ComboKind, kind_name, plural
from quickquash.combos.pattern import Pattern
from quickquash.combos.rules import ComboRules
from quickquash.wording import counted, listed


def combo_paragraphs(rules: ComboRules, write: Callable[[Card], str]) -> Iterator[str]:
    """The combos, then the wilds, and then any limit on wilds."""
    yield _combos(rules)
    wilds = _wilds(rules, write)
    if wilds:
        yield f"A wild can stand for any card. The wilds are {listed(wilds)}."
    else:
        yield "No card is wild."
    if rules.min_naturals:
        yield f"Every combo needs at least {naturals_phrase(rules.min_naturals)}."


def _combos(rules: ComboRules) -> str:
    flush_sizes = _sizes(rules.min_flush, rules.max_flush)
    run_sizes = _sizes(rules.min_run, rules.max_run)
    if rules.wrap_runs:
        ace = "Q-K-A-2-3 is in a row"
    elif rules.ace == "either":
        ace = "the ace is low or high"
    else:
        ace = f"the ace is {rules.ace}"
    phrases = {
        ComboKind.PAIR: "a pair",
        ComboKind.TRIPLE: "three of a kind",
        ComboKind.QUADRUPLE: "four of a kind",
        ComboKind.TWO_PAIR: "two pairs",
        ComboKind.MANY_PAIR: "three or more pairs",
        ComboKind.FULL_HOUSE: "a full house (3 + 2)",
        ComboKind.FULLER_HOUSE: "a fuller house (4 + 3, 5 + 4 and so on)",
        ComboKind.FLUSH: f"a flush ({flush_sizes} of one suit)",
        ComboKind.RUN: f"a run ({run_sizes} ranks in a row, and {ace})",
    }
    kinds = [phrase for kind, phrase in phrases.items() if kind in rules.kinds]
    kinds += map(_pattern, rules.patterns)
    return f"The combos are: {'; '.join(kinds)}."


def _sizes(fewest: int, most: int | None) -> str:
    return f"{fewest} to {most}" if most else f"{fewest} or more"


def _wilds(rules: ComboRules, write: Callable[[Card], str]) -> list[str]:
    """Whole ranks are named as ranks, and then come the single cards."""
    wilds = ["jokers"] if rules.jokers else []
    singles: list[Card] = []
    for rank in RANKS:
        cards = [card for card in EVERY_CARD if card.rank is rank and card in rules.wilds]
        if len(cards) == len(SUITS):
            wilds.append(plural(rank))
        else:
            singles += cards
    return [*wilds, *map(write, singles)]


def naturals_phrase(count: int) -> str:
    return "1 card that is not wild" if count == 1 else f"{count} cards that are not wild"


def _pattern(pattern: Pattern) -> str:
    groups = pattern.groups
    if len(groups) == 1:
        parts = [f"{counted(groups[0], 'card')} of one rank"]
    elif set(groups) == {1}:
        parts = [f"{len(groups)} cards"]
    else:
        parts = [f"{' + '.join(map(str, groups))}, each group of one rank"]
    if pattern.consecutive:
        parts.append("the ranks in a row")
    if pattern.same_suit:
        parts.append("in one suit")
    if pattern.distinct:
        parts.append("no rank twice")
    if pattern.extendable:
        parts.append("or longer")
    return f"{kind_name(pattern.name)} ({', '.join(parts)})"
