"""The positions on which a warning tries a Quash action.

A lay is tried against the cards that the others may lay in the same round. Trying them all would
take 125,000 steps with four players, but the rules that ship cannot tell most cards apart. They
ask only whether a card is an ace, a two, a joker or of the player's own rank, how it compares with
the others, and whether two ranks tie. So one set of cards stands for all those that are alike.
"""

from collections.abc import Iterator
from itertools import combinations, groupby, islice, pairwise, permutations, product
from math import perm
from operator import attrgetter

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank
from quickquash.cards.hands import Cards, without
from quickquash.combos.combo import ComboKind
from quickquash.house_engine.rule import HouseRule
from quickquash.house_engine.rule_set import rule_set
from quickquash.house_engine.state import cards_in_piles
from quickquash.inference.warnings import MOST_TRIES
from quickquash.quash.actions import Discard, Lay
from quickquash.quash.discards import DISCARD_SIZE
from quickquash.quash.guessing import guess_state
from quickquash.quash.judging import strength
from quickquash.quash.options import QuashRules, deck_of
from quickquash.quash.state import QuashState
from quickquash.quash.view import QuashView, cards_left

_TRIPLE = 3


def seats_that_may_intervene(view: QuashView[int | None]) -> list[int]:
    """Those who could, by discarding before the cards turn up, change how this round ends."""
    awaited = [seat for seat in view.waiting_for if seat != view.player]
    if not awaited:
        return []  # This lay is the last, so the cards turn up at once.
    offerers = rule_set(view.rules).offerers
    if not all(map(_offers_only_triples, offerers)):
        return list(view.active)
    with_triples = bool(offerers)
    return [seat for seat in view.active if _can_discard_down(cards_left(view, seat), with_triples)]


def _can_discard_down(cards: int, with_triples: bool) -> bool:
    """Discards matter only if they can leave no card, or just one to lay."""
    if with_triples:
        return cards >= _TRIPLE
    return cards >= DISCARD_SIZE and cards % DISCARD_SIZE <= 1


def _offers_only_triples(rule: HouseRule) -> bool:
    return not rule.actions and rule._known_discard_kinds == (ComboKind.TRIPLE,)


def trial_states(view: QuashView[int | None], action: object) -> Iterator[QuashState]:
    """Positions that cover every way in which the hidden cards could matter, if there are few."""
    guess = guess_state(view, 0)
    if not isinstance(action, Lay):
        yield guess
        return
    assert view.player is not None
    rivals = [seat for seat in view.active if seat not in (view.player, *view.sitting_out)]
    starts = [guess]
    if view.player in seats_that_may_intervene(view) and Discard in view.legal_actions().types():
        all_but_one_discarded = guess.copy()
        all_but_one_discarded.hands[view.player] = (action.card,)
        all_but_one_discarded.decks[view.player] = ()
        starts.append(all_but_one_discarded)
    for start, card_set in product(starts, _card_sets(view, action.card, len(rivals))):
        for cards in permutations(card_set):
            yield _with_cards_laid(start, dict(zip(rivals, cards, strict=True)))


def _card_sets(view: QuashView[int | None], own: Card, rivals: int) -> list[Cards]:
    """The sets of cards to try for the rivals. There are none if too many would be needed."""
    seen = (*view.hand, *view.discard_pile, *cards_in_piles(view.house))
    unseen = sorted(without(deck_of(view.rules), seen), key=lambda card: strength(card, view.rules))
    if not view.rules.judge and rule_set(view.rules).is_trusted:
        return _representatives(unseen, own, rivals, view.rules)
    if perm(len(unseen), rivals) <= MOST_TRIES:
        return list(combinations(unseen, rivals))
    return []


def _with_cards_laid(start: QuashState, cards: dict[int, Card]) -> QuashState:
    state = start.copy()
    for seat, card in cards.items():
        if not state.laid[seat]:
            state.hands[seat] = state.hands[seat][1:]  # Only the size of the hand matters.
        state.laid[seat] = card
    state.to_lay = tuple(seat for seat in state.to_lay if seat not in cards)
    return state


def _representatives(unseen: list[Card], own: Card, rivals: int, rules: QuashRules) -> list[Cards]:
    """One set of cards for each mix of kinds, and each pattern of ties. ``unseen`` is sorted."""

    def kind(card: Card) -> tuple[object, bool]:
        is_special = card.rank in (Rank.ACE, Rank.TWO, own.rank, None)
        is_weaker = strength(card, rules) < strength(own, rules)
        return card.rank if is_special else "other", is_weaker

    # A few cards of each of a kind's lowest ranks can make every pattern.
    kinds = {card: kind(card) for card in unseen}
    enough: list[Card] = []
    for _, cards in groupby(unseen, kinds.get):
        for _, same_rank in islice(groupby(cards, attrgetter("rank")), rivals):
            enough += islice(same_rank, rivals)
    chosen: dict[object, Cards] = {}
    for card_set in combinations(enough, rivals):
        ties = []
        if rules.house_rules:  # The standard game does not care whether two rivals tie.
            ties = [low.rank is high.rank for low, high in pairwise(card_set)]
        chosen.setdefault((*map(kinds.get, card_set), *ties), card_set)
    return list(chosen.values())
