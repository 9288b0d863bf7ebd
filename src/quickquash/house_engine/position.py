"""The base of the states of Quash and Quicky."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self, TypeVar

from quickquash.cards.hands import Cards
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Place
from quickquash.house_engine.options import HouseOptions
from quickquash.house_engine.state import House


class HouseState:
    """A position, with its secrets. It is never changed once a step has finished with it.

    A subclass is an attrs class decorated with ``with_copy``.
    """

    if not TYPE_CHECKING:  # Subclasses have slots for the fields below, but mypy cannot tell.
        __slots__ = ()

    rules: HouseOptions
    seed: int
    hands: list[Cards]
    discard_pile: Cards
    active: tuple[int, ...]
    chance_counter: int
    house: House
    outcome: Outcome | None

    def copy(self) -> Self:
        raise NotImplementedError

    @property
    def waiting_for(self) -> tuple[int, ...]:
        raise NotImplementedError

    def places(self) -> Mapping[Place, Cards]:
        """The cards in each place that the standard game has."""
        raise NotImplementedError

    def checked(self) -> Self:
        """This position, if the rules can go on from it. Otherwise this raises RulesError."""
        raise NotImplementedError


S = TypeVar("S", bound=HouseState)
