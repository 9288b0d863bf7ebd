"""One action and all that follows from it.

A game's rules are the methods of its ``Step``. Wherever a house rule could step in, a method calls
``announce`` with a moment. The game goes on in the moment's *resolver*, which is the method marked
``@resolves`` with that moment. A moment that only reports something may have none.

If no rule hears the moment, ``announce`` just calls the resolver, and the moment is never built.
The first moment that a rule does hear goes on the agenda instead, and every later one queues up
behind it. The agenda then lets the rules hear each in turn, and calls the same resolvers.

A resolver may therefore run long after ``announce`` has returned. So once a method has announced
something, it may call nothing but ``announce``, ``report`` and ``check_hands``.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from quickquash.cards.hands import Cards
from quickquash.engine.events import Event, GameOver
from quickquash.engine.outcome import Outcome, Reason, won_by
from quickquash.engine.places import Place
from quickquash.house_engine import moments
from quickquash.house_engine.agenda import Agenda, HouseDraft
from quickquash.house_engine.state import S
from quickquash.house_engine.view import AnyHouseView

Resolver = TypeVar("Resolver", bound=Callable[..., None])

_resolvers: dict[type[moments.Moment], Callable[..., None]] = {}


def resolves(moment_type: type[moments.Moment]) -> Callable[[Resolver], Resolver]:
    """Mark the method that carries a moment out. It is called with the moment's fields."""

    def mark(method: Resolver) -> Resolver:
        _resolvers[moment_type] = method
        return method

    return mark


