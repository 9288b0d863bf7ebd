"""A Quicky position, with its secrets."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, in_order
from quickquash.combos.rules import matcher_of
from quickquash.engine.outcome import Outcome, are_seats
from quickquash.engine.places import Place
from quickquash.fields import with_copy
from quickquash.house_engine.state import NO_HOUSE, House, HouseState, cards_in_piles, opening_house
from quickquash.house_engine.validation import check_house, check_seats, require
from quickquash.quicky.moments import Declaring
from quickquash.quicky.options import MAX_PLAYERS, QuickyRules

if TYPE_CHECKING:
    from quickquash.quicky.view import QuickyView


class Phase(StrEnum):
    """What a game of Quicky is waiting for."""

    DECLARING = "declaring"  #: A ``Declare``.
    PLAYING = "playing"  #: A ``Play``, ``Steal``, ``Draw`` or ``EndTurn``.
    STEALING = "stealing"  #: A ``KeepStolen`` or ``DiscardStolen``.
    OVER = "over"  #: Nothing.
    ANSWERING = "answering"  #: The answer to a house rule's question.


# Looking a member up on its enum is slow, and every action needs the phase.
DECLARING, PLAYING, STEALING, OVER, ANSWERING = Phase


@with_copy
@attrs.define(weakref_slot=False)
class QuickyState(HouseState):
    """Saves hold these fields by name, so no name or default may change.

    ``QuickyView`` describes the fields that it shares.
    """

    rules: QuickyRules
    seed: int
    hands: list[Cards]  #: By seat, each sorted.
    draw_pile: Cards  #: Top card first.
    discard_pile: Cards
    active: tuple[int, ...]
    turn: int
    declarations: tuple[bool | None, ...]
    turns_taken: tuple[int, ...]
    plays_made: int = 0
    has_drawn: bool = False
    steal_victim: int | None = None
    stolen_card: Card | None = None
    direction: int = 1
    skipped: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()
    chance_counter: int = 1  # The deal was 0.
    outcome: Outcome | None = None
    house: House = NO_HOUSE
    has_declarations: bool = True

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return OVER
        if self.house.agenda:
            return ANSWERING
        if self.stolen_card:
            return STEALING
        if self.declarations[self.turn] is None and self.has_declarations:
            return DECLARING
        return PLAYING

    @property
    def must_declare(self) -> bool:
        return self.declarations[self.turn] is None and self.has_declarations

    @property
    def waiting_for(self) -> tuple[int, ...]:
        if self.house.agenda:
            return self.house.agenda[0].waiting_for
        return () if self.outcome else (self.turn,)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.hands))

    @property
    def draw_pile_size(self) -> int:
        return len(self.draw_pile)

    def places(self) -> dict[Place, Cards]:
        places = {Place.hand(seat): hand for seat, hand in enumerate(self.hands)}
        places |= {Place.DRAW_PILE: self.draw_pile, Place.DISCARD_PILE: self.discard_pile}
        if self.stolen_card:
            places[Place.stolen(self.turn)] = (self.stolen_card,)
        return places

    def checked(self) -> "QuickyState":
        """This position, which came from outside, if the rules can go on from it."""
        players = len(self.hands)
        require(2 <= players <= MAX_PLAYERS, f"Quicky is for 2 to {MAX_PLAYERS} players")
        same_number = len(self.declarations) == len(self.turns_taken) == players
        require(same_number, "the seats do not agree in number")
        require(0 <= self.turn < players, "turn is not a seat")
        piles = [*self.places().values(), cards_in_piles(self.house)]
        matcher_of(self.rules).checked(tuple(chain.from_iterable(piles)))
        check_seats(self)
        counts = (self.plays_made, self.chance_counter, *self.turns_taken)
        require(min(counts) >= 0, "a count is negative")
        require(self.direction in (1, -1), "direction must be 1 or -1")
        require(are_seats(self.skipped, self.active), "skipped must be seats still in, once each")
        require(are_seats(self.passed, self.active), "passed must be seats still in, once each")
        is_sound_steal = self.steal_victim is None
        if self.stolen_card:
            is_sound_steal = self.steal_victim in range(players) and self.steal_victim != self.turn
        require(is_sound_steal, "steal_victim and stolen_card do not agree")
        if self.rules.house_rules:
            check_house(self, "quicky")
        else:
            require(self.has_declarations, "only a house rule can drop the declarations")
        if not (self.outcome or self.house.agenda):
            self._check_playable()
        return self

    def _check_playable(self) -> None:
        require(self.turn in self.active, "it is the turn of a seat that has left")
        if self.rules.house_rules:
            return  # A rule may keep an empty hand in the game, or skip a seat's declaration.
        in_steal = (self.turn, self.steal_victim) if self.stolen_card else ()
        for seat in self.active:
            require(bool(self.hands[seat]) or seat in in_steal, f"seat {seat} has gone out")
        order = [self.turn, *seats_after(self.turn, self.direction, self.active)[:-1]]
        # From the seat whose turn it is, all who have yet to declare come before all who have.
        declared = [self.declarations[seat] is not None for seat in order]
        require(declared == sorted(declared), "the declarations are out of turn")


def dealt(
    rules: QuickyRules,
    seed: int,
    hands: Sequence[Cards],
    draw_pile: Cards,
    discard_pile: Cards,
    first_player: int,
) -> QuickyState:
    """The position before the first declaration."""
    players = len(hands)
    return QuickyState(
        rules,
        seed,
        list(map(in_order, hands)),
        draw_pile,
        discard_pile,
        active=tuple(range(players)),
        turn=first_player,
        declarations=(None,) * players,
        turns_taken=(0,) * players,
        house=opening_house(rules, Declaring()),
    )


def seats_after(turn: int, direction: int, active: tuple[int, ...]) -> tuple[int, ...]:
    """The active seats in turn order, ending with ``turn`` itself if it is active."""
    seats = active[::direction]
    ahead = [seat for seat in seats if (seat - turn) * direction > 0]
    behind = [seat for seat in seats if seat not in ahead]
    return (*ahead, *behind)


@lru_cache(256)  # Every turn asks, and the answers are few.
def next_turn(
    turn: int, direction: int, active: tuple[int, ...], skipped: tuple[int, ...]
) -> tuple[int, tuple[int, ...]]:
    """Who plays next, and the skipped seats that are passed on the way."""
    order = seats_after(turn, direction, active)
    for place, seat in enumerate(order):
        if seat not in skipped:
            return seat, order[:place]
    return order[0], order


#: A state has the same public facts as its views, and they are all that legality rests on.
PublicFacts: TypeAlias = "QuickyState | QuickyView[int | None]"


def may_go_out(facts: PublicFacts, seat: int) -> bool:
    """Whether an empty hand would win now. It loses only for one who said no and is too early."""
    said_yes = facts.declarations[seat] is True
    is_late_enough = facts.turns_taken[seat] >= facts.rules.declared_turns
    return said_yes or is_late_enough or not facts.has_declarations
