"""What every environment shares: a game as numbered actions and arrays, and the game in play."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from numbers import Integral
from random import Random
from typing import Any, ClassVar
from warnings import warn

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from quickquash import Card, Game, HouseRule, LegalActions, Reason, standard_deck
from quickquash.checks import flag
from quickquash.errors import CardError, ErrorCode, IllegalActionError, QuickquashError, RulesError
from quickquash.wording import quote

CARDS = standard_deck(jokers=1)
CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)}
LARGEST_FEATURE = int(np.iinfo(np.int16).max)

_ZERO = array("h", [0])
# Given a class, NumPy would convert it to one of these each time.
_INT16 = np.dtype(np.int16)
_INT8 = np.dtype(np.int8)

Observation = dict[str, NDArray[Any]]
Cards = tuple[Card, ...]
#: Rewards, terminations and truncations, by agent.
Results = tuple[dict[str, float], dict[str, bool], dict[str, bool]]


class Encoding(ABC):
    """It goes by one seat's view and half-chosen cards alone, so it can give no secret away."""

    name: ClassVar[str]
    card_kinds: ClassVar[int]
    seat_values: ClassVar[int]  #: How many values `seat_features` gives.

    @abstractmethod
    def actions(self, players: int) -> int: ...

    @abstractmethod
    def legal_numbers(self, view: Any, legal: LegalActions, selected: Cards) -> list[int]: ...

    @abstractmethod
    def meaning(self, view: Any, selected: Cards, number: int) -> tuple[Any, Cards]:
        """The game's action that a legal number makes, if any, and the selection after it."""

    @abstractmethod
    def features(
        self, view: Any, selected: Cards
    ) -> tuple[Sequence[Iterable[Card | None]], list[int]]:
        """The piles that are counted before the discards, and the values that come last."""

    def observation(self, view: Any, selected: Cards, numbers: Iterable[int]) -> Observation:
        """The arrays that a seat is given. ``numbers`` are those that its mask allows."""
        piles, values = self.features(view, selected)
        counts = _ZERO * (self.card_kinds * len(piles))
        start = 0
        for pile in piles:
            for card in pile:
                if card is not None:
                    counts[start + CARD_NUMBERS[card]] += 1
            start += self.card_kinds
        counts.frombytes(_counted(view.discard_pile, self.card_kinds))
        # The observer comes first, so that one policy serves every seat.
        players = len(view.hand_sizes)
        width = self.seat_values * players
        values[:0] = [0] * width  # Filling it by slices makes a step 5% faster than zip does.
        for place in range(players):
            values[place:width:players] = self.seat_features(view, (view.player + place) % players)
        if max(values) > LARGEST_FEATURE:
            values = [min(value, LARGEST_FEATURE) for value in values]
        counts.fromlist(values)
        mask = bytearray(self.actions(players))
        for number in numbers:
            mask[number] = 1
        return {
            "observation": np.frombuffer(counts, _INT16),
            "action_mask": np.frombuffer(mask, _INT8),
        }

    @abstractmethod
    def seat_features(self, view: Any, seat: int) -> tuple[int, ...]: ...

    def check_house_rules(self, rules: Iterable[HouseRule]) -> None:
        """Refuse a rule that adds actions or cards, since there are no numbers for them."""
        for rule in rules:
            offers = rule.actions or type(rule).offer is not HouseRule.offer
            if offers or rule.extra_cards():
                added = "actions" if offers else "cards"
                raise RulesError(
                    f"{self.name} cannot encode the house rule {rule.name!r}: it adds "
                    f"{added}, and the environment's spaces are fixed."
                )


@lru_cache(16)  # The discards are the largest pile, and seldom change.
def _counted(pile: Cards, kinds: int) -> bytes:
    counts = _ZERO * kinds
    for card in pile:
        counts[CARD_NUMBERS[card]] += 1
    return counts.tobytes()


class StandIn:
    """Chooses what is done in place of an illegal action, and warns the first time."""

    def __init__(self) -> None:
        self._has_warned = False

    def replace(self, legal: Iterable[int]) -> int:
        if not self._has_warned:
            self._has_warned = True
            warn(
                "An illegal action was replaced with the lowest legal one, so a trainer would "
                "learn from a move that it did not make. Choose by the observation's action_mask, "
                "as MaskablePPO from sb3-contrib does. This is said only once.",
                stacklevel=4,
            )
        return min(legal)


