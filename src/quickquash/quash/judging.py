"""Who loses a round."""

from collections.abc import Callable, Sequence
from functools import cache

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.faces import Rank
from quickquash.engine.hook import blaming
from quickquash.errors import HookError
from quickquash.quash.rules import QuashRules
from quickquash.wording import quote

_ACE, _TWO = Rank.ACE, Rank.TWO


def loser_of(shown: Sequence[Card | None], rules: QuashRules) -> int:
    if rules.judge is None:
        return _lowest(shown, rules)
    cards = {seat: card for seat, card in enumerate(shown) if card}
    with blaming(rules.judge):
        loser = rules.judge.function(dict(cards))
    if type(loser) is not int or loser not in cards:
        # Anything but a number could show a card that is still face down.
        answer = quote(loser) if type(loser) is int else f"a value of type {type(loser).__name__}"
        raise HookError(f"Hook {rules.judge.name!r} must return a seat that laid, not {answer}.")
    return loser


def _lowest(shown: Sequence[Card | None], rules: QuashRules) -> int:
    cards = [*filter(None, shown)]
    cards.sort(key=_strength(rules.suit_order))
    if rules.two_beats_ace and cards[0].rank is _TWO and cards[-1].rank is _ACE:
        # Past the twos comes the lowest other card or, if there is none, the lowest ace.
        cards = [card for card in cards if card.rank is not _TWO]
    return shown.index(cards[0])


@cache  # There are only 24 orders.
def _strength(suit_order: str) -> Callable[[Card], int]:
    strengths = {
        card: 4 * ((card.rank - _TWO) % 13) - suit_order.index(card.suit.letter)
        for card in EVERY_CARD
        if card.rank and card.suit
    }
    return strengths.__getitem__
