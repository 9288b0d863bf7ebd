"""Who loses a round."""

from collections.abc import Mapping
from functools import cache

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.faces import Rank
from quickquash.engine.hook import blaming
from quickquash.errors import HookError
from quickquash.quash.rules import QuashRules
from quickquash.wording import quote

_ACE, _TWO = Rank.ACE, Rank.TWO


def loser_of(cards: Mapping[int, Card], rules: QuashRules) -> int:
    if rules.judge is None:
        return _lowest(cards, rules)
    with blaming(rules.judge):
        loser = rules.judge.function(dict(cards))
    if type(loser) is not int or loser not in cards:
        # Anything but a number could show a card that is still face down.
        shown = quote(loser) if type(loser) is int else f"a value of type {type(loser).__name__}"
        raise HookError(f"Hook {rules.judge.name!r} must return a seat that laid, not {shown}.")
    return loser


def _lowest(cards: Mapping[int, Card], rules: QuashRules) -> int:
    strength = _strengths(rules.suit_order)
    weakest_first = sorted(cards, key=lambda seat: strength[cards[seat]])
    lowest, highest = cards[weakest_first[0]], cards[weakest_first[-1]]
    if rules.two_beats_ace and lowest.rank is _TWO and highest.rank is _ACE:
        # Past the twos comes the lowest other card or, if there is none, the lowest ace.
        return next(seat for seat in weakest_first if cards[seat].rank is not _TWO)
    return weakest_first[0]


@cache  # There are only 24 orders.
def _strengths(suit_order: str) -> dict[Card, int]:
    return {
        card: 4 * ((card.rank - _TWO) % 13) - suit_order.index(card.suit.letter)
        for card in EVERY_CARD
        if card.rank and card.suit
    }
