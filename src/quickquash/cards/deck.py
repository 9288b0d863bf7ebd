"""Making, shuffling and dealing a deck: as functions of tuples, and as a ``Deck`` to draw from."""

from collections.abc import Iterator
from types import EllipsisType
from typing import Self, cast, final, overload

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.faces import Order, Rank, RankOrder
from quickquash.cards.hands import MAX_CARDS, CardsLike, parse_cards
from quickquash.checks import flag, whole_number
from quickquash.errors import CardError, RulesError
from quickquash.wording import counted

MAX_JOKERS = 8
_MOST_DECKS = 100


def standard_deck(
    jokers: int = 0, *, ranks: RankOrder | None = None, decks: int = 1
) -> tuple[Card, ...]:
    """The 52 cards in display order, and then the jokers.

    :param ranks: For a shorter deck, the ranks to keep or their letters, such as ``"789TJQKA"``.
    :param decks: How many such decks, one after another. Each has its own jokers.
    :raises RulesError: If a count is out of range, or the ranks cannot be read.

    >>> len(standard_deck()), standard_deck(jokers=2)[-3:]
    (52, (<Ks>, <Jk>, <Jk>))
    """
    cards = EVERY_CARD[:-1]
    if ranks is not None:
        if isinstance(ranks, set | frozenset):  # An order refuses a set, but none is needed here.
            ranks = list(ranks)
        kept = Order(Rank, ranks).members
        cards = tuple(card for card in cards if card.rank in kept)
    cards += (JOKER,) * whole_number("jokers", jokers, 0, MAX_JOKERS)
    return cards * whole_number("decks", decks, 1, _MOST_DECKS)


def shuffled(cards: CardsLike, seed: int | None = None) -> tuple[Card, ...]:
    """The cards in random order. A seed gives the same order in every release.

    :raises CardError: If a card cannot be read.

    >>> shuffled("As 2s 3s 4s", seed=1) == shuffled("As 2s 3s 4s", seed=1)
    True
    """
    return shuffle(parse_cards(cards), settle_seed(seed), 0)


def deal(
    cards: CardsLike, players: int, each: int | None = None
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    """Deal one card at a time round the table, and return the hands and the rest.

    ``each`` is the number of cards for each player. Without it, every card is dealt, and the first
    seats get any extra ones.

    :returns: A tuple of cards for each seat, and the cards left over.
    :raises RulesError: If there are too few cards.

    >>> deal("As 2s 3s 4s 5s", players=2, each=2)
    (((<As>, <3s>), (<2s>, <4s>)), (<5s>,))
    """
    cards = parse_cards(cards)
    players = whole_number("players", players, 1, MAX_CARDS)
    dealt = len(cards)
    if each is not None:
        dealt = players * whole_number("each", each, 0, MAX_CARDS)
    if dealt > len(cards):
        raise RulesError(
            f"{players} players with {each} each need {dealt} cards, but there are {len(cards)}."
        )
    hands = tuple([cards[seat:dealt:players] for seat in range(players)])
    return hands, cards[dealt:]


@final
class Deck:
    """A shuffled deck to draw from. Unlike a tuple of cards, it changes as you use it.

    The arguments are those of :func:`standard_deck`. You can iterate over a deck from the top, take
    its ``len``, test it with ``in``, copy it, pickle it, and pass it wherever cards go in.

    :param seed: Gives the same shuffles in every release. Leave it out for real play.
    :raises RulesError: If a count is out of range, or the ranks cannot be read.

    >>> deck = Deck(seed=1)
    >>> hands = deck.deal(players=2, each=5)
    >>> deck.draw() in hands[0], deck
    (False, <Deck of 41 cards>)
    """

    def __init__(
        self,
        jokers: int = 0,
        *,
        decks: int = 1,
        ranks: RankOrder | None = None,
        seed: int | None = None,
    ) -> None:
        self._fill(standard_deck(jokers, ranks=ranks, decks=decks), seed)
        self.shuffle()

    @classmethod
    def from_cards(cls, cards: CardsLike, seed: int | None = None) -> Self:
        """A deck of these cards in the order given, top card first.

        :param seed: For any later :meth:`shuffle`.
        :raises CardError: If a card cannot be read.
        """
        deck = cls.__new__(cls)
        deck._fill(parse_cards(cards), seed)
        return deck

    def _fill(self, cards: tuple[Card, ...], seed: int | None) -> None:
        self._cards = cards  # A tuple, so that even a shallow copy of the deck is independent.
        self._seed = settle_seed(seed)
        self._shuffles = 0

    @overload
    def draw(self) -> Card: ...
    @overload
    def draw(self, count: int) -> tuple[Card, ...]: ...
    def draw(self, count: int | EllipsisType = ...) -> Card | tuple[Card, ...]:
        """Take the top card, or a tuple of ``count`` cards from the top.

        :raises RulesError: If the deck has too few. It is then unchanged.
        """
        wanted = 1 if count is ... else whole_number("count", count, 0)
        if wanted > len(self._cards):
            left = counted(len(self._cards), "card")
            raise RulesError(f"Cannot draw {counted(wanted, 'card')}: the deck has {left} left.")
        drawn = self._cards[:wanted]
        self._cards = self._cards[wanted:]
        return drawn[0] if count is ... else drawn

    def deal(self, players: int, each: int | None) -> tuple[tuple[Card, ...], ...]:
        """Deal one card at a time round the table, and return a tuple of cards for each seat.

        :param each: The cards for each player. With ``None``, every card is dealt, and the first
            seats get any extra ones.
        :raises RulesError: If the deck has too few. It is then unchanged.
        """
        hands, self._cards = deal(self._cards, players, each)
        return hands

    def put(self, cards: CardsLike, bottom: bool = False) -> None:
        """Put cards on top of the deck, or else under it. The first of them is uppermost.

        :raises CardError: If a card cannot be read. The deck is then unchanged.
        """
        added = parse_cards(cards)
        if len(added) + len(self._cards) > MAX_CARDS:
            raise CardError(f"A deck may have at most {MAX_CARDS:,} cards.")
        if flag("bottom", bottom):
            self._cards = self._cards + added
        else:
            self._cards = added + self._cards

    def shuffle(self) -> None:
        """Shuffle the cards that are left. Those that were drawn do not come back."""
        self._cards = shuffle(self._cards, self._seed, self._shuffles)
        self._shuffles += 1

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return Card.parse(cast(Card, card)) in self._cards

    def __repr__(self) -> str:
        return f"<Deck of {counted(len(self._cards), 'card')}>"
