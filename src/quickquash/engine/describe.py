"""Words for players, about events, views, errors and rules."""

import re
from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from quickquash.cards.card import Card
from quickquash.combos.rules import ComboRules
from quickquash.combos.words import combo_paragraphs
from quickquash.engine.events import Event
from quickquash.engine.house.definition import definition_for
from quickquash.engine.house.rule import HouseRule
from quickquash.engine.house.rule_set import HouseOptions
from quickquash.engine.view import View
from quickquash.engine.words import Names, Words
from quickquash.errors import QuickquashError
from quickquash.wording import plain, quote

# What is in quotes is the user's own text, or shows them what to type. And "As a rule" is English.
_QUOTED_OR_CARD = (
    r"""(?<!\w)'[^']*'|"[^"]*"|(?<![\w'])(?!A[sh],? (?!is |and )[a-z])([2-9TJQKA][cdhs])\b"""
)


def describe(
    event: "Event | View[object, int | None] | QuickquashError",
    names: Names = None,
    *,
    symbols: bool = False,
) -> str:
    """English for players, as plain text. The wording may change between releases.

    :param event: An event, for one sentence on what happened. Or a view, for what its seat is
        asked now and what is at stake. Or one of the library's errors, for its message.
    :param names: By seat. A seat with no name is "Seat 0".
    :param symbols: Write ``10♦`` in place of ``Td``.

    >>> describe(quicky.Drew(player=1, count=1, cards=None), names=["Ana", "Bo"])
    'Bo drew 1 card.'
    >>> describe(QuashGame().view(None), names=["Ana", "Bo"])
    'Waiting for Ana and Bo.'
    """
    words = Words(names, symbols=symbols)
    if isinstance(event, Event | View):
        return plain(event.describe(words))
    if not isinstance(event, QuickquashError):
        raise QuickquashError(f"describe takes an event, a view or an error, not {quote(event)}.")

    def rewritten(found: re.Match[str]) -> str:
        return words.cards(Card.parse(found[1])) if found[1] else found[0]

    return plain(re.sub(_QUOTED_OR_CARD, rewritten, str(event)))


def describe_rules(rules: object, *, symbols: bool = False) -> str:
    """The aim and the rules in force, house rules included, as a short paragraph on each line.

    :param rules: A game's rules, or :class:`ComboRules`. Those of your own game need a
        ``describe(words)`` method that returns the paragraphs.
    :param symbols: Write ``10♦`` in place of ``Td``.

    >>> print(describe_rules(QuashRules()).splitlines()[0])
    Be the first to have no cards left.
    """
    words = Words(symbols=symbols)
    if isinstance(rules, HouseOptions) and (definition := definition_for(rules)):
        lines = definition.describe_rules(rules, words)
    elif isinstance(rules, ComboRules):
        lines = combo_paragraphs(rules, words.cards)
    elif isinstance(rules, _OwnRules) and not isinstance(rules, type | Event | View | HouseRule):
        lines = rules.describe(words)
    else:
        raise QuickquashError(f"describe_rules takes a game's rules, not {quote(rules)}.")
    return "\n".join(map(plain, lines))


@runtime_checkable
class _OwnRules(Protocol):
    def describe(self, words: Words, /) -> Iterable[str]: ...
