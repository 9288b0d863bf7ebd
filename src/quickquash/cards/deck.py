"""Making, shuffling and dealing a deck."""

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.chance import settle_seed, shuffle
from quickquash.cards.hands import MAX_CARDS, CardsLike, parse_cards
from quickquash.cards.ordering import order_of_ranks
from quickquash.checks import whole_number
from quickquash.errors import RulesError

MAX_JOKERS = 8


def standard_deck(jokers: int = 0, *, ranks: str | None = None) -> tuple[Card, ...]:
    """The 52 cards in display order, and then the jokers.

    :param ranks: For a shorter deck, the letters of the ranks to keep, such as ``"789TJQKA"``.

    >>> len(standard_deck()), standard_deck(jokers=2)[-3:]
    (52, (<Ks>, <Jk>, <Jk>))
    """
    cards = EVERY_CARD[:-1]
    if ranks is not None:
        kept = order_of_ranks(ranks).members
        cards = tuple(card for card in cards if card.rank in kept)
    return cards + (JOKER,) * whole_number("jokers", jokers, 0, MAX_JOKERS)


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
