"""Whether a Quash action is sure to lose, whatever the hidden cards are."""

from collections.abc import Iterator
from itertools import product

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank
from quickquash.cards.hands import Cards, without
from quickquash.engine.setup import cards_in_piles
from quickquash.engine.words import Words
from quickquash.inference.warnings import bad_news
from quickquash.quash.actions import Action, Lay
from quickquash.quash.definition import QuashDefinition
from quickquash.quash.judging import strength
from quickquash.quash.state import QuashState
from quickquash.quash.view import QuashView, guess_state
from quickquash.quash.words import cards_left


def warning(view: QuashView[int], action: Action, words: Words) -> str | None:
    sentences = set()
    for state in _worlds(view, action):
        after, events = QuashDefinition().step(state, view.player, action)
        if not (sentence := bad_news(view.player, after, events, words)):
            return None
        sentences.add(sentence)
    return "That lets an opponent go out." if len(sentences) > 1 else min(sentences, default=None)


def _worlds(view: QuashView[int], action: Action) -> Iterator[QuashState]:
    """Positions that the action could meet. For a lay, every other card is down already."""
    guess = guess_state(view, 0)
    rivals = [seat for seat in view.active if seat not in (view.player, *view.sitting_out)]
    on_last_card = [seat for seat in rivals if cards_left(view, seat) == 1]
    if not (isinstance(action, Lay) and on_last_card):
        yield from [guess, guess_state(view, 1)] if view.rules.house_rules else ()
        return
    seen = (*view.hand, *view.discard_pile, *cards_in_piles(view.house))
    unseen = sorted(without(view.rules._deck, seen), key=lambda card: strength(card, view.rules))
    telling = _telling(tuple(unseen), action.card)
    for cards in product(*(unseen if on_last_card == [seat] else telling for seat in rivals)):
        if all(cards.count(card) <= unseen.count(card) for card in cards):
            state = guess.copy()
            for seat, card in zip(rivals, cards, strict=True):
                state.hands[seat] = state.hands[seat][not state.laid[seat] :]
                state.laid[seat] = card
            state.to_lay = (view.player,)
            yield state


def _telling(unseen: Cards, own: Card) -> list[Card]:
    """One card of each kind that could change a round, from cards that are sorted by strength."""
    kinds = ([c for c in unseen if c.rank is rank] for rank in (Rank.ACE, Rank.TWO, own.rank))
    return list({*(card for cards in kinds for card in cards[-2:]), *unseen[:1], *unseen[-3:]})
