"""What an event is, and the events that games share."""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import ClassVar, Self

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.words import Words
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import counted, listed, plain


class Event(Serializable, ABC):
    """Something that happened. The log stores it with its secrets, and hides them from each reader.

    Make yours with ``@attrs.frozen``, and give it a ``tag``, a :meth:`seen_by` and a
    :meth:`describe`.
    """

    __slots__ = ()
    #: The ``"type"`` of its JSON form.
    tag: ClassVar[str]

    @abstractmethod
    def seen_by(self, reader: int | None) -> Self:
        """The event with whatever that seat, or a spectator (``None``), may not see taken out."""

    @abstractmethod
    def describe(self, words: Words) -> str:
        """A sentence in the past tense, for :func:`~quickquash.describe`."""


class PublicEvent(Event):
    """An event that hides nothing from anyone."""

    __slots__ = ()

    def seen_by(self, reader: int | None) -> Self:
        return self


def shown(words: Words, cards: Cards | None, count: int) -> str:
    """The cards, or else how many there are, for a reader who may not see them."""
    if cards:
        return words.cards(cards)
    return "a card" if count == 1 else counted(count, "card")


@attrs.frozen(kw_only=True)
class PrivateCards(Event):
    """Cards that went into a hand, which only its owner sees."""

    player: int
    count: int
    cards: tuple[Card, ...] | None  #: ``None`` for every other reader.

    def seen_by(self, reader: int | None) -> Self:
        if reader == self.player:
            return self
        return _face_down(type(self), self.player, self.count)  # type: ignore[return-value]


# Events are immutable, so the commonest are built once and shared.
@lru_cache(1024)
def _face_down(event_type: type[PrivateCards], player: int, count: int) -> PrivateCards:
    return event_type(player=player, count=count, cards=None)


@attrs.frozen(kw_only=True)
class Drew(PrivateCards):
    """A player drew cards, from their own deck if they have one, or else from the draw pile."""

    tag = "drew"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} drew {shown(words, self.cards, self.count)}."


def drew_event(player: int, cards: Cards) -> Drew:
    if len(cards) == 1:
        return _drew_one(player, cards[0])
    return Drew(player=player, count=len(cards), cards=cards)


@lru_cache(1024)
def _drew_one(player: int, card: Card) -> Drew:
    return Drew(player=player, count=1, cards=(card,))


#: The end of a sentence about a winner, or about a player who left.
_WHY = {
    Reason.WENT_OUT: "by getting rid of every card",
    Reason.UNDECLARED_EXIT: "went out too early after saying no",
    Reason.FAILED_DECLARATION: "said yes and did not go out in time",
    Reason.FORFEIT: "gave up",
    Reason.STALEMATE: "nobody could draw or play",
    Reason.ROUND_LIMIT: "the round limit was reached",
    Reason.OTHER: "under a house rule",
}


@attrs.frozen(kw_only=True)
class PlayerLeft(PublicEvent):
    """A player forfeited, or was taken out by a rule. All their cards went out of play, unseen."""

    player: int
    reason: Reason
    count: int

    tag = "player_left"

    def describe(self, words: Words) -> str:
        if self.reason in (Reason.STALEMATE, Reason.ROUND_LIMIT, Reason.OTHER):
            return f"{words.name(self.player)} left the game."
        if self.reason is Reason.WENT_OUT:
            return f"{words.name(self.player)} went out, with no cards left."
        return f"{words.name(self.player)} {_WHY[self.reason]}, and left the game."


@attrs.frozen(kw_only=True)
class GameOver(PublicEvent):
    """The game ended. This is always the last event."""

    outcome: Outcome

    tag = "game_over"

    def describe(self, words: Words) -> str:
        sentences = [self._result(words)]
        if places := self.outcome.places:
            order = ", then ".join(map(words.names, places))
            sentences.append(f"The order of finishing was {order}.")
        if scores := self.outcome.scores:
            each = listed(f"{score} for {words.name(seat)}" for seat, score in enumerate(scores))
            sentences.append(f"Scores: {each}.")
        return " ".join(sentences)

    def _result(self, words: Words) -> str:
        """Who won, and why."""
        outcome = self.outcome
        why = plain(outcome.how or "") or _WHY[outcome.reason]
        won = "The game was a draw" if outcome.is_draw else f"{words.names(outcome.winners)} won"
        if outcome.how or outcome.reason is Reason.OTHER:
            return f"{won} {why}."
        if outcome.reason in (Reason.STALEMATE, Reason.ROUND_LIMIT):
            return f"{won}, because {why}."
        if outcome.is_draw:
            return f"{won}."
        if outcome.reason is Reason.WENT_OUT and len(outcome.winners) > 1:
            return f"{won} together."  # In a team, only one of them need have gone out.
        if outcome.reason is Reason.WENT_OUT:
            return f"{won} {why}."
        loser = words.name(outcome.losers[0]) if len(outcome.losers) == 1 else "an opponent"
        return f"{won}, because {loser} {why}."
