"""A game as numbered actions and arrays: the part that every environment shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from quickquash import (
    Card,
    ErrorCode,
    Game,
    HouseRule,
    IllegalActionError,
    Reason,
    RulesError,
    standard_deck,
)
from quickquash.wording import quote

CARDS = standard_deck(jokers=1)
CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)}
_LARGEST_FEATURE = np.iinfo(np.int16).max

Observation = dict[str, NDArray[Any]]


class EncodedGame(ABC):
    """The game in play, with each seat's half-chosen cards."""

    name: str

    def __init__(self, new_game: Callable[..., Game], actions: int) -> None:
        self._new_game = new_game
        self.rng = Random()
        self.reset(None)
        _check_house_rules(self.name, self.game.rules.house_rules)
        self._actions = actions
        self.agents = [f"player_{seat}" for seat in range(self.game.players)]
        shape = self.observe(0)["observation"].shape
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _LARGEST_FEATURE, shape, np.int16),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.agents
        }

    def reset(self, seed: int | None) -> None:
        if seed is not None:
            self.rng = Random(int(seed))
        self.game = self._new_game(seed=self.rng.getrandbits(128))
        self.selected: list[list[Card]] = [[] for _ in range(self.game.players)]

    def observe(self, seat: int) -> Observation:
        mask = np.zeros(self._actions, np.int8)
        mask[self.legal_numbers(seat)] = 1
        features = np.minimum(self.features(seat), _LARGEST_FEATURE).astype(np.int16)
        return {"observation": features, "action_mask": mask}

    def settle(self, seat: int, action: Any) -> tuple[int, dict[str, bool]]:
        """The action that will be taken, and the agent's info."""
        if not self.action_spaces[self.agents[seat]].contains(action):
            raise IllegalActionError(
                ErrorCode.UNKNOWN_ACTION,
                f"An action is a whole number from 0 to {self._actions - 1}, not {quote(action)}.",
            )
        legal = self.legal_numbers(seat)
        is_legal = int(action) in legal
        return int(action) if is_legal else min(legal), {"illegal_action": not is_legal}

    def results(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool]]:
        """Rewards, terminations and truncations."""
        outcome = self.game.outcome
        winners, losers = (outcome.winners, outcome.losers) if outcome else ((), ())
        is_cut_short = outcome is not None and outcome.reason is Reason.ROUND_LIMIT
        return (
            {a: float((s in winners) - (s in losers)) for s, a in enumerate(self.agents)},
            dict.fromkeys(self.agents, outcome is not None and not is_cut_short),
            dict.fromkeys(self.agents, is_cut_short),
        )

    @abstractmethod
    def legal_numbers(self, seat: int) -> list[int]: ...

    @abstractmethod
    def act(self, seat: int, number: int) -> None: ...

    @abstractmethod
    def features(self, seat: int) -> list[int]: ...


def _check_house_rules(name: str, rules: Iterable[HouseRule]) -> None:
    for rule in rules:
        offers = rule.actions or type(rule).offer is not HouseRule.offer
        if offers or rule.extra_cards():
            raise RulesError(
                f"{name} cannot encode the house rule {rule.name!r}: it adds "
                f"{'actions' if offers else 'cards'}, and the environment's spaces are fixed."
            )


def counts(cards: Iterable[Card | None], kinds: int) -> list[int]:
    tally = [0] * kinds
    for card in filter(None, cards):
        tally[CARD_NUMBERS[card]] += 1
    return tally


def from_seat(seat: int, by_seat: Sequence[int]) -> list[int]:
    """The observer first, so that one policy serves every seat."""
    return [*by_seat[seat:], *by_seat[:seat]]
