"""A bot that looks ahead by playing out guesses at the hidden cards.

It starts from GreedyBot's choice, and lists a few challengers. For each guess at the
hidden cards, it plays every one of them on for a while, with the same luck. A
challenger is dropped as soon as it falls behind the greedy choice, and is taken only if
it is clearly ahead at the end.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile
from math import hypot, inf
from numbers import Real
from random import Random
from time import monotonic
from typing import TypeVar, cast

from quickquash import Card, Game, Memory, RulesError, View, find_combos, kit, quash, quicky
from quickquash.bots import greedy_quicky
from quickquash.bots.base import score, seeded
from quickquash.bots.greedy import GreedyBot, OurView, by_rule_of_thumb, our_view, own_rules_actions
from quickquash.bots.greedy_quicky import can_keep_promise, is_safe, rivals_of
from quickquash.bots.search_any_game import best_action
from quickquash.bots.search_quash import best_cards
from quickquash.checks import whole_number
from quickquash.quash import QuashGame, QuashView
from quickquash.quicky import QuickyGame, QuickyView
from quickquash.wording import quote

A = TypeVar("A")

_MOST_CANDIDATES = 8  # With more, each would get too few playouts to prove itself.
_COMBOS_SAMPLED = 3
_VICTIMS_TRIED = 2
_MOST_GUESSES = 8  # The tries at dealing a hand that fits a rival's declaration.
_TRIAL = 4  # The playouts within which a challenger must get ahead.
_SURE = 1.5  # The standard errors by which it must be ahead at the end.

# Quash is long and chancy, so a near horizon and a count of cards says more than its result.
_QUASH_ROUNDS = 3
_QUASH_WIN = 52  # More than any lead in cards.
_PLAYOUTS_PER_GUESS = 4  # Ranking the cards to lay takes one guess for each four playouts allowed.
_ENDGAME = 8  # With this few cards left, the best cards to lay are played out too.
_ENDGAME_CHALLENGERS = 3

_QUICKY_ACTIONS = 60  # How far a playout of Quicky goes.


class SearchBot:
    """Remembers what it has seen, and tries its choices against guesses at the hidden cards.

    In Quicky each candidate is played out beside :class:`GreedyBot`'s choice, against the same
    guesses, and must do clearly better to replace it. It also robs a rival who seems about to go
    out. In Quash it guesses what its rivals will lay, and weighs each card's chance in this round
    against the discards that its next draws could make. Near the end it plays those out too.

    The actions that house rules add are weighed in the same way, in both games.

    :param seed: Makes its choices repeat, unless ``seconds`` cuts one short.
    :param playouts: The most trial games to play for each choice.
    :param seconds: It starts no new playout once a choice has taken this long.
    :param game: The class of your own game, to play that instead. Its definition needs a
        ``guess`` method. Each candidate is then played out at random.
    :raises RulesError: If an argument is out of range, or the game has no ``guess``.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        playouts: int = 64,
        seconds: float | None = None,
        game: type[Game] | None = None,
    ) -> None:
        if not (game is None or can_guess(game)):
            raise RulesError("game must be a game's class whose definition has a guess method.")
        self._game = game
        self._playouts = whole_number("playouts", playouts, 1)
        is_time = isinstance(seconds, Real) and not isinstance(seconds, bool) and seconds > 0
        if not (seconds is None or is_time):
            raise RulesError(f"seconds must be a number above 0, or None, not {quote(seconds)}.")
        self._seconds = inf if seconds is None else float(seconds)
        self._rng = seeded(seed)
        self._greedy = GreedyBot(self._rng.getrandbits(64))
        self._memory = Memory()
        # By seat, the play that ended its last turn, until its hand changes.
        self._last_plays: dict[int, tuple[Card, ...]] = {}

    def observe(self, events: Iterable[kit.Event]) -> None:
        """Take in this seat's new events. Without them, the bot has only its view to go by."""
        events = tuple(events)
        with suppress(RulesError):  # Given only part of a log, it goes by its view alone.
            self._memory.observe(events)
        for event in events:
            if isinstance(event, quicky.Played):
                self._last_plays[event.player] = event.combo.cards
            elif isinstance(event, quicky.TurnStarted | quicky.Drew):
                self._last_plays.pop(event.player, None)
            elif isinstance(event, quicky.Stole):
                self._last_plays.pop(event.victim, None)

    def choose(self, view: View[A]) -> A:
        """The action that did best. Ties go to the greedy choice."""
        deadline = monotonic() + self._seconds
        if self._game and not isinstance(view, QuashView | QuickyView):
            seen = cast("View[kit.Action]", view)
            return cast(A, best_action(self._game, seen, self._playouts, deadline, self._rng))
        return cast(A, self._choose(our_view(self, view), deadline))

    def _choose(self, view: OurView, deadline: float) -> kit.Action:
        action = self._greedy.choose(cast("View[kit.Action]", view))
        others: list[kit.Action] = [*own_rules_actions(view, self._rng)]
        if action in others:  # Greedy's trial has shown a gain, so try only what else there is.
            return self._search(view, action, others, deadline)
        if isinstance(view, QuickyView) and (threats := self._threats(view)):
            action = greedy_quicky.choose(view, threats) or action
        elif not isinstance(view, QuashView) or view.house.agenda:
            if not _turns_on_a_promise(view):
                others += _alternatives(view, self._rng)
        elif isinstance(action, quash.Lay):
            action, *next_best = self._lays_from_best(view, deadline)
            if _is_endgame(view):
                others += next_best[:_ENDGAME_CHALLENGERS]
        return self._search(view, action, others, deadline)

    def _lays_from_best(self, view: QuashView, deadline: float) -> list[quash.Lay]:
        most_guesses = 1 + self._playouts // _PLAYOUTS_PER_GUESS
        guesses = takewhile(lambda _: monotonic() < deadline, range(most_guesses))
        lays = map(quash.Lay, best_cards(view, self._memory, guesses, self._rng))
        return [lay for lay in lays if not view.check(lay)]

    def _threats(self, view: QuickyView) -> list[int]:
        """One who spent a wild, and drew no more, most likely holds one last combo."""
        if view.phase is not quicky.Phase.PLAYING or view.player not in view.waiting_for:
            return []
        threats = []
        for seat in rivals_of(view):
            spent_a_wild = any(map(view.rules.is_wild, self._last_plays.get(seat, ())))
            if spent_a_wild and view.hand_sizes[seat] > 1 and view.may_go_out(seat):
                threats.append(seat)
        return threats

    def _search(
        self, view: OurView, greedy: kit.Action, others: Iterable[kit.Action], deadline: float
    ) -> kit.Action:
        """Try each challenger beside the greedy choice, for as long as it keeps up."""
        challengers = [action for action in dict.fromkeys(others) if action != greedy]
        del challengers[_MOST_CANDIDATES - 1 :]
        # By challenger, how much better than the greedy choice it did in each guess.
        gains: dict[kit.Action, list[float]] = {action: [] for action in challengers}
        budget = self._playouts
        while gains and budget > len(gains):
            guess = self._guess(view, deadline)
            seed = self._rng.getrandbits(64)
            play = partial(_playout, guess, view.player, seed=seed, deadline=deadline)
            base = play(greedy)
            results = {action: play(action) for action in gains}
            if monotonic() >= deadline:  # These were cut short, and so say nothing.
                break
            budget -= 1 + len(gains)
            for action, result in results.items():
                gains[action].append(result - base)
                if _has_failed(gains[action]):
                    del gains[action]
        proven = [action for action in gains if _confidence(gains[action]) > _SURE]
        return max(proven, key=lambda action: sum(gains[action]), default=greedy)

    def _guess(self, view: OurView, deadline: float) -> Game:
        """A game that fits the view and the memory, with the unknown cards dealt at random."""
        if isinstance(view, QuashView):
            return QuashGame.from_view(view, self._rng.getrandbits(64), memory=self._memory)
        # Whoever declared yes most likely holds a hand that can keep the promise.
        promisers = [
            seat for seat in view.active if seat != view.player and view.declarations[seat]
        ]
        for _ in range(_MOST_GUESSES):
            game = QuickyGame.from_view(view, self._rng.getrandbits(64), memory=self._memory)
            if monotonic() >= deadline:
                break
            if all(can_keep_promise(game.view(seat)) for seat in promisers):
                break
        return game


