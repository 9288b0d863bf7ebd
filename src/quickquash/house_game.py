"""The base class of Quash and Quicky: a game that can be rebuilt from what one reader knows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast, overload

import attrs

from quickquash.cards.chance import settle_seed
from quickquash.engine.definition import A, E, check_view_type
from quickquash.engine.events import Event, PrivateCards
from quickquash.engine.game import Game
from quickquash.engine.origin import Origin
from quickquash.errors import RulesError
from quickquash.house_engine.definition import AnyHouseDefinition, R, ResumeEvent, V, setup_in
from quickquash.inference.matching import NOT_ONE_LOG
from quickquash.inference.memory import Memory, ledger_of
from quickquash.wording import quote

_MOST_EVENTS = 2_000_000
SeatView = TypeVar("SeatView")


class HouseGame(Game[A, E, SeatView, R], Generic[A, E, SeatView, R, V]):
    """The base of ``QuashGame`` and ``QuickyGame``. ``V`` is the view of any reader."""

    @classmethod
    def from_view(cls, view: V, seed: int | None = None, *, memory: Memory | None = None) -> Self:  # type: ignore[override]
        """A game that agrees with the view, with the cards that it cannot see dealt afresh.

        :param memory: A :class:`Memory` that has observed that seat's events so far. Each hidden
            card is then dealt only to a place where it could be.
        :raises RulesError: If no game could have this view.
        """
        definition = cast(AnyHouseDefinition, cls.definition)
        seed = settle_seed(seed)
        check_view_type(definition, view)
        known = None if memory is None else ledger_of(memory).guess(Random(seed))
        return cls._at(Origin(seed, view.rules, definition.guess(view, seed, known)))

    @classmethod
    def from_events(
        cls, events: Iterable[E], seed: int | None = None, *, view: V | None = None
    ) -> Self:
        """A game that agrees with everything that one reader has seen.

        The hidden cards are dealt at random, but only to places where they could be.
        The new game has no ``history``. Its log shows the other seats only what this reader saw.

        :param events: All of the reader's events, from the first.
        :param view: The reader's view after them. It is needed only under house rules, because the
            events do not record their notes and open questions.
        :raises RulesError: If these are not the events of a game.
        """
        definition = cast(AnyHouseDefinition, cls.definition)
        past = list(islice(events, _MOST_EVENTS)) if isinstance(events, Iterable) else [events]
        for event in past:
            if type(event) not in definition.event_types:
                raise RulesError(f"events must be this game's events, not {quote(event)}.")
        setup = setup_in(past[0]) if past else None
        if setup is None:
            raise RulesError("events must be a reader's whole log, from its first event.")
        if view is None and setup.rules.house_rules:
            raise RulesError("Under house rules, from_events needs that reader's view as view=.")
        memory = Memory()
        memory.observe(past)
        if view is None:
            ledger = ledger_of(memory)
            piles = defaultdict(tuple, {place: ledger.cards(place) for place in ledger.places()})
            try:
                view = definition.view_after(past, piles, _reader_of(past))
            except (ValueError, IndexError) as error:
                raise RulesError(NOT_ONE_LOG) from error
        game = cls.from_view(view, seed, memory=memory)
        game._origin = attrs.evolve(game._origin, past=past)
        return game

    if TYPE_CHECKING:  # A spectator's view is of the game's own class too.

        @overload  # type: ignore[override]
        def view(self, player: int) -> SeatView: ...  # type: ignore[overload-overlap]
        @overload
        def view(self, player: int | None) -> V: ...
        def view(self, player: int | None) -> V | SeatView: ...


def _reader_of(past: Sequence[Event]) -> int | None:
    """Whose log this is, going by whose cards it shows. ``None`` is a spectator."""
    if isinstance(past[0], ResumeEvent):
        return past[0].view.player
    for event in past:
        if isinstance(event, PrivateCards) and event.cards:
            return event.player
    return None
