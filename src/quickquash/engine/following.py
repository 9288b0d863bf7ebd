"""A reader's view, as its fields, kept up from that reader's events."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import in_order


class Follower(SimpleNamespace):
    """Its attributes are a view's fields, with lists for tuples."""

    @classmethod
    def opening(cls, past: Sequence[Any], **fields: Any) -> "Follower":
        """``fields`` are the game's own, as they are before the deal."""
        first = past[0]
        if first.tag == "resumed":
            fields = attrs.asdict(first.view, recurse=False)
        else:
            dealt = [e.player for e in past if e.tag in ("dealt", "drew") and e.cards]
            seats = range(first.players)
            fields |= {"player": dealt[0] if dealt else None, "rules": first.rules, "outcome": None}
            fields |= {"hand": (), "hand_sizes": (0,) * len(seats), "active": tuple(seats)}
        return cls(**{k: list(v) if type(v) is tuple else v for k, v in fields.items()})

    def gain(self, seat: int, count: int, cards: Sequence[Card | None] | None) -> None:
        self.hand_sizes[seat] += count
        if seat == self.player:
            self.hand.extend(cards)

    def lose(self, seat: int, cards: Sequence[Card | None]) -> None:
        self.hand_sizes[seat] -= len(cards)
        for card in cards if seat == self.player else ():
            self.hand.remove(card)

    def discard(self, cards: Sequence[Card]) -> None:
        self.discard_pile[:0] = cards

    def leave(self, seat: int) -> None:
        self.lose(seat, list(self.hand) if seat == self.player else [None] * self.hand_sizes[seat])
        self.active.remove(seat)

    def fields(self, waiting_for: Sequence[int]) -> dict[str, Any]:
        fields = {k: tuple(v) if type(v) is list else v for k, v in vars(self).items()}
        waiting = () if self.outcome else tuple(waiting_for)
        return fields | {"hand": in_order(self.hand), "waiting_for": waiting}
