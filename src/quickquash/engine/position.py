"""What the two games' states have in common."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar, final

from quickquash import checks
from quickquash.cards.card import Card
from quickquash.cards.chance import shuffle
from quickquash.cards.hands import Cards, CardsLike, in_order, parse_cards, without
from quickquash.engine.outcome import Outcome, nobody_won, won_by
from quickquash.errors import RulesError
from quickquash.wording import quote

T = TypeVar("T")


@final
class State:
    """A whole position, secrets included. Compare states with ``==``."""

    __slots__ = ("_position",)

    def __init__(self, position: Any) -> None:
        self._position = position

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every seat's hand, sorted."""
        return tuple(self._position.hands)

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.hands)

    def __repr__(self) -> str:
        return f"<State of {len(self.hands)} players>"


def excluding(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items less the first copy of one."""
    rest = [*items]
    rest.remove(item)
    return tuple(rest)


def settle_rules(rules: T | None, standard: T) -> T:
    if rules is None:
        return standard
    if type(rules) is not type(standard):
        raise RulesError(f"rules must be {type(standard).__name__}, not {quote(rules)}.")
    return rules


def cards_by_seat(name: str, piles: Iterable[CardsLike], most_players: int) -> list[Cards]:
    parsed = [parse_cards(pile) for pile in checks.collection(name, piles, most_players)]
    if len(parsed) < 2 or not all(parsed):
        raise RulesError(f"{name} must be for at least 2 players, with a card or more each.")
    return parsed


def redeal(deck: Cards, seen: Iterable[Card], sizes: Sequence[int], seed: int) -> list[Cards]:
    """Piles of the given sizes, shuffled from the cards not seen."""
    unseen = without(deck, seen)
    require(min(sizes) >= 0 and sum(sizes) <= len(unseen), "it holds more cards than the deck")
    dealer = iter(shuffle(unseen, seed, 0))
    return [tuple(islice(dealer, size)) for size in sizes]


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RulesError(f"No game can be in this position: {otherwise}.")


def check_seats(hands: Sequence[Cards], active: Sequence[int], outcome: Outcome | None) -> None:
    seats = range(len(hands))
    require(all(hand == in_order(hand) for hand in hands), "a hand is not sorted")
    require(list(active) == [s for s in seats if s in active], "active must be seats, in order")
    require(all(seat in active or not hands[seat] for seat in seats), "a leaver holds cards")
    if outcome is None:
        require(len(active) >= 2, "fewer than two players are left")
    else:
        winners = [seat for seat in active if seat in outcome.winners]
        result = (
            won_by(winners, len(hands), outcome.reason) if winners else nobody_won(outcome.reason)
        )
        require(outcome == result, "the outcome does not fit the seats")
