"""Who loses a round."""

from collections.abc import Mapping
from functools import cache

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.faces import Rank
from quickquash.checks import plain_value, settle_rules, whole_number
from quickquash.engine.extensions import blaming
from quickquash.errors import HookError, RulesError
from quickquash.quash.options import MAX_PLAYERS, STANDARD_RULES, QuashRules, check_in_deck

#: By seat, the card that each has turned up.
Shown = tuple[Card | None, ...]

_ACES = frozenset(card for card in EVERY_CARD if card.rank is Rank.ACE)
_THREES = 4  # The strength of the weakest three.


def loser_of(
    cards: Mapping[int, Card | str], rules: QuashRules | None = None, *, use_judge: bool = True
) -> int:
    """The seat that would lose a round with these cards. House rules are not consulted.

    :param cards: By seat, two or more.
    :param use_judge: Whether the rules' ``judge`` decides, if they have one. A judge passes
        ``False``, to learn what the game's other options say without calling itself.

    >>> quash.loser_of({0: "2h", 1: "As", 2: "6c", 3: "8d"})
    2
    """
    if not isinstance(cards, Mapping) or len(cards) < 2:
        raise RulesError("cards must map two or more seats to a card each.")
    rules = settle_rules(rules, STANDARD_RULES)
    shown: list[Card | None] = [None] * MAX_PLAYERS
    for seat, card in cards.items():
        shown[whole_number("A seat", seat, 0, MAX_PLAYERS - 1)] = Card.parse(card)
    check_in_deck(filter(None, shown), rules)
    return (judge if use_judge else lowest)(tuple(shown), rules)


def strength(card: Card | str, rules: QuashRules | None = None) -> int:
    """A key that sorts cards from the weakest two to the strongest ace, and then the joker.

    It follows ``suit_order``. It ignores the rule about aces and twos, because that depends on the
    other cards of the round.

    >>> sorted(["As", "2s", "Kh", "2h"], key=quash.strength)
    ['2h', '2s', 'Kh', 'As']
    """
    return _strengths(settle_rules(rules, STANDARD_RULES).suit_order)[Card.parse(card)]


def judge(shown: Shown, rules: QuashRules) -> int:
    if rules.judge is None:
        return lowest(shown, rules)
    cards = {seat: card for seat, card in enumerate(shown) if card}
    with blaming(rules.judge):
        loser = plain_value(rules.judge.function(dict(cards)))
    if type(loser) is not int or loser not in cards:
        # The answer is not repeated: even a number could be the rank of a face-down card.
        raise HookError(f"Hook {rules.judge.name!r} must return a seat that laid a card.")
    return loser


def lowest(shown: Shown, rules: QuashRules) -> int:
    strengths = _strengths(rules.suit_order)
    # With the twos safe, the loser is the lowest other card or, if there is none, the lowest ace.
    floor = _THREES if rules.two_beats_ace and not _ACES.isdisjoint(shown) else 0
    loser, weakest = 0, strengths[None]
    for seat, card in enumerate(shown):
        own = strengths[card]
        if floor <= own < weakest:
            loser, weakest = seat, own
    return loser


@cache  # There are only 24 orders.
def _strengths(suit_order: str) -> dict[Card | None, int]:
    """From 0 for the weakest two. A joker is above the aces, and no card at all above that."""
    strengths: dict[Card | None, int] = {JOKER: 52, None: 53}
    for card in EVERY_CARD:
        if card.rank and card.suit:
            strengths[card] = 4 * ((card.rank - 2) % 13) + 3 - suit_order.index(card.suit.letter)
    return strengths
