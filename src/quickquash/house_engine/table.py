"""The only way for a house rule to change a game.

Each method checks what the rule asks for, does it to the step's copy of the state, and logs an
event. A fault raises ``ImpossibleError``, which the agenda turns into an error that names the rule.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, Generic, cast, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import CardsLike, first_lacking, parse_cards
from quickquash.checks import MAX_COUNT, flag, plain_value
from quickquash.engine import places
from quickquash.engine.outcome import Reason
from quickquash.engine.typevars import V_co
from quickquash.errors import QuickquashError, RulesError
from quickquash.house_engine import moments
from quickquash.house_engine.events import Announced, Moved, Showed
from quickquash.house_engine.legality import choices_of
from quickquash.house_engine.rule import WORD, HouseAction, HouseRule, ImpossibleError
from quickquash.house_engine.rule_set import definition_for
from quickquash.house_engine.shuffling import Shuffles
from quickquash.house_engine.state import HouseState, Pending, to_note
from quickquash.house_engine.trace import current_trace, report_slip
from quickquash.house_engine.view import AnyHouseView
from quickquash.serialization import codec, registry
from quickquash.serialization.hints import Hint, field_types
from quickquash.wording import counted, listed, plain, quote

if TYPE_CHECKING:
    from quickquash.house_engine.agenda import Agenda
    from quickquash.house_engine.step import Step

_LONGEST_SAYING = 500


class UnansweredError(BaseException):
    """Unwinds a rule that has asked. It is no Exception, so that the rule does not catch it."""

    def __init__(self, seats: tuple[int, ...], shown: places.Pile | None) -> None:
        self.seats = seats
        self.shown = shown


class HandlerCall:
    """One call of a rule's handler, and what the rule has done to the moment so far."""

    def __init__(self, rule: HouseRule, pending: Pending) -> None:
        self.rule = rule
        self.moment = pending.moment
        self.answers: dict[int, HouseAction | None] = {}
        if pending.answered:
            self.answers.update(zip(pending.answered, pending.answers, strict=True))
        self.is_cancelled = False
        self.has_changed = False


