"""Quash's options."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, ClassVar, cast, final, get_args

import attrs

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.deck import standard_deck
from quickquash.cards.hands import Cards, check_copies
from quickquash.combos.combo import ComboKind
from quickquash.combos.rules import ComboRules, DiscardRules
from quickquash.engine.extensions import Hook, optional_hook
from quickquash.errors import RulesError
from quickquash.house_engine.rule import HouseRule, to_house_rules
from quickquash.house_engine.rule_set import HouseOptions, RuleSet, rule_set
from quickquash.quash.actions import StandardAction
from quickquash.quash.discards import DISCARD_SIZE
from quickquash.wording import quote

if TYPE_CHECKING:
    from quickquash.house_engine.definition import AnyHouseDefinition

MAX_PLAYERS = 4

Judge = Callable[[Mapping[int, Card]], int]


def _suit_order(_: object, option: checks.Option, value: object) -> None:
    if not isinstance(value, str) or sorted(value) != list("cdhs"):
        raise RulesError(
            f"{option.name} must be the letters s, c, d and h, highest first, not {quote(value)}."
        )


@final
@attrs.frozen(kw_only=True)
class QuashRules(HouseOptions, DiscardRules):
    """Quash's options. The defaults are the standard game.

    :func:`is_combo` and the other combo functions take these too, and then a combo is a discard.

    :param hand_size: The size to which hands are refilled.
    :param suit_order: The suits that break ties, strongest first. ``sort_cards`` and
        ``Card.strength`` take their suits weakest first, so to sort as Quash does, use
        ``quash.strength``.
    :param two_beats_ace: Whether an ace and a two on the table together are both safe.
    :param loser_keeps_own_card: Whether the loser takes their own card back too. If not, it leaves
        the game.
    :param wrap_straights: Whether Q-K-A-2 and K-A-2-3 may be discarded.
    :param max_rounds: The game is a draw after this many rounds, or ``None`` for no limit.
    :param judge: A hook that takes the cards by seat and returns the loser, in place of the rules
        above.
    :param house_rules: The :class:`~quickquash.HouseRule` objects in force. One that ships may be
        given by its name, and then has its default options. They are kept in order of name.
    :raises RulesError: If a value is of the wrong type or out of range.
    """

    hand_size: int = attrs.field(default=7, validator=checks.between(1, 52))
    suit_order: str = attrs.field(default="scdh", validator=_suit_order, metadata=checks.LETTERS)
    two_beats_ace: bool = attrs.field(default=True, validator=checks.true_or_false)
    loser_keeps_own_card: bool = attrs.field(default=True, validator=checks.true_or_false)
    wrap_straights: bool = attrs.field(default=False, validator=checks.true_or_false)
    max_rounds: int | None = attrs.field(default=1000, validator=checks.between(1, optional=True))
    judge: Hook[Judge] | None = attrs.field(default=None, validator=optional_hook)
    house_rules: tuple[HouseRule, ...] = attrs.field(
        default=(), converter=to_house_rules, hash=False
    )
    _rule_set: RuleSet = attrs.field(init=False, eq=False, repr=False)

    tag: ClassVar[str] = "quash_rules"

    def __attrs_post_init__(self) -> None:
        rules = RuleSet(self.house_rules, "quash", get_args(StandardAction))
        object.__setattr__(self, "_rule_set", rules)

    def _definition(self) -> "AnyHouseDefinition":
        from quickquash.quash.game import DEFINITION  # That module imports this one.

        return cast("AnyHouseDefinition", DEFINITION)

    def _combo_rules(self) -> ComboRules:
        """The rules under which a combo is just what may be discarded."""
        kinds: tuple[str, ...] = (ComboKind.QUADRUPLE, ComboKind.RUN)
        for rule in self.house_rules:
            if rule._known_discard_kinds is not None:
                kinds += rule._known_discard_kinds
            elif rule in self._rule_set.offerers_and_vetoers or rule.extra_cards():
                raise RulesError(
                    f"Under the house rule {rule.name!r}, only a game can say what may be "
                    "discarded. Use view.check(quash.Discard(cards))."
                )
        return _discard_rules(kinds, self.wrap_straights)


@cache
def _discard_rules(kinds: tuple[str, ...], wrap: bool) -> ComboRules:
    size = DISCARD_SIZE
    return ComboRules(kinds=kinds, wilds=(), jokers=0, min_run=size, max_run=size, wrap_runs=wrap)


STANDARD_RULES = QuashRules()


def deck_of(rules: QuashRules) -> Cards:
    """The 52 cards, and any that house rules add."""
    return standard_deck() + rule_set(rules).extra_cards


def check_in_deck(cards: Iterable[Card], rules: QuashRules) -> None:
    """Raise CardError if the deck has too few copies of one of these cards."""
    extra = rule_set(rules).extra_cards
    if extra:
        cards = (Counter(cards) - Counter(extra)).elements()
    check_copies(cards, decks=1, jokers=0)
