"""A Quash position, with its secrets."""

from collections.abc import Sequence
from itertools import chain

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, in_order
from quickquash.engine.outcome import Outcome, are_seats
from quickquash.engine.places import Place
from quickquash.fields import with_copy
from quickquash.house_engine.rule_set import rule_set
from quickquash.house_engine.state import NO_HOUSE, House, HouseState, cards_in_piles, opening_house
from quickquash.house_engine.validation import check_house, check_seats, require
from quickquash.quash.moments import StartingRound
from quickquash.quash.options import MAX_PLAYERS, QuashRules, check_in_deck


@with_copy
@attrs.define(weakref_slot=False)
class QuashState(HouseState):
    """Saves hold these fields by name, so no name or default may change."""

    rules: QuashRules
    seed: int
    hands: list[Cards]  #: By seat, each sorted.
    decks: list[Cards]  #: By seat, top card first.
    laid: list[Card | None]  #: By seat, the card that is face down.
    active: tuple[int, ...]
    to_lay: tuple[int, ...]  #: The seats that have yet to lay a card in this round.
    discard_pile: Cards = ()
    rounds_played: int = 0
    last_round: tuple[Card | None, ...] = ()
    last_loser: int | None = None
    outcome: Outcome | None = None
    house: House = NO_HOUSE
    chance_counter: int = 1  # The deal was 0.

    @property
    def waiting_for(self) -> tuple[int, ...]:
        if self.house.agenda:
            return self.house.agenda[0].waiting_for
        return self.to_lay

    def end(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.to_lay = ()

    def places(self) -> dict[Place, Cards]:
        places = {Place.DISCARD_PILE: self.discard_pile}
        for seat, laid in enumerate(self.laid):
            places[Place.hand(seat)] = self.hands[seat]
            places[Place.deck(seat)] = self.decks[seat]
            places[Place.laid(seat)] = (laid,) if laid else ()
        return places

    def checked(self) -> "QuashState":
        """This position, which came from outside, if the rules can go on from it."""
        players = len(self.hands)
        require(2 <= players <= MAX_PLAYERS, f"Quash is for 2 to {MAX_PLAYERS} players")
        require(len(self.decks) == len(self.laid) == players, "the seats do not agree in number")
        if rule_set(self.rules).is_trusted:  # A user's rule may have added other cards than now.
            piles = [*self.places().values(), cards_in_piles(self.house)]
            check_in_deck(chain.from_iterable(piles), self.rules)
        check_seats(self)
        require(self.rounds_played >= 0, "rounds_played is negative")
        require(len(self.last_round) in (0, players), "last_round does not fit the seats")
        require(self.last_loser in (None, *range(players)), "last_loser is not a seat")
        require(self.chance_counter >= 0, "a count is negative")
        for seat in set(range(players)).difference(self.active):
            require(not (self.laid[seat] or self.decks[seat]), "a seat that has left holds cards")
        if self.rules.house_rules:
            self._check_house()
        else:
            self._check_standard()
        return self

    def _check_standard(self) -> None:
        to_lay: tuple[int, ...] = ()
        if not self.outcome:
            to_lay = tuple(seat for seat in self.active if not self.laid[seat])
        require(self.to_lay == to_lay, "it waits for the wrong seats")
        require(bool(self.outcome or to_lay), "every card is down already")
        full = self.rules.hand_size
        for seat in self.active:
            held = len(self.hands[seat]) + bool(self.laid[seat])
            require(held > 0 or self.outcome is not None, f"seat {seat} has gone out")
            is_refilled = held == full or (held < full and not self.decks[seat])
            require(is_refilled, f"seat {seat} has the wrong hand")

    def _check_house(self) -> None:
        check_house(self, "quash")
        is_paused = bool(self.house.agenda)  # Then a hand may be empty, and about to be refilled.
        can_lay = []
        if not self.outcome:
            not_laid = [seat for seat in self.active if not self.laid[seat]]
            can_lay = [seat for seat in not_laid if self.hands[seat] or is_paused]
        require(are_seats(self.to_lay, can_lay), "it waits for wrong seats")
        require(bool(self.outcome or self.to_lay or is_paused), "every card is down already")


def dealt(rules: QuashRules, seed: int, decks: Sequence[Cards]) -> QuashState:
    """The position in which each player has drawn a hand from their deck."""
    seats = tuple(range(len(decks)))
    return QuashState(
        rules,
        seed,
        hands=[in_order(deck[: rules.hand_size]) for deck in decks],
        decks=[deck[rules.hand_size :] for deck in decks],
        laid=[None] * len(decks),
        active=seats,
        to_lay=seats,
        house=opening_house(rules, StartingRound(seats)),
    )