def can_guess(game: object) -> bool:
    """Whether this is the class of a game whose definition has a ``guess`` method."""
    is_game = isinstance(game, type) and issubclass(game, Game)
    return is_game and type(cast(Game, game).definition).guess is not kit.Definition.guess


def _turns_on_a_promise(view: OurView) -> bool:
    """Playouts would mislead here: the result rests on how keenly rivals rob, which is unknown."""
    if not isinstance(view, QuickyView) or view.house.agenda:
        return False
    promisers = [seat for seat in view.active if view.declarations[seat]]
    return view.phase is quicky.Phase.DECLARING or promisers == [view.player]


def _confidence(gains: list[float]) -> float:
    """How many standard errors their sum is above 0, near enough."""
    return sum(gains) / (hypot(*gains) or 1)


def _has_failed(gains: list[float]) -> bool:
    """Whether a challenger is behind, or has had its trial and is only level."""
    total = sum(gains)
    return total < 0 or (total == 0 and len(gains) >= _TRIAL)


def _is_endgame(view: QuashView) -> bool:
    return any(view.hand_sizes[seat] + view.deck_sizes[seat] <= _ENDGAME for seat in view.active)


def _alternatives(view: OurView, rng: Random) -> Iterator[kit.Action]:
    """A few legal actions of each type, to challenge the greedy choice."""
    if not isinstance(view, QuickyView):
        yield from islice(view.legal_actions(), _MOST_CANDIDATES)
        return
    legal = view.legal_actions()
    actions: list[quicky.Action] = []
    for action_type in legal.types():
        if action_type is quicky.Play:
            found = find_combos(view.hand, view.rules)
            combos = [found.largest(), *(found.sample(rng) for _ in range(_COMBOS_SAMPLED))]
            actions += [quicky.Play(combo) for combo in combos if combo]
        elif action_type is quicky.Steal:
            steals = {steal.victim: steal for steal in legal.of_type(quicky.Steal)}
            victims = sorted(steals, key=lambda victim: view.hand_sizes[victim])
            actions += [steals[victim] for victim in victims[:_VICTIMS_TRIED]]
        else:
            actions += islice(legal.of_type(action_type), _MOST_CANDIDATES)
    # Only the first few are tried, so those of house rules go first.
    actions.sort(key=lambda action: not isinstance(action, kit.HouseAction))
    # A house rule may have vetoed a combo that the hand holds.
    yield from (action for action in actions if action in legal and is_safe(view, action))


def _playout(guess: Game, player: int, action: kit.Action, seed: int, deadline: float) -> float:
    """How well things stand for the player, some way on from the action."""
    game = guess.copy()
    rng = Random(seed)
    game.apply(player, action)
    horizon = _QUASH_ROUNDS * game.players if isinstance(game, QuashGame) else _QUICKY_ACTIONS
    for _ in range(horizon):
        if game.is_over or monotonic() >= deadline:
            break
        seat = game.waiting_for[-1]
        game.apply(seat, by_rule_of_thumb(cast(OurView, game.view(seat)), rng))
    view = game.view(player)
    if isinstance(view, QuashView):
        return _lead_in_quash(view)
    if view.outcome:
        return score(view.outcome, player)
    return 0 if player in view.active else -1


def _lead_in_quash(view: QuashView) -> int:
    """How many cards fewer the seat has than its nearest rival."""
    if view.outcome:
        return _QUASH_WIN * score(view.outcome, view.player)

    def cards_of(seat: int) -> int:
        return view.hand_sizes[seat] + view.deck_sizes[seat] + view.has_laid[seat]

    fewest = min((cards_of(seat) for seat in view.active if seat != view.player), default=0)
    return fewest - cards_of(view.player)
