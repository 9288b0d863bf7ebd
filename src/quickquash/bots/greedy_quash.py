"""Rules of thumb for Quash."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from quickquash import JOKER, Card, QuashRules, QuashView, quash, standard_deck

ByRank = tuple[int, ...]  # Counts of jokers, then of aces, and so on up to kings.

_KEEP_WEIGHT = 3
# Two players who always lay their best card hand the same cards back and forth for ever, so the
# choice grows more random as the game drags on.
_NOISE, _NOISE_PER_ROUND = 0.2, 0.03
_TRIAL_ROUNDS = 40
#: The worth of a discard in the making, by the number of cards that it lacks.
_WORTH = [1, 1, 0.3, 0, 0]
_STRAIGHTS = [[(start + step) % 13 + 1 for step in range(4)] for start in range(13)]


def choose(view: QuashView, rng: Random) -> quash.Action:
    if discards := view.legal_actions().of_type(quash.Discard):
        safety = safety_of(view)
        return min(discards, key=lambda d: (-len(d.cards), sum(safety[card] for card in d.cards)))
    return quash.Lay(layer(view)(view.hand, rng))


def layer(view: QuashView) -> Callable[[Sequence[Card], Random], Card]:
    """What picks the card to lay from any hand at this table."""
    safety, noise = safety_of(view), _NOISE + _NOISE_PER_ROUND * view.rounds_played
    in_play, wraps = _in_play(view.discard_pile), view.rules.wrap_straights

    def lay(hand: Sequence[Card], rng: Random) -> Card:
        promise = _promise(_by_rank(hand), in_play, wraps)
        return max(
            hand,
            key=lambda c: safety[c] - _KEEP_WEIGHT * promise[c.rank or 0] + noise * rng.random(),
        )

    return lay


def straights(wraps: bool) -> list[list[int]]:
    return _STRAIGHTS if wraps else _STRAIGHTS[:11]


def safety_of(view: QuashView) -> dict[Card, float]:
    return _safety(view.rules, view.player, view.active)


def _by_rank(cards: Sequence[Card]) -> ByRank:
    counts = [0] * 14
    for card in cards:
        counts[card.rank or 0] += 1
    return tuple(counts)


@lru_cache(64)
def _in_play(discard_pile: tuple[Card, ...]) -> ByRank:
    return tuple(4 - gone for gone in _by_rank(discard_pile))


@lru_cache(4096)  # A search meets the same few hands again and again.
def _promise(held: ByRank, in_play: ByRank, wraps: bool) -> list[float]:
    """By rank: how much the discards in the making would miss one such card."""
    promise = [_WORTH[max(0, 4 - held[r])] / 4 if in_play[r] == 4 else 0.0 for r in range(14)]
    for ranks in straights(wraps):
        missing = [rank for rank in ranks if not held[rank]]
        if worth := _WORTH[len(missing)]:
            for rank in missing:
                worth *= in_play[rank] / 4
            for rank in ranks:
                promise[rank] += worth * (held[rank] == 1)
    return promise


@lru_cache(64)
def _safety(rules: QuashRules, player: int, active: tuple[int, ...]) -> dict[Card, float]:
    """How often each card avoids losing. It is found by trial, so it follows any judge."""
    deck, rng = standard_deck(), Random(0)
    others = [seat for seat in active if seat != player]
    trials = [rng.sample(deck, len(active)) for _ in range(_TRIAL_ROUNDS)]

    def survives(card: Card, trial: list[Card]) -> bool:
        rivals = dict(zip(others, (rival for rival in trial if rival != card), strict=False))
        # A house rule may still have a question for the last seat that is left.
        return not rivals or quash.loser_of({player: card, **rivals}, rules) != player

    safety = {card: sum(survives(card, trial) for trial in trials) / len(trials) for card in deck}
    return {**safety, JOKER: 1.0}
