"""A bot with rules of thumb, which tries out any house rule that it does not know."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import TypeVar, cast

from quickquash import Card, Game, RulesError, View, kit, quicky, remove_cards
from quickquash.bots import greedy_quash, greedy_quicky
from quickquash.bots.base import house_action_types, score, seeded, some_of
from quickquash.bots.greedy_quicky import turns_needed
from quickquash.house_rules import SHIPPED, AllowSteal, BlockSteal, PassCards, PlayOn
from quickquash.quash import QuashGame, QuashView
from quickquash.quicky import QuickyGame, QuickyView
from quickquash.wording import quote

OurView = QuashView | QuickyView
_KNOWN_ACTIONS = {action for rule in SHIPPED for action in rule.actions}

# A trial of a rule that the bot does not know is kept small, since it runs at every choice.
_ACTIONS_TRIED = 8  # Of each type.
_GUESSES = 3
_ACTIONS_AHEAD = 6  # Enough to finish a turn of Quicky.

# What a position is worth, where a card fewer is worth 1.
_WIN = 1000
_HAND_QUALITY_DIVISOR = 10  # So that a better hand only breaks ties between equal numbers of cards.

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
    turns_if_robbed = fmean(_turns_without(view, card) for card in view.hand)
    loss = _turns_without(view, block.wild) - turns_if_robbed
    is_mostly_wild = 2 * sum(map(view.rules.is_wild, view.hand)) >= len(view.hand)
    if loss < 0 or (loss == 0 and is_mostly_wild):
        return block
    return AllowSteal()


def _turns_without(view: QuickyView, card: Card) -> float:
    return turns_needed(remove_cards(view.hand, card), view.rules)


def _least_needed(view: QuickyView, count: int) -> tuple[Card, ...]:
    """The cards that the hand would miss least, chosen one at a time."""
    hand = view.hand
    rules = view.rules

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
            yield from some_of(legal.of_type(action_type), _ACTIONS_TRIED, rng)


def best_by_trial(view: OurView, moves: list[kit.Action | None], rng: Random) -> kit.Action | None:
    """Try each move in the same guessed games, to the end of the turn. The first wins ties.

    ``None`` stands for doing nothing.
    """
    game_type: type[Game] = QuashGame if isinstance(view, QuashView) else QuickyGame
    guesses = [game_type.from_view(view, rng.getrandbits(64)) for _ in range(_GUESSES)]

    def total(action: kit.Action | None) -> float:
        return sum(_try_out(action, guess.copy(), view.player, rng) for guess in guesses)

    return max(dict.fromkeys(moves), key=total)


def _try_out(action: kit.Action | None, game: Game, seat: int, rng: Random) -> float:
    """How the seat stands after the action and, in Quicky, the rest of its turn."""
    if action:
        game.apply(seat, action)
    if isinstance(game, QuickyGame):
        for _ in range(_ACTIONS_AHEAD):
            if seat not in game.waiting_for:
                break
            game.apply(seat, cast(quicky.Action, by_rule_of_thumb(game.view(seat), rng)))
    return _standing(cast(OurView, game.view(seat)))


def _standing(view: OurView) -> float:
    """Fewer cards are better, and between equal numbers, so is a better hand."""
    seat = view.player
    if view.outcome:
        return _WIN * score(view.outcome, seat)
    if seat not in view.active:  # It took a place under play_on, or else it was put out.
        return _WIN if _has_taken_a_place(view) else -_WIN
    if isinstance(view, QuickyView):
        return -len(view.hand) - turns_needed(view.hand, view.rules) / _HAND_QUALITY_DIVISOR
    safety_of_card = greedy_quash.safety_of(view)
    safety = sum(safety_of_card[card] for card in view.hand)
    return -len(view.hand) - view.deck_sizes[seat] + safety / _HAND_QUALITY_DIVISOR


def _has_taken_a_place(view: OurView) -> bool:
    for rule in view.rules.house_rules:
        if isinstance(rule, PlayOn):
            best, _ = view.house.notes.get(rule.name, ((), ()))
            return any(view.player in seats for seats in best)
    return False


def our_view(bot: object, view: object) -> OurView:
    """The view, if it is one of Quash or Quicky. Otherwise raise RulesError, naming the bot."""
    if not isinstance(view, QuashView | QuickyView):
        raise RulesError(
            f"{type(bot).__name__} plays only Quash and Quicky, and was given {quote(view)}. "
            "RandomBot plays any game, and so does SearchBot(game=...) if the game has a guess."
        )
    return view


def by_rule_of_thumb(view: OurView, rng: Random) -> kit.Action:
    """Greedy's choice, without trying out the actions of rules that it does not know."""
    action = _preferred(view, rng)
    if action is None or (view.rules.house_rules and view.check(action)):
        return view.legal_actions().sample(rng)
    return action


def _preferred(view: OurView, rng: Random) -> kit.Action | None:
    """What the rules of thumb say, if they cover this position. A house rule may veto it."""
    if view.player not in view.waiting_for:
        return None
    is_question = bool(view.house.agenda)
    if isinstance(view, QuickyView):
        return shipped_answer(view) if is_question else greedy_quicky.choose(view)
    return None if is_question else greedy_quash.choose(view, rng)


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
