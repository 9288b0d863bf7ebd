"""The chance of going out in time: the answer to Quicky's opening question.

It is an expectimax search over one hand. In a turn the player may draw, and may play. Drawing
first is never worse than playing first, because the play can then depend on the card. So a turn
is either a play with no draw, or a draw followed by the best play, if any.
"""

from collections import Counter
from collections.abc import Iterator
from math import perm
from typing import TYPE_CHECKING

import attrs

from quickquash.cards.card import JOKER, Card
from quickquash.cards.hands import Cards, CardsLike, in_order, parse_cards, without
from quickquash.combos.find import card_sets
from quickquash.combos.matcher import Matcher, Work, cards_at
from quickquash.combos.plan import plan_going_out
from quickquash.combos.rules import ComboRules, matcher_of
from quickquash.errors import RulesError, WorkLimitError
from quickquash.house_engine.moments import AfterDeal, AfterLeaving, Ending
from quickquash.house_engine.rule_set import rule_set
from quickquash.quicky.moments import Declaring, Failing
from quickquash.quicky.options import QuickyRules

if TYPE_CHECKING:
    from fractions import Fraction

#: A rule that hears only these cannot change what happens in a turn, and so not the odds.
_OUTSIDE_TURNS = (AfterDeal, Declaring, Failing, AfterLeaving, Ending)
# Those that the search follows, and those that cannot change the chance of a given hand.
_KNOWN_OPTIONS = {
    *attrs.fields_dict(ComboRules),
    *("declared_turns", "plays_per_turn", "max_rounds"),
    *("hand_size", "steal_last_card", "on_failure", "house_rules", "_rule_set"),
}
_LISTED_BY_SUBSETS = 10  # Up to this many cards, that is the quickest way to list every play.
_MOST_TURNS = 50  # The search goes a few calls deeper for each.


def chance_of_going_out(
    hand: CardsLike,
    rules: ComboRules | None = None,
    *,
    seen: CardsLike = (),
    work_limit: int = 200_000,
) -> "Fraction":
    """The exact probability of emptying a hand within two turns, if nobody interferes.

    It assumes the best play, and counts draws. Each draw is equally likely to be any card of the
    rules' decks that has not been seen. A lone wild is a play: a steal whose card is discarded.

    :param hand: Text, or an iterable of cards or their texts.
    :param rules: By default, standard Quicky. The combo options, ``declared_turns``,
        ``plays_per_turn`` and ``max_rounds`` are followed.
    :param seen: Other cards that cannot be drawn, such as one that was passed to a neighbour.
    :param work_limit: The most positions to examine.
    :returns: A :class:`~fractions.Fraction` from 0 to 1.
    :raises CardError: If the cards cannot be read, or the rules' decks have too few of one.
    :raises RulesError: If an option, a hook or a house rule could change what happens in a turn.
    :raises WorkLimitError: If there are too many positions, as with many turns or a large hand.

    >>> print(chance_of_going_out("Ac Ad 7s Tc Jh Qd Ks"))
    32/47
    """
    from fractions import Fraction  # Slow to import, and only this needs it.

    matcher = matcher_of(rules)
    if not isinstance(rules, ComboRules | None):
        raise RulesError("The odds are for Quicky, so rules must be ComboRules or QuickyRules.")
    cards = matcher.checked(hand)
    known = matcher.checked(cards + parse_cards(seen))
    work = Work(work_limit, "No exact odds after examining {} positions. Raise work_limit.")
    turns, plays = _limits(rules if isinstance(rules, QuickyRules) else QuickyRules())
    if plan_going_out(cards, turns, rules, work_limit=work_limit) is not None:
        return Fraction(1)
    if turns > _MOST_TURNS:
        raise WorkLimitError(f"The odds can be worked out for at most {_MOST_TURNS} turns.")
    unseen = Counter(_simplified(matcher, without(matcher.deck, known)))
    search = _Search(matcher, plays, list(unseen), work)
    ways = search.ways(_simplified(matcher, cards), unseen, turns)
    return Fraction(ways, _deals(unseen.total(), turns))


def _simplified(matcher: Matcher, cards: Cards) -> Cards:
    """All wilds are alike, so the joker stands for each."""
    return in_order(JOKER if card in matcher.wilds else card for card in cards)


