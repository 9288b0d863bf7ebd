"""What happens in a game of Quicky."""

from functools import lru_cache
from typing import Any, Self, cast

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import format_cards
from quickquash.combos.combo import Combo, kind_phrase
from quickquash.engine.events import (
    BaseEvent,
    Drew,
    GameOver,
    Namer,
    PlayerLeft,
    PrivateCards,
    shown,
)
from quickquash.quicky.rules import MAX_PLAYERS, QuickyRules
from quickquash.quicky.view import QuickyView
from quickquash.wording import counted


@attrs.frozen(kw_only=True)
class Started(BaseEvent):
    """A game began. The deal follows, and leaves these two piles."""

    players: int
    rules: QuickyRules
    first_player: int
    draw_pile_size: int
    discard_pile: tuple[Card, ...]

    tag = "started"

    def _describe(self, name: Namer) -> str:
        first = name(self.first_player)
        return f"A game of Quicky began, with {self.players} players, and {first} went first."


@attrs.frozen(kw_only=True)
class Resumed(BaseEvent):
    """In place of the start and the deal, when :meth:`~.QuickyGame.from_view` joins mid-game."""

    view: QuickyView[int | None]  #: The reader's own.

    tag = "resumed"

    def _describe(self, name: Namer) -> str:
        return f"A game of Quicky was taken up after {counted(sum(self.view.turns_taken), 'turn')}."


@attrs.frozen(kw_only=True)
class Dealt(PrivateCards):
    """A player got their hand."""

    tag = "dealt"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} got {shown(self.cards, self.count)}."


@attrs.frozen(kw_only=True)
class _OnePlayer(BaseEvent):
    player: int


@attrs.frozen(kw_only=True)
class Declared(_OnePlayer):
    """A player said whether they will go out early."""

    going_out: bool

    tag = "declared"

    def _describe(self, name: Namer) -> str:
        answer = "yes, going out early" if self.going_out else "no, not going out early"
        return f"{name(self.player)} declared {answer}."


@attrs.frozen(kw_only=True)
class TurnStarted(_OnePlayer):
    """A turn began."""

    tag = "turn_started"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} began a turn."


@attrs.frozen(kw_only=True)
class Played(_OnePlayer):
    """A combo went on top of the discard pile, with its first card uppermost."""

    combo: Combo

    tag = "played"

    def _describe(self, name: Namer) -> str:
        combo = self.combo
        return f"{name(self.player)} played {kind_phrase(combo.kind)}: {format_cards(combo)}."


@attrs.frozen(kw_only=True)
class _StolenCard(_OnePlayer):
    victim: int
    count: int = 1
    card: Card | None  #: ``None`` for every reader but the thief and the victim.

    def _seen_by(self, reader: int | None) -> Self:
        return self if reader in (self.player, self.victim) else self._hidden()

    def _hidden(self) -> Self:
        hidden: Self = attrs.evolve(cast(Any, self), card=None)
        return hidden


@attrs.frozen(kw_only=True)
class Stole(_StolenCard):
    """A wild went to the discard pile, and a card left the victim's hand. It is in no hand yet."""

    wild: Card

    tag = "stole"

    def _describe(self, name: Namer) -> str:
        card, victim = self.card or "a card", name(self.victim)
        return f"{name(self.player)} played {self.wild} and stole {card} from {victim}."


@attrs.frozen(kw_only=True)
class KeptStolen(_StolenCard):
    """The stolen card went into the thief's hand."""

    tag = "kept_stolen"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} kept {self.card or 'the stolen card'}."


@attrs.frozen(kw_only=True)
class DiscardedStolen(_OnePlayer):
    """The stolen card went to the discard pile, face up."""

    card: Card

    tag = "discarded_stolen"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} discarded the stolen {self.card}."


@attrs.frozen(kw_only=True)
class Reshuffled(BaseEvent):
    """The whole discard pile became the draw pile."""

    count: int
    cards: None = None  #: Nobody sees their new order.

    tag = "reshuffled"

    def _describe(self, name: Namer) -> str:
        return f"The discards were shuffled into a draw pile of {counted(self.count, 'card')}."


@attrs.frozen(kw_only=True)
class TurnEnded(_OnePlayer):
    """A player ended their turn."""

    passed: bool  #: Whether they neither played nor drew, because they could not.

    tag = "turn_ended"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} {'had to pass' if self.passed else 'ended the turn'}."


@lru_cache(MAX_PLAYERS)
def turn_started(player: int) -> TurnStarted:
    return TurnStarted(player=player)


@lru_cache(2 * MAX_PLAYERS)
def turn_ended(player: int, passed: bool) -> TurnEnded:
    return TurnEnded(player=player, passed=passed)


@attrs.frozen(kw_only=True)
class Skipped(_OnePlayer):
    """A :class:`Skip` marked this player to miss their next turn."""

    tag = "skipped"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} will miss a turn."


@attrs.frozen(kw_only=True)
class TurnMissed(_OnePlayer):
    """The turn went past a skipped player, who is no longer marked."""

    tag = "turn_missed"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} missed a turn."


@attrs.frozen(kw_only=True)
class Reversed(BaseEvent):
    """A :class:`Reverse` turned the order of play round."""

    direction: int  #: The new direction: 1 or -1.

    tag = "reversed"

    def _describe(self, name: Namer) -> str:
        return "The order of play was reversed."


@attrs.frozen(kw_only=True)
class ForcedToDraw(PrivateCards):
    """A :class:`ForceDraw` gave a player cards. A reshuffle splits it into two of these."""

    tag = "forced_to_draw"

    def _describe(self, name: Namer) -> str:
        what = shown(self.cards, self.count) if self.count else "but both piles were empty"
        return f"{name(self.player)} had to draw {what}."


Event = (
    Started
    | Resumed
    | Dealt
    | Declared
    | TurnStarted
    | Drew
    | Played
    | Stole
    | KeptStolen
    | DiscardedStolen
    | Reshuffled
    | TurnEnded
    | Skipped
    | TurnMissed
    | Reversed
    | ForcedToDraw
    | PlayerLeft
    | GameOver
)
