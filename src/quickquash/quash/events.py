"""What happens in a game of Quash."""

from functools import lru_cache
from typing import Self

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import format_cards
from quickquash.engine.events import BaseEvent, Drew, GameOver, Namer, PlayerLeft
from quickquash.quash.rules import QuashRules
from quickquash.quash.view import QuashView
from quickquash.wording import counted, listed


@attrs.frozen(kw_only=True)
class Started(BaseEvent):
    """A game began. The deal follows."""

    players: int
    rules: QuashRules

    tag = "started"

    def _describe(self, name: Namer) -> str:
        return f"A game of Quash began, with {self.players} players."


@attrs.frozen(kw_only=True)
class Resumed(BaseEvent):
    """In place of the start and the deal, when :meth:`~.QuashGame.from_view` joins mid-game."""

    view: QuashView[int | None]  #: The reader's own.

    tag = "resumed"

    def _describe(self, name: Namer) -> str:
        return f"A game of Quash was taken up after {counted(self.view.rounds_played, 'round')}."


@attrs.frozen(kw_only=True)
class Dealt(BaseEvent):
    """A player got their personal deck."""

    player: int
    count: int
    cards: None = None  #: Nobody sees them, not even their owner.

    tag = "dealt"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} got a deck of {counted(self.count, 'card')}."


@attrs.frozen(kw_only=True)
class Laid(BaseEvent):
    """A player laid a card face down."""

    player: int
    count: int = 1
    card: Card | None  #: ``None`` for every other reader.

    tag = "laid"

    def _seen_by(self, reader: int | None) -> Self:
        return self if reader == self.player else type(self)(player=self.player, card=None)

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} laid {self.card or 'a card'} face down."


@lru_cache(4 * 52)
def laid(player: int, card: Card) -> Laid:
    return Laid(player=player, card=card)


@attrs.frozen(kw_only=True)
class Revealed(BaseEvent):
    """The last card was laid, and all were turned up."""

    round: int  #: Counted from 1.
    cards: tuple[Card | None, ...]  #: By seat; ``None`` for a player who has left.
    loser: int

    tag = "revealed"

    def _describe(self, name: Namer) -> str:
        shown = (f"{name(seat)} showed {card}" for seat, card in enumerate(self.cards) if card)
        return f"Round {self.round}: {listed(shown)}."


@attrs.frozen(kw_only=True)
class TookPile(BaseEvent):
    """The loser put the cards under their deck, in this order."""

    player: int
    cards: tuple[Card, ...]

    tag = "took_pile"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} lost the round and took {format_cards(self.cards)}."


@attrs.frozen(kw_only=True)
class Removed(BaseEvent):
    """The loser's own card went to the discard pile, as ``loser_keeps_own_card`` is off."""

    player: int
    card: Card

    tag = "removed"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} put {self.card} out of the game."


@attrs.frozen(kw_only=True)
class Discarded(BaseEvent):
    """A player put four cards from their hand on the discard pile."""

    player: int
    cards: tuple[Card, ...]

    tag = "discarded"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} discarded {format_cards(self.cards)}."


Event = (
    Started
    | Resumed
    | Dealt
    | Drew
    | Laid
    | Revealed
    | TookPile
    | Removed
    | Discarded
    | PlayerLeft
    | GameOver
)
