"""Rules of thumb for house rules. Those that ship have their own, and any other is tried out."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from statistics import fmean
from typing import cast

from quickquash import Card, Game, QuashGame, QuashView, QuickyGame, QuickyView, kit, remove_cards
from quickquash.bots import greedy_quash
from quickquash.bots.base import house_action_types
from quickquash.bots.greedy_quicky import turns_needed
from quickquash.house_rules import SHIPPED, AllowSteal, BlockSteal, PassCards, PlayOn

OurView = QuashView | QuickyView
_SHIPPED_ACTIONS = {action for rule in SHIPPED for action in rule.actions}
_ACTIONS_TRIED = 8
_GUESSES = 3
_ACTIONS_AHEAD = 6
_WIN = 1000


def shipped_answer(view: QuickyView) -> kit.Action | None:
    """The answer to the question of a rule that ships, or None if it asks no such question."""
    legal = view.legal_actions()
    if passing := next(iter(legal.of_type(PassCards)), None):
        return PassCards(_least_needed(view, len(passing.cards)))
    if AllowSteal() not in legal:
        return None
    block = next(iter(legal.of_type(BlockSteal)), None)
    if block is None:
        return AllowSteal()
    # A wild can take the place of whichever card is stolen, so a block seldom helps the hand.
    # What it does is keep a wild from the thief.
    loss = _turns_without(view, block.wild) - fmean(_turns_without(view, c) for c in view.hand)
    is_mostly_wild = 2 * sum(map(view.rules.is_wild, view.hand)) >= len(view.hand)
    return block if loss < 0 or (loss == 0 and is_mostly_wild) else AllowSteal()


def _turns_without(view: QuickyView, card: Card) -> float:
    return turns_needed(remove_cards(view.hand, card), view.rules)


def _least_needed(view: QuickyView, count: int) -> tuple[Card, ...]:
    hand, rules = view.hand, view.rules

    def loss(card: Card) -> tuple[bool, float, int]:
        partners = sum(other.rank is card.rank for other in hand)
        return rules.is_wild(card), turns_needed(remove_cards(hand, card), rules), partners

    for _ in range(count):
        hand = remove_cards(hand, min(hand, key=loss))
    return remove_cards(view.hand, hand)


def own_rules_actions(view: OurView, rng: Random) -> Iterator[kit.Action]:
    """Some of the legal actions that rules of the user's own add."""
    if all(type(rule) in SHIPPED for rule in view.rules.house_rules):
        return
    legal = view.legal_actions()
    for action_type in house_action_types(legal):
        if action_type not in _SHIPPED_ACTIONS:
            actions = legal.of_type(action_type)
            listed = list(islice(actions, _ACTIONS_TRIED + 1))
            is_all = len(listed) <= _ACTIONS_TRIED
            yield from listed if is_all else (actions.sample(rng) for _ in range(_ACTIONS_TRIED))


def best_by_trial(
    view: OurView,
    actions: list[kit.Action | None],
    go_on: Callable[[OurView], kit.Action],
    rng: Random,
) -> kit.Action | None:
    """Try each action in the same guessed games, to the end of the turn. The first wins ties.

    ``None`` stands for doing nothing.
    """
    guesses = [guessed_game(view, rng.getrandbits(64)) for _ in range(_GUESSES)]

    def result(action: kit.Action | None, guess: Game) -> float:
        game, seat = guess.copy(), view.player
        if action:
            game.apply(seat, action)
        for _ in range(_ACTIONS_AHEAD if isinstance(view, QuickyView) else 0):
            if seat in game.waiting_for:
                game.apply(seat, go_on(cast(OurView, game.view(seat))))
        return _standing(cast(OurView, game.view(seat)))

    return max(dict.fromkeys(actions), key=lambda action: sum(result(action, g) for g in guesses))


def guessed_game(view: OurView, seed: int) -> Game:
    if isinstance(view, QuashView):
        return QuashGame.from_view(view, seed)
    return QuickyGame.from_view(view, seed)


def _standing(view: OurView) -> float:
    """Fewer cards are better, and between equal numbers, so is a better hand."""
    seat = view.player
    if view.outcome:
        return _WIN * ((seat in view.outcome.winners) - (seat in view.outcome.losers))
    if seat not in view.active:  # It took a place under play_on, or else it was put out.
        best, _ = view.house.notes.get(PlayOn.name, ((), ()))
        return _WIN if any(seat in seats for seats in best) else -_WIN
    if isinstance(view, QuickyView):
        return -len(view.hand) - turns_needed(view.hand, view.rules) / 10
    safety = sum(map(greedy_quash.safety_of(view).__getitem__, view.hand))
    return -len(view.hand) - view.deck_sizes[seat] + safety / 10
