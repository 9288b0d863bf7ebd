"""The only way for a house rule to change a game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import CardsLike, parse_cards
from quickquash.checks import MAX_COUNT, plain_value
from quickquash.engine.house.events import Announced
from quickquash.engine.house.legality import choices_of
from quickquash.engine.house.moments import MOMENTS, Acting, AfterLeaving
from quickquash.engine.house.rule import HouseAction, HouseRule, ImpossibleError
from quickquash.engine.house.state import Moment, Pending, to_note
from quickquash.engine.outcome import Reason
from quickquash.engine.places import Place
from quickquash.errors import QuickquashError
from quickquash.serialization import codec
from quickquash.serialization.hints import V_co, WithDefaults
from quickquash.wording import plain

if TYPE_CHECKING:
    from quickquash.engine.house.agenda import HouseStep

_LONGEST_SAYING = 500


class UnansweredError(BaseException):
    """Unwinds a rule that has asked. It is no Exception, so that the rule does not catch it."""

    def __init__(self, seats: tuple[int, ...]) -> None:
        self.seats = seats


@final
class Table(WithDefaults, Generic[V_co]):
    """What a house rule is given at a moment. ``Table[QuickyView]`` types its :meth:`view`.

    Cards only ever move from place to place, and who sees them follows from the two places. A
    rule can read every card, so it must not put a hidden one in :meth:`say` or :attr:`note`.
    """

    def __init__(self, step: "HouseStep[Any]", rule: HouseRule, pending: Pending) -> None:
        self._step, self._rule = step, rule
        self._moment = pending.moment
        self._answers = dict(zip(pending.answered, pending.answers, strict=True))
        self._caused: list[Moment] = []
        self._is_cancelled = self._has_changed = False

    @property
    def players(self) -> int:
        """The number of seats, with any who have left."""
        return len(self._step.state.hands)

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not left."""
        seats: tuple[int, ...] = self._step.state.active
        return seats

    def view(self, player: int | None) -> V_co:
        """What a seat, or a spectator (``None``), sees just now."""
        player = plain_value(player)
        if player is not None and not (type(player) is int and 0 <= player < self.players):
            raise ImpossibleError("asked for the view of no seat")
        view: V_co = self._step.view(player)
        return view

    def cards(self, place: Place) -> tuple[Card, ...]:
        """The cards in a place, hidden or not. A place that this game lacks has none."""
        return self._step.cards(self._place(place))

    @property
    def note(self) -> Any:
        """What this rule remembers, in everyone's sight: ``None`` until you assign to it.

        It may be a whole number, short text, a truth value, or tuples of those. A view has it in
        ``view.house.notes``, under the rule's name.
        """
        return self._step.notes.get(self._rule.name)

    @note.setter
    def note(self, value: object) -> None:
        self._has_changed = True
        try:
            self._step.notes[self._rule.name] = to_note(value)
        except QuickquashError as error:
            raise ImpossibleError(f"made a note, but {str(error).rstrip('.')}") from None

    def ask(self, *players: int) -> dict[int, HouseAction]:
        """Have seats choose, at once and in secret, from the rule's ``choices``.

        The game pauses here, and your method is run again from its start when they have answered.
        So ask before you change anything. A seat answers once for each moment.

        :returns: The answers by seat. A seat that has left, or has no choices, is missing.
        """
        if self._has_changed:
            raise ImpossibleError("asked after it had changed the table, and must ask first")
        if isinstance(self._moment, Acting) and self._moment.action is None:
            raise ImpossibleError("asked about an action whose class does not set is_public")
        answers, unanswered = {}, []
        for seat in dict.fromkeys(map(plain_value, players)):
            view = self.view(seat)
            if seat in self.active and (choices := choices_of(self._rule, view, self._moment)):
                # Since it was given, a forfeit may have made an answer impossible.
                if (answer := choices.find(self._answers.get(seat))) is not None:
                    answers[seat] = answer
                else:
                    self._answers.pop(seat, None)
                    unanswered.append(seat)
        if unanswered:
            raise UnansweredError(tuple(sorted(unanswered)))
        return answers

    def move(self, cards: CardsLike, source: Place, target: Place) -> None:
        """Move cards: into a hand, under a Quash deck, or on top of any other pile."""
        self._has_changed = True
        self._step.move(self._rule.name, parse_cards(cards), *map(self._place, (source, target)))

    def draw(self, player: int, count: int = 1) -> None:
        """Have a seat draw up to ``count`` cards, from its Quash deck or from Quicky's draw pile.

        The pile is reshuffled if it runs out. The turn's own draw is not used up.
        """
        self._has_changed = True
        player, count = plain_value(player), plain_value(count)
        if not (type(count) is int and 0 <= count <= MAX_COUNT):
            raise ImpossibleError("drew a count that is no whole number")
        self._check_active([player])
        if count:
            self._step.report()
            self._step.force_draw(player, count)

    def shuffled(self, cards: CardsLike) -> tuple[Card, ...]:
        """The cards in random order. This is a rule's only source of chance, as saves replay it."""
        self._has_changed = True
        state = self._step.state
        state.chance_counter += 1
        return shuffle(parse_cards(cards), state.seed, state.chance_counter - 1)

    def say(self, text: str, *players: int) -> None:
        """Tell everyone something. Each ``{}`` becomes the name of the next of ``players``."""
        self._has_changed = True
        if not (isinstance(text, str) and len(text) <= _LONGEST_SAYING):
            raise ImpossibleError("said something that is not text, or is too long")
        players = tuple(map(plain_value, players))
        if not all(type(seat) is int and 0 <= seat < self.players for seat in players):
            raise ImpossibleError("spoke of a player who is no seat")
        self._step.tell(Announced(rule=self._rule.name, text=plain(text), players=players))

    def cancel(self) -> None:
        """Stop this moment from taking effect. Rules that have yet to hear it will not."""
        if not self._moment.can_cancel:
            raise ImpossibleError(f"cancelled {type(self._moment).__name__}, which none can")
        self._has_changed = self._is_cancelled = True

    def amend(self, **changes: object) -> None:
        """Change fields of this moment before it takes effect, such as an ending's ``outcome``."""
        self._has_changed = True
        if fixed := changes.keys() - set(self._moment.can_amend):
            name = type(self._moment).__name__
            raise ImpossibleError(f"amended {min(fixed)!r} of {name}, which none can")
        self._moment = self._possible(attrs.evolve(self._moment, **changes))

    def then(self, *moments: Moment) -> None:
        """Bring moments about, in order, as soon as your method returns. All rules hear them."""
        self._has_changed = True
        for moment in moments:
            if type(moment) not in MOMENTS or not moment.can_cause:
                raise ImpossibleError(f"caused {type(moment).__name__}, which none can")
            self._caused.append(self._possible(moment))

    def dismiss(self, players: Iterable[int], reason: Reason = Reason.OTHER) -> None:
        """Take seats out of the game at once, with their cards. The others play on."""
        self._has_changed = True
        leavers = tuple(map(plain_value, players))
        self._check_active(leavers)
        for seat in leavers:
            self._step.leave(seat, Reason(reason))
        if leavers:
            self._caused.append(AfterLeaving(leavers, Reason(reason)))

    def _check_active(self, seats: Iterable[int]) -> None:
        seats = list(seats)
        are_active = all(type(seat) is int and seat in self.active for seat in seats)
        if not are_active or len(set(seats)) < len(seats):
            raise ImpossibleError("named a seat that is not in the game, or named one twice")

    def _place(self, place: Place) -> Place:
        if not (isinstance(place, Place) and place._fits(self.players)):
            raise ImpossibleError("named a place that is not at this table")
        return place

    def _possible(self, moment: Moment) -> Moment:
        name = type(moment).__name__
        try:  # Writing it and reading it back checks each field's type, and makes lists tuples.
            moment = codec.read(codec.write(moment), type(moment), name)
        except QuickquashError:
            raise ImpossibleError(f"gave {name} a field of the wrong type") from None
        if not self._step.can_happen(moment):
            raise ImpossibleError(f"asked for {name} in a way that cannot happen now")
        return moment
