"""The game handle: a little mutable bookkeeping around immutable states.

A game is an ``Origin``, which says how it began, and a log with one entry for each action. To move
is to call the definition's ``step`` and append the result, and to undo is to drop the last entry.
Everything else is read from those two.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from types import EllipsisType
from typing import Any, Generic, Self, cast, overload

import attrs

from quickquash.cards.chance import settle_seed
from quickquash.checks import plain_value, settle_rules
from quickquash.engine import history
from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.definition import (
    AnyDefinition,
    Definition,
    check_view_type,
    deal_game,
    guess_start,
)
from quickquash.engine.events import Event
from quickquash.engine.extensions import AnyHook, KnownRules, using
from quickquash.engine.history import Cursor, Entry, State
from quickquash.engine.legality import LegalActions, Validator, error_for, refuse_seat
from quickquash.engine.origin import Origin
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Transfer
from quickquash.engine.saves.loading import load_game
from quickquash.engine.saves.options import check_options_can_be_saved
from quickquash.engine.saves.writing import save_game
from quickquash.engine.typevars import A_co, E_co, R_co, V_co
from quickquash.engine.view import AnyView, Update, View
from quickquash.errors import ErrorCode, IllegalActionError, QuickquashError, RulesError
from quickquash.fields import read_only
from quickquash.serialization import codec
from quickquash.wording import counted, quote


# It is covariant even in the actions that it takes. That is sound: a wrong one is only refused.
class Game(Generic[A_co, E_co, V_co, R_co]):
    """What every game can do. It is generic in the action, event, view and rules types.

    ``player`` is a seat: an ``int`` from 0 up to, but not including, :attr:`players`. Where a
    method says so, it may be ``None`` for a spectator. Anything else raises an
    :class:`IllegalActionError` with the code ``unknown_seat``.

    :param players: The number of seats.
    :param seed: Fixes the deal and all later chance. Leave it out for real play, because a player
        who guesses a small seed knows every card.
    :param rules: The options, or ``None`` for the standard game.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.
    """

    #: The :class:`~quickquash.kit.Definition` of the game. Each subclass sets it.
    definition: Definition[Any, A_co, E_co, V_co, R_co]  # type: ignore[type-var]

    _origin: Origin
    _log: list[Entry]
    _opening_length: int | None
    _last_validator: tuple[Entry, int, Validator] | None

    def __init__(
        self, players: int = 2, *, seed: int | None = None, rules: R_co | None = None
    ) -> None:
        definition = definition_of(type(self))
        seed = settle_seed(seed)
        rules = settle_rules(rules, definition.default_rules)
        if not definition._is_ours:
            rules = read_only(rules)
            check_options_can_be_saved(rules)
        start = deal_game(definition, players, seed, rules)
        self._begin(Origin(seed, rules, start))

    def _begin(self, origin: Origin, log: list[Entry] | None = None) -> None:
        if log is None:
            state, events = self.definition._before_first_action(origin.start)
            log = [Entry(None, state, events, len(events))]
        self._origin = origin
        self._log = log
        self._players = len(origin.start.hands)
        self._opening_length = None
        self._last_validator = None

    @classmethod
    def _at(cls, origin: Origin, log: list[Entry] | None = None) -> Self:
        """A game that starts from any position. Given a log, it is at the end of that."""
        game = cls.__new__(cls)
        game._begin(origin, log)
        return game

    @classmethod
    def from_view(cls, view: V_co, seed: int | None = None) -> Self:  # type: ignore[misc]
        """A game that agrees with the view, with the cards that it cannot see dealt afresh.

        :raises RulesError: If the game is your own and its definition has no ``guess``.
        """
        definition = definition_of(cls)
        seed = settle_seed(seed)
        check_view_type(definition, view)
        seen = cast(AnyView, view)
        rules = read_only(seen.rules)
        if rules is not seen.rules:
            seen = attrs.evolve(seen, rules=rules)
        start = guess_start(definition, seen, seed)
        return cls._at(Origin(seed, rules, start, guessed_from=seen))

    @classmethod
    def transfers(cls, event: E_co) -> tuple[Transfer, ...]:  # type: ignore[misc]
        """The cards that an event moves, in order, as far as the event's reader may see them.

        It needs no game, so a client that only receives events can animate them. Applying all of a
        reader's transfers gives that reader's :meth:`View.piles`, apart from cards out of play.
        If your own game has no events for its deal, start from the piles of the first view.

        :raises RulesError: If this is not one of the game's events, or if the game is your own
            and its definition has no ``transfers``.
        """
        definition = definition_of(cls)
        if type(event) not in definition.event_types:
            raise RulesError(f"transfers takes an event of {cls.__name__}, not {quote(event)}.")
        return tuple(each for each in definition.transfers(event) if each.count != 0)

    @property
    def _now(self) -> Entry:
        return self._log[-1]

    def __repr__(self) -> str:
        status = f"waiting for {self.waiting_for}"
        if self.outcome:
            status = f"over: {self.outcome.reason}"
        moves = counted(len(self._log) - 1, "action")
        return f"<{type(self).__name__}: {self.players} players, {moves}, {status}>"

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()

    @property
    def players(self) -> int:
        """The number of seats, including any that have left."""
        return self._players

    @property
    def rules(self) -> R_co:
        """The options that the game began with. If a house rule changes any, views show that."""
        return cast("R_co", self._origin.rules)

    @property
    def replay_problem(self) -> str | None:
        """*For the host alone.* Why a loaded game was opened from its stored position.

        That happens if your own rule, hook or game does not replay the save's actions in the same
        way, and :meth:`undo` then stops at the point of loading. Otherwise this is ``None``.
        """
        return self._origin.replay_problem

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act, or ``()`` when it is over. Others may be free to act too."""
        return self._log[-1].state.waiting_for

    @property
    def current_player(self) -> int | None:
        """The first seat of :attr:`waiting_for`, or ``None`` when the game is over.

        In Quash several seats may have to act, in any order, and this is the lowest of them.
        """
        waiting_for = self._log[-1].state.waiting_for
        return waiting_for[0] if waiting_for else None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won. There are none before the end, or after a draw."""
        outcome = self._log[-1].state.outcome
        return outcome.winners if outcome else ()

    @property
    def is_over(self) -> bool:
        """Whether there is an outcome."""
        return self._log[-1].state.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` while the game goes on."""
        return self._log[-1].state.outcome

    @property
    def history(self) -> tuple[tuple[int, A_co | Forfeit], ...]:
        """*For the host alone.* Every ``(player, action)`` so far, hidden cards and all."""
        moves = [entry.move for entry in self._log[1:]]
        return cast("tuple[tuple[int, A_co | Forfeit], ...]", tuple(moves))

    @property
    def state(self) -> State:
        """*For the host alone.* The whole position. You can compare it, and read its ``hands``."""
        return State(self._log[-1].state)

    def legal_actions(self, player: int) -> LegalActions[A_co]:
        """What a seat may do now."""
        validator = self._validator_for(player)
        return LegalActions(validator, validator.action_types)

    def is_legal(self, player: int, action: A_co) -> bool:  # type: ignore[misc]
        """Whether :meth:`apply` would accept this."""
        return self.check(player, action) is None

    def check(self, player: int, action: A_co) -> IllegalActionError | None:  # type: ignore[misc]
        """The error that :meth:`apply` would raise, or ``None``."""
        try:
            return self._validator_for(player).check(action)
        except IllegalActionError as unknown_seat:
            return unknown_seat

    def apply(
        self,
        player: int,
        action: A_co,  # type: ignore[misc]
        *,
        expect: str | EllipsisType | None = ...,
    ) -> tuple[E_co, ...]:
        """Take an action. If this raises, nothing has changed.

        :param expect: The cursor of the update that the player acted on. The action is refused as
            ``stale`` if they have acted since then, or if that cursor no longer fits the log.
            ``None`` is stale too, so that a client cannot skip this check. To skip it yourself,
            leave the argument out.
        :returns: The new events *as that player sees them*. Do not send them to anyone else.
        :raises IllegalActionError: If it is stale, or else if the rules refuse it.
        :raises HookError: If a house rule fails.
        """
        if type(player) is not int:
            player = self._seat(player)
        if expect is not ...:
            self._refuse_if_stale(self._seat(player), expect)
        accepted = self._validator_for(player).accept(action)
        return self._commit(player, accepted)

    def _refuse_if_stale(self, player: int, cursor: str | None) -> None:
        """Other seats may have moved since the cursor, but this one must not have."""
        then = self._find(cursor, player)
        if then is None or then.actions != self._cursor(player).actions:
            message = "The game has moved on since you chose that. Look again."
            raise IllegalActionError(ErrorCode.STALE, message)

    def forfeit(self, player: int) -> tuple[E_co, ...]:
        """Take a player out, on their turn or not.

        With two players this ends the game. With more the rest play on, and the leaver's cards go
        out of play unseen.

        :returns: The new events, as the leaver sees them.
        :raises IllegalActionError: If they have left already, or the game is over.
        """
        player = self._seat(player)
        if refusal := refuse_seat(player, self._log[-1].state.active, self.outcome):
            raise error_for(refusal)
        return self._commit(player, Forfeit())

    def _commit(self, player: int, action: Action) -> tuple[E_co, ...]:
        """Take an action that is known to be legal. Returns its events as the player sees them."""
        now = self._log[-1]
        definition: AnyDefinition = self.definition
        state, events = definition.step(now.state, player, action)
        seen: tuple[E_co, ...] = ()
        for event in events:
            seen += (event.seen_by(player),)
        self._log.append(Entry((player, action), state, events, now.logged + len(events)))
        return seen

    @overload
    def view(self, player: int) -> V_co: ...
    @overload
    def view(self, player: None) -> View[A_co, int | None, R_co]: ...
    def view(self, player: int | None) -> V_co | View[A_co, int | None, R_co]:
        """All that a seat may know. ``None`` is a spectator."""
        return self.definition.view(self._log[-1].state, self._reader(player))

    def events(self, player: int | None, since: int = 0) -> tuple[E_co, ...]:
        """The log from index ``since`` on, as a seat sees it. ``None`` is a spectator.

        The log has the same length for every reader. :meth:`undo` shortens it, so a client that
        follows along should use :meth:`update_for`.
        """
        since = plain_value(since)
        if type(since) is not int or since < 0:
            raise QuickquashError(f"since must be a whole number from 0, not {quote(since)}.")
        reader = self._reader(player)
        events: list[Event] = []
        # Most games are never asked for their opening events, so these are made on demand.
        if self._opening_length is None or since < self._opening_length:
            opening = self._origin.opening(self.definition, reader)
            self._opening_length = len(opening)
            events += opening[since:]
        events += history.events_since(self._log, max(0, since - self._opening_length))
        return cast("tuple[E_co, ...]", tuple([event.seen_by(reader) for event in events]))

    @overload
    def update_for(self, player: int, since: str | None = None) -> Update[A_co, E_co, V_co]: ...
    @overload
    def update_for(
        self, player: None, since: str | None = None
    ) -> Update[A_co, E_co, View[A_co, int | None, R_co]]: ...
    def update_for(
        self, player: int | None, since: str | None = None
    ) -> Update[A_co, E_co, object]:
        """A seat's view, new events and legal actions, as one message. ``None`` is a spectator.

        :param since: The cursor of the last update that this reader got. Without one, or if the
            log no longer begins as it did then, the whole log comes and ``reset`` is true.
        """
        if not isinstance(since, str | None):
            raise QuickquashError(f"since must be an update's cursor or None, not {quote(since)}.")
        reader = self._reader(player)
        view = cast("View[A_co]", self.view(reader))
        then = self._find(since, reader)
        return Update(
            view=view,
            events=self.events(reader, then.length if then else 0),
            legal=view.legal_actions(),
            cursor=str(self._cursor(reader)),
            reset=then is None,
        )

    def _cursor(self, reader: int | None) -> Cursor:
        return history.cursor_at(self._log, len(self._log), reader, partial(self._opening, reader))

    def _find(self, text: object, reader: int | None) -> Cursor | None:
        """The cursor in the text, if the reader's log still begins as it did then."""
        return history.find_cursor(text, self._log, reader, partial(self._opening, reader))

    def _opening(self, reader: int | None) -> tuple[Sequence[Event], object]:
        """What a reader's cursor starts from: the events of the deal, and their first view."""
        definition: AnyDefinition = self.definition
        events = self._origin.opening(definition, reader)
        return events, definition.view(self._origin.start, reader)

    def undo(self) -> tuple[int, A_co | Forfeit]:
        """*For the host alone.* Take back the last action or forfeit.

        Its events leave the log. Chance is rewound too, so the same cards will come up again.

        :returns: The ``(player, action)`` taken back.
        :raises IllegalActionError: If there is none, or if it came before the game was loaded from
            a save that your own code did not replay in the same way.
        """
        if len(self._log) == 1:
            raise IllegalActionError(ErrorCode.NOTHING_TO_UNDO, "There is no action to undo.")
        if len(self._log) == self._origin.undo_limit:
            raise IllegalActionError(
                ErrorCode.NOTHING_TO_UNDO,
                "The game cannot go back past the point at which it was loaded, because its rules "
                "did not replay the earlier actions in the same way.",
            )
        return cast("tuple[int, A_co | Forfeit]", self._log.pop().move)

    def copy(self) -> Self:
        """An independent game in the same position, which will draw and shuffle the same cards."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _log=self._log.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_last_validator": None}

    def action_from_data(self, data: object) -> A_co:
        """The reverse of :func:`to_data` for an action. This does not check legality.

        It is meant for what a network client sends, so types must match exactly. ``"false"`` is
        refused as a boolean, and ``1.0`` as a seat.

        :raises RecordError: If the data is not one of this game's actions.
        """
        action_types = self.definition._action_types_under(self.rules)
        return cast("A_co", codec.tagged_reader(action_types)(data, "the action"))

    def parse_command(self, text: str) -> A_co:
        """Read a command such as "play 9s 9h", as ``str(action)`` gives it, without judging it.

        It also reads a few short forms, and Quicky's answers. A field of text is read as one word
        in lower case. For what players type in their own words, use :meth:`View.parse_command`.

        :raises CommandError: If the text is no command.
        :raises CardError: If a card in it cannot be read.
        """
        return self.definition.parse_command(self._log[-1].state, text)

    def to_json(self) -> str:
        """*For the host alone.* The whole game as JSON text, with its seed and hidden cards.

        :returns: A save that :func:`load` opens, given the same code of your own.
        :raises RecordError: If there is no such save: the game is too long, or holds a value of
            yours that can be neither stored nor replayed. Keep the last save that you have.
        """
        return save_game(self)

    @classmethod
    def from_json(
        cls, text: str | bytes, hooks: Iterable[AnyHook] = (), *, house_rules: KnownRules = ()
    ) -> Self:
        """Load a save of this game.

        :param hooks: Must include any hook that the save names.
        :param house_rules: The classes of any house rules of your own that it names.
        :raises RecordError: If it cannot be read, or was changed.
        """
        with using(hooks, house_rules):
            return load_game(text, {definition_of(cls).name: cls})

    def _validator_for(self, player: int) -> Validator:
        # Callers ask what is legal and then do it, so the last validator is worth keeping.
        last = self._last_validator
        now = self._log[-1]
        if last is not None:
            entry, seat, validator = last
            if entry is now and seat is player:  # `is`, so that True is not taken for seat 1.
                return validator
        if type(player) is not int or not 0 <= player < self._players:
            player = self._seat(player)
        validator = self.definition._seat_validator(now.state, player)
        self._last_validator = now, player, validator
        return validator

    def _seat(self, player: int) -> int:
        """A seat as a plain ``int``. Anything that is no seat at this table raises."""
        player = plain_value(player)
        if type(player) is not int or not 0 <= player < self._players:
            message = f"A seat is a whole number from 0 to {self.players - 1}, not {quote(player)}."
            raise IllegalActionError(ErrorCode.UNKNOWN_SEAT, message)
        return player

    def _reader(self, player: int | None) -> int | None:
        return None if player is None else self._seat(player)


#: The type of a game of any kind, for code that hosts several. ``isinstance`` narrows it.
AnyGame = Game[Action, Event, View[Action]]


def definition_of(game_type: object, argument: str = "game_type") -> AnyDefinition:
    """The definition of a game's class, or a RulesError for anything else."""
    if not (isinstance(game_type, type) and issubclass(game_type, Game)):
        raise RulesError(f"{argument} must be a class such as QuashGame, not {quote(game_type)}.")
    definition = getattr(game_type, "definition", None)
    if not isinstance(definition, Definition):
        raise RulesError(f"{game_type.__name__} needs `definition = YourDefinition()`.")
    return definition
