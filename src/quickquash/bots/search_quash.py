"""Choosing a card in Quash, from what is remembered of both decks and hands."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from random import Random

from quickquash import Card, Memory, QuashRules, QuashView, quash, standard_deck
from quickquash.bots import greedy_quash
from quickquash.bots.greedy_quash import DISCARD_SIZE, RANK_SLOTS
from quickquash.kit import Place

Remembered = tuple[Card | None, ...]  # A pile, with None for each card that is not known.
Shown = tuple[tuple[int, Card], ...]  # Each rival, with the card that it lays.

# Worths, beside 1 for a round won. They were found by trial against GreedyBot.
_STRENGTH_KEPT = 0.5
_STRENGTH_KEPT_AT_THE_END = 0.1
_DISCARD = 2.5
_PER_DRAW = 0.75  # How much less a card counts for each draw that it is away.
_NOISE_PER_ROUND = 0.005
_DRAWS_AHEAD = 6
_LESSER_CHANCES = 0.25  # How much a discard counts if it is not the nearest one.


def best_cards(
    view: QuashView, memory: Memory, guesses: Iterator[object], rng: Random
) -> list[Card]:
    """The hand, best first. One guess at the rivals' cards is made for each of ``guesses``."""
    seat = view.player
    held = _rivals_hands(view, memory)
    deck = _fitted(memory.cards(Place.deck(seat)), view.deck_sizes[seat])
    placed = {*view.hand, *view.discard_pile, *deck}
    for rival, hand in held.items():
        placed.update(hand, memory.cards(Place.deck(rival)))
    unseen = [card for card in standard_deck() if card not in placed]

    wins: Counter[Card] = Counter()
    tries = 0
    lay = greedy_quash.layer(view)
    for _ in guesses:
        shown = _guess_round(held, unseen, lay, rng)
        wins.update(card for card in view.hand if _survives(seat, card, shown, view.rules))
        tries += 1

    safety = greedy_quash.safety_of(view)
    promise = _promise(view, deck, unseen)
    # Without noise, two such bots could trade the same cards for ever.
    noise = _NOISE_PER_ROUND * view.rounds_played
    is_ending = not view.deck_sizes[seat] and len(view.hand) < DISCARD_SIZE
    strength = _STRENGTH_KEPT_AT_THE_END if is_ending else _STRENGTH_KEPT

    def worth(card: Card) -> float:
        kept = _DISCARD * promise(card) - strength * safety[card]
        return wins[card] / max(1, tries) + kept + noise * rng.random()

    return sorted(view.hand, key=worth, reverse=True)


def _rivals_hands(view: QuashView, memory: Memory) -> dict[int, Remembered]:
    """What each rival in this round holds, counting any card that it has laid."""
    hands = {}
    for seat in view.active:
        if seat != view.player and seat not in view.sitting_out:
            size = view.hand_sizes[seat] + view.has_laid[seat]
            hands[seat] = _fitted(memory.cards(Place.hand(seat)), size)
    return hands


def _guess_round(
    held: dict[int, Remembered],
    unseen: list[Card],
    lay: Callable[[list[Card], Random], Card],
    rng: Random,
) -> Shown:
    """Fill the gaps in the rivals' hands at random, and see what each would lay."""
    dealer = iter(rng.sample(unseen, len(unseen)))
    shown = []
    for rival, remembered in held.items():
        filled = [card or next(dealer, None) for card in remembered]
        hand = [card for card in filled if card]
        if hand:
            shown.append((rival, lay(hand, rng)))
    return tuple(shown)


def _fitted(cards: Remembered, size: int) -> Remembered:
    """A bot that was told no events remembers nothing."""
    return cards if len(cards) == size else (None,) * size


@lru_cache(20_000)
def _survives(seat: int, card: Card, shown: Shown, rules: QuashRules) -> bool:
    """Whether the card would avoid losing against these. A joker never loses."""
    rivals = {rival: other for rival, other in shown if other != card and other.rank}
    return not card.rank or not rivals or quash.loser_of({seat: card, **rivals}, rules) != seat


def _promise(view: QuashView, deck: Remembered, unseen: list[Card]) -> Callable[[Card], float]:
    """For a card to lay: how near the rest of the hand would be to a discard."""
    coming: list[list[float]] = [[] for _ in range(RANK_SLOTS)]  # By rank, each card's nearness.
    blind = 0.0  # The nearness of each unseen card, which may be any unknown card of the deck.
    for place, card in enumerate(deck[:_DRAWS_AHEAD]):
        if card:
            coming[card.rank or 0].append(_PER_DRAW**place)
        else:
            blind += _PER_DRAW**place / max(1, len(unseen))
    for card in unseen:
        coming[card.rank or 0].append(blind)
    soon = [min(1.0, sum(cards)) for cards in coming]
    straights = greedy_quash.straights(view.rules.wrap_straights)

    def promise(laid: Card) -> float:
        held = Counter(card.rank or 0 for card in view.hand)
        held[laid.rank or 0] -= 1
        near = [1.0 if held[rank] else soon[rank] for rank in range(RANK_SLOTS)]
        chances = [near[a] * near[b] * near[c] * near[d] for a, b, c, d in straights]
        for rank, count in held.items():
            lacking = DISCARD_SIZE - count
            if rank and count >= 2 and len(coming[rank]) >= lacking:
                nearest_first = sorted(coming[rank], reverse=True)
                chances.append(prod(nearest_first[:lacking]))
        *lesser, best = sorted(chances)
        return best + _LESSER_CHANCES * sum(lesser)

    return promise
