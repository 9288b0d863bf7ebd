"""Orders of ranks and suits, as other games have them."""

from typing import Literal

from quickquash.cards.card import Card
from quickquash.cards.faces import RANKS, SUITS, Rank, Suit
from quickquash.cards.hands import CardsLike, parse_cards
from quickquash.errors import RulesError
from quickquash.wording import quote

_RANKS = {rank.letter: rank for rank in RANKS}
_SUITS = {letter: suit for suit in SUITS for letter in (suit.letter.upper(), suit.symbol)}


def sort_cards(
    cards: CardsLike,
    by: Literal["rank", "suit"] = "rank",
    *,
    ranks: str = "A23456789TJQK",
    suits: str = "cdhs",
) -> tuple[Card, ...]:
    """The cards in rising order, with jokers last.

    :param by: Whether to sort by rank and then by suit, or by suit and then by rank.
    :param ranks: The ranks' letters, lowest first. They must include the rank of every card.
    :param suits: The suits' letters, lowest first.
    :raises RulesError: If an order cannot be read, or leaves a card out.

    >>> sort_cards("2s Jk Ah 3h", ranks="3456789TJQKA2"), sort_cards("2s Ah 3h", by="suit")
    ((<3h>, <Ah>, <2s>, <Jk>), (<Ah>, <3h>, <2s>))
    """
    if by not in ("rank", "suit"):
        raise RulesError(f"by must be 'rank' or 'suit', not {quote(by)}.")
    rank_order, suit_order = order_of_ranks(ranks), order_of_suits(suits)

    def key(card: Card) -> tuple[int, int]:
        rank, suit = rank_order.place(card.rank), suit_order.place(card.suit)
        return (rank, suit) if by == "rank" else (suit, rank)

    return tuple(sorted(parse_cards(cards), key=key))


class Order:
    def __init__(self, option: str, text: object, known: dict[str, Rank] | dict[str, Suit]) -> None:
        is_text = isinstance(text, str) and len(text) < 100
        letters = (
            "".join(str(text).upper().replace("10", "T").replace(",", " ").split())
            if is_text
            else ""
        )
        self.members = [known.get(letter) for letter in letters]
        if not letters or None in self.members or len(set(self.members)) < len(letters):
            example = "'789TJQKA'" if option == "ranks" else "'dchs'"
            raise RulesError(
                f"{option} must be letters, once each, as in {example}, not {quote(text)}."
            )
        self._option = option

    def place(self, member: Rank | Suit | None) -> int:
        """What has no rank or no suit comes after all."""
        if member is None:
            return len(self.members)
        if member not in self.members:
            raise RulesError(f"{self._option} leaves out {member.letter!r}, which a card has.")
        return self.members.index(member)


def order_of_ranks(text: str) -> Order:
    return Order("ranks", text, _RANKS)


def order_of_suits(text: str) -> Order:
    return Order("suits", text, _SUITS)
