"""Who loses a round."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.faces import Rank
from quickquash.cards.hands import check_copies
from quickquash.checks import whole_number
from quickquash.engine.hook import blaming
from quickquash.engine.setup import settle_rules
from quickquash.errors import HookError, RulesError
from quickquash.quash.rules import MAX_PLAYERS, STANDARD_RULES, QuashRules
from quickquash.wording import quote

_ACE, _TWO = Rank.ACE, Rank.TWO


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
    return judge(shown, settle_rules(rules, STANDARD_RULES))


def judge(shown: Sequence[Card | None], rules: QuashRules) -> int:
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
