"""The working copy of a state's ``House``, and the moving of cards by house rules."""

from typing import TYPE_CHECKING, Any

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, first_lacking, in_order, without
from quickquash.engine.events import Event
from quickquash.engine.places import Place, hand_owner, is_deck, is_reserved, pile_of
from quickquash.house_engine.events import Moved
from quickquash.house_engine.position import HouseState
from quickquash.house_engine.rule import ImpossibleError
from quickquash.house_engine.state import House
from quickquash.house_engine.view import AnyHouseView

if TYPE_CHECKING:
    from quickquash.house_engine.step import Step


class HouseDraft:
    """A ``House`` is frozen, so a step changes these fields, and then calls ``store``."""

    def __init__(self, step: "Step[Any]") -> None:
        self._step = step
        self._state: HouseState = step.state
        house = self._state.house
        self.notes = dict(house.notes)
        self.piles: dict[Place, Cards] = {}
        for pile in house.piles:
            self.piles[pile.place] = pile.cards or ()
        self.pending = list(house.agenda)
        #: Some events, such as ``Stole``, tell of what comes both before and after a moment. This
        #: is the part before. It is logged by itself only if a rule comes between the two.
        self.first_half: Event | None = None

    def store(self) -> None:
        before = self._state.house
        was_in_use = before.piles or before.agenda
        if was_in_use or self.piles or self.pending or self.notes != before.notes:
            piles = [pile_of(cards, place) for place, cards in self.piles.items() if cards]
            self._state.house = House(self.notes, tuple(piles), tuple(self.pending))

    def view(self, player: int | None) -> AnyHouseView:
        self.store()
        return self._step.view(player)

    def log(self, event: Event) -> None:
        self.log_first_half()
        self._step.events.append(event)

    def log_first_half(self) -> None:
        if self.first_half:
            self._step.events.append(self.first_half)
            self.first_half = None

    def withdraw_first_half(self) -> bool:
        """Return whether the first half is still unlogged, so that the whole event can be."""
        was_waiting = self.first_half is not None
        self.first_half = None
        return was_waiting

    def cards(self, place: Place) -> Cards:
        owner = hand_owner(place)
        if owner is not None:
            return self._state.hands[owner]
        if is_reserved(place):
            return self._state.places().get(place, ())
        return self.piles.get(place, ())

    def move(self, event: Moved) -> None:
        """Move the cards as the event says, and log it."""
        cards, source, target = event.cards or (), event.source, event.target
        if first_lacking(self.cards(source), cards):
            raise ImpossibleError("moved a card that is not in the source")
        if not cards:
            return
        self._put(source, without(self.cards(source), cards))
        if event.bottom or is_deck(target):
            self._put(target, self.cards(target) + cards)
        else:
            self._put(target, cards + self.cards(target))
        self.log(event)
        if event.shuffled and source != target and not target.is_seen_by(None):
            self._hide_order(event)

    def _hide_order(self, last: Moved) -> None:
        """Sort the cards in the log, across the moves that have just taken them the same way."""
        events = self._step.events
        alike: dict[int, Moved] = {}
        cards: list[Card] = []
        for index in reversed(range(len(events))):
            event = events[index]
            if not (isinstance(event, Moved) and event.shuffled and event.source == last.source):
                break
            if event.target == last.target:
                alike[index] = event
                cards += event.cards or ()
        cards.sort()
        for index, event in sorted(alike.items()):
            events[index] = attrs.evolve(event, cards=tuple(cards[: event.count]))
            del cards[: event.count]

    def put_out_of_play(self, player: int | None, cards: Cards) -> None:
        self.log_first_half()
        place = Place.out_of_play(player)
        self.piles[place] = self.cards(place) + cards

    def _put(self, place: Place, cards: Cards) -> None:
        owner = hand_owner(place)
        if not is_reserved(place):
            self.piles[place] = cards
        elif place.seat is not None and place.seat not in self._state.active:
            raise ImpossibleError("gave cards to a seat that has left")
        elif owner is not None:
            self._state.hands[owner] = in_order(cards)
        elif place == Place.DISCARD_PILE:
            self._state.discard_pile = cards
        elif not self._step.put_in_own_place(place, cards):
            raise ImpossibleError(
                f"moved cards to or from a {place.name}, which is not allowed now"
            )
