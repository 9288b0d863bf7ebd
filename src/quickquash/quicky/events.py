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
from quickquash.frozen import frozen
from quickquash.quicky.rules import MAX_PLAYERS, QuickyRules
from quickquash.quicky.view import QuickyView
from quickquash.wording import counted


@frozen
class Started(BaseEvent):
    """A game began. The deal follows, and leaves these two piles."""

    players: int
    rules: QuickyRules
    first_player: int
    draw_pile_size: int
    discard_pile: tuple[Card, ...]

    _tag = "started"

    def _describe(self, name: Namer) -> str:
        first = name(self.first_player)
        return f"A game of Quicky began, with {self.players} players, and {first} went first."


@frozen
class Resumed(BaseEvent):
    """In place of the start and the deal, when :meth:`~.QuickyGame.from_view` joins mid-game."""

    view: QuickyView[int | None]  #: The reader's own.

    _tag = "resumed"

    def _describe(self, name: Namer) -> str:
        return f"A game of Quicky was taken up after {counted(sum(self.view.turns_taken), 'turn')}."


class Dealt(PrivateCards):
    """A player got their hand."""

    __slots__ = ()
    _tag = "dealt"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} got {shown(self.cards, self.count)}."


@frozen
class _OnePlayer(BaseEvent):
    player: int


@frozen
class Declared(_OnePlayer):
    """A player said whether they will go out early."""

    going_out: bool

    _tag = "declared"

    def _describe(self, name: Namer) -> str:
        answer = "yes, going out early" if self.going_out else "no, not going out early"
        return f"{name(self.player)} declared {answer}."


class TurnStarted(_OnePlayer):
    """A turn began."""

    __slots__ = ()
    _tag = "turn_started"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} began a turn."


@frozen
class Played(_OnePlayer):
    """A combo went on top of the discard pile, with its first card uppermost."""

    combo: Combo

    _tag = "played"

    def _describe(self, name: Namer) -> str:
        combo = self.combo
        return f"{name(self.player)} played {kind_phrase(combo.kind)}: {format_cards(combo)}."


@frozen
class _StolenCard(_OnePlayer):
    victim: int
    count: int = 1
    card: Card | None  #: ``None`` for every reader but the thief and the victim.

    def _seen_by(self, reader: int | None) -> Self:
        return self if reader in (self.player, self.victim) else self._hidden()

    def _hidden(self) -> Self:
        hidden: Self = attrs.evolve(cast(Any, self), card=None)
        return hidden


@frozen
class Stole(_StolenCard):
    """A wild went to the discard pile, and a card left the victim's hand. It is in no hand yet."""

    wild: Card

    _tag = "stole"

    def _describe(self, name: Namer) -> str:
        card, victim = self.card or "a card", name(self.victim)
        return f"{name(self.player)} played {self.wild} and stole {card} from {victim}."


class KeptStolen(_StolenCard):
    """The stolen card went into the thief's hand."""

    __slots__ = ()
    _tag = "kept_stolen"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} kept {self.card or 'the stolen card'}."


@frozen
class DiscardedStolen(_OnePlayer):
    """The stolen card went to the discard pile, face up."""

    card: Card

    _tag = "discarded_stolen"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} discarded the stolen {self.card}."


@frozen
class Reshuffled(BaseEvent):
    """The whole discard pile became the draw pile."""

    count: int
    cards: None = None  #: Nobody sees their new order.

    _tag = "reshuffled"

    def _describe(self, name: Namer) -> str:
        return f"The discards were shuffled into a draw pile of {counted(self.count, 'card')}."


@frozen
class TurnEnded(_OnePlayer):
    """A player ended their turn."""

    passed: bool  #: Whether they neither played nor drew, because they could not.

    _tag = "turn_ended"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} {'had to pass' if self.passed else 'ended the turn'}."


@lru_cache(MAX_PLAYERS)
def turn_started(player: int) -> TurnStarted:
    return TurnStarted(player=player)


@lru_cache(2 * MAX_PLAYERS)
def turn_ended(player: int, passed: bool) -> TurnEnded:
    return TurnEnded(player=player, passed=passed)


class Skipped(_OnePlayer):
    """A :class:`Skip` marked this player to miss their next turn."""

    __slots__ = ()
    _tag = "skipped"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} will miss a turn."


class TurnMissed(_OnePlayer):
    """The turn went past a skipped player, who is no longer marked."""

    __slots__ = ()
    _tag = "turn_missed"

    def _describe(self, name: Namer) -> str:
        return f"{name(self.player)} missed a turn."


@frozen
class Reversed(BaseEvent):
    """A :class:`Reverse` turned the order of play round."""

    direction: int  #: The new direction: 1 or -1.

    _tag = "reversed"

    def _describe(self, name: Namer) -> str:
        return "The order of play was reversed."


class ForcedToDraw(PrivateCards):
    """A :class:`ForceDraw` gave a player cards. A reshuffle splits it into two of these."""

    __slots__ = ()
    _tag = "forced_to_draw"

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
