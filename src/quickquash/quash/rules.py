"""Quash's options."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, final

import attrs

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.engine.hook import Hook, optional_hook
from quickquash.errors import RulesError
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
    """Quash's options. The defaults are the standard game."""

    #: The size to which hands are refilled.
    hand_size: int = attrs.field(default=7, validator=checks.between(1, 52))
    #: The suits that break ties, highest first.
    suit_order: str = attrs.field(default="scdh", validator=_suit_order)
    #: Whether an ace and a two on the table together are both safe.
    two_beats_ace: bool = attrs.field(default=True, validator=checks.true_or_false)
    #: Whether the loser takes their own card back too. If not, it leaves the game.
    loser_keeps_own_card: bool = attrs.field(default=True, validator=checks.true_or_false)
    #: Whether Q-K-A-2 and K-A-2-3 may be discarded.
    wrap_straights: bool = attrs.field(default=False, validator=checks.true_or_false)
    #: The rounds after which the game is a draw, or ``None`` for no limit.
    max_rounds: int | None = attrs.field(default=1000, validator=checks.between(1, optional=True))
    #: A hook that takes the cards by seat and returns the loser, in place of the rules above.
    judge: Hook[Judge] | None = attrs.field(default=None, validator=optional_hook)

    tag: ClassVar[str] = "quash_rules"


STANDARD_RULES = QuashRules()
