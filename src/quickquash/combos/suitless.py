"""Cards that are given by rank alone, as in "7 7 7 K".

Suits matter in only two ways: they decide which cards are wild, and whether the other cards are
all of one suit. So the suits are filled in rank by rank, and of the hands that are alike in those
two ways only one is kept. If all that remain agree on being a combo, the suits do not matter.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from quickquash.cards.card import JOKER, Card
from quickquash.cards.faces import SUITS, Rank, Suit
from quickquash.cards.hands import MAX_CARDS, Cards, CardsLike, format_cards, in_order, parse_cards
from quickquash.cards.notation import RankAndSuit, bare_ranks, rank_named, read_cards
from quickquash.combos import tally
from quickquash.combos.combo import Face, plural
from quickquash.combos.matcher import Matcher
from quickquash.errors import CardError
from quickquash.wording import counted, fold, in_words, listed, quote

_MOST_CASES = 2_000
# A digit that follows another rank, as in "3 4 5s", is one of a list of ranks.
_COUNTED_PLURAL = (
    r"\b(two|three|four|five|six|seven|eight|(?<!\b[2-9tjqka] )(?<!10 )[234]) +(10|[2-9tjqka])s\b"
)


class Example(NamedTuple):
    """Cards whose missing suits were made up, with as few wilds and as many suits as can be."""

    cards: Cards
    made_up: frozenset[Card]


def _faces_in(cards: CardsLike) -> list[RankAndSuit]:
    """The rank and any suit of each card."""
    if isinstance(cards, str):
        faces = read_cards(cards, bare_ranks)
        if _bare_ranks_in(faces):
            _refuse_counted_plural(fold(cards))
        return faces
    if not isinstance(cards, list | tuple | set | frozenset) or len(cards) > MAX_CARDS:
        return []  # An iterator can be read only once, so it must give whole cards.
    faces = list(map(_face_of, cards))
    if isinstance(cards, set | frozenset):
        faces.sort(key=_display_order)
    return faces


def _display_order(face: RankAndSuit) -> tuple[bool, int, str]:
    rank, suit = face
    return rank is None, rank or 0, suit or ""


def _refuse_counted_plural(text: str) -> None:
    """The text "two 7s" could be a pair of sevens, or a two and the seven of spades."""
    counted_plural = re.search(_COUNTED_PLURAL, text)
    if counted_plural:
        count = rank_named(counted_plural[1])
        rank = rank_named(counted_plural[2])
        assert count is not None
        assert rank is not None
        raise CardError(
            f"{quote(counted_plural[0].strip())} could be {in_words(count)} {plural(rank)}, or "
            f"{Face(count, None)} and {Face(rank, Suit.SPADES)}. Write each card by itself, as in "
            f"'{' '.join(rank.letter * count)}' or '{count.letter}, {rank.letter}s'."
        )


def _face_of(text: Card | str) -> RankAndSuit:
    faces = read_cards(text, bare_ranks) if isinstance(text, str) else []
    if len(faces) == 1:
        return faces[0]
    card = Card.parse(text)
    return card.rank, card.suit


def _bare_ranks_in(faces: list[RankAndSuit]) -> list[Rank]:
    return [rank for rank, suit in faces if rank and not suit]


def cards_and_bare_ranks(cards: CardsLike) -> tuple[Cards, list[Rank]]:
    """The cards that are given whole, and the rank of each of the others."""
    try:
        return parse_cards(cards), []
    except CardError as error:
        return read_with_bare_ranks(cards, error)


def read_with_bare_ranks(cards: CardsLike, error: CardError) -> tuple[Cards, list[Rank]]:
    """The same, once ``parse_cards`` has failed. Unless suits are missing, its error stands."""
    faces = _faces_in(cards)
    ranks = _bare_ranks_in(faces)
    if not ranks:
        raise error
    whole = tuple([Card(rank, suit) for rank, suit in faces if suit or not rank])
    return whole, ranks


def whole_cards(cards: CardsLike) -> Cards:
    """The cards, for a function whose answer names them, and so needs their suits."""
    try:
        return parse_cards(cards)
    except CardError as error:
        if _bare_ranks_in(_faces_in(cards)):
            raise CardError(f"{error} To judge ranks alone, call is_combo or explain.") from None
        raise


def with_suits(matcher: Matcher, whole: Cards, ranks: list[Rank]) -> Example:
    """Raise CardError if some suits would make a combo and others would not."""
    given = matcher.checked(whole)
    if not ranks:
        return Example(given, frozenset())
    hands = [given]
    for rank, count in Counter(ranks).items():
        ways = _ways(matcher, rank, count, given)
        cases: dict[object, Cards] = {}
        for hand in (hand + way for hand in hands for way in ways):
            cases.setdefault(_case(matcher, hand), hand)
        hands = list(cases.values())
        if len(hands) > _MOST_CASES:
            raise CardError("Too many of these cards could be wild. Give each card its suit.")
    hands.sort(key=lambda hand: (_wilds_in(matcher, hand), -len(_suits(matcher, hand))))
    # For each answer, the first of the hands that give it.
    by_answer = {bool(matcher.match(hand)): hand for hand in reversed(hands)}
    if len(by_answer) > 1:
        raise CardError(_why_suits_matter(matcher, by_answer[True], by_answer[False], given))
    return Example(hands[0], frozenset(hands[0]) - {*given})


@lru_cache(256)  # With no whole cards given, the same few questions come again and again.
def _ways(matcher: Matcher, rank: Rank, count: int, given: Cards) -> list[Cards]:
    """Each way to give suits to so many cards of a rank, but only one of those that are alike."""
    decks = matcher.options.decks
    cards = [Card(rank, suit) for suit in SUITS]
    most = len(cards) * decks
    if count + sum(map(given.count, cards)) > most:
        raise CardError(f"There are only {most} {plural(rank)} in {counted(decks, 'deck')}.")
    ways: dict[object, Cards] = {}
    every = combinations_with_replacement(cards, count)
    for way in sorted(every, key=lambda way: -len({*way} - {*given})):
        if all(way.count(card) + given.count(card) <= decks for card in cards):
            ways.setdefault(_case(matcher, way), way)
    return list(ways.values())


def _case(matcher: Matcher, hand: Cards) -> object:
    """What hands have in common if they are alike: their counts, and their one suit if any."""
    suits = _suits(matcher, hand)
    return matcher.tally(hand) & tally.SHAPE, "mixed" if len(suits) > 1 else suits


def _suits(matcher: Matcher, hand: Cards) -> frozenset[object]:
    return frozenset(card.suit for card in hand if card not in matcher.wilds)


def _wilds_in(matcher: Matcher, hand: Cards) -> int:
    return sum(card in matcher.wilds for card in hand)


def _why_suits_matter(matcher: Matcher, combo: Cards, other: Cards, given: Cards) -> str:
    differing = {*combo, *other} - {*given}
    ranks = {card.rank for card in differing if not (card in combo and card in other)}
    wilds = [card for card in in_order(matcher.wilds - {JOKER}) if card.rank in ranks]
    wilds = [card for card in wilds if any(Card(card.rank, s) not in matcher.wilds for s in SUITS)]
    if _wilds_in(matcher, combo) != _wilds_in(matcher, other):
        why = f"{listed(map(str, wilds))} {'is' if len(wilds) == 1 else 'are'} wild"
    else:
        why = "cards of one suit can make a combo"
    return (
        f"The suits matter here, because {why}: {format_cards(combo)} is a combo, but "
        f"{format_cards(other)} is not. Give each card its suit."
    )