@final
class Table(Generic[V_co]):
    """What a house rule is given at a moment. ``Table[QuickyView]`` types its :meth:`view`.

    Cards only ever move from place to place, and who sees them follows from the two places. A
    rule can read every card, so it must not put a hidden one in :meth:`say` or :attr:`note`.

    A seat can forfeit while a question is open, so a moment may name one that has left. You may
    hand such a seat back to any method, which then does nothing for it.
    """

    def __init__(self, step: "Step[Any]", agenda: "Agenda", call: HandlerCall) -> None:
        self._step: Step[HouseState] = step
        self._agenda = agenda
        self._house = agenda.house
        self._call = call
        self._active_at_first = step.state.active
        self._shuffles: Shuffles | None = None

    @property
    def players(self) -> int:
        """The number of seats, including any that have left."""
        return len(self._step.state.hands)

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not left."""
        return self._step.state.active

    def view(self, player: int | None) -> V_co:
        """What a seat, or a spectator (``None``), sees just now."""
        player = plain_value(player)
        if player is not None and not (type(player) is int and 0 <= player < self.players):
            raise ImpossibleError("asked for the view of a seat that does not exist")
        if player is not None:
            self._read_secrets_of(player)
        return cast("V_co", self._house.view(player))

    def cards(self, place: places.Place) -> tuple[Card, ...]:
        """The cards in a place, hidden or not. A place that this game lacks has none."""
        place = self._place(place)
        if not place.is_seen_by(None):
            who_knows = place.seat if place.is_seen_by(place.seat) else None
            self._read_secrets_of(who_knows)
        return self._house.cards(place)

    @property
    def note(self) -> Any:
        """A value that this rule remembers. Everyone can see it. It starts as ``None``.

        It may be a whole number, short text, a truth value, or tuples of those. A view has it in
        ``view.house.notes``, under the rule's name.
        """
        return self._house.notes.get(self._call.rule.name)

    @note.setter
    def note(self, value: object) -> None:
        self._call.has_changed = True
        try:
            self._house.notes[self._call.rule.name] = to_note(value)
        except QuickquashError as error:
            raise ImpossibleError(f"made a note, but {str(error).rstrip('.')}") from None

    def ask(self, *players: int, showing: places.Place | None = None) -> dict[int, HouseAction]:
        """Have seats choose, at once and in secret, from the rule's ``choices``.

        The game pauses here, and your method is run again from its start when they have answered.
        So ask before you change anything. A seat answers once for each moment, and a second call
        returns its first answer. To ask again, cause a :class:`FollowUp`.

        :param showing: A place whose cards these seats are shown while they choose. Your
            ``choices`` finds them with ``view.house.cards(place)``.
        :returns: The answers by seat. A seat that has left, or has no choices, is missing.
        """
        if self._call.has_changed:
            raise ImpossibleError("called ask after changing the table, but must call it first")
        if isinstance(self._call.moment, moments.Acting) and self._call.moment.action is None:
            raise ImpossibleError("asked about an action whose class does not set is_public")
        shown = None if showing is None else places.pile_of(self.cards(showing), showing)
        answers = {}
        unanswered = []
        for seat in dict.fromkeys(map(plain_value, players)):
            view = self._view_when_asked(seat, shown)
            if seat not in self.active:
                continue
            choices = choices_of(self._call.rule, view, self._call.moment)
            given = self._call.answers.get(seat)
            # Since it was given, a forfeit may have made an answer impossible.
            answer = choices.find(given) if given else None
            if isinstance(answer, HouseAction):
                answers[seat] = answer
            elif choices.types:
                self._call.answers.pop(seat, None)
                unanswered.append(seat)
        if unanswered:
            raise UnansweredError(tuple(sorted(unanswered)), shown)
        return answers

    def _view_when_asked(self, seat: int, shown: places.Pile | None) -> AnyHouseView:
        """The seat's view as it will be while the question is open, with any cards it is shown."""
        view = cast(AnyHouseView, self.view(seat))
        if shown is None:
            return view
        first, *later = view.house.agenda
        agenda = (attrs.evolve(first, shown=shown), *later)
        return attrs.evolve(view, house=attrs.evolve(view.house, agenda=agenda))

    def move(
        self, cards: CardsLike, source: places.Place, target: places.Place, *, bottom: bool = False
    ) -> None:
        """Move cards: into a hand, under a seat's deck, or on top of any other pile.

        While you hear a steal, you may move one card from the victim's hand to
        ``Place.stolen(thief)``. It is then stolen in place of a random card. That ends the moment,
        so rules that have yet to hear it will not.

        :param bottom: Put them under the pile instead, in the order given.
        """
        self._call.has_changed = True
        moved = parse_cards(cards)
        source = self._place(source)
        target = self._place(target)
        if places.is_reserved(target) and self._had_left(target.seat):
            return
        takes_cards_on_top = not places.is_deck(target) and places.hand_owner(target) is None
        event = Moved(
            rule=self._call.rule.name,
            source=source,
            target=target,
            count=len(moved),
            cards=moved,
            bottom=flag("bottom", bottom) and takes_cards_on_top,
            shuffled=self._shuffles is not None,
        )
        if self._shuffles is None:
            self._house.move(event)
            return
        layout = self._house.layout()
        self._house.move(event)
        self._shuffles.conceal(event, layout)

    def reveal(
        self, cards: CardsLike, place: places.Place, to: Iterable[int] | None = None
    ) -> None:
        """Show some of the cards in a place. They stay where they are.

        :param to: The seats that are shown them, or ``None`` for everyone, spectators included.
            The others learn only how many cards were shown.
        """
        self._call.has_changed = True
        shown = parse_cards(cards)
        if first_lacking(self.cards(place), shown):
            raise ImpossibleError("revealed a card that is not in that place")
        seats = None if to is None else self._seats(to, "reveal")
        if shown:
            rule = self._call.rule.name
            event = Showed(rule=rule, place=place, players=seats, count=len(shown), cards=shown)
            self._house.log(event)

    def draw(self, player: int, count: int = 1) -> None:
        """Have a seat draw up to ``count`` cards, from its own deck or from the draw pile.

        The pile is reshuffled if it runs out. The turn's own draw is not used up.
        """
        self._call.has_changed = True
        player = plain_value(player)
        count = plain_value(count)
        if not (type(count) is int and 0 <= count <= MAX_COUNT):
            raise ImpossibleError("gave draw a count that is not a whole number")
        if self._still_playing([player]) and count:
            self._read_secrets_of(None)
            self._house.log_first_half()
            self._step.force_draw(player, count)

    def shuffled(self, cards: CardsLike) -> tuple[Card, ...]:
        """The cards in random order. This is a rule's only source of chance, so that seeds repeat.

        Move them in this same method, to any places, in one call or many. A reader learns which
        cards were shuffled, and how many went where, but not which went to a place out of their
        sight.
        """
        self._call.has_changed = True
        self._read_secrets_of(None)
        state = self._step.state
        order = shuffle(parse_cards(cards), state.seed, state.chance_counter)
        state.chance_counter += 1
        if self._shuffles is None:
            self._shuffles = Shuffles(self._step.events, definition_for(state.rules).transfers)
        self._shuffles.add(order, self._house.layout())
        return order

    def set_options(self, **changes: object) -> None:
        """Change some of the game's options from now on, such as ``wilds="7"``.

        Views carry the options in force, while ``game.rules`` keeps the starting ones. Nobody is
        told unless you :meth:`say` so. Options that shape the whole game, such as ``decks`` and
        ``house_rules``, cannot change.
        """
        self._call.has_changed = True
        state = self._step.state
        if fixed := changes.keys() & {"house_rules", *self._step.fixed_options}:
            raise ImpossibleError(f"set {min(fixed)!r}, which cannot change during a game")
        if unknown := changes.keys() - field_types(type(state.rules)).keys():
            raise ImpossibleError(f"set {quote(min(unknown))}, which is not an option of this game")
        try:
            state.rules = attrs.evolve(cast(Any, state.rules), **changes)
        except RulesError as error:
            raise ImpossibleError(f"gave {listed(sorted(changes))} a wrong value") from error

    def say(self, text: str, *players: int, code: str | None = None) -> None:
        """Tell everyone something. Each ``{}`` becomes the name of the next of ``players``.

        :param code: A short, stable key, by which a front end can say it in its own words.
        """
        self._call.has_changed = True
        if not (isinstance(text, str) and len(text) <= _LONGEST_SAYING):
            raise ImpossibleError("said something that is not text, or is too long")
        players = self._seats(players, "say")
        rule = self._call.rule
        blanks = text.count("{}")
        if blanks != len(players):
            given = f"{counted(blanks, 'blank')} and {counted(len(players), 'player')}"
            report_slip(rule, f"gave say {given}. Give it one player for each {{}}")
        if code is not None and not (isinstance(code, str) and re.fullmatch(WORD, code)):
            raise ImpossibleError("gave say a code that is not lower-case letters, digits and _")
        self._house.log(Announced(rule=rule.name, text=plain(text), players=players, code=code))

    def cancel(self) -> None:
        """Stop this moment from taking effect. Rules that have yet to hear it will not."""
        if not self._call.moment.can_cancel:
            name = type(self._call.moment).__name__
            raise ImpossibleError(f"tried to cancel {name}, but that moment cannot be cancelled")
        self._call.has_changed = True
        self._call.is_cancelled = True

    def amend(self, **changes: object) -> None:
        """Change fields of this moment before it takes effect, such as an ending's ``outcome``."""
        self._call.has_changed = True
        if fixed := changes.keys() - set(self._call.moment.can_amend):
            name = type(self._call.moment).__name__
            allowed = listed(self._call.moment.can_amend)
            only = f"Only {allowed} can" if allowed else "None of its fields can"
            raise ImpossibleError(f"tried to amend {name}.{min(fixed)}. {only} be amended")
        self._call.moment = self._possible(attrs.evolve(self._call.moment, **changes), changes)

    def then(self, *caused: moments.Moment) -> None:
        """Cause these moments, in order, as soon as your method returns.

        All rules hear them, except that only your own hears a :class:`FollowUp`.
        """
        self._call.has_changed = True
        for moment in caused:
            if not (registry.is_built_in(type(moment), moments.Moment) and moment.can_cause):
                name = type(moment).__name__
                raise ImpossibleError(f"tried to cause {name}, but no rule can cause that")
            checked = self._possible(moment, moments.fields_by_name(moment))
            if isinstance(checked, moments.FollowUp):
                self._agenda.add_follow_up(checked, self._call.rule)
            else:
                self._agenda.add(checked)

    def dismiss(self, players: Iterable[int], reason: Reason = Reason.OTHER) -> None:
        """Take seats out of the game at once, with their cards. The others play on."""
        self._call.has_changed = True
        leavers = self._still_playing(players)
        for seat in leavers:
            self._step.leave(seat, Reason(reason))
        if leavers:
            self._agenda.add(moments.AfterLeaving(leavers, Reason(reason)))

    def _read_secrets_of(self, seat: int | None) -> None:
        # A warning must hold whatever the hidden cards are. It allows for the rules that ship,
        # but cannot know what another rule does with a secret.
        trace = current_trace.get()
        if trace and not self._call.rule._is_trusted:
            trace.secrets_read.add(seat)

    def _seats(self, players: Iterable[int], method: str) -> tuple[int, ...]:
        """Seats that a rule has given to ``method``, once they are known to exist."""
        seats = tuple(map(plain_value, players))
        if not all(type(seat) is int and 0 <= seat < self.players for seat in seats):
            raise ImpossibleError(f"gave {method} a seat that does not exist")
        return seats

    def _had_left(self, seat: object) -> bool:
        """Whether the seat was gone before this handler began. What is done to it is skipped."""
        return type(seat) is int and 0 <= seat < self.players and seat not in self._active_at_first

    def _still_playing(self, players: Iterable[int]) -> tuple[int, ...]:
        """These seats, less any that had left before this handler began."""
        seats = tuple(filterfalse(self._had_left, map(plain_value, players)))
        are_active = all(type(seat) is int and seat in self.active for seat in seats)
        if not are_active or len(set(seats)) < len(seats):
            raise ImpossibleError("named a seat that is not in the game, or named one twice")
        return seats

    def _place(self, place: places.Place) -> places.Place:
        """A place that a rule has named, once it is known to be at this table."""
        if not (isinstance(place, places.Place) and places.is_at_table(place, self.players)):
            raise ImpossibleError("named a place that is not at this table")
        if trace := current_trace.get():
            trace.places[place] = self._call.rule
        return place

    def _possible(self, moment: moments.Moment, given: Mapping[str, object]) -> moments.Moment:
        """The moment, once it is known that it can happen. A rule set the ``given`` fields."""
        name = type(moment).__name__
        types = field_types(type(moment))
        if not all(_is_seats_or_place(value, types[field]) for field, value in given.items()):
            # Writing it and reading it back checks each field's type, and makes lists tuples.
            try:
                moment = codec.read(codec.write(moment), type(moment), name)
            except QuickquashError:
                raise ImpossibleError(f"gave {name} a field of the wrong type") from None
        if fault := self._why_impossible(moment):
            raise ImpossibleError(f"asked for {name} in a way that cannot happen now: {fault}")
        return moment

    def _why_impossible(self, moment: moments.Moment) -> str | None:
        if fault := moments.why_malformed(moment, self._step.game, self.players):
            return fault
        fields = moments.seats_by_field(moment)
        for name, seats in fields.items():
            if not seats and not isinstance(moment, moments.Ending):
                return f"{name} is empty, but needs at least one seat"
        for seats in fields.values():
            if any(map(self._had_left, seats)):
                return None  # When its turn comes, it is dropped or goes on without them.
        for name, seats in fields.items():
            if self._step.still_in(seats) != seats:
                return f"{name} names a seat that has just been dismissed"
        return self._step.why_stale(moment)


def _is_seats_or_place(value: object, hint: Hint) -> bool:
    """Whether a field plainly has its type. Most do, and the full check is slow."""
    if hint == tuple[int, ...]:
        return type(value) is tuple and all(type(seat) is int for seat in value)
    return type(value) is hint and hint in (int, places.Place)
