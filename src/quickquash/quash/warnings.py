"""The positions on which a warning tries a Quash action.

A lay is tried against the cards that the others may lay in the same round. Trying them all would
take 125,000 steps with four players, but the rules that ship cannot tell most cards apart. They
ask only whether a card is an ace, a two, a joker or of the player's own rank, how it compares with
the others, and whether two ranks tie. So a few cards of each kind stand for the rest.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, product

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank
from quickquash.cards.hands import without
from quickquash.engine.house.state import cards_in_piles
from quickquash.quash.actions import Lay
from quickquash.quash.guessing import guess_state
from quickquash.quash.judging import strength
from quickquash.quash.options import QuashRules, deck_of
from quickquash.quash.state import QuashState
from quickquash.quash.view import QuashView
from quickquash.serialization import registry

_MOST_TRIALS = 3000


def trial_states(view: QuashView[int | None], action: object) -> Iterator[QuashState]:
    guess = guess_state(view, 0)
    if not isinstance(action, Lay):
        yield guess
        return
    rivals = [seat for seat in view.active if seat not in (view.player, *view.sitting_out)]
    seen = (*view.hand, *view.discard_pile, *cards_in_piles(view.house))
    unseen = Counter(without(deck_of(view.rules), seen))
    candidates = sorted(unseen.elements(), key=lambda card: strength(card, view.rules))
    if not view.rules.judge and all(registry.is_built_in(type(r)) for r in view.rules.house_rules):
        candidates = _representatives(candidates, action.card, len(rivals), view.rules)
    elif len(candidates) ** len(rivals) > _MOST_TRIALS:
        return
    for cards in product(dict.fromkeys(candidates), repeat=len(rivals)):
        if all(cards.count(card) <= unseen[card] for card in cards):
            state = guess.copy()
            for seat, card in zip(rivals, cards, strict=True):
                if not state.laid[seat]:
                    state.hands[seat] = state.hands[seat][1:]
                state.laid[seat] = card
            state.to_lay = tuple(seat for seat in state.to_lay if seat not in rivals)
            yield state


def _representatives(unseen: list[Card], own: Card, rivals: int, rules: QuashRules) -> list[Card]:
    """Enough cards of each kind for every order and tie among the rivals. ``unseen`` is sorted."""

    def kind(card: Card) -> tuple[object, bool]:
        is_special = card.rank in (Rank.ACE, Rank.TWO, own.rank, None)
        return card.rank if is_special else "other", strength(card, rules) < strength(own, rules)

    chosen: list[Card] = []
    for _, group in groupby(unseen, kind):
        cards = list(group)
        chosen += cards[:rivals]
        if rules.house_rules:
            tie = next((pair for pair in pairwise(cards) if pair[0].rank is pair[1].rank), ())
            chosen += [*tie, cards[-1]]
    return chosen
