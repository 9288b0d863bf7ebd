"""Quash's options."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, final, get_args

import attrs

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.deck import standard_deck
from quickquash.cards.hands import Cards, check_copies
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.hooks import Hook, optional_hook
from quickquash.engine.house.rule import HouseRule, to_house_rules
from quickquash.engine.words import Words
from quickquash.errors import RulesError
from quickquash.quash.actions import Action
from quickquash.wording import quote

MAX_PLAYERS = 4

Judge = Callable[[Mapping[int, Card]], int]


def _suit_order(_: object, option: "attrs.Attribute[Any]", value: object) -> None:
    if not isinstance(value, str) or sorted(value) != list("cdhs"):
        raise RulesError(
            f"{option.name} must be the letters s, c, d and h, highest first, not {quote(value)}."
        )


# The options of 0.1.0, which every save holds. A later one is saved only when it is changed.
FIRST_OPTIONS = (
    *("hand_size", "suit_order", "two_beats_ace", "loser_keeps_own_card", "wrap_straights"),
    *("max_rounds", "judge"),
)


@final
@attrs.frozen(kw_only=True)
class QuashRules:
    """Quash's options. The defaults are the standard game.

    :param hand_size: The size to which hands are refilled.
    :param suit_order: The suits that break ties, highest first.
    :param two_beats_ace: Whether an ace and a two on the table together are both safe.
    :param loser_keeps_own_card: Whether the loser takes their own card back too. If not, it leaves
        the game.
    :param wrap_straights: Whether Q-K-A-2 and K-A-2-3 may be discarded.
    :param max_rounds: The rounds after which the game is a draw, or ``None`` for no limit.
    :param judge: A hook that takes the cards by seat and returns the loser, in place of the rules
        above.
    :param house_rules: The :class:`~quickquash.HouseRule` objects in force. They are kept in order
        of name.
    :raises RulesError: If a value is of the wrong type or out of range.
    """

    hand_size: int = attrs.field(default=7, validator=checks.between(1, 52))
    suit_order: str = attrs.field(default="scdh", validator=_suit_order)
    two_beats_ace: bool = attrs.field(default=True, validator=checks.true_or_false)
    loser_keeps_own_card: bool = attrs.field(default=True, validator=checks.true_or_false)
    wrap_straights: bool = attrs.field(default=False, validator=checks.true_or_false)
    max_rounds: int | None = attrs.field(default=1000, validator=checks.between(1, optional=True))
    judge: Hook[Judge] | None = attrs.field(default=None, validator=optional_hook)
    house_rules: tuple[HouseRule, ...] = attrs.field(
        default=(), converter=to_house_rules, metadata=OMIT_DEFAULT
    )

    _extra_cards: Cards = attrs.field(init=False, eq=False, repr=False)
    tag: ClassVar[str] = "quash_rules"

    def __attrs_post_init__(self) -> None:
        extra: Cards = ()
        if self.house_rules:
            from quickquash.engine.house.rule_checks import extra_cards, vet

            vet(self.house_rules, "quash", get_args(Action))
            extra = extra_cards(self.house_rules)
        object.__setattr__(self, "_extra_cards", extra)

    def _paragraphs(self, words: Words) -> Iterable[str]:
        from quickquash.quash.words import rule_paragraphs

        return rule_paragraphs(self)

    @property
    def _deck(self) -> Cards:
        return standard_deck() + self._extra_cards

    def _check_copies(self, cards: Iterable[Card]) -> None:
        if self._extra_cards:
            cards = (Counter(cards) - Counter(self._extra_cards)).elements()
        check_copies(cards, decks=1, jokers=0)


STANDARD_RULES = QuashRules()
