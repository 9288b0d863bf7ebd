"""Several cards at once: taking them in, writing them out, and multiset arithmetic."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from operator import attrgetter
from typing import Literal, TypeVar

from quickquash.cards.card import JOKER, USUAL_SPELLINGS, Card, display_order, foreign
from quickquash.cards.faces import Order, Rank, RankOrder, Suit, SuitOrder
from quickquash.cards.notation import MAX_TEXT_LENGTH, read_cards, whole_rank
from quickquash.checks import flag
from quickquash.errors import CardError, RulesError
from quickquash.wording import counted, in_words, quote

MAX_CARDS = 10_000

T = TypeVar("T")

Cards = tuple[Card, ...]
#: What is accepted wherever cards go in: text, a card, or an iterable of cards or card texts.
CardsLike = str | Card | Iterable[Card | str]

_ONLY_CARDS = frozenset([Card])
_look_up = USUAL_SPELLINGS.__getitem__


def parse_cards(text: CardsLike) -> tuple[Card, ...]:
    """Read cards in the order given, or a set in display order. It does not check for duplicates.

    :param text: Text as people type it, a card, or an iterable of cards or their texts.
    :raises CardError: If some of the text is not a card. The message quotes that part.

    >>> parse_cards("ace of spades, 10♦ and Jk")
    (<As>, <Td>, <Jk>)
    """
    # Most input has only the usual spellings, and looking those up is ten times as fast.
    try:
        if type(text) is str and len(text) <= MAX_TEXT_LENGTH:
            return tuple(map(_look_up, text.split()))
        if (
            type(text) is tuple
            and len(text) <= MAX_CARDS
            and _ONLY_CARDS.issuperset(map(type, text))
        ):
            return text
        if type(text) is list and len(text) <= MAX_CARDS:
            return tuple(map(_look_up, text))
    except (KeyError, TypeError):
        pass
    return read_any_cards(text)


def read_any_cards(given: CardsLike) -> Cards:
    """``parse_cards`` without its short cuts."""
    if isinstance(given, str):
        return tuple([Card(*face) for face in read_cards(given)])
    if isinstance(given, Card):
        return (given,)
    if isinstance(given, bytes | Mapping) or not isinstance(given, Iterable):
        raise CardError(f"Expected card text or a list of cards, not {foreign(given)}.")
    cards = tuple(map(Card.parse, islice(given, MAX_CARDS + 1)))
    if len(cards) > MAX_CARDS:
        raise CardError(f"A list may have at most {MAX_CARDS:,} cards.")
    if isinstance(given, set | frozenset):  # Its own order differs from one process to the next.
        return in_order(cards)
    return cards


def cards_or_ranks(cards: CardsLike) -> Cards:
    """Like :func:`parse_cards`, but a rank by itself stands for all four of its cards."""
    if isinstance(cards, str):
        return tuple(Card(*face) for face in read_cards(cards, whole_rank))
    if isinstance(cards, bytes | Mapping) or not isinstance(cards, Iterable):
        return parse_cards(cards)
    items = islice(cards, MAX_CARDS + 1)
    groups = (cards_or_ranks(each) if isinstance(each, str) else [each] for each in items)
    return parse_cards(card for group in groups for card in group)


def format_cards(cards: CardsLike, *, symbols: bool = False) -> str:
    """Write cards as text that :func:`parse_cards` reads back.

    :param symbols: Write ``10♦`` in place of ``Td``.
    :raises CardError: If a card cannot be read.

    >>> format_cards(["10D", "joker"]), format_cards("Td", symbols=True)
    ('Td Jk', '10♦')
    """
    write = attrgetter("symbol") if flag("symbols", symbols) else str
    return " ".join(map(write, parse_cards(cards)))


def cards_in_words(cards: CardsLike, symbols: bool = False) -> str:
    """Cards as they stand in a sentence, where a joker is spelt out."""
    cards = parse_cards(cards)
    count = cards.count(JOKER)
    others = format_cards([card for card in cards if card is not JOKER], symbols=symbols)
    if not count:
        return others
    jokers = "a joker" if count == 1 else f"{in_words(count)} jokers"
    return f"{others} and {jokers}" if others else jokers


def sort_cards(
    cards: CardsLike,
    by: Literal["rank", "suit"] = "rank",
    *,
    ranks: RankOrder = "A23456789TJQK",
    suits: SuitOrder = "cdhs",
) -> tuple[Card, ...]:
    """The cards in rising order, with jokers last.

    :param by: Whether to sort by rank and then by suit, or by suit and then by rank.
    :param ranks: The ranks or their letters, lowest first. They must include that of every card.
    :param suits: The suits or their letters, lowest first. ``QuashRules.suit_order`` runs the other
        way, so to sort as Quash does, use :func:`quash.strength <quickquash.quash.strength>`.
    :raises RulesError: If an order cannot be read, or leaves a card out.

    >>> sort_cards("2s Jk Ah 3h", ranks="3456789TJQKA2"), sort_cards("2s Ah 3h", by="suit")
    ((<3h>, <Ah>, <2s>, <Jk>), (<Ah>, <3h>, <2s>))
    """
    if by not in ("rank", "suit"):
        raise RulesError(f"by must be 'rank' or 'suit', not {quote(by)}.")
    rank_order = Order(Rank, ranks)
    suit_order = Order(Suit, suits)

    def key(card: Card) -> tuple[int, int]:
        rank = rank_order.place(card.rank)
        suit = suit_order.place(card.suit)
        return (rank, suit) if by == "rank" else (suit, rank)

    return tuple(sorted(parse_cards(cards), key=key))


def remove_cards(hand: CardsLike, cards: CardsLike) -> tuple[Card, ...]:
    """The hand without one copy of each of these cards. The rest keep their order.

    :raises CardError: If the hand lacks one of the cards.

    >>> remove_cards("Jk 7h Jk", "Jk")
    (<7h>, <Jk>)
    """
    hand = parse_cards(hand)
    cards = parse_cards(cards)
    lacking = first_lacking(hand, cards)
    if lacking:
        held = hand.count(lacking)
        how_many = f"only {held}" if held else "no"
        raise CardError(f"The hand has {how_many} {lacking}.")
    return without(hand, cards)


# These two search with ``is``. ``in`` and ``remove`` take up to three times as long, because
# a class that can be ordered has its ``__eq__`` looked up and called twice for each miss.


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """:func:`remove_cards` for cards that are known to be there."""
    rest = [*hand]
    for card in cards:
        place = 0
        while rest[place] is not card:
            place += 1
        del rest[place]
    return tuple(rest)


def first_lacking(hand: Cards, cards: Iterable[Card]) -> Card | None:
    """The first card that the hand holds too few of."""
    rest = [*hand]
    for card in cards:
        for place, held in enumerate(rest):
            if held is card:
                del rest[place]
                break
        else:
            return card
    return None


def excluding(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The cards, or seats, less the first copy of one."""
    rest = [*items]
    rest.remove(item)
    return tuple(rest)


def replaced(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A copy of some values by seat, with one seat's value changed."""
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def in_order(cards: Iterable[Card]) -> Cards:
    """The cards in display order, in which every hand is kept."""
    ordered = [*cards]
    ordered.sort(key=display_order)
    return tuple(ordered)


def to_card(card: Card | str) -> Card:
    """A converter for a field that holds one card, so that its text may be given instead."""
    return Card.parse(card)


def to_cards(cards: CardsLike) -> tuple[Card, ...]:
    """A converter for a field that holds cards whose order does not matter. It sorts them."""
    return in_order(parse_cards(cards))


def check_copies(cards: Iterable[Card], *, decks: int, jokers: int) -> None:
    """Refuse more copies of a card than ``decks`` decks with ``jokers`` jokers each hold."""
    for card, copies in Counter(cards).items():
        allowed = decks * jokers if card is JOKER else decks
        if allowed == 0:
            raise CardError("Jk (joker) is not in this game: it is played without jokers.")
        if copies > allowed:
            raise CardError(
                f"{card} ({card.name}) appears {copies} times, "
                f"but there can be only {allowed} in {counted(decks, 'deck')}."
            )