class Episode:
    """The game in play, with the cards that each seat has selected towards its next action."""

    def __init__(self, encoding: Encoding, new_game: Callable[..., Game], zero_sum: bool) -> None:
        self.encoding = encoding
        self._new_game = new_game
        self._zero_sum = flag("zero_sum", zero_sum)
        self._is_seeded = False
        self._stand_in = StandIn()
        self._game: Game | None = None
        self.rng = Random()
        self.forget()

        sample = new_game()
        encoding.check_house_rules(sample.rules.house_rules)
        self.players = sample.players
        self._actions = encoding.actions(sample.players)
        self.agents = [f"player_{seat}" for seat in range(self.players)]
        (size,) = encoding.observation(sample.view(0), (), ())["observation"].shape
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, LARGEST_FEATURE, (size,), np.int16),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.agents
        }
        self.state_space = spaces.Box(0, LARGEST_FEATURE, (size * self.players,), np.int16)

    @property
    def game(self) -> Game:
        if self._game is None:
            raise QuickquashError("There is no game yet. Call reset() first.")
        return self._game

    def check_started(self) -> None:
        """Raise our own error before ``reset``, where PettingZoo would raise AttributeError."""
        _ = self.game

    def reset(self, seed: int | None) -> None:
        # Unseeded, it takes new chance each time, or copies of one environment would deal alike.
        if seed is not None or not self._is_seeded:
            self._is_seeded = seed is not None
            self.rng = Random(None if seed is None else int(seed))
        self._game = self._new_game(seed=self.rng.getrandbits(128))
        self.selected: list[Cards] = [()] * self.players
        self.forget()

    def forget(self) -> None:
        """Views and masks are remembered only while the game stands still."""
        self._views: dict[int, Any] = {}
        self._numbers: dict[int, list[int]] = {}

    def _view(self, seat: int) -> Any:
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def legal_numbers(self, seat: int) -> list[int]:
        """The numbers that the seat's mask allows."""
        if seat not in self._numbers:
            view = self._view(seat)
            legal = self.game.legal_actions(seat)
            try:
                numbers = self.encoding.legal_numbers(view, legal, self.selected[seat])
            except CardError:
                numbers = []
            if not numbers and self.selected[seat]:  # A house rule has spoilt the selection.
                self.selected[seat] = ()
                numbers = self.encoding.legal_numbers(view, legal, ())
            self._numbers[seat] = numbers
        return self._numbers[seat]

    def observe(self, seat: int, may_act: bool = True) -> Observation:
        numbers = self.legal_numbers(seat) if may_act else ()
        return self.encoding.observation(self._view(seat), self.selected[seat], numbers)

    def state(self) -> NDArray[Any]:
        observations = [self.observe(seat, may_act=False) for seat in range(self.players)]
        return np.concatenate([each["observation"] for each in observations])

    def settle(self, seat: int, action: Any) -> tuple[int, dict[str, bool]]:
        """The action that will be taken, and the agent's info."""
        if not self._is_in_range(action):
            raise IllegalActionError(
                ErrorCode.UNKNOWN_ACTION,
                f"An action is a whole number from 0 to {self._actions - 1}, not {quote(action)}.",
            )
        legal = self.legal_numbers(seat)
        number = int(action)
        if number in legal:
            return number, {"illegal_action": False}
        return self._stand_in.replace(legal), {"illegal_action": True}

    def _is_in_range(self, action: Any) -> bool:
        if type(action) is int or isinstance(action, Integral):
            return 0 <= int(action) < self._actions
        return self.action_spaces[self.agents[0]].contains(action)  # It may be a NumPy array.

    def act(self, seat: int, number: int) -> None:
        """Take a legal number. It selects a card, or completes an action of the game."""
        view = self._view(seat)
        selected = self.selected[seat]
        action, after = self.encoding.meaning(view, selected, number)
        if action:
            self.game.apply(seat, action)
            self.forget()
        self.selected[seat] = after
        self._numbers.pop(seat, None)

    def results(self) -> Results:
        """A game that ends at the round limit is truncated, and any other is terminated."""
        outcome = self.game.outcome
        is_cut_short = outcome is not None and outcome.reason is Reason.ROUND_LIMIT
        terminations = dict.fromkeys(self.agents, outcome is not None and not is_cut_short)
        truncations = dict.fromkeys(self.agents, is_cut_short)
        return self._rewards(), terminations, truncations

    def _rewards(self) -> dict[str, float]:
        """1 for a win and -1 for a loss. With ``zero_sum``, each side shares that out."""
        rewards = dict.fromkeys(self.agents, 0.0)
        outcome = self.game.outcome
        if outcome is None or (self._zero_sum and not outcome.losers):
            return rewards
        for side, reward in ((outcome.winners, 1.0), (outcome.losers, -1.0)):
            for seat in side:
                rewards[self.agents[seat]] += reward / len(side) if self._zero_sum else reward
        return rewards