def _limits(rules: QuickyRules) -> tuple[int, int | None]:
    """The turns that there are, and the plays in each. What the search ignores is refused."""
    if rules.after_play:
        raise RulesError("The odds cannot be worked out under an after_play hook.")
    for option in attrs.fields(type(rules)):
        if option.name not in _KNOWN_OPTIONS and getattr(rules, option.name) != option.default:
            raise RulesError(f"The odds cannot be worked out under the option {option.name}.")
    index = rule_set(rules)
    interfering = list(index.offerers_and_vetoers)
    for moment, listeners in index.listeners.items():
        if moment not in _OUTSIDE_TURNS:
            interfering += [rule for rule, _ in listeners]
    if interfering:
        raise RulesError(
            f"The odds cannot be worked out under the house rule {interfering[0].name!r}, "
            "because it can change what happens in a turn."
        )
    turns = rules.declared_turns
    if rules.max_rounds is not None:
        turns = min(turns, rules.max_rounds)
    return turns, rules.plays_per_turn


def _deals(unseen: int, turns: int) -> int:
    """The number of orders in which the next draws can come."""
    return perm(unseen, min(unseen, turns))


class _Search:
    """It counts the winning orders of draws, so that all its arithmetic is in whole numbers."""

    def __init__(
        self, matcher: Matcher, plays: int | None, drawable: list[Card], work: Work
    ) -> None:
        self._matcher = matcher
        self._plays = plays
        self._drawable = drawable
        self._work = work
        self._rests: dict[Cards, set[Cards]] = {}
        self._outs_by_hand: dict[Cards, list[Card]] = {}

    def ways(self, hand: Cards, unseen: Counter[Card], turns: int) -> int:
        """In how many of the orders of the coming draws the best play empties the hand."""
        total = unseen.total()
        if turns == 0:
            return 0 if hand else 1
        if not hand or self._goes_out(hand):
            return _deals(total, turns)
        if turns == 1:
            return sum([unseen[card] for card in self._outs(hand)])
        self._work.step()
        if not total:
            return max(self.ways(rest, unseen, turns - 1) for rest in self._after_playing(hand))
        return max(
            self._ways_with_a_draw(hand, unseen, turns),
            self._ways_without_a_draw(hand, unseen, turns),
        )

    def _ways_with_a_draw(self, hand: Cards, unseen: Counter[Card], turns: int) -> int:
        ways = 0
        for card, copies in unseen.items():
            left = unseen - Counter([card])
            rests = self._after_playing(in_order((*hand, card)))
            ways += copies * max(self.ways(rest, left, turns - 1) for rest in rests)
        return ways

    def _ways_without_a_draw(self, hand: Cards, unseen: Counter[Card], turns: int) -> int:
        """The player must then play, and the last card of each order goes unused."""
        total = unseen.total()
        unused = _deals(total, turns) // _deals(total, turns - 1)
        rests = self._after_playing(hand) - {hand}
        return unused * max((self.ways(rest, unseen, turns - 1) for rest in rests), default=0)

    def _outs(self, hand: Cards) -> list[Card]:
        """The cards with which the hand goes out in one turn."""
        if hand not in self._outs_by_hand:
            self._work.step()
            outs = []
            # No card helps if a wild does not, unless naturals are what the hand lacks.
            if self._matcher.options.min_naturals or self._goes_out((*hand, JOKER)):
                outs = [card for card in self._drawable if self._goes_out((*hand, card))]
            self._outs_by_hand[hand] = outs
        return self._outs_by_hand[hand]

    def _goes_out(self, hand: Cards) -> bool:
        if self._plays == 1:
            return hand == (JOKER,) or self._matcher.is_combo_total(self._matcher.tally(hand))
        return () in self._after_playing(in_order(hand))

    def _after_playing(self, hand: Cards) -> set[Cards]:
        """Each hand that one turn's plays can leave, including this one."""
        if hand not in self._rests:
            found = {hand}
            newest = {hand}
            for _ in range(min(self._plays or len(hand), len(hand))):
                newest = {rest for each in newest for rest in self._after_one_play(each)} - found
                found |= newest
            self._rests[hand] = found
        return self._rests[hand]

    def _after_one_play(self, hand: Cards) -> Iterator[Cards]:
        self._work.step()
        if hand[-1:] == (JOKER,):  # A steal.
            yield hand[:-1]
        if len(hand) <= _LISTED_BY_SUBSETS:
            yield from (cards_at(hand, ~bits) for bits in self._matcher.combo_subsets(hand))
            return
        for play in card_sets(self._matcher, hand):
            self._work.step()
            yield without(hand, play)
