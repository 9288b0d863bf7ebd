"""The state and the step of a game that accepts house rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from quickquash.cards.hands import Cards
from quickquash.engine.events import Event, GameOver
from quickquash.engine.house.rule_set import HouseOptions
from quickquash.engine.house.state import House
from quickquash.engine.outcome import Outcome, Reason, won_by
from quickquash.engine.places import Place


class GameState:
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


S = TypeVar("S", bound=GameState)


class Step(Generic[S]):
    """One action and all that follows from it, worked out on a copy of the state."""

    __slots__ = ("events", "state")

    def __init__(self, before: S) -> None:
        self.state = before.copy()
        self.events: list[Event] = []

    def take(self, player: int, action: Any) -> None:
        """Carry out one of the game's own actions, or a forfeit."""
        raise NotImplementedError

    def leave(self, player: int, reason: Reason) -> None:
        """Take a seat and its cards out of the game."""
        raise NotImplementedError

    def put_out_of_play(self, player: int | None, cards: Cards) -> None:
        """The standard rules forget a leaver's cards."""

    def after_leaving(self, players: tuple[int, ...], reason: Reason) -> None:
        if len(self.state.active) < 2:
            self.end(won_by(self.state.active, len(self.state.hands), reason))

    def go_out(self, players: tuple[int, ...]) -> None:
        self.end(won_by(players, len(self.state.hands), Reason.WENT_OUT), players)

    def end(self, outcome: Outcome, players: tuple[int, ...] = ()) -> None:
        """``players`` are those who bring the end about, by going out or by failing."""
        self.state.outcome = outcome
        self.events.append(GameOver(outcome=outcome))
