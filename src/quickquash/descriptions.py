"""English for players, about anything that a game gives them."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from quickquash.combos.combo import Combo, kind_phrase
from quickquash.combos.rules import ComboRules
from quickquash.combos.words import combo_paragraphs
from quickquash.engine.actions import Action
from quickquash.engine.events import Event, GameOver
from quickquash.engine.outcome import Outcome
from quickquash.engine.view import AnyView, View
from quickquash.engine.words import Names, Words, error_in_words, with_small_you
from quickquash.errors import QuickquashError
from quickquash.house_engine.rule import HouseRule
from quickquash.house_engine.rule_set import HouseOptions, definition_for
from quickquash.house_engine.view import house_paragraphs
from quickquash.wording import capitalized, plain, quote


def describe(
    event: Event | AnyView | Action | Combo | Outcome | QuickquashError,
    names: Names = None,
    *,
    symbols: bool = False,
) -> str:
    """English for players, as plain text. The wording may change between releases.

    :param event: What to describe. An event gives a sentence on what happened. A view gives what
        its seat is asked now, and what is at stake. An action gives an instruction, a combo its
        name and cards, an outcome the result, and one of the library's errors its message.
    :param names: The players' names, by seat. A seat with no name is "Seat 0".
    :param symbols: Write ``10♦`` in place of ``Td``.
    :raises QuickquashError: For anything else.

    >>> describe(quicky.Drew(player=1, count=1, cards=None), names=["Ana", "Bo"])
    'Bo drew a card.'
    >>> describe(quicky.Steal("Ks", victim=1), names=["Ana", "Bo"], symbols=True)
    'Steal from Bo with K♠'
    >>> describe(QuashGame().view(None), names=["Ana", "Bo"])
    'Waiting for Ana and Bo.'
    """
    words = Words(names, symbols=symbols)
    if isinstance(event, Event | View | Action):
        text = event.describe(words)
    elif isinstance(event, Outcome):
        text = GameOver(outcome=event).describe(words)
    elif isinstance(event, Combo):
        text = f"{capitalized(kind_phrase(event.kind, len(event)))}: {words.cards(event)}"
    elif isinstance(event, QuickquashError):
        text = error_in_words(event, words)
    else:
        raise QuickquashError(
            "describe takes an event, a view, an action, a combo, an outcome or an error, "
            f"not {quote(event)}."
        )
    return plain(with_small_you(text, words))


def describe_rules(rules: object, names: Names = None, *, symbols: bool = False) -> str:
    """The aim of the game and the rules in force, with a short paragraph on each line.

    :param rules: A game's rules, with any house rules, or :class:`ComboRules`. The rules of your
        own game need a ``describe(words)`` method that returns the paragraphs.
    :param names: The players' names, by seat, for rules that mention them, such as teams.
    :param symbols: Write ``10♦`` in place of ``Td``.
    :raises QuickquashError: If these are not rules that can be described.

    >>> print(describe_rules(QuashRules()).splitlines()[0])
    The first player to get rid of all their cards wins. That is called going out.
    """
    words = Words(names, symbols=symbols)
    if isinstance(rules, HouseOptions):
        lines = [*definition_for(rules).describe_rules(rules, words)]
        lines += house_paragraphs(rules, words)
    elif isinstance(rules, ComboRules):
        lines = [*combo_paragraphs(rules, words.cards)]
    elif isinstance(rules, _OwnRules) and not isinstance(rules, _NOT_RULES):
        lines = [*rules.describe(words)]
    else:
        raise QuickquashError(
            f"describe_rules takes a game's rules, with a describe method, not {quote(rules)}."
        )
    return "\n".join(plain(with_small_you(line, words)) for line in lines)


_NOT_RULES = (type, Event, View, Action, HouseRule)


@runtime_checkable
class _OwnRules(Protocol):
    def describe(self, words: Words, /) -> Iterable[str]: ...
