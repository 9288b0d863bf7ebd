"""A game's rules, as pure functions of a state, and setting a game up from them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import Any, Generic, TypeVar

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, CardsLike, parse_cards
from quickquash.checks import whole_number
from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.events import Event
from quickquash.engine.history import Position
from quickquash.engine.legality import Validator, validator_of
from quickquash.engine.parsing.commands import parse_by_fields
from quickquash.engine.places import Place, Transfer
from quickquash.engine.view import View
from quickquash.errors import RecordError, RulesError
from quickquash.fields import freeze_in_place
from quickquash.serialization import codec, registry
from quickquash.serialization.forms import Data
from quickquash.serialization.hints import Hint, members, origin, type_arguments
from quickquash.wording import quote

S = TypeVar("S", bound=Position)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)
V = TypeVar("V", bound=View[object, int | None, object])
R = TypeVar("R")


class Definition(ABC, Generic[S, A, E, V, R]):
    """What a card game is: subclass ``Definition[State, Action, Event, View, Rules]``.

    The action and event types are unions of your classes, and are how the engine learns of them.
    The rules are an attrs class. No method may change what it is given, or use any chance but
    :func:`shuffle`, because seeds must repeat and states are shared between copies.
    """

    #: Stands for the game in saves.
    name: str
    #: How many may play, such as ``range(2, 6)``.
    player_counts: range
    #: The options when a caller gives none.
    default_rules: R

    @abstractmethod
    def start(self, players: int, seed: int, rules: R) -> S:
        """Deal. Raise :class:`~quickquash.RulesError` if the options are invalid."""

    @abstractmethod
    def step(self, state: S, player: int, action: A | Forfeit) -> tuple[S, Sequence[E]]:
        """A new state and its events, for a legal action or for any active seat's forfeit.

        The events hold every secret. The last event of a game is a :class:`GameOver`.
        """

    @abstractmethod
    def view(self, state: S, player: int | None) -> V:
        """All that a seat, or a spectator (``None``), may know."""

    @abstractmethod
    def saved(self, state: S) -> Mapping[str, object]:
        """The values by which a replay is checked, as cards, numbers, text and lists of them.

        They are used only for a save in format 1, which does not hold the state. Such a save opens
        for as long as replaying its actions gives the same values here. A state made of annotated
        attrs classes is stored whole instead, in format 2.
        """

    @abstractmethod
    def places(self, state: S) -> Mapping[Place, Sequence[Card]]:
        """Where every card lies. :func:`~quickquash.testing.check_game` counts cards by this,
        and learns from it who may see them."""

    def revealed(
        self, before: S, action: A | Forfeit, after: S, reader: int | None
    ) -> Iterable[Card]:
        """For ``check_game``: cards that a step shows a reader, in no place that they can see."""
        return ()

    def opening(self, start: S, reader: int | None) -> Sequence[E]:
        """The events that tell of the deal, as many for each reader. By default there are none."""
        return ()

    def transfers(self, event: E) -> Iterable[Transfer]:
        """Optional: the cards that an event moves, as far as the event itself shows them.

        Define ``piles`` on your view too. ``check_game`` then verifies that a reader's transfers,
        from the :meth:`opening` events on, add up to that reader's piles. If there are no opening
        events, it starts from the piles of the reader's first view.
        """
        raise RulesError(f"{type(self).__name__} has no transfers method.")

    def guess(self, view: V, seed: int) -> S:
        """Optional: a state that fits the view, with the hidden cards dealt at random by the seed.

        With it, your game has :meth:`~quickquash.Game.from_view`, and ``SearchBot`` can play it.
        """
        raise RulesError(f"{type(self).__name__} has no guess method.")

    def parse_command(self, state: S, text: str) -> A:
        """Read what a person types. By default that is ``str(action)``, and loose forms of it."""
        return parse_by_fields(text, self.action_types)

    @cached_property
    def action_types(self) -> tuple[type[A], ...]:
        """The game's action classes, without any that house rules add."""
        return tuple(filterfalse(registry.is_extensible, members(action_union(self))))

    @cached_property
    def event_types(self) -> tuple[type[E], ...]:
        """The game's event classes."""
        return members(type_arguments(type(self), Definition)[2])

    @cached_property
    def view_type(self) -> type[V]:
        """The game's view class."""
        view_type: type[V] = origin(type_arguments(type(self), Definition)[3])
        return view_type

    # `Game` also calls these. Quash and Quicky override them, because they have house rules and
    # can start from any position.

    _is_ours = False

    def _runs_users_code(self, rules: R) -> bool:
        """Whether a game with these options could run differently when it is replayed."""
        return True

    def _as_once_saved(self, state: S) -> S:
        """The state as an earlier release would have reached it, for checking its digest."""
        return state

    def _seat_validator(self, state: S, player: int) -> Validator:
        """What one seat may do. By default that is what its view lists."""
        return validator_of(self.view(state, player).legal_actions())

    def _action_types_under(self, rules: R) -> Sequence[type[Action]]:
        """Every class of action that a game with these options can have."""
        return self.action_types

    def _before_first_action(self, start: S) -> tuple[S, Sequence[Event]]:
        """The state in which play begins, and the events that lead to it from the deal."""
        return start, ()

    def _start_to_data(self, start: S) -> dict[str, Data]:
        """The starting position, for a save."""
        return {"players": len(start.hands)}

    def _start_from_data(self, data: dict[str, Data], seed: int, rules: R) -> S:
        """The reverse of ``_start_to_data``. A game that began from a view is guessed again."""
        freeze_in_place(rules)
        if data.keys() == {"view"}:
            view = codec.read(data["view"], self.view_type, "the view")
            freeze_in_place(view.rules)
            return guess_start(self, view, seed)
        if data.keys() != {"players"}:
            raise RecordError('Expected an object with just "players".')
        return deal_game(self, data["players"], seed, rules)

    def _position_to_store(self, state: S, rules: R) -> object:
        """What a save holds of any position. ``rules`` are those that the game began with."""
        return state

    def _position_from_data(self, data: Data, seed: int, rules: R) -> S:
        """The reverse of ``_position_to_store``. Each view is tried, so that a fault shows now."""
        state: S = codec.read(data, type_arguments(type(self), Definition)[0], "its state")
        if len(state.hands) not in self.player_counts:
            raise RecordError("Its state has the wrong number of seats.")
        for reader in (*range(len(state.hands)), None):
            view = self.view(state, reader)._after_reading()
            freeze_in_place(view.rules)
            view.legal_actions().types()
        return state

    def _past_for_reader(self, past: Sequence[Event], reader: int | None) -> Sequence[Event]:
        """The events that ``from_events`` was given, as a reader may have them."""
        return past


