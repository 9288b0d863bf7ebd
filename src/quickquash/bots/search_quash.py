"""Choosing a card in Quash, from what is remembered of both decks and hands."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from random import Random

from quickquash import Card, Memory, QuashRules, QuashView, quash, standard_deck
from quickquash.bots import greedy_quash
from quickquash.kit import Place

Cards = tuple[Card, ...]

# Worths, beside 1 for a round won. They were found by trial against GreedyBot.
_STRENGTH_KEPT, _STRENGTH_KEPT_AT_THE_END, _DISCARD = 0.5, 0.1, 2.5
_PER_DRAW = 0.75  # How much less a card counts for each draw that it is away.
_NOISE_PER_ROUND = 0.005
_DRAWS_AHEAD = 6


def best_cards(
    view: QuashView, memory: Memory, guesses: Iterator[object], rng: Random
) -> list[Card]:
    """The hand, best first. One guess at the rivals' cards is made for each of ``guesses``."""
    rules, seat = view.rules, view.player
    rivals = [s for s in view.active if s != seat and s not in view.sitting_out]
    held = {}
    for rival in rivals:
        size = view.hand_sizes[rival] + view.has_laid[rival]
        held[rival] = _fitted(memory.cards(Place.hand(rival)), size)
    deck = _fitted(memory.cards(Place.deck(seat)), view.deck_sizes[seat])
    placed = {*view.hand, *view.discard_pile, *deck}
    for rival in rivals:
        placed.update(held[rival], memory.cards(Place.deck(rival)))
    unseen = [card for card in standard_deck() if card not in placed]

    wins: Counter[Card] = Counter()
    tries, lay = 0, greedy_quash.layer(view)
    for _ in guesses:
        dealer = iter(rng.sample(unseen, len(unseen)))
        shown: tuple[tuple[int, Card], ...] = ()
        for rival in rivals:
            hand = list(filter(None, (card or next(dealer, None) for card in held[rival])))
            if hand:
                shown += ((rival, lay(hand, rng)),)
        wins.update(card for card in view.hand if _survives(seat, card, shown, rules))
        tries += 1

    safety, promise = greedy_quash.safety_of(view), _promise(view, deck, unseen)
    # Without noise, two such bots could trade the same cards for ever.
    noise = _NOISE_PER_ROUND * view.rounds_played
    is_ending = not view.deck_sizes[seat] and len(view.hand) < 4
    strength = _STRENGTH_KEPT_AT_THE_END if is_ending else _STRENGTH_KEPT

    def worth(card: Card) -> float:
        kept = _DISCARD * promise(card) - strength * safety[card]
        return wins[card] / max(1, tries) + kept + noise * rng.random()

    return sorted(view.hand, key=worth, reverse=True)


def _fitted(cards: tuple[Card | None, ...], size: int) -> tuple[Card | None, ...]:
    """A bot that was told no events remembers nothing."""
    return cards if len(cards) == size else (None,) * size


@lru_cache(20_000)
def _survives(
    seat: int, card: Card, shown: tuple[tuple[int, Card], ...], rules: QuashRules
) -> bool:
    rivals = {rival: other for rival, other in shown if other != card and other.rank}
    return not card.rank or not rivals or quash.loser_of({seat: card, **rivals}, rules) != seat


def _promise(
    view: QuashView, deck: tuple[Card | None, ...], unseen: list[Card]
) -> Callable[[Card], float]:
    """For a card to lay: how near the rest of the hand would be to a discard."""
    coming: list[list[float]] = [[] for _ in range(14)]  # By rank, each card's nearness.
    blind = 0.0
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
        near = [1.0 if held[rank] else soon[rank] for rank in range(14)]
        chances = [near[a] * near[b] * near[c] * near[d] for a, b, c, d in straights]
        for rank, count in held.items():
            if rank and count >= 2 and len(coming[rank]) >= 4 - count:
                chances.append(prod(sorted(coming[rank], reverse=True)[: 4 - count]))
        chances.sort()
        return chances[-1] + sum(chances[:-1]) / 4

    return promise
