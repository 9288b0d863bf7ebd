"""How a game began, which with its log is all that a game is."""

from collections.abc import Mapping, Sequence

import attrs

from quickquash.engine.definition import AnyDefinition
from quickquash.engine.events import Event
from quickquash.engine.history import Position


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Origin:
    """Copies of a game share one, so it is never changed. Freezing it would slow every deal."""

    seed: int
    rules: object
    start: Position
    #: What ``from_events`` was given. It stands in for the opening events.
    past: Sequence[Event] = ()
    #: For a user's game that ``from_view`` made: that view, or its data. A load guesses again.
    guessed_from: object = None

    # The rest is for a game that was opened from its stored position.

    #: Why the replay was not used.
    replay_problem: str | None = None
    #: The length of the log below which there are no states to go back to.
    undo_limit: int = 0
    #: For a user's game: the stored opening events, by reader.
    openings: Mapping[int | None, Sequence[Event]] | None = None

    @property
    def readers(self) -> list[int | None]:
        """Each seat, and then a spectator."""
        return [*range(len(self.start.hands)), None]

    def opening(self, definition: AnyDefinition, reader: int | None) -> Sequence[Event]:
        """The events that come before the log's first entry."""
        if self.openings:
            return self.openings[reader]
        if self.past:
            return definition._past_for_reader(self.past, reader)
        return definition.opening(self.start, reader)
