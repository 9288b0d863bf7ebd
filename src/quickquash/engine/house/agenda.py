"""A step under house rules.

A game's own step calls the next part of the rules directly. Its subclass here puts a moment on an
agenda instead. When the moment's turn comes, each rule hears it, and then the game's own method
takes effect. So the standard rules stand once, and know nothing of this.

A rule that asks a question leaves the agenda as it is. That is plain data, which a save, undo and
``from_view`` can carry, and the answer only has to run the agenda again.
"""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar, assert_never

import attrs

from quickquash.cards.hands import Cards, first_lacking, in_order, without
from quickquash.engine.events import Event
from quickquash.engine.house.events import Acted, Asked, Moved
from quickquash.engine.house.moments import (
    Acting,
    AfterDeal,
    AfterLeaving,
    Ending,
    GoingOut,
    SharedMoment,
    handler_name,
)
from quickquash.engine.house.rule import HouseAction, HouseRule, ImpossibleError, blaming
from quickquash.engine.house.state import House, Moment, Pending, Pile
from quickquash.engine.house.step import Step, StepState
from quickquash.engine.house.table import Table, UnansweredError
from quickquash.engine.house.validation import is_well_formed, seats_in
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.places import Place
from quickquash.errors import HookError

S = TypeVar("S", bound=StepState)
Hearing = Callable[[Table], object]

MAX_MOMENTS = 1000


