"""What a bot is, the simplest one, and seating bots at a table."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any, Protocol, TypeVar, runtime_checkable

from quickquash import (
    Game,
    HouseRule,
    LegalActions,
    Outcome,
    QuashRules,
    QuickyRules,
    View,
    kit,
    quash,
)
from quickquash.checks import plain_value

A = TypeVar("A")


def seeded(seed: int | None) -> Random:
    """``Random`` itself refuses NumPy's integers."""
    return Random(plain_value(seed))


def house_action_types(legal: LegalActions[A]) -> list[type[A]]:
    return [each for each in legal.types() if issubclass(each, kit.HouseAction)]


def interruption_types(legal: LegalActions[A]) -> list[type[A]]:
    """What a seat that is not waited for is offered. A Quash discard can wait for its next lay."""
    return [each for each in legal.types() if each is not quash.Discard]


@runtime_checkable
class Bot(Protocol):
    """Anything with a ``choose`` method. A bot of your own may play just one of the games.

    If it also has ``observe(events)``, it is given its seat's new events before each choice.

    If it has ``interrupt(view)``, that is called after another seat's action, whenever its own seat
    is not waited for but has an action from a house rule, or a move of your own game. It returns an
    action, or ``None``.
    """

    def choose(self, view: Any, /) -> Any:
        """A legal action for the view's seat, which the game is waiting for."""


class RandomBot:
    """Picks a type of action evenly, and then an action of that type."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = seeded(seed)

    def choose(self, view: View[A, int | None]) -> A:
        """A random legal action."""
        return view.legal_actions().sample(self._rng)

    def interrupt(self, view: View[A, int | None]) -> A | None:
        """Half of the time, a random action that can be taken out of turn. Otherwise ``None``."""
        legal = view.legal_actions()
        types = interruption_types(legal)
        if not types or self._rng.random() < 0.5:
            return None
        action_type = self._rng.choice(types)
        return legal.of_type(action_type).sample(self._rng)


class Seated:
    """A bot in its seat, which is kept up with that seat's events if it wants them."""

    def __init__(self, bot: Bot, seat: int) -> None:
        self._bot = bot
        self._seat = seat
        self._observe = getattr(bot, "observe", None)
        self._told = 0
        self._interrupt = getattr(bot, "interrupt", None)

    def move(self, game: Game) -> None:
        """Let the bot take the action that the game is waiting for."""
        game.apply(self._seat, self.choose(game))

    def interrupt(self, game: Game) -> bool:
        """Let the bot act out of turn, and return whether it did."""
        action = self.interruption(game)
        if action is not None:
            game.apply(self._seat, action)
        return action is not None

    def choose(self, game: Game) -> kit.Action:
        self._catch_up(game)
        action: kit.Action = self._bot.choose(game.view(self._seat))
        return action

    def interruption(self, game: Game) -> kit.Action | None:
        """What the bot would do out of turn. A bot with no ``interrupt`` method does nothing."""
        if not self._interrupt:
            return None
        self._catch_up(game)
        action: kit.Action | None = self._interrupt(game.view(self._seat))
        return action

    def _catch_up(self, game: Game) -> None:
        if self._observe:
            events = game.events(self._seat, self._told)
            self._told += len(events)
            self._observe(events)


def can_be_interrupted(game: Game) -> bool:
    """Whether a seat may ever have an action out of turn, other than a Quash discard."""
    if not isinstance(game.rules, QuashRules | QuickyRules):
        return True
    rules = game.rules.house_rules
    return any(rule.actions and type(rule).offer is not HouseRule.offer for rule in rules)


def offer_interruptions(game: Game, ask: Callable[[int], bool], rng: Random) -> None:
    """Ask each seat that is not waited for but can act, in random order.

    ``ask`` returns whether that seat acted. If so, the others are asked afresh. No seat acts twice,
    so even an action that is always on offer cannot hold the game up.
    """
    seats = list(range(game.players))
    while True:
        able = [seat for seat in seats if _may_interrupt(game, seat)]
        rng.shuffle(able)
        for seat in able:
            if ask(seat):
                seats.remove(seat)
                break
        else:
            return


def _may_interrupt(game: Game, seat: int) -> bool:
    return seat not in game.waiting_for and bool(interruption_types(game.legal_actions(seat)))


def score(outcome: Outcome, seat: int) -> int:
    """1 for a win, -1 for a loss, and 0 for neither."""
    return (seat in outcome.winners) - (seat in outcome.losers)


def some_of(actions: LegalActions[A], most: int, rng: Random) -> list[A]:
    """All the actions if there are at most this many, and otherwise this many random ones."""
    listed = list(islice(actions, most + 1))
    if len(listed) <= most:
        return listed
    return [actions.sample(rng) for _ in range(most)]
