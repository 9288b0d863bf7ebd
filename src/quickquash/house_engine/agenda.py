"""The moments of a step that wait for house rules to hear them.

When a moment reaches the front of the agenda, each rule that listens for it hears it, and then the
step resolves it. Whatever a rule or a resolver announces goes to the front, so moments come
in the order in which the standard game would have called their resolvers.

When a rule asks a question, the step stops and leaves the agenda in the state. The agenda is plain
data, so saves, undo and ``from_view`` all carry an open question. Each answer runs the agenda
again, which calls the rule's handler again from its start.

Empty hands are looked for between moments, so a house rule that takes a last card needs no code
for the consequences.
"""

from typing import TYPE_CHECKING, Any

import attrs

from quickquash.cards.hands import Cards, first_lacking, in_order, without
from quickquash.engine.actions import Action
from quickquash.engine.events import Event
from quickquash.engine.places import Place, hand_owner, is_deck, is_reserved, pile_of
from quickquash.engine.words import Words
from quickquash.errors import HookError
from quickquash.house_engine.events import Acted, Asked, Moved
from quickquash.house_engine.moments import Acting, FollowUp, Moment
from quickquash.house_engine.rule import (
    NO_ACT_METHOD,
    HouseAction,
    HouseRule,
    ImpossibleError,
    SkipQuestion,
    blame,
    blaming,
)
from quickquash.house_engine.rule_set import Handler, Listener, can_act, rule_set
from quickquash.house_engine.state import House, HouseState, Pending
from quickquash.house_engine.table import HandlerCall, Table, UnansweredError
from quickquash.house_engine.trace import current_trace, report_slip
from quickquash.house_engine.view import AnyHouseView
from quickquash.wording import plain

if TYPE_CHECKING:
    from quickquash.house_engine.step import Step

#: One action that takes more stages than this is a rule that loops.
MAX_MOMENTS = 1000