class HouseStep(Step[S]):
    """Each game mixes this in ahead of its own step, and fills in what is abstract."""

    game: ClassVar[str]
    #: While one of these is pending, cards are in transit, and an empty hand means nothing yet.
    busy: ClassVar[tuple[type[Moment], ...]]

    def __init__(self, before: S) -> None:
        super().__init__(before)
        self.notes = dict(before.house.notes)
        self.piles = {pile.place: pile.cards or () for pile in before.house.piles}
        self.agenda = list(before.house.agenda)
        #: The first half of an event. It is told by itself only if a rule comes between the two.
        self.unreported: Event | None = None
        self._next: list[Moment] = []
        self.excused: set[int] = set()  # Seats whose empty hand this step has dealt with.
        self._secret_action: HouseAction | None = None
        self._last_rule: HouseRule = self.state.rules.house_rules[0]

    # The agenda.

    def announce(self, *moments: Moment) -> None:
        self._next += moments

    def take_house_action(self, player: int, action: HouseAction) -> None:
        rule = next(r for r in self.state.rules.house_rules if type(action) in r.actions)
        self.tell(Acted(rule=rule.name, player=player, action=action))
        if self.agenda:
            asked = self.agenda[0]
            answered, answers = (*asked.answered, player), (*asked.answers, action)
            self.agenda[0] = attrs.evolve(asked, answered=answered, answers=answers)
        else:
            self._secret_action = action
            self.announce(Acting(player, rule.name, action if action.is_public else None))

    def run(self) -> None:
        """Go on until a player must act, or the game is over."""
        for _ in range(MAX_MOMENTS):
            if self.state.outcome:
                self.agenda.clear()
                break
            if not self._advance():
                break
        else:
            raise HookError(f"House rule {self._last_rule.name!r} kept one action going for ever.")
        if len(self.state.active) < 2 and not (self.state.outcome or self.agenda):
            raise HookError(f"House rule {self._last_rule.name!r} left fewer than two playing.")
        self.state.house = self._house()

    def _advance(self) -> bool:
        self._put_first()
        if not any(isinstance(pending.moment, self.busy) for pending in self.agenda):
            self.settle_hands()
            self._put_first()
        if not self.agenda:
            return self.go_on()
        pending = self.agenda[0]
        if self.is_stale(pending.moment):
            self.report()
            del self.agenda[0]
        elif listener := self._next_listener(pending):
            return self._let_hear(*listener, pending)
        else:
            del self.agenda[0]
            self._take_effect(pending.moment)
        return True

    def _put_first(self) -> None:
        self.agenda[:0] = map(Pending, self._next)
        self._next.clear()

    def _next_listener(self, pending: Pending) -> tuple[HouseRule, Hearing] | None:
        moment, name = pending.moment, handler_name(pending.moment)
        unheard = [rule for rule in self.state.rules.house_rules if rule.name not in pending.heard]
        if isinstance(moment, Acting) and moment.rule not in pending.heard:
            owner = next(rule for rule in unheard if rule.name == moment.rule)
            action = moment.action or self._secret_action
            return owner, lambda table: owner.act(table, moment.player, action)
        listener = next((rule for rule in unheard if hasattr(rule, name)), None)
        return listener and (listener, lambda table: getattr(listener, name)(table, moment))

    def _let_hear(self, rule: HouseRule, hear: Hearing, pending: Pending) -> bool:
        table: Table = Table(self, rule, pending)
        try:
            with blaming(rule):
                hear(table)
        except UnansweredError as question:
            self._pause(rule, pending, question.seats, table._answers)
            return False
        if table._has_changed:
            self._last_rule = rule
        self.announce(*table._caused)
        if table._is_cancelled:
            del self.agenda[0]
            self.report()
            self.cancelled(table._moment)
        else:
            self.agenda[0] = Pending(table._moment, (*pending.heard, rule.name))
        return True

    def _pause(
        self, rule: HouseRule, pending: Pending, seats: tuple[int, ...], answers: dict[int, Any]
    ) -> None:
        if newly_asked := tuple(seat for seat in seats if seat not in pending.waiting_for):
            self.tell(Asked(rule=rule.name, players=newly_asked))
        given = tuple(answers), tuple(answers.values())
        self.agenda[0] = Pending(pending.moment, pending.heard, rule.name, seats, *given)

    def _take_effect(self, moment: Moment) -> None:
        if not isinstance(moment, SharedMoment):
            self.carry_out(moment)
        elif isinstance(moment, GoingOut):
            super().go_out(self.still_in(moment.players))
        elif isinstance(moment, AfterLeaving):
            super().after_leaving(moment.players, moment.reason)
        elif isinstance(moment, Ending):
            self.report()
            super().end(moment.outcome, moment.players)
        elif not isinstance(moment, AfterDeal | Acting):
            assert_never(moment)

    def is_stale(self, moment: Moment) -> bool:
        """Whether what it would do has been overtaken, as by a forfeit while a rule was asking."""
        if moment.tag.startswith("after_"):
            return False
        seats = seats_in(moment)
        if hasattr(moment, "players") and not isinstance(moment, Ending):
            return not self.still_in(seats)
        return self.still_in(seats) != seats

    def can_happen(self, moment: Moment) -> bool:
        seats = seats_in(moment)
        is_sound = is_well_formed(moment, self.game, len(self.state.hands))
        return is_sound and self.still_in(seats) == seats and not self.is_stale(moment)

    def still_in(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat in self.state.active)

    def newly_emptied(self, emptied: tuple[int, ...]) -> tuple[int, ...]:
        """Those of the seats with no cards for whom nothing has been announced in this step."""
        self.excused.intersection_update(emptied)
        return tuple(seat for seat in emptied if seat not in self.excused)

    # The parts of the rules that both games announce.

    def go_out(self, players: tuple[int, ...]) -> None:
        self.announce(GoingOut(players))

    def after_leaving(self, players: tuple[int, ...], reason: Reason) -> None:
        self.announce(AfterLeaving(players, reason))

    def end(self, outcome: Outcome, players: tuple[int, ...] = ()) -> None:
        self.announce(Ending(outcome, players))

    def put_out_of_play(self, player: int | None, cards: Cards) -> None:
        self.report()
        self.piles[Place.out_of_play(player)] = self.cards(Place.out_of_play(player)) + cards

    # Cards and events.

    def tell(self, event: Event) -> None:
        self.report()
        self.events.append(event)

    def report(self) -> None:
        if self.unreported:
            self.events.append(self.unreported)
            self.unreported = None

    def cards(self, place: Place) -> Cards:
        return self.state.places().get(place) or self.piles.get(place, ())

    def move(self, rule: str, cards: Cards, source: Place, target: Place) -> None:
        if first_lacking(self.cards(source), cards):
            raise ImpossibleError("moved a card from a place where it is not")
        if cards:
            self._put(source, without(self.cards(source), cards))
            there = self.cards(target)
            self._put(target, there + cards if target.name == "deck" else cards + there)
            self.tell(Moved(rule=rule, source=source, target=target, count=len(cards), cards=cards))

    def _put(self, place: Place, cards: Cards) -> None:
        if not place._is_a_games_own:
            self.piles[place] = cards
        elif place.seat is not None and place.seat not in self.state.active:
            raise ImpossibleError("gave cards to a seat that has left")
        elif place.name == "hand" and place.seat is not None:
            self.state.hands[place.seat] = in_order(cards)
        elif place == Place.DISCARD_PILE:
            self.state.discard_pile = cards
        elif not self.put_in_stock(place, cards):
            raise ImpossibleError(f"moved cards to or from a {place.name}, which it cannot here")

    def view(self, player: int | None) -> Any:
        self.state.house = self._house()
        return self.view_of_state(player)

    def _house(self) -> House:
        piles = (Pile(place, len(cards), cards) for place, cards in self.piles.items() if cards)
        return House(self.notes, tuple(piles), tuple(self.agenda))

    # What each game supplies.

    @abstractmethod
    def carry_out(self, moment: Any) -> None:
        """Give one of the game's own moments its effect."""

    @abstractmethod
    def cancelled(self, moment: Moment) -> None:
        """Keep the game going although this moment has no effect."""

    @abstractmethod
    def settle_hands(self) -> None:
        """Announce what follows from any empty hand, whoever emptied it."""

    @abstractmethod
    def go_on(self) -> bool:
        """With nothing pending, start what is due, and say whether anything was."""

    @abstractmethod
    def force_draw(self, player: int, count: int) -> None: ...

    @abstractmethod
    def put_in_stock(self, place: Place, cards: Cards) -> bool:
        """Set the cards of the face-down place that is drawn from, if this is one."""

    @abstractmethod
    def view_of_state(self, player: int | None) -> Any: ...
