"""What a step of Quash and a step of Quicky share: how players leave, and how games end."""

from collections.abc import Mapping
from typing import Any, Generic, Protocol, Self, TypeVar

from quickquash.cards.hands import Cards
from quickquash.engine.events import GameOver
from quickquash.engine.house.state import House
from quickquash.engine.outcome import Outcome, Reason, won_by
from quickquash.engine.places import Place


class StepState(Protocol):
    seed: int
    hands: list[Cards]
    discard_pile: Cards
    active: tuple[int, ...]
    chance_counter: int
    house: House
    outcome: Outcome | None

    @property
    def rules(self) -> Any: ...
    @property
    def waiting_for(self) -> tuple[int, ...]: ...
    def copy(self) -> Self: ...
    def checked(self) -> Self: ...
    def places(self) -> Mapping[Place, Cards]: ...


S = TypeVar("S", bound=StepState)


class Step(Generic[S]):
    """One action and all that follows from it, worked out on a copy of the state."""

    __slots__ = ("events", "state")
    events: list[Any]

    def __init__(self, before: S) -> None:
        self.state = before.copy()
        self.events = []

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