class Agenda:
    """The queue of one step's moments. A step has one only if the game has house rules."""

    def __init__(self, step: "Step[Any]") -> None:
        self._step = step
        self._state: HouseState = step.state
        self._rules = rule_set(self._state.rules)
        self.listeners = self._rules.listeners  #: By type of moment, if any rule listens for it.
        self._announced: list[Pending] = []
        self._secret_action: HouseAction | None = None  # Until its rule has carried it out.
        self.house = HouseDraft(step)
        # An empty hand that a rule has kept in the game is announced again before each action.
        hands = self._state.hands
        seats_with_cards = len(hands) - hands.count(())
        has_empty_hand = seats_with_cards < len(self._state.active)
        #: Whether moments must queue. Until then, the step runs as it would with no house rules.
        self.is_in_use = bool(self.house.pending) or has_empty_hand

    def add(self, moment: Moment, heard: tuple[str, ...] = ()) -> None:
        """Announce a moment. The rules named in ``heard`` will not hear it."""
        self.is_in_use = True
        self._announced.append(Pending(moment, heard))

    def add_follow_up(self, moment: FollowUp, owner: HouseRule) -> None:
        """The other rules are marked as having heard it, so the agenda need not name its owner."""
        listeners = [rule.name for rule, _ in self.listeners.get(FollowUp, ())]
        if owner.name not in listeners:
            raise ImpossibleError("caused a FollowUp, but has no on_follow_up method")
        listeners.remove(owner.name)
        self.add(moment, heard=tuple(listeners))

    def take(self, player: int, action: Action) -> None:
        """Take a legal action or a forfeit, and go on until a player must act."""
        if isinstance(action, HouseAction):
            self._take_house_action(player, action)
        else:
            self._step.take(player, action)
        if not self.is_in_use:
            self._step.go_on()
        self.run()

    def _take_house_action(self, player: int, action: HouseAction) -> None:
        """Take an answer to the open question, or else an action that a rule offered."""
        if not self.house.pending:
            rule = self._rules.owners[type(action)]
            if not can_act(rule):
                raise blame(rule, ImpossibleError(NO_ACT_METHOD))
            self.house.log(Acted(rule=rule.name, player=player, action=action))
            if action.is_public:
                self.add(Acting(player, rule.name, action))
            else:  # Every view shows the agenda, so a secret action cannot wait there.
                self._secret_action = action
                self.add(Acting(player, rule.name, None))
            return
        asked = self.house.pending[0]
        self.house.log(Acted(rule=asked.asker or "", player=player, action=action))
        # A skip is no answer. It only has the rule hear the moment again, as the rule now is.
        if not isinstance(action, SkipQuestion):
            answered = (*asked.answered, player)
            answers = (*asked.answers, action)
            self.house.pending[0] = attrs.evolve(asked, answered=answered, answers=answers)

    def run(self) -> None:
        """Go on until a player must act or the game is over, and store the result."""
        stages = 0
        while self.is_in_use and not self._state.outcome and self._advance():
            stages += 1
            if stages == MAX_MOMENTS:
                raise self._stuck("kept causing moments without end")
        if self._state.outcome:
            self.house.pending.clear()
        elif len(self._state.active) < 2 and not self.house.pending:
            raise self._stuck("left fewer than two players")
        self.house.store()
        # A step and its agenda refer to each other. Parting them spares the garbage collector.
        self._step.agenda = None

    def _stuck(self, fault: str) -> HookError:
        """The error for a game that cannot go on, which blames the last rule that acted."""
        return blame(self.house.last_rule, ImpossibleError(fault))

    def _advance(self) -> bool:
        """Take the front moment one stage further. Return False if a player must act first."""
        step = self._step
        pending = self.house.pending
        self._queue_announced()
        if not self._are_cards_in_transit():
            step.settle_hands()
            self._queue_announced()
        if not pending:
            return step.go_on()
        if step.why_stale(pending[0].moment):
            self.house.log_first_half()
            del pending[0]
            return True
        return self._hear_and_resolve(pending[0])

    def _are_cards_in_transit(self) -> bool:
        in_transit = self._step.in_transit
        for each in self.house.pending:  # noqa: SIM110 (this runs for every moment, and any() is slower)
            if type(each.moment) in in_transit:
                return True
        return False

    def _hear_and_resolve(self, front: Pending) -> bool:
        """Let the rules hear the front moment until one asks or changes anything, or all have."""
        pending = self.house.pending
        moment = front.moment
        heard = front.heard
        listeners = self.listeners.get(type(moment), [])
        if type(moment) is Acting:
            listeners = self._with_owner_first(moment, listeners)
        if front.asker:
            listeners = self._with_asker_first(front.asker, moment, listeners)
        for rule, handler in listeners:
            if rule.name in heard:
                continue
            # Each rule starts with no answers, unless it is the one that asked.
            holds_others_answers = front.asker and rule.name != front.asker
            if holds_others_answers or heard is not pending[0].heard:
                pending[0] = Pending(moment, heard)
            call = HandlerCall(rule, pending[0])
            if not self._call(handler, call):
                return False
            heard += (rule.name,)
            if call.has_changed:  # Hands must be looked at before the next rule hears it.
                self._accept_changes(call, heard)
                return True
        del pending[0]
        self._step.resolve(moment)
        return True

    def _queue_announced(self) -> None:
        """Put the new moments at the front, in the order in which they were announced."""
        while self._announced:
            self.house.pending.insert(0, self._announced.pop())

    def _with_owner_first(self, moment: Acting, listeners: list[Listener]) -> list[Listener]:
        """Those who hear a rule's own action, after that rule has carried it out."""
        owner = self._rules.by_name[moment.rule]

        def act(table: Table, acting: Acting) -> object:
            method: Handler = owner.act
            action = acting.action or self._secret_action
            self._secret_action = None
            return method(table, acting.player, action)

        # The action's own rule carries it out, in place of hearing it.
        others = [(rule, handler) for rule, handler in listeners if rule is not owner]
        # An edit may have removed the method while the action waited behind a question.
        return [(owner, act), *others] if can_act(owner) else others

    def _with_asker_first(
        self, asker: str, moment: Moment, listeners: list[Listener]
    ) -> list[Listener]:
        """An edit may have put another rule ahead of the one that asked, or removed its method."""
        rule = self._rules.by_name[asker]
        others = [listener for listener in listeners if listener[0] is not rule]
        if not self._rules.hears(rule, moment):
            return others
        return [listener for listener in listeners if listener[0] is rule] + others

    def _call(self, handler: Handler, call: HandlerCall) -> bool:
        """Let one rule hear the front moment. Return False if it has asked a question."""
        rule = call.rule
        if trace := current_trace.get():
            trace.handlers_run.add((type(rule), type(call.moment)))
        try:
            result = handler(Table(self._step, self, call), call.moment)
        except UnansweredError as question:
            self._pause(call, question)
            return False
        except Exception as error:
            raise blame(rule, error) from error
        if result is not None:
            name = getattr(handler, "__name__", "a handler")
            fault = f"returned a value from {name}, which is ignored. Call the table's methods"
            report_slip(rule, fault)
        return True

    def _accept_changes(self, call: HandlerCall, heard: tuple[str, ...]) -> None:
        """Keep what a handler did to the front moment: it may have amended or cancelled it."""
        self.house.last_rule = call.rule
        if call.is_cancelled:
            del self.house.pending[0]
            self.house.log_first_half()
            self._step.cancelled(call.moment)
        else:
            self.house.pending[0] = Pending(call.moment, heard)

    def _pause(self, call: HandlerCall, question: UnansweredError) -> None:
        """Log a question, and leave it on the agenda with the answers so far."""
        rule = call.rule
        front = self.house.pending[0]
        if self._secret_action:  # A pause would lose it, because the state cannot hold it.
            fault = "asked before an action was carried out, so that action must set is_public"
            raise blame(rule, ImpossibleError(fault))
        newly_asked = tuple(seat for seat in question.seats if seat not in front.waiting_for)
        if newly_asked:
            with blaming(rule):
                text = plain(rule.announce_question(front.moment, Words()) or "")
            asked = Asked(rule=rule.name, players=newly_asked, text=text, shown=question.shown)
            self.house.log(asked)
        self.house.pending[0] = attrs.evolve(
            front,
            asker=rule.name,
            waiting_for=question.seats,
            answered=tuple(call.answers),
            answers=tuple(call.answers.values()),
            shown=question.shown,
        )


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
        #: The rule that last changed anything. It is blamed if the game cannot go on.
        self.last_rule = self._state.rules.house_rules[0]
        #: Some events, such as ``Stole``, tell of what comes both before and after a moment. This
        #: is the part before. It is logged by itself only if a rule comes between the two.
        self.first_half: Event | None = None

    def store(self) -> None:
        """Write these fields into the state. A house that nothing has touched is kept."""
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
        """Log the part of an event that came before this point, if one is being held."""
        if self.first_half:
            self._step.events.append(self.first_half)
            self.first_half = None

    def cards(self, place: Place) -> Cards:
        owner = hand_owner(place)
        if owner is not None:
            return self._state.hands[owner]
        if is_reserved(place):
            return self._state.places().get(place, ())
        return self.piles.get(place, ())

    def layout(self) -> dict[Place, Cards]:
        """The cards in every place."""
        return {**self._state.places(), **self.piles}

    def move(self, event: Moved) -> None:
        """Move the cards as the event says, and log it."""
        cards = event.cards or ()
        source = event.source
        target = event.target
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

    def draw_from(self, source: Place, player: int) -> None:
        """Make the draw that a rule has directed to a place other than the draw pile."""
        with blaming(self.last_rule):
            top = self.cards(source)[:1]
            rule = self.last_rule.name
            hand = Place.hand(player)
            self.move(Moved(rule=rule, source=source, target=hand, count=1, cards=top))

    def put_out_of_play(self, player: int | None, cards: Cards) -> None:
        self.log_first_half()
        place = Place.out_of_play(player)
        self.piles[place] = self.cards(place) + cards

    def _put(self, place: Place, cards: Cards) -> None:
        """Make these the cards of a place, wherever the state keeps it."""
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
