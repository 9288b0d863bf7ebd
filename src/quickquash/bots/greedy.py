"""A bot with rules of thumb and no look-ahead."""

from functools import partial
from random import Random
from typing import TypeVar, cast

from quickquash import QuashView, QuickyView, RulesError, View, kit
from quickquash.bots import greedy_quash, greedy_quicky
from quickquash.bots.base import seeded
from quickquash.bots.greedy_house_rules import (
    OurView,
    best_by_trial,
    own_rules_actions,
    shipped_answer,
)
from quickquash.wording import quote

A = TypeVar("A")


def our_view(bot: object, view: object) -> OurView:
    if not isinstance(view, QuashView | QuickyView):
        raise RulesError(
            f"{type(bot).__name__} plays only Quash and Quicky, and was given {quote(view)}. "
            "RandomBot plays any game, and so does SearchBot(game=...) if the game has a guess."
        )
    return view


def by_rule_of_thumb(view: OurView, rng: Random) -> kit.Action:
    """Greedy's choice, without trying out the actions of rules that it does not know."""
    action: kit.Action | None = None
    if view.player in view.waiting_for and isinstance(view, QuickyView):
        action = shipped_answer(view) if view.house.agenda else greedy_quicky.choose(view)
    elif view.player in view.waiting_for and isinstance(view, QuashView) and not view.house.agenda:
        action = greedy_quash.choose(view, rng)
    if action is None or (view.rules.house_rules and view.check(action)):
        return view.legal_actions().sample(rng)
    return action


class GreedyBot:
    """Plays by rules of thumb, with no look-ahead.

    In Quash it discards when it can, and lays a strong card that no discard is likely to need.
    In Quicky it declares by :func:`~quickquash.plan_going_out`, follows the shortest plan, robs
    whoever said yes, takes any win that a steal offers, and does not go out early after declaring
    no while it has any other choice. It knows the house rules that ship. It tries out the actions
    of any other rule, and takes one that leaves it with fewer cards or a better hand.

    :param seed: Makes its choices repeat.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = seeded(seed)

    def choose(self, view: View[A]) -> A:
        """The action that looks best now."""
        seen = our_view(self, view)
        action = by_rule_of_thumb(seen, self._rng)
        if others := list(own_rules_actions(seen, self._rng)):
            go_on = partial(by_rule_of_thumb, rng=self._rng)
            return cast(A, best_by_trial(seen, [action, *others], go_on, self._rng))
        return cast(A, action)

    def interrupt(self, view: View[A]) -> A | None:
        """An action of a house rule that is better than waiting, or else ``None``."""
        seen = our_view(self, view)
        actions = list(own_rules_actions(seen, self._rng))
        if not actions:
            return None
        go_on = partial(by_rule_of_thumb, rng=self._rng)
        return cast("A | None", best_by_trial(seen, [None, *actions], go_on, self._rng))
