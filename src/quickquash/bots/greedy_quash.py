"""Rules of thumb for Quash.

Discard whenever that is possible. Otherwise lay the card that is least likely to lose
the round, unless it is needed for a discard that the hand is close to.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from quickquash import JOKER, Card, QuashRules, QuashView, Rank, Suit, quash, standard_deck

ByRank = tuple[int, ...]  # Counts of jokers, then of aces, and so on up to kings.

RANK_SLOTS = 1 + len(Rank)  # The length of a ByRank.
DISCARD_SIZE = 4
_CARDS_OF_A_RANK = len(Suit)

_KEEP_WEIGHT = 3  # How much a discard in the making counts, beside a card's safety.
# Two players who always lay their best card hand the same cards back and forth for ever, so the
# choice grows more random as the game drags on.
_NOISE = 0.2
_NOISE_PER_ROUND = 0.03
_TRIAL_ROUNDS = 40  # The random rounds from which each card's safety is estimated.
#: The worth of a discard in the making, by the number of cards that it lacks.
_WORTH = [1, 1, 0.3, 0, 0]

# The ranks of each straight, from A-2-3-4 to K-A-2-3. The last two go round the corner.
_STRAIGHTS = [
    [(start + step) % len(Rank) + 1 for step in range(DISCARD_SIZE)] for start in range(len(Rank))
]


def choose(view: QuashView, rng: Random) -> quash.Action:
    """The largest discard, of the weakest cards. With no discard, the best card to lay."""
    discards = view.legal_actions().of_type(quash.Discard)
    if not discards:
        lay = layer(view)
        return quash.Lay(lay(view.hand, rng))
    safety = safety_of(view)

    def cost(discard: quash.Discard) -> tuple[int, float]:
        return -len(discard.cards), sum(safety[card] for card in discard.cards)

    return min(discards, key=cost)


def layer(view: QuashView) -> Callable[[Sequence[Card], Random], Card]:
    """What picks the card to lay from any hand at this table."""
    safety = safety_of(view)
    noise = _NOISE + _NOISE_PER_ROUND * view.rounds_played
    in_play = _in_play(view.discard_pile)
    wraps = view.rules.wrap_straights

    def lay(hand: Sequence[Card], rng: Random) -> Card:
        promise = _promise(_by_rank(hand), in_play, wraps)

        def worth(card: Card) -> float:
            return safety[card] - _KEEP_WEIGHT * promise[card.rank or 0] + noise * rng.random()

        return max(hand, key=worth)

    return lay


def straights(wraps: bool) -> list[list[int]]:
    return _STRAIGHTS if wraps else _STRAIGHTS[:-2]


def safety_of(view: QuashView) -> dict[Card, float]:
    """For each card, the chance that it does not lose a round at this table."""
    return _safety(view.rules, view.player, view.active)


def _by_rank(cards: Sequence[Card]) -> ByRank:
    counts = [0] * RANK_SLOTS
    for card in cards:
        counts[card.rank or 0] += 1
    return tuple(counts)


@lru_cache(64)
def _in_play(discard_pile: tuple[Card, ...]) -> ByRank:
    """How many cards of each rank have not been discarded."""
    return tuple(_CARDS_OF_A_RANK - gone for gone in _by_rank(discard_pile))


@lru_cache(4096)  # A search meets the same few hands again and again.
def _promise(held: ByRank, in_play: ByRank, wraps: bool) -> list[float]:
    """By rank: how much the discards in the making would miss one such card."""
    promise = [0.0] * RANK_SLOTS
    for rank, count in enumerate(held):
        if in_play[rank] == _CARDS_OF_A_RANK:  # Four of a kind is still possible.
            lacking = max(0, DISCARD_SIZE - count)
            promise[rank] = _WORTH[lacking] / DISCARD_SIZE
    for ranks in straights(wraps):
        missing = [rank for rank in ranks if not held[rank]]
        if worth := _WORTH[len(missing)]:
            for rank in missing:
                worth *= in_play[rank] / _CARDS_OF_A_RANK
            for rank in ranks:
                if held[rank] == 1:  # A spare card of the rank would not be missed.
                    promise[rank] += worth
    return promise


@lru_cache(64)
def _safety(rules: QuashRules, player: int, active: tuple[int, ...]) -> dict[Card, float]:
    """How often each card avoids losing. It is found by trial, so it follows any judge."""
    deck = standard_deck()
    rng = Random(0)
    others = [seat for seat in active if seat != player]
    trials = [rng.sample(deck, len(active)) for _ in range(_TRIAL_ROUNDS)]

    def survives(card: Card, trial: list[Card]) -> bool:
        rivals = dict(zip(others, (rival for rival in trial if rival != card), strict=False))
        # A house rule may still have a question for the last seat that is left.
        return not rivals or quash.loser_of({player: card, **rivals}, rules) != player

    safety = {card: sum(survives(card, trial) for trial in trials) / len(trials) for card in deck}
    return {**safety, JOKER: 1.0}
