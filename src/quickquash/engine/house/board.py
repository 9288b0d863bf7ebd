"""The cards, notes and events of a step under house rules: what a rule's ``Table`` works on."""

from abc import abstractmethod
from typing import ClassVar

from quickquash.cards.hands import Cards, first_lacking, in_order, without
from quickquash.engine.builtin.step import S, Step
from quickquash.engine.builtin.view import AnyHouseView
from quickquash.engine.events import Event
from quickquash.engine.house.events import Moved
from quickquash.engine.house.moments import (
    AfterMoment,
    Ending,
    Moment,
    is_well_formed,
    seat_groups,
    seats_in,
)
from quickquash.engine.house.rule import ImpossibleError
from quickquash.engine.house.state import House
from quickquash.engine.places import Pile, Place, is_deck, is_reserved


class Board(Step[S]):
    """``HouseStep`` adds the agenda to this. Each game fills in the abstract methods."""

    game: ClassVar[str]
    #: The options that ``Table.set_options`` refuses.
    fixed_options: ClassVar[tuple[str, ...]]

    def __init__(self, before: S) -> None:
        super().__init__(before)
        self.notes = dict(before.house.notes)
        self.piles = {pile.place: pile.cards or () for pile in before.house.piles}
        self.agenda = list(before.house.agenda)
        #: The first half of an event. It is logged by itself only if a rule comes between the two.
        self.unreported: Event | None = None
        #: The seats whose secrets a user's rule has read, with None for cards that nobody sees.
        self.secrets_read: set[int | None] = set()

    def tell(self, event: Event) -> None:
        self.report()
        self.events.append(event)

    def report(self) -> None:
        if self.unreported:
            self.events.append(self.unreported)
            self.unreported = None

    def cards(self, place: Place) -> Cards:
        if place.seat is not None and place == Place.hand(place.seat):
            return self.state.hands[place.seat]
        if is_reserved(place):
            return self.state.places().get(place, ())
        return self.piles.get(place, ())

    def move(self, rule: str, cards: Cards, source: Place, target: Place) -> None:
        if first_lacking(self.cards(source), cards):
            raise ImpossibleError("moved a card that is not in the source")
        if cards:
            self._put(source, without(self.cards(source), cards))
            there = self.cards(target)
            self._put(target, there + cards if is_deck(target) else cards + there)
            self.tell(Moved(rule=rule, source=source, target=target, count=len(cards), cards=cards))

    def _put(self, place: Place, cards: Cards) -> None:
        if not is_reserved(place):
            self.piles[place] = cards
        elif place.seat is not None and place.seat not in self.state.active:
            raise ImpossibleError("gave cards to a seat that has left")
        elif place.seat is not None and place == Place.hand(place.seat):
            self.state.hands[place.seat] = in_order(cards)
        elif place == Place.DISCARD_PILE:
            self.state.discard_pile = cards
        elif not self.put_in_own_place(place, cards):
            raise ImpossibleError(
                f"moved cards to or from a {place.name}, which is not allowed now"
            )

    def put_out_of_play(self, player: int | None, cards: Cards) -> None:
        self.report()
        self.piles[Place.out_of_play(player)] = self.cards(Place.out_of_play(player)) + cards

    def view(self, player: int | None) -> AnyHouseView:
        self.store_house()
        return self.view_of_state(player)

    def store_house(self) -> None:
        before = self.state.house
        piles = [Pile(place, len(cards), cards) for place, cards in self.piles.items() if cards]
        if piles or self.agenda or before.piles or before.agenda or self.notes != before.notes:
            self.state.house = House(self.notes, tuple(piles), tuple(self.agenda))

    def still_in(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([seat for seat in seats if seat in self.state.active])

    def is_stale(self, moment: Moment) -> bool:
        """Whether the moment has been overtaken, as by a forfeit while a question was open."""
        if isinstance(moment, AfterMoment) or len(self.state.active) == len(self.state.hands):
            return False
        if isinstance(moment, Ending):
            return self.still_in(moment.players) != moment.players
        return not all(map(self.still_in, seat_groups(moment)))

    def can_happen(self, moment: Moment) -> bool:
        seats = seats_in(moment)
        is_sound = is_well_formed(moment, self.game, len(self.state.hands))
        return is_sound and self.still_in(seats) == seats and not self.is_stale(moment)

    @abstractmethod
    def force_draw(self, player: int, count: int) -> None:
        """Have a seat draw, without using up any draw of its own."""

    @abstractmethod
    def put_in_own_place(self, place: Place, cards: Cards) -> bool:
        """Set the cards of one of the game's other places. False if a rule may not do that."""

    @abstractmethod
    def view_of_state(self, player: int | None) -> AnyHouseView: ...
