"""Making, shuffling and dealing a deck."""

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.faces import Order, Rank, RankOrder
from quickquash.cards.hands import MAX_CARDS, CardsLike, parse_cards
from quickquash.checks import whole_number
from quickquash.errors import RulesError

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
        kept = Order(Rank, list(ranks) if isinstance(ranks, set | frozenset) else ranks).members
        cards = tuple(card for card in cards if card.rank in kept)
    cards += (JOKER,) * whole_number("jokers", jokers, 0, MAX_JOKERS)
    return cards * whole_number("decks", decks, 1, _MOST_DECKS)


def shuffled(cards: CardsLike, seed: int | None = None) -> tuple[Card, ...]:
    """The cards in random order. A seed gives the same order in every release.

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
    dealt = len(cards) if each is None else players * whole_number("each", each, 0, MAX_CARDS)
    if dealt > len(cards):
        raise RulesError(
            f"{players} players with {each} each need {dealt} cards, but there are {len(cards)}."
        )
    return tuple([cards[seat:dealt:players] for seat in range(players)]), cards[dealt:]
