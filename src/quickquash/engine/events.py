"""Events that both games have, and narration for all."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Self

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, format_cards
from quickquash.engine.outcome import Outcome, Reason
from quickquash.errors import QuickquashError
from quickquash.wording import counted, listed, plain, quote

Namer = Callable[[int], str]


class BaseEvent:
    """Something that happened. The log keeps it whole, and hides its secrets on the way out."""

    __slots__ = ()
    tag: ClassVar[str]

    def _seen_by(self, reader: int | None) -> Self:
        return self

    def _describe(self, name: Namer) -> str:
        raise NotImplementedError


def describe(event: BaseEvent, names: Sequence[str] | Mapping[int, str] | None = None) -> str:
    """One English sentence for an event, as plain text. A seat with no name is "Seat 0".

    The wording is for people and may change between releases.

    >>> describe(quicky.Drew(player=1, count=1, cards=None), names=["Ana", "Bo"])
    'Bo drew 1 card.'
    """
    if not isinstance(event, BaseEvent):
        raise QuickquashError(f"describe takes an event, not {quote(event)}.")
    if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
        raise QuickquashError(f"names must be a list or a mapping by seat, not {quote(names)}.")
    by_seat = names if isinstance(names, Mapping) else dict(enumerate(names or ()))
    return event._describe(lambda seat: plain(str(by_seat.get(seat, f"Seat {seat}"))))


def shown(cards: Cards | None, count: int) -> str:
    return format_cards(cards) if cards else counted(count, "card")


@attrs.frozen(kw_only=True)
class PrivateCards(BaseEvent):
    """Cards that went into a hand, which only its owner sees."""

    player: int
    count: int
    cards: tuple[Card, ...] | None  #: ``None`` for every other reader.

    def _seen_by(self, reader: int | None) -> Self:
        if reader == self.player:
            return self
        event_type: Any = type(self)
        hidden: Self = _face_down(event_type, self.player, self.count)
        return hidden


# Events are immutable, so the commonest are built once and shared.
@lru_cache(1024)
def _face_down(event_type: Any, player: int, count: int) -> Any:
    return event_type(player=player, count=count, cards=None)


@attrs.frozen(kw_only=True)
class Drew(PrivateCards):
    """A player drew cards: from their own deck in Quash, from the draw pile in Quicky."""

    tag = "drew"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} drew {shown(self.cards, self.count)}."


def drew_event(player: int, cards: Cards) -> Drew:
    if len(cards) == 1:
        return _drew_one(player, cards[0])
    return Drew(player=player, count=len(cards), cards=cards)


@lru_cache(1024)
def _drew_one(player: int, card: Card) -> Drew:
    return Drew(player=player, count=1, cards=(card,))


_WHY = {
    Reason.WENT_OUT: "by going out",
    Reason.UNDECLARED_EXIT: "went out early after declaring no",
    Reason.FAILED_DECLARATION: "declared yes and did not go out in time",
    Reason.FORFEIT: "forfeited",
    Reason.STALEMATE: "nobody could draw or play",
    Reason.ROUND_LIMIT: "the round limit was reached",
}


@attrs.frozen(kw_only=True)
class PlayerLeft(BaseEvent):
    """A player forfeited or was eliminated. All their cards went out of play, unseen."""

    player: int
    reason: Reason
    count: int

    tag = "player_left"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} {_WHY[self.reason]}, and left the game."


@attrs.frozen(kw_only=True)
class GameOver(BaseEvent):
    """The game ended. This is always the last event."""

    outcome: Outcome

    tag = "game_over"

    def _describe(self, name: Namer) -> str:
        outcome, why = self.outcome, _WHY[self.outcome.reason]
        if outcome.is_draw:
            return f"The game was a draw: {why}."
        won = f"{listed(map(name, outcome.winners))} won"
        if outcome.reason is Reason.WENT_OUT:
            return f"{won} {why}."
        loser = name(outcome.losers[0]) if len(outcome.losers) == 1 else "an opponent"
        return f"{won}, because {loser} {why}."
