"""The combos and wilds of some rules, in words for players."""

from collections.abc import Callable, Iterator

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.faces import RANKS
from quickquash.combos.combo import ComboKind, kind_name, plural
from quickquash.combos.pattern import Pattern
from quickquash.combos.rules import ComboRules
from quickquash.wording import counted, listed


def combo_paragraphs(rules: ComboRules, write: Callable[[Card], str]) -> Iterator[str]:
    longest = f"to {rules.max_run}" if rules.max_run else "or more"
    ace = "Q-K-A-2-3 is in a row" if rules.wrap_runs else f"the ace is {rules.ace}"
    ace = ace.replace("either", "low or high")
    widest = f"to {rules.max_flush}" if rules.max_flush else "or more"
    phrases = {
        ComboKind.PAIR: "a pair",
        ComboKind.TRIPLE: "three of a kind",
        ComboKind.QUADRUPLE: "four of a kind",
        ComboKind.TWO_PAIR: "two pairs",
        ComboKind.MANY_PAIR: "three or more pairs",
        ComboKind.FULL_HOUSE: "a full house (3 + 2)",
        ComboKind.FULLER_HOUSE: "a fuller house (4 + 3, 5 + 4 and so on)",
        ComboKind.FLUSH: f"a flush ({rules.min_flush} {widest} of one suit)",
        ComboKind.RUN: f"a run ({rules.min_run} {longest} ranks in a row, and {ace})",
    }
    kinds = [phrase for kind, phrase in phrases.items() if kind in rules.kinds]
    yield f"The combos are: {'; '.join([*kinds, *map(_pattern, rules.patterns)])}."
    wilds = ["jokers"] if rules.jokers else []
    singles: list[Card] = []
    for rank in RANKS:
        cards = [card for card in EVERY_CARD if card.rank is rank and card in rules.wilds]
        if len(cards) == 4:
            wilds.append(plural(rank))
        else:
            singles += cards
    wilds += map(write, singles)
    if wilds:
        yield f"A wild can stand for any card. The wilds are {listed(wilds)}."
    else:
        yield "No card is wild."
    if rules.min_naturals:
        yield f"Every combo needs at least {naturals_phrase(rules.min_naturals)}."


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
    parts += ["the ranks in a row"] * pattern.consecutive + ["in one suit"] * pattern.same_suit
    parts += ["no rank twice"] * pattern.distinct + ["or longer"] * pattern.extendable
    return f"{kind_name(pattern.name)} ({', '.join(parts)})"
