"""What a bot is, and the simplest one."""

from random import Random
from typing import Any, Protocol, TypeVar, runtime_checkable

from quickquash import LegalActions, View, kit
from quickquash.checks import plain_value

A = TypeVar("A")


def seeded(seed: int | None) -> Random:
    """``Random`` itself refuses NumPy's integers."""
    return Random(plain_value(seed))


def house_action_types(legal: LegalActions[A]) -> list[type[A]]:
    return [each for each in legal.types() if issubclass(each, kit.HouseAction)]


@runtime_checkable
class Bot(Protocol):
    """Anything with a ``choose`` method. A bot of your own may play just one of the games.

    If it also has ``observe(events)``, it is given its seat's new events before each choice.

    If it has ``interrupt(view)``, that is called after another seat's action, whenever its own seat
    is not waited for but has an action from a house rule. It returns an action, or ``None``.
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
        """Half of the time, a random action that a house rule offers. Otherwise ``None``."""
        legal = view.legal_actions()
        types = house_action_types(legal)
        if not types or self._rng.random() < 0.5:
            return None
        return legal.of_type(self._rng.choice(types)).sample(self._rng)
