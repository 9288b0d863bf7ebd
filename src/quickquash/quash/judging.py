"""Who loses a round.

1. The lowest card loses. Aces are high and twos are low.
2. Between equal ranks, the order of suits decides.
3. A two beats an ace: when both are shown, all the aces and twos are safe, and the lowest other
   card loses. If there is no other card, the lowest ace loses.
"""

from collections.abc import Mapping
from functools import cache

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.faces import RANKS, Rank, Suit
from quickquash.checks import plain_value, settle_rules, whole_number
from quickquash.engine.extensions import blaming
from quickquash.errors import HookError, RulesError
from quickquash.quash.options import MAX_PLAYERS, STANDARD_RULES, QuashRules, check_in_deck

#: By seat, the card that each has turned up.
Shown = tuple[Card | None, ...]

_ACES = frozenset(card for card in EVERY_CARD if card.rank is Rank.ACE)
_TWOS = frozenset(card for card in EVERY_CARD if card.rank is Rank.TWO)
_NO_CARD_IS_SAFE: frozenset[Card] = frozenset()


def loser_of(
    cards: Mapping[int, Card | str], rules: QuashRules | None = None, *, use_judge: bool = True
) -> int:
    """The seat that would lose a round with these cards. House rules are not consulted.

    :param cards: By seat, two or more.
    :param use_judge: Whether the rules' ``judge`` decides, if they have one. A judge passes
        ``False``, to learn what the game's other options say without calling itself.
    :raises RulesError: If there are fewer than two cards, or a seat does not exist.
    :raises CardError: If a card cannot be read, or comes twice.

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
    if use_judge:
        return judge(tuple(shown), rules)
    return lowest(tuple(shown), rules)


def strength(card: Card | str, rules: QuashRules | None = None) -> int:
    """A key that sorts cards from the weakest two to the strongest ace, and then the joker.

    It follows ``suit_order``. It ignores the rule about aces and twos, because that depends on the
    other cards of the round.

    >>> sorted(["As", "2s", "Kh", "2h"], key=quash.strength)
    ['2h', '2s', 'Kh', 'As']
    """
    rules = settle_rules(rules, STANDARD_RULES)
    return _strengths(rules.suit_order)[Card.parse(card)]


def judge(shown: Shown, rules: QuashRules) -> int:
    """The loser: by the rules' ``judge`` hook if they have one, or else by the lowest card."""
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
    """The seat with the lowest card that is not safe."""
    # Aces are high, so with the twos safe an ace loses only if there is no other card.
    two_beats_ace = rules.two_beats_ace and not _ACES.isdisjoint(shown)
    safe = _TWOS if two_beats_ace else _NO_CARD_IS_SAFE
    strengths = _strengths(rules.suit_order)
    loser = 0
    weakest = strengths[None]
    for seat, card in enumerate(shown):
        own = strengths[card]
        if own < weakest and card not in safe:
            loser = seat
            weakest = own
    return loser


@cache  # There are only 24 orders.
def _strengths(suit_order: str) -> dict[Card | None, int]:
    """From 0 for the weakest two. A joker is above the aces, and no card at all above that."""
    aces_high = [*RANKS[1:], Rank.ACE]
    suits = [Suit(letter) for letter in reversed(suit_order)]
    from_weakest = [Card(rank, suit) for rank in aces_high for suit in suits]
    return {card: place for place, card in enumerate([*from_weakest, JOKER, None])}
