"""What the engine reads from any game's state, and the handle that a host gets."""

from collections.abc import Sequence
from typing import Protocol, final

from quickquash.cards.card import Card
from quickquash.engine.outcome import Outcome


class Position(Protocol):
    """What every game's state has, as fields or properties. States must compare with ``==``."""

    @property
    def hands(self) -> Sequence[tuple[Card, ...]]:
        """Each seat's hand. A seat that has left has an empty one."""

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not left."""

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act, or ``()`` when it is over."""

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` while the game goes on."""


@final
class State:
    """A whole position, secrets included, as :attr:`Game.state` gives it. Compare with ``==``."""

    __slots__ = ("_position",)

    def __init__(self, position: Position) -> None:
        self._position = position

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every seat's hand."""
        return tuple(self._position.hands)

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.hands)

    def __repr__(self) -> str:
        return f"<State of {len(self.hands)} players>"
