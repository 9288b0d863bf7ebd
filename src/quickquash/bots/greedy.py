"""A bot with rules of thumb and no look-ahead."""

from typing import Any, TypeVar, cast

from quickquash import QuashView, QuickyView, RulesError, View
from quickquash.bots import greedy_quash, greedy_quicky
from quickquash.bots.base import seeded
from quickquash.wording import quote

A = TypeVar("A")


def check_game_is_known(bot: object, view: object) -> None:
    if not isinstance(view, QuashView | QuickyView):
        raise RulesError(
            f"{type(bot).__name__} plays only Quash and Quicky, and was given {quote(view)}. "
            "RandomBot plays any game."
        )


class GreedyBot:
    """Plays by rules of thumb, with no look-ahead.

    In Quash it discards when it can, and lays a strong card that no discard is likely to need.
    In Quicky it declares by :func:`~quickquash.plan_going_out`, follows the shortest plan, robs
    whoever said yes, takes any win that a steal offers, and does not go out early after declaring
    no while it has any other choice. It answers house rules at random.

    :param seed: Makes its choices repeat.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = seeded(seed)

    def choose(self, view: View[A]) -> A:
        """The action that looks best now."""
        check_game_is_known(self, view)
        action: object = None
        if view.player in view.waiting_for and not cast(Any, view).house.agenda:
            if isinstance(view, QuashView):
                action = greedy_quash.choose(view, self._rng)
            elif isinstance(view, QuickyView):
                action = greedy_quicky.choose(view)
        if action is None or (view.rules.house_rules and view.check(action)):
            return view.legal_actions().sample(self._rng)
        return cast(A, action)
