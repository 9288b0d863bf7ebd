"""A Quash position, with its secrets."""

from collections.abc import Sequence

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, check_copies, in_order
from quickquash.engine.outcome import Outcome
from quickquash.engine.soundness import check_seats, require
from quickquash.quash.rules import MAX_PLAYERS, QuashRules


@attrs.define(weakref_slot=False)
class QuashState:
    """Never changed once a step is done with it."""

    rules: QuashRules
    seed: int
    hands: list[Cards]
    decks: list[Cards]
    laid: list[Card | None]
    active: tuple[int, ...]
    waiting_for: tuple[int, ...]
    discard_pile: Cards = ()
    rounds_played: int = 0
    last_round: tuple[Card | None, ...] = ()
    last_loser: int | None = None
    outcome: Outcome | None = None

    def copy(self) -> "QuashState":
        twin = object.__new__(QuashState)  # Every action copies, and this is faster than __init__.
        twin.rules = self.rules
        twin.seed = self.seed
        twin.hands = self.hands.copy()
        twin.decks = self.decks.copy()
        twin.laid = self.laid.copy()
        twin.active = self.active
        twin.waiting_for = self.waiting_for
        twin.discard_pile = self.discard_pile
        twin.rounds_played = self.rounds_played
        twin.last_round = self.last_round
        twin.last_loser = self.last_loser
        twin.outcome = self.outcome
        return twin

    def checked(self) -> "QuashState":
        """This position, which came from outside, if the rules can go on from it."""
        players = len(self.hands)
        require(2 <= players <= MAX_PLAYERS, f"Quash is for 2 to {MAX_PLAYERS} players")
        require(len(self.decks) == len(self.laid) == players, "the seats do not agree in number")
        piles = [*self.hands, *self.decks, filter(None, self.laid), self.discard_pile]
        check_copies((card for pile in piles for card in pile), decks=1, jokers=0)
        check_seats(self)
        require(self.rounds_played >= 0, "rounds_played is negative")
        require(len(self.last_round) in (0, players), "last_round does not fit the seats")
        require(self.last_loser in (None, *range(players)), "last_loser is no seat")
        to_lay = tuple(seat for seat in self.active if not (self.outcome or self.laid[seat]))
        require(self.waiting_for == to_lay, "it waits for the wrong seats")
        require(bool(self.outcome or to_lay), "every card is down already")
        for seat, (hand, deck) in enumerate(zip(self.hands, self.decks, strict=True)):
            held = len(hand) + (self.laid[seat] is not None)
            if seat in self.active:
                require(held > 0 or self.outcome is not None, f"seat {seat} has gone out")
                full = self.rules.hand_size
                require(held == full if deck else held <= full, f"seat {seat} has the wrong hand")
            else:
                require(not (held or deck), "a leaver holds cards")
        return self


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
        waiting_for=seats,
    )