class Step(ABC, Generic[S]):
    """It works on a copy of the state, so an error leaves the game as it was."""

    __slots__ = ("agenda", "events", "excused", "state")

    game: ClassVar[str]
    #: The moments that rules can hear. Each game adds its own.
    moment_types: ClassVar[tuple[type[moments.Moment], ...]] = (
        moments.AfterDeal,
        moments.Acting,
        moments.GoingOut,
        moments.AfterLeaving,
        moments.Ending,
        moments.FollowUp,
    )
    #: The options that ``Table.set_options`` refuses.
    fixed_options: ClassVar[tuple[str, ...]]
    #: While one of these is pending, cards are in transit, and an empty hand means nothing yet.
    in_transit: ClassVar[frozenset[type[moments.Moment]]]

    def __init__(self, before: S) -> None:
        self.state = before.copy()
        self.events: list[Event] = []
        #: The seats whose empty hand this step has dealt with.
        self.excused: tuple[int, ...] = ()
        self.agenda = Agenda(self) if before.rules.house_rules else None

    def announce(self, moment_type: type[moments.Moment], *fields: object) -> None:
        """Resolve a moment: at once, or else after house rules have heard it."""
        if self.agenda and (self.agenda.is_in_use or moment_type in self.agenda.listeners):
            self.agenda.add(moment_type(*fields))
            return
        if moment_type in _resolvers and not self.state.outcome:
            _resolvers[moment_type](self, *fields)

    def report(self, moment_type: type[moments.Moment], *fields: object) -> None:
        """Like ``announce``, but the moment never goes on the agenda unless a rule listens for it.

        The digests of released saves cover the agenda, so every new moment must use this.
        """
        if self.agenda and moment_type in self.agenda.listeners:
            self.agenda.add(moment_type(*fields))
        elif moment_type in _resolvers:
            _resolvers[moment_type](self, *fields)

    def resolve(self, moment: moments.Moment) -> None:
        """Carry out a moment that the rules have all heard."""
        resolver = _resolvers.get(type(moment))
        if resolver:
            resolver(self, *moments.fields_of(moment))

    def check_hands(self) -> None:
        """Settle the hands now. An agenda that is in use does so itself, between its moments."""
        if self.agenda and self.agenda.is_in_use:
            return
        if not self.state.outcome:
            self.settle_hands()

    def newly_emptied(self, emptied: tuple[int, ...]) -> list[int]:
        """Those of the seats with no cards that are not excused. The others lose their excuse."""
        self.excused = tuple([seat for seat in self.excused if seat in emptied])
        return [seat for seat in emptied if seat not in self.excused]

    def still_in(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([seat for seat in seats if seat in self.state.active])

    def put_out_of_play(self, player: int | None, cards: Cards) -> None:
        """House rules can look at a leaver's cards. The standard game forgets them."""
        if self.agenda:
            self.agenda.house.put_out_of_play(player, cards)

    def hold_first_half(self, event_type: Callable[..., Event], **fields: object) -> None:
        """Keep the part of an event that comes before a moment, in case a rule steps in."""
        if self.agenda:
            self.agenda.house.first_half = event_type(**fields)

    @property
    def is_first_half_logged(self) -> bool:
        """Whether a rule did step in, so that only the second half of the event is due."""
        return self.agenda is not None and self.agenda.house.first_half is None

    def log_whole_event(self, event: Event) -> None:
        """Log an event in place of the first half that was held."""
        if self.agenda:
            self.agenda.house.first_half = None
        self.events.append(event)

    # The moments that both games have.

    @resolves(moments.GoingOut)
    def go_out(self, players: tuple[int, ...]) -> None:
        winners = self.still_in(players)
        outcome = won_by(winners, len(self.state.hands), Reason.WENT_OUT)
        self.announce(moments.Ending, outcome, winners)

    @resolves(moments.AfterLeaving)
    def after_leaving(self, players: tuple[int, ...], reason: Reason) -> None:
        """The last seat that is left wins."""
        state = self.state
        if len(state.active) < 2:
            outcome = won_by(state.active, len(state.hands), reason)
            self.announce(moments.Ending, outcome)
        self.check_hands()

    @resolves(moments.Ending)
    def end(self, outcome: Outcome, players: tuple[int, ...] = ()) -> None:
        if self.agenda:
            self.agenda.house.log_first_half()
        self.state.end(outcome)
        self.events.append(GameOver(outcome=outcome))

    # What each game supplies.

    @abstractmethod
    def take(self, player: int, action: Any) -> None:
        """Carry out one of the game's own actions, or a forfeit."""

    @abstractmethod
    def settle_hands(self) -> None:
        """Announce what follows from any empty hand, whoever emptied it."""

    @abstractmethod
    def go_on(self) -> bool:
        """With nothing pending, start whatever is due. Return whether anything was."""

    @abstractmethod
    def leave(self, player: int, reason: Reason) -> None:
        """Take a seat and its cards out of the game."""

    # What only house rules need of it.

    @property
    def house(self) -> HouseDraft:
        assert self.agenda
        return self.agenda.house

    def why_stale(self, moment: moments.Moment) -> str | None:
        """Why the moment has been overtaken, as by a forfeit while a question was open."""
        nobody_has_left = len(self.state.active) == len(self.state.hands)
        if nobody_has_left or isinstance(moment, moments.AfterMoment):
            return None
        for name, seats in moments.seats_by_field(moment).items():
            remaining = self.still_in(seats)
            # An ending needs all of its seats. Any other moment goes on with those that remain.
            is_stale = remaining != seats if isinstance(moment, moments.Ending) else not remaining
            if seats and is_stale:
                return f"{name} names a seat that has left"
        return None

    @abstractmethod
    def cancelled(self, moment: moments.Moment) -> None:
        """Keep the game going although a rule has cancelled this moment."""

    @abstractmethod
    def force_draw(self, player: int, count: int) -> None:
        """Have a seat draw, without using up any draw of its own."""

    @abstractmethod
    def put_in_own_place(self, place: Place, cards: Cards) -> bool:
        """Set the cards of a place that only this game has. Return whether a rule may do that."""

    @abstractmethod
    def view(self, player: int | None) -> AnyHouseView:
        """What a reader sees of the state as it stands."""
