"""A game as numbered actions and arrays: the part that every environment shares."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from quickquash import Card, HouseRule, LegalActions, RulesError, standard_deck

CARDS = standard_deck(jokers=1)
CARD_NUMBERS = {card: number for number, card in enumerate(CARDS)}
LARGEST_FEATURE = int(np.iinfo(np.int16).max)

Observation = dict[str, NDArray[Any]]
Cards = tuple[Card, ...]


class Encoding(ABC):
    """It goes by one seat's view and half-chosen cards alone, so it can give no secret away."""

    name: ClassVar[str]
    card_kinds: ClassVar[int]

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
        """The piles that are counted before the discards, and the values that follow those."""

    def observation(self, view: Any, selected: Cards, numbers: Iterable[int]) -> Observation:
        piles, values = self.features(view, selected)
        counts = array("h", bytes(2 * self.card_kinds * len(piles)))
        for place, pile in enumerate(piles):
            start = place * self.card_kinds
            for card in pile:
                if card:
                    counts[start + CARD_NUMBERS[card]] += 1
        counts.frombytes(_counted(view.discard_pile, self.card_kinds))
        counts.fromlist(values if max(values) <= LARGEST_FEATURE else [*map(_capped, values)])
        mask = bytearray(self.actions(len(view.hand_sizes)))
        for number in numbers:
            mask[number] = 1
        return {
            "observation": np.frombuffer(counts, np.int16),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def check_house_rules(self, rules: Iterable[HouseRule]) -> None:
        for rule in rules:
            offers = rule.actions or type(rule).offer is not HouseRule.offer
            if offers or rule.extra_cards():
                raise RulesError(
                    f"{self.name} cannot encode the house rule {rule.name!r}: it adds "
                    f"{'actions' if offers else 'cards'}, and the environment's spaces are fixed."
                )


@lru_cache(16)  # The discards are the largest pile, and seldom change.
def _counted(pile: Cards, kinds: int) -> bytes:
    counts = array("h", bytes(2 * kinds))
    for card in pile:
        counts[CARD_NUMBERS[card]] += 1
    return counts.tobytes()


def _capped(value: int) -> int:
    return min(value, LARGEST_FEATURE)


def from_seat(seat: int, *rows: Sequence[int]) -> list[int]:
    """Each row of values by seat with the observer first, so that one policy serves every seat."""
    values: list[int] = []
    for row in rows:
        values += row[seat:]
        values += row[:seat]
    return values
