"""The options that decide what a combo is."""

from collections.abc import Iterable
from operator import attrgetter
from typing import ClassVar, Literal

import attrs

from quickquash import checks
from quickquash.cards.card import JOKER, Card
from quickquash.cards.deck import MAX_JOKERS
from quickquash.cards.faces import RANKS
from quickquash.cards.hands import CardsLike, cards_or_ranks, format_cards, in_order, parse_cards
from quickquash.combos.combo import ComboKind
from quickquash.combos.matcher import Matcher, Options, matcher_for
from quickquash.combos.pattern import MAX_GROUPS, Pattern
from quickquash.errors import CardError, RulesError
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import listed, quote

MAX_DECKS = 8
MAX_PATTERNS = 32
_MOST_KINDS = 100  # A list may name a kind twice, but must not be endless.

_STANDARD_WILDS = frozenset(parse_cards("Kc Kd Kh Ks 2c 2d 2h 2s Js Jh"))


def _wilds(cards: CardsLike) -> frozenset[Card]:
    try:
        return frozenset(cards_or_ranks(cards)) - {JOKER}
    except CardError as error:
        raise RulesError(f"wilds must be cards or ranks. {error}") from error


def _kinds(kinds: Iterable[str]) -> frozenset[ComboKind]:
    names = checks.collection("kinds", kinds, _MOST_KINDS)
    for name in names:
        if not isinstance(name, str) or name not in list(ComboKind):
            raise RulesError(f"kinds may hold only {listed(ComboKind)}, not {quote(name)}.")
    return frozenset(map(ComboKind, names))


def _patterns(patterns: Iterable[Pattern]) -> tuple[Pattern, ...]:
    items = checks.collection("patterns", patterns, MAX_PATTERNS)
    for item in items:
        if not isinstance(item, Pattern):
            raise RulesError(f"patterns may hold only Pattern objects, not {quote(item)}.")
    return items


@attrs.frozen(kw_only=True)
class ComboRules(Serializable):
    """What counts as a combo. The defaults are Quicky's.

    :param decks: How many decks are shuffled together, 1 to 8.
    :param jokers: Jokers in each deck, 0 to 8.
    :param wilds: The wild cards besides the joker, which is always wild. A rank by itself stands
        for all four of its cards, as in ``"K 2 Js"``.
    :param kinds: The built-in kinds that may be played.
    :param patterns: New combos. They are named before the built-in kinds, in the order given.
    :param min_flush: The fewest cards in a flush.
    :param min_run: The fewest cards in a run.
    :param max_run: The most cards in a run, or ``None`` for no limit.
    :param wrap_runs: Whether ranks form a circle. If not, ``ace`` says where it stands.
    :param ace: With ``wrap_runs`` off: ``"low"``, ``"high"``, or ``"either"`` but not both at once.
    :param max_flush: The most cards in a flush, or ``None`` for no limit.
    :param min_naturals: The fewest cards in a combo that are not wild. A wild never counts, even
        where it stands for itself.
    :raises RulesError: If a value is of the wrong type or out of range.

    >>> is_combo("4h 6h 9h"), is_combo("4h 6h 9h", ComboRules(min_flush=3))
    (False, True)
    """

    decks: int = attrs.field(default=1, validator=checks.between(1, MAX_DECKS))
    jokers: int = attrs.field(default=2, validator=checks.between(0, MAX_JOKERS))
    wilds: frozenset[Card] = attrs.field(
        default=_STANDARD_WILDS,
        converter=_wilds,
        repr=lambda cards: repr(format_cards(in_order(cards))),
    )
    kinds: frozenset[ComboKind] = attrs.field(
        default=frozenset(ComboKind),
        converter=_kinds,
        repr=lambda kinds: repr([kind.value for kind in ComboKind if kind in kinds]),
    )
    patterns: tuple[Pattern, ...] = attrs.field(default=(), converter=_patterns)
    min_flush: int = attrs.field(default=5, validator=checks.between(2, MAX_GROUPS))
    min_run: int = attrs.field(default=5, validator=checks.between(2, MAX_GROUPS))
    max_run: int | None = attrs.field(default=None, validator=checks.between(2, optional=True))
    wrap_runs: bool = attrs.field(default=True, validator=checks.true_or_false)
    ace: Literal["low", "high", "either"] = attrs.field(
        default="either", validator=checks.one_of("low", "high", "either")
    )
    max_flush: int | None = attrs.field(default=None, validator=checks.between(2, optional=True))
    min_naturals: int = attrs.field(default=0, validator=checks.between(0, MAX_GROUPS))
    _matcher: Matcher = attrs.field(init=False, eq=False, repr=False)

    tag: ClassVar[str] = "combo_rules"

    def __attrs_post_init__(self) -> None:
        self._check_options_agree()
        self._check_patterns()
        options = Options(*attrgetter(*Options._fields)(self))
        object.__setattr__(self, "_matcher", matcher_for(options))

    def _check_options_agree(self) -> None:
        if self.max_run is not None and self.max_run < self.min_run:
            raise RulesError(f"max_run ({self.max_run}) is less than min_run ({self.min_run}).")
        if self.max_flush is not None and self.max_flush < self.min_flush:
            raise RulesError(
                f"max_flush ({self.max_flush}) is less than min_flush ({self.min_flush})."
            )
        if self.wrap_runs and self.ace != "either":
            raise RulesError(f"ace={self.ace!r} is for runs that do not wrap: turn wrap_runs off.")
        if not self.kinds and not self.patterns:
            raise RulesError("With no kinds and no patterns, nothing is a combo.")
        if self.min_run > len(RANKS) and not self.wrap_runs:
            raise RulesError("min_run cannot be over 13 when wrap_runs is off.")

    def _check_patterns(self) -> None:
        names: set[str] = set(self.kinds)
        for pattern in self.patterns:
            if pattern.name in names:
                raise RulesError(f"patterns: another kind is named {quote(pattern.name)} already.")
            if pattern.consecutive and len(pattern.groups) > len(RANKS) and not self.wrap_runs:
                raise RulesError(f"patterns: {quote(pattern.name)} is too long without wrap_runs.")
            names.add(pattern.name)

    def is_wild(self, card: Card | str) -> bool:
        """Whether the card is a joker or one of ``wilds``."""
        return Card.parse(card) in self._matcher.wilds

    def _plays_in(self, turns: int) -> int | None:
        """How many plays that many turns allow, or None for any number."""
        return turns


class DiscardRules:
    """The base of ``QuashRules``, which this layer cannot import. Its discards are its combos."""

    __slots__ = ()

    def _combo_rules(self) -> ComboRules:
        raise NotImplementedError


RulesLike = ComboRules | DiscardRules | None
STANDARD_MATCHER = ComboRules()._matcher


def matcher_of(rules: RulesLike) -> Matcher:
    """The matcher for whatever a caller gave as ``rules``."""
    if isinstance(rules, ComboRules):
        return rules._matcher
    if rules is None:
        return STANDARD_MATCHER
    if isinstance(rules, DiscardRules):
        return rules._combo_rules()._matcher
    raise RulesError(f"rules must be ComboRules, QuickyRules or QuashRules, not {quote(rules)}.")


def plays_in(turns: int, rules: RulesLike) -> int | None:
    """How many plays that many turns allow, or ``None`` for any number."""
    if isinstance(rules, DiscardRules):
        return None  # A discard takes no turn.
    return turns if rules is None else rules._plays_in(turns)