AnyDefinition = Definition[Any, Any, Any, Any, Any]


def action_union(definition: AnyDefinition) -> Hint:
    """The ``Action`` of ``Definition[State, Action, Event, View, Rules]``."""
    return type_arguments(type(definition), Definition)[1]


def deal_game(definition: Definition[S, A, E, V, R], players: int, seed: int, rules: R) -> S:
    """The first state of a game, once the number of players has been checked."""
    if isinstance(players, list | tuple):
        raise RulesError(
            f"players is the number of seats, so pass {len(players)}. A game keeps no names: "
            "give them to describe, view.buttons and view.parse_command."
        )
    counts = definition.player_counts
    players = whole_number("players", players, counts[0], counts[-1])
    return definition.start(players, seed, rules)


def check_view_type(definition: AnyDefinition, view: object) -> None:
    if not isinstance(view, definition.view_type):
        raise RulesError(f"view must be a {definition.view_type.__name__}, not {quote(view)}.")


def guess_start(definition: Definition[S, A, E, V, R], view: V, seed: int) -> S:
    """The definition's guess at a state, once it is known to fit the view."""
    start = definition.guess(view, seed)
    if definition.view(start, view.player) != view:
        name = type(definition).__name__
        raise RulesError(f"{name}.guess gave a state that does not fit the view.")
    return start


def cards_by_seat(name: str, piles: Iterable[CardsLike], most_players: int) -> list[Cards]:
    """Read the argument called ``name``, which has some cards for each seat."""
    parsed = [parse_cards(pile) for pile in checks.collection(name, piles, most_players)]
    if len(parsed) < 2 or not all(parsed):
        raise RulesError(f"{name} must have at least 2 items, each with at least one card.")
    return parsed
