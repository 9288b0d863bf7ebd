"""Quicky's options."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, final

import attrs

from quickquash import checks
from quickquash.combos.combo import Combo
from quickquash.combos.rules import ComboRules
from quickquash.engine.hook import Hook, optional_hook
from quickquash.quicky.effects import Effect

MAX_PLAYERS = 64

# A view holds the rules, so only type checkers can have the rules name the view.
if TYPE_CHECKING:
    from quickquash.quicky.view import QuickyView

    AfterPlay = Callable[[Combo, QuickyView[int]], Iterable[Effect]]
else:
    AfterPlay = Callable[[Combo, Any], Iterable[Effect]]

# The options of 0.1.0, which every save holds. A later one is saved only when it is changed.
FIRST_OPTIONS = (
    *("decks", "jokers", "wilds", "kinds", "patterns", "min_flush", "min_run", "max_run"),
    *("wrap_runs", "hand_size", "declared_turns", "plays_per_turn", "steal_last_card"),
    *("on_failure", "max_rounds", "after_play"),
)


@final
@attrs.frozen(kw_only=True)
class QuickyRules(ComboRules):
    """Quicky's options, beside those of :class:`ComboRules`. The defaults are standard."""

    #: The cards dealt to each player.
    hand_size: int = attrs.field(default=7, validator=checks.between(1))
    #: The turns within which a player declares that they will, or will not, go out.
    declared_turns: int = attrs.field(default=2, validator=checks.between(1))
    #: The most combos and steals in one turn, or ``None`` for no limit.
    plays_per_turn: int | None = attrs.field(default=1, validator=checks.between(1, optional=True))
    #: Whether an opponent's only card may be stolen.
    steal_last_card: bool = attrs.field(default=True, validator=checks.true_or_false)
    #: What a broken declaration does: the others all win, or they play on without that player.
    on_failure: Literal["end_game", "eliminate"] = attrs.field(
        default="end_game", validator=checks.one_of("end_game", "eliminate")
    )
    #: The turns for each player after which the game is a draw, or ``None`` for no limit.
    max_rounds: int | None = attrs.field(default=1000, validator=checks.between(1, optional=True))
    #: A hook that takes a played combo and its player's view, and returns effects.
    after_play: Hook[AfterPlay] | None = attrs.field(default=None, validator=optional_hook)

    tag: ClassVar[str] = "quicky_rules"

    def _plays_in(self, turns: int) -> int | None:
        if self.plays_per_turn is None:
            return None if turns else 0
        return turns * self.plays_per_turn
