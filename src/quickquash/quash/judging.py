"""Who loses a round."""

from collections.abc import Mapping
from functools import cache

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.faces import Rank
from quickquash.cards.hands import check_copies
from quickquash.checks import whole_number
from quickquash.engine.hook import blaming
from quickquash.engine.setup import settle_rules
from quickquash.errors import HookError, RulesError
from quickquash.quash.rules import MAX_PLAYERS, STANDARD_RULES, QuashRules
from quickquash.wording import quote

#: By seat, the card that each has turned up.
Shown = tuple[Card | None, ...]

_ACE = Rank.ACE
_THREES = 4  # The strength of the weakest three.


def loser_of(cards: Mapping[int, Card | str], rules: QuashRules | None = None) -> int:
    """The seat that would lose a round with these cards, by the rules or their ``judge``.

    >>> quash.loser_of({0: "2h", 1: "As", 2: "6c", 3: "8d"})
    2
    """
    if not isinstance(cards, Mapping) or len(cards) < 2:
        raise RulesError("cards must map two or more seats to a card each.")
    shown: list[Card | None] = [None] * MAX_PLAYERS
    for seat, card in cards.items():
        shown[whole_number("A seat", seat, 0, MAX_PLAYERS - 1)] = Card.parse(card)
    check_copies(filter(None, shown), decks=1, jokers=0)
    return judge(tuple(shown), settle_rules(rules, STANDARD_RULES))


def judge(shown: Shown, rules: QuashRules) -> int:
    if rules.judge is None:
        return _lowest(shown, rules.suit_order, rules.two_beats_ace)
    cards = {seat: card for seat, card in enumerate(shown) if card}
    with blaming(rules.judge):
        loser = rules.judge.function(dict(cards))
    if type(loser) is not int or loser not in cards:
        # Anything but a number could show a card that is still face down.
        answer = quote(loser) if type(loser) is int else f"a value of type {type(loser).__name__}"
        raise HookError(f"Hook {rules.judge.name!r} must return a seat that laid, not {answer}.")
    return loser


def _lowest(shown: Shown, suit_order: str, two_beats_ace: bool) -> int:
    strengths = _strengths(suit_order)
    ranked = [*map(strengths.__getitem__, shown)]
    weakest = min(ranked)
    if weakest < _THREES and two_beats_ace and any(card and card.rank is _ACE for card in shown):
        # Past the twos comes the lowest other card or, if there is none, the lowest ace.
        weakest = min(strength for strength in ranked if strength >= _THREES)
    return ranked.index(weakest)


@cache  # There are only 24 orders.
def _strengths(suit_order: str) -> dict[Card | None, int]:
    """From 0 for the weakest two. A joker is above the aces, and no card at all above that."""
    strengths: dict[Card | None, int] = {JOKER: 52, None: 53}
    for card in EVERY_CARD:
        if card.rank and card.suit:
            strengths[card] = 4 * ((card.rank - 2) % 13) + 3 - suit_order.index(card.suit.letter)
    return strengths
