"""A bot with rules of thumb, which tries out any house rule that it does not know."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean
from typing import TypeVar, cast

from quickquash import Card, Game, RulesError, View, kit, remove_cards
from quickquash.bots import greedy_quash, greedy_quicky
from quickquash.bots.base import house_action_types, seeded
from quickquash.bots.greedy_quicky import turns_needed
from quickquash.house_rules import SHIPPED, AllowSteal, BlockSteal, PassCards, PlayOn
from quickquash.quash import QuashGame, QuashView
from quickquash.quicky import QuickyGame, QuickyView
from quickquash.wording import quote

OurView = QuashView | QuickyView
_KNOWN_ACTIONS = {action for rule in SHIPPED for action in rule.actions}
_ACTIONS_TRIED = 8
_GUESSES = 3
_ACTIONS_AHEAD = 6
_WIN = 1000
A = TypeVar("A")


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
    """Some of the legal actions for which there is no rule of thumb."""
    if all(_KNOWN_ACTIONS.issuperset(rule.actions) for rule in view.rules.house_rules):
        return
    legal = view.legal_actions()
    for action_type in house_action_types(legal):
        if action_type not in _KNOWN_ACTIONS:
            actions = legal.of_type(action_type)
            listed = list(islice(actions, _ACTIONS_TRIED + 1))
            is_all = len(listed) <= _ACTIONS_TRIED
            yield from listed if is_all else (actions.sample(rng) for _ in range(_ACTIONS_TRIED))


def best_by_trial(view: OurView, moves: list[kit.Action | None], rng: Random) -> kit.Action | None:
    """Try each move in the same guessed games, to the end of the turn. The first wins ties.

    ``None`` stands for doing nothing.
    """
    game_type: type[Game] = QuashGame if isinstance(view, QuashView) else QuickyGame
    guesses = [game_type.from_view(view, rng.getrandbits(64)) for _ in range(_GUESSES)]

    def result(action: kit.Action | None, guess: Game) -> float:
        game, seat = guess.copy(), view.player
        if action:
            game.apply(seat, action)
        for _ in range(_ACTIONS_AHEAD if isinstance(view, QuickyView) else 0):
            if seat in game.waiting_for:
                game.apply(seat, by_rule_of_thumb(cast(OurView, game.view(seat)), rng))
        return _standing(cast(OurView, game.view(seat)))

    return max(dict.fromkeys(moves), key=lambda action: sum(result(action, g) for g in guesses))


def _standing(view: OurView) -> float:
    """Fewer cards are better, and between equal numbers, so is a better hand."""
    seat = view.player
    if view.outcome:
        return _WIN * ((seat in view.outcome.winners) - (seat in view.outcome.losers))
    if seat not in view.active:  # It took a place under play_on, or else it was put out.
        return _WIN if _has_taken_a_place(view) else -_WIN
    if isinstance(view, QuickyView):
        return -len(view.hand) - turns_needed(view.hand, view.rules) / 10
    safety = sum(map(greedy_quash.safety_of(view).__getitem__, view.hand))
    return -len(view.hand) - view.deck_sizes[seat] + safety / 10


def _has_taken_a_place(view: OurView) -> bool:
    for rule in view.rules.house_rules:
        if isinstance(rule, PlayOn):
            best, _ = view.house.notes.get(rule.name, ((), ()))
            return any(view.player in seats for seats in best)
    return False


def our_view(bot: object, view: object) -> OurView:
    if not isinstance(view, QuashView | QuickyView):
        raise RulesError(
            f"{type(bot).__name__} plays only Quash and Quicky, and was given {quote(view)}. "
            "RandomBot plays any game, and so does SearchBot(game=...) if the game has a guess."
        )
    return view


def by_rule_of_thumb(view: OurView, rng: Random) -> kit.Action:
    """Greedy's choice, without trying out the actions of rules that it does not know."""
    action: kit.Action | None = None
    if view.player in view.waiting_for and isinstance(view, QuickyView):
        action = shipped_answer(view) if view.house.agenda else greedy_quicky.choose(view)
    elif view.player in view.waiting_for and isinstance(view, QuashView) and not view.house.agenda:
        action = greedy_quash.choose(view, rng)
    if action is None or (view.rules.house_rules and view.check(action)):
        return view.legal_actions().sample(rng)
    return action


class GreedyBot:
    """Plays by rules of thumb, with no look-ahead.

    In Quash it discards when it can, and lays a strong card that no discard is likely to need.
    In Quicky it declares by :func:`~quickquash.plan_going_out`, follows the shortest plan, robs
    whoever said yes, takes any win that a steal offers, and does not go out early after declaring
    no while it has any other choice. It knows the house rules that ship. It tries out the actions
    of any other rule, and takes one that leaves it with fewer cards or a better hand.

    :param seed: Makes its choices repeat.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = seeded(seed)

    def choose(self, view: View[A]) -> A:
        """The action that looks best now."""
        seen = our_view(self, view)
        action = by_rule_of_thumb(seen, self._rng)
        if others := list(own_rules_actions(seen, self._rng)):
            return cast(A, best_by_trial(seen, [action, *others], self._rng))
        return cast(A, action)

    def interrupt(self, view: View[A]) -> A | None:
        """An action of a house rule that is better than waiting, or else ``None``."""
        seen = our_view(self, view)
        actions = list(own_rules_actions(seen, self._rng))
        if not actions:
            return None
        return cast("A | None", best_by_trial(seen, [None, *actions], self._rng))
