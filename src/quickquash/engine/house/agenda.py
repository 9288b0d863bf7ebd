"""A step under house rules.

A game's standard step calls the next part of the rules directly. Its subclass of ``HouseStep``
overrides those calls, and puts a moment on an agenda instead. When the moment reaches the front,
each house rule hears it, and then the standard method runs. So the standard rules are written only
once, and a game without house rules never runs the agenda.

When a rule asks a question, the step stops and leaves the agenda in the state. The agenda is plain
data, so saves, undo and ``from_view`` all carry an open question. Each answer runs the agenda
again, which calls the rule's handler again from its start.

Whoever empties a hand does not announce that. Empty hands are looked for between moments, so a
house rule that takes a last card needs no code for the consequences.
"""

from abc import abstractmethod
from contextvars import ContextVar
from typing import Any, ClassVar, assert_never

import attrs

from quickquash.engine.builtin.step import S
from quickquash.engine.house.board import Board
from quickquash.engine.house.events import Acted, Asked
from quickquash.engine.house.moments import (
    Acting,
    AfterDeal,
    AfterLeaving,
    Ending,
    GoingOut,
    Moment,
    SharedMoment,
)
from quickquash.engine.house.rule import HouseAction, HouseRule, blame, blaming
from quickquash.engine.house.rule_set import Handler, rule_set
from quickquash.engine.house.state import Pending
from quickquash.engine.house.table import Hearing, Table, UnansweredError
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.words import Words
from quickquash.errors import HookError
from quickquash.wording import plain

MAX_MOMENTS = 1000
#: While ``check_game`` runs: each class of rule with each class of moment that it has heard.
handlers_run: ContextVar[set[tuple[type, type]] | None] = ContextVar("handlers_run", default=None)


class HouseStep(Board[S]):
    """Each game mixes this in ahead of its standard step, and fills in the abstract methods."""

    #: While one of these is pending, cards are in transit, and an empty hand means nothing yet.
    busy: ClassVar[frozenset[type[Moment]]]

    def __init__(self, before: S) -> None:
        super().__init__(before)
        self.excused: set[int] = set()  # Seats whose empty hand this step has dealt with.
        self._rules = rule_set(before.rules)
        self._next: list[Moment] = []
        self._secret_action: HouseAction | None = None
        self._last_rule = before.rules.house_rules[0]  # The one to blame if the game cannot go on.

    def announce(self, *moments: Moment) -> None:
        self._next += moments

    def take_house_action(self, player: int, action: HouseAction) -> None:
        rule = self._rules.owners[type(action)]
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
            raise HookError(
                f"House rule {self._last_rule.name!r} kept causing moments without end."
            )
        if len(self.state.active) < 2 and not (self.state.outcome or self.agenda):
            raise HookError(f"House rule {self._last_rule.name!r} left fewer than two players.")
        self.store_house()

    def _advance(self) -> bool:
        """Take the front moment one stage further. False if a player must act first."""
        self._put_first()
        if self.busy.isdisjoint([type(p.moment) for p in self.agenda]):
            self.settle_hands()
            self._put_first()
        if not self.agenda:
            return self.go_on()
        pending = self.agenda[0]
        if self.is_stale(pending.moment):
            self.report()
            del self.agenda[0]
            return True
        # Rules that only listen need nothing looked at between them.
        for rule, handler in self._listeners(pending):
            hearing = Hearing(rule, pending)
            if not self._let_hear(hearing, handler, pending):
                return False
            if hearing.has_changed:
                return True
            pending = self.agenda[0]
        del self.agenda[0]
        self._take_effect(pending.moment)
        return True

    def _put_first(self) -> None:
        if self._next:
            self.agenda[:0] = map(Pending, self._next)
            self._next.clear()

    def _listeners(self, pending: Pending) -> list[tuple[HouseRule, Handler]]:
        """The rules that have yet to hear the moment, with their handlers."""
        moment = pending.moment
        listeners = self._rules.listeners.get(type(moment), [])
        if isinstance(moment, Acting):  # The action's own rule acts, in place of hearing.
            owner, action = self._rules.by_name[moment.rule], moment.action or self._secret_action
            others = (each for each in listeners if each[0] is not owner)
            listeners = [(owner, lambda table, _: owner.act(table, moment.player, action)), *others]
        return (
            [e for e in listeners if e[0].name not in pending.heard] if pending.heard else listeners
        )

    def _let_hear(self, hearing: Hearing, handler: Handler, pending: Pending) -> bool:
        rule = hearing.rule
        if (record := handlers_run.get()) is not None:
            record.add((type(rule), type(pending.moment)))
        try:
            handler(Table(self, hearing), pending.moment)
        except UnansweredError as question:
            self._pause(hearing, pending, question)
            return False
        except Exception as error:
            raise blame(rule, error) from error
        if hearing.has_changed:
            self._last_rule = rule
        self.announce(*hearing.caused)
        if hearing.is_cancelled:
            del self.agenda[0]
            self.report()
            self.cancelled(hearing.moment)
        else:
            self.agenda[0] = Pending(hearing.moment, (*pending.heard, rule.name))
        return True

    def _pause(self, hearing: Hearing, pending: Pending, question: UnansweredError) -> None:
        rule, answers, seats, shown = hearing.rule, hearing.answers, question.seats, question.shown
        if newly_asked := tuple(seat for seat in seats if seat not in pending.waiting_for):
            with blaming(rule):
                text = plain(rule.announce_question(pending.moment, Words()) or "")
            self.tell(Asked(rule=rule.name, players=newly_asked, text=text, shown=shown))
        given = tuple(answers), tuple(answers.values())
        self.agenda[0] = Pending(pending.moment, pending.heard, rule.name, seats, *given, shown)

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

    def newly_emptied(self, emptied: tuple[int, ...]) -> tuple[int, ...]:
        """Those of the seats with no cards for whom nothing has been announced in this step."""
        self.excused.intersection_update(emptied)
        return tuple([seat for seat in emptied if seat not in self.excused])

    # The parts of the standard rules that every game announces.

    def go_out(self, players: tuple[int, ...]) -> None:
        self.announce(GoingOut(players))

    def after_leaving(self, players: tuple[int, ...], reason: Reason) -> None:
        self.announce(AfterLeaving(players, reason))

    def end(self, outcome: Outcome, players: tuple[int, ...] = ()) -> None:
        self.announce(Ending(outcome, players))

    @abstractmethod
    def carry_out(self, moment: Any) -> None:
        """Give one of the game's own moments its effect."""

    @abstractmethod
    def cancelled(self, moment: Any) -> None:
        """Keep the game going although this moment, the game's own or shared, has no effect."""

    @abstractmethod
    def settle_hands(self) -> None:
        """Announce what follows from any empty hand, whoever emptied it."""

    @abstractmethod
    def go_on(self) -> bool:
        """With nothing pending, start whatever is due. False if nothing is."""
