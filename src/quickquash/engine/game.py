"""The game handle: a little mutable bookkeeping around immutable states."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Self, final, overload

import attrs

from quickquash.engine.codec import structure_tagged
from quickquash.engine.generics import A, E, V, WithDefaults
from quickquash.engine.hook import Hook
from quickquash.engine.legal import LegalActions, Validator, refuse_seat
from quickquash.engine.outcome import Outcome
from quickquash.engine.position import State
from quickquash.engine.view import View
from quickquash.errors import ErrorCode, IllegalActionError, QuickquashError
from quickquash.wording import counted, quote


@final
@attrs.frozen
class Forfeit:
    """Stands in :attr:`Game.history` for a call of :meth:`Game.forfeit`. It cannot be applied."""

    tag: ClassVar[str] = "forfeit"

    def __str__(self) -> str:
        return "forfeit"


class Game(ABC, WithDefaults, Generic[A, E, V]):
    """What both games can do. It is generic in the action, event and view types.

    ``player`` is always a seat: an ``int`` from 0 up to, but not including, :attr:`players`.
    Anything else is an :class:`IllegalActionError` with the code ``unknown_seat``.
    """

    # Each game supplies these, and the abstract methods at the end.
    _name: ClassVar[str]
    _state_type: ClassVar[type]
    _action_types: ClassVar[tuple[type, ...]]
    _hook_option: ClassVar[str]

    _state: Any
    # Flat lists, because a linked chain would overflow the stack in pickle.
    _moves: list[tuple[int, A | Forfeit, Any, int]]  # with the state and log length before each
    _log: list[Any]  # after the opening events, with every secret still in it
    _last_validator: tuple[Any, int, Validator] | None = None

    def _begin(self, state: Any) -> None:
        self._start = self._state = state
        self._moves = []
        self._log = []

    @classmethod
    def _at(cls, state: Any) -> Self:
        state.check()
        game = cls.__new__(cls)
        game._begin(state)
        return game

    def __repr__(self) -> str:
        status = (
            f"over: {self.outcome.reason}" if self.outcome else f"waiting for {self.waiting_for}"
        )
        moves = counted(len(self._moves), "action")
        return f"<{type(self).__name__}: {self.players} players, {moves}, {status}>"

    @property
    def players(self) -> int:
        """The number of seats, with any who have left."""
        return len(self._state.hands)

    @property
    def rules(self) -> Any:
        """The options in force."""
        return self._state.rules

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act, or ``()`` when it is over. In Quash others may still discard."""
        seats: tuple[int, ...] = self._state.waiting_for
        return seats

    @property
    def is_over(self) -> bool:
        """Whether there is an outcome."""
        return self._state.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` while the game goes on."""
        outcome: Outcome | None = self._state.outcome
        return outcome

    @property
    def history(self) -> tuple[tuple[int, A | Forfeit], ...]:
        """*For the host alone.* Every ``(player, action)`` so far, hidden cards and all."""
        return tuple(move[:2] for move in self._moves)

    @property
    def state(self) -> State:
        """*For the host alone.* The whole position: comparable, and opaque but for ``hands``."""
        return State(self._state)

    def legal_actions(self, player: int) -> LegalActions[A]:
        """What a seat may do now."""
        return LegalActions(self._validator_for(player), self._action_types)

    def is_legal(self, player: int, action: A) -> bool:
        """Whether :meth:`apply` would accept this."""
        return self.check(player, action) is None

    def check(self, player: int, action: A) -> IllegalActionError | None:
        """The error that :meth:`apply` would raise, or ``None``."""
        try:
            return self._validator_for(player).check(action)
        except IllegalActionError as unknown_seat:
            return unknown_seat

    def apply(self, player: int, action: A) -> tuple[E, ...]:
        """Take an action, or raise :class:`IllegalActionError` and change nothing.

        The result is the new events *as that player sees them*: send it to nobody else.
        """
        if error := self._validator_for(player).check(action):
            raise error
        return self._commit(player, action)

    def forfeit(self, player: int) -> tuple[E, ...]:
        """Take a player out, on their turn or not, and return the new events as they see them.

        With two players this ends the game. With more the rest play on, and the leaver's cards go
        out of play unseen.
        """
        if refusal := refuse_seat(self._seat(player), self._state.active, self.outcome):
            raise IllegalActionError(*refusal)
        return self._commit(player, Forfeit())

    def _commit(self, player: int, action: A | Forfeit) -> tuple[E, ...]:
        state, events = self._step(self._state, player, action)
        self._moves.append((player, action, self._state, len(self._log)))
        self._log += events
        self._state = state
        seen = []
        for event in events:
            seen.append(event._seen_by(player))
        return tuple(seen)

    @overload
    def view(self, player: int) -> V: ...
    @overload
    def view(self, player: None) -> View[A, int | None]: ...
    @abstractmethod
    def view(self, player: int | None) -> V | View[A, int | None]:
        """All that a seat may know. ``None`` is a spectator."""

    def events(self, player: int | None, since: int = 0) -> tuple[E, ...]:
        """The log from index ``since`` on, as a seat sees it. ``None`` is a spectator.

        The log has the same length for every reader.
        """
        if type(since) is not int or since < 0:
            raise QuickquashError(f"since must be a whole number from 0, not {quote(since)}.")
        opening = self._opening(self._start, self._reader(player))
        events = [*opening[since:], *self._log[max(0, since - len(opening)) :]]
        return tuple([event._seen_by(player) for event in events])

    def undo(self) -> tuple[int, A | Forfeit]:
        """*For the host alone.* Take back the last action or forfeit, and return it.

        Its events leave the log. Chance is rewound too, so the same cards come up again.
        """
        if not self._moves:
            raise IllegalActionError(ErrorCode.NOTHING_TO_UNDO, "There is no action to undo.")
        player, action, self._state, log_length = self._moves.pop()
        del self._log[log_length:]
        return player, action

    def copy(self) -> Self:
        """An independent game in the same position, with the same past and the same luck."""
        twin = type(self).__new__(type(self))
        twin._start, twin._state = self._start, self._state
        twin._moves, twin._log = self._moves.copy(), self._log.copy()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def action_from_data(self, data: object) -> A:
        """The reverse of :func:`to_data` for an action, or :class:`RecordError`.

        It is strict, for what a network client sends: ``"false"`` is no boolean, ``1.0`` no seat.
        """
        action: A = structure_tagged(data, self._action_types, "the action")
        return action

    @abstractmethod
    def parse_command(self, text: str) -> A:
        """Read what a person types, or any ``str(action)``. Legality is not judged here.

        Unreadable text raises :class:`CommandError`, or :class:`CardError` for a card in it.
        """

    def to_json(self) -> str:
        """*For the host alone.* The whole game as JSON text, with its seed and hidden cards."""
        from quickquash.engine import record  # Slow to import, with json and hashlib.

        return record.save(self)

    @classmethod
    def from_json(cls, text: str | bytes, hooks: Iterable[Hook[Any]] = ()) -> Self:
        """Replay a save of this game, or raise :class:`RecordError`.

        ``hooks`` must include any hook that the save names.
        """
        from quickquash.engine import record

        return record.load(text, [cls], hooks)

    def _validator_for(self, player: int) -> Validator:
        # Callers ask what is legal and then do it, so the last validator is worth keeping.
        last = self._last_validator
        if last is None or last[0] is not self._state or last[1] is not player:
            last = self._last_validator = self._state, player, self._validator(self._seat(player))
        return last[2]

    def _seat(self, player: int) -> int:
        if type(player) is not int or not 0 <= player < len(self._state.hands):
            message = f"A seat is a whole number from 0 to {self.players - 1}, not {quote(player)}."
            raise IllegalActionError(ErrorCode.UNKNOWN_SEAT, message)
        return player

    def _reader(self, player: int | None) -> int | None:
        return None if player is None else self._seat(player)

    @abstractmethod
    def _validator(self, player: int) -> Validator: ...

    @staticmethod
    @abstractmethod
    def _step(before: Any, player: int, action: A | Forfeit) -> tuple[Any, Sequence[Any]]:
        """The next state and its events, for an action already found legal."""

    @staticmethod
    @abstractmethod
    def _opening(start: Any, reader: int | None) -> Sequence[Any]:
        """The events that lead to the starting position. Most games never ask for them."""
