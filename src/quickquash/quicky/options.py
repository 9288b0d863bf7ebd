"""Quicky's options."""

from typing import TYPE_CHECKING, ClassVar, Literal, cast, final, get_args

import attrs

from quickquash import checks
from quickquash.combos.rules import ComboRules
from quickquash.engine.extensions import Hook, optional_hook
from quickquash.errors import RulesError
from quickquash.house_engine.rule import HouseRule, to_house_rules
from quickquash.house_engine.rule_set import HouseOptions, RuleSet
from quickquash.quicky.actions import StandardAction
from quickquash.quicky.hooks import AfterPlayHook

MAX_PLAYERS = 64

if TYPE_CHECKING:
    from quickquash.house_engine.definition import AnyHouseDefinition


@final
@attrs.frozen(kw_only=True)
class QuickyRules(ComboRules, HouseOptions):
    """Quicky's options. The defaults are the standard game.

    It also takes all the options of :class:`ComboRules`.

    :param hand_size: The cards dealt to each player.
    :param declared_turns: The number of turns that the opening question is about.
    :param plays_per_turn: The most combos and steals in one turn, or ``None`` for no limit.
    :param steal_last_card: Whether an opponent's only card may be stolen.
    :param on_failure: What a broken declaration does. With ``"end_game"`` the others all win,
        and with ``"eliminate"`` they play on without that player.
    :param max_rounds: The game is a draw once the players have had this many turns on average, or
        ``None`` for no limit.
    :param after_play: A hook that takes a played combo and its player's view, and returns effects,
        which happen in order. It is not called for a steal, or for a play that empties the hand.
    :param house_rules: The :class:`~quickquash.HouseRule` objects in force. One that ships may be
        given by its name, and then has its default options. They are kept in order of name.
    :raises RulesError: If a value is of the wrong type or out of range.
    """

    hand_size: int = attrs.field(default=7, validator=checks.between(1))
    declared_turns: int = attrs.field(default=2, validator=checks.between(1))
    plays_per_turn: int | None = attrs.field(default=1, validator=checks.between(1, optional=True))
    steal_last_card: bool = attrs.field(default=True, validator=checks.true_or_false)
    on_failure: Literal["end_game", "eliminate"] = attrs.field(
        default="end_game", validator=checks.one_of("end_game", "eliminate")
    )
    max_rounds: int | None = attrs.field(default=1000, validator=checks.between(1, optional=True))
    after_play: Hook[AfterPlayHook] | None = attrs.field(default=None, validator=optional_hook)
    house_rules: tuple[HouseRule, ...] = attrs.field(
        default=(), converter=to_house_rules, hash=False
    )
    _rule_set: RuleSet = attrs.field(init=False, eq=False, repr=False)

    tag: ClassVar[str] = "quicky_rules"

    def __attrs_post_init__(self) -> None:
        ComboRules.__attrs_post_init__(self)
        rules = RuleSet(self.house_rules, "quicky", get_args(StandardAction))
        object.__setattr__(self, "_rule_set", rules)
        for rule in self.house_rules:
            if type(rule).extra_cards is not HouseRule.extra_cards:
                raise RulesError(f"{rule.name!r} cannot add cards to Quicky: use decks or jokers.")

    def _plays_in(self, turns: int) -> int | None:
        if self.plays_per_turn is None:
            return None if turns else 0
        return turns * self.plays_per_turn

    def _definition(self) -> "AnyHouseDefinition":
        from quickquash.quicky.game import DEFINITION  # That module imports this one.

        return cast("AnyHouseDefinition", DEFINITION)
