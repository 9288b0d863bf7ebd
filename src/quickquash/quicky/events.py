"""What happens in a game of Quicky, and the cards that each event moves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

import attrs

from quickquash.cards.card import Card
from quickquash.combos.combo import Combo, kind_phrase
from quickquash.engine import events
from quickquash.engine.events import Drew, GameOver, PlayerLeft, PrivateCards, PublicEvent, shown
from quickquash.engine.places import Place, Transfer, setting_up, transfer_of
from quickquash.engine.words import Words
from quickquash.house_engine.definition import ResumeEvent, StartEvent
from quickquash.house_engine.events import HouseEvent, house_transfers
from quickquash.quicky.options import MAX_PLAYERS, QuickyRules
from quickquash.quicky.view import QuickyView
from quickquash.wording import counted


@attrs.frozen(kw_only=True)
class Started(StartEvent):
    """A game began. The deal follows, and leaves these two piles."""

    players: int
    rules: QuickyRules
    first_player: int
    draw_pile_size: int
    discard_pile: tuple[Card, ...]

    tag = "started"

    def describe(self, words: Words) -> str:
        first = words.name(self.first_player)
        return f"A game of Quicky began, with {self.players} players. {first} went first."


@attrs.frozen(kw_only=True)
class Resumed(ResumeEvent):
    """Replaces the start and the deal, when :meth:`~.QuickyGame.from_view` starts mid-game."""

    view: QuickyView[int | None]  #: The reader's own.

    tag = "resumed"

    def describe(self, words: Words) -> str:
        return f"A game of Quicky was taken up after {counted(sum(self.view.turns_taken), 'turn')}."


@attrs.frozen(kw_only=True)
class Dealt(PrivateCards):
    """A player got their hand."""

    tag = "dealt"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} got {shown(words, self.cards, self.count)}."


@attrs.frozen(kw_only=True)
class _OnePlayer(PublicEvent):
    player: int


@attrs.frozen(kw_only=True)
class Declared(_OnePlayer):
    """A player said whether they will go out early."""

    going_out: bool

    tag = "declared"

    def describe(self, words: Words) -> str:
        if self.going_out:
            return f"{words.name(self.player)} said yes, and so must go out early."
        return f"{words.name(self.player)} said no, and so may not go out early."


@attrs.frozen(kw_only=True)
class TurnStarted(_OnePlayer):
    """A turn began."""

    tag = "turn_started"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} began a turn."


@attrs.frozen(kw_only=True)
class Played(_OnePlayer):
    """A combo went on top of the discard pile, with its first card uppermost."""

    combo: Combo

    tag = "played"

    def describe(self, words: Words) -> str:
        kind = kind_phrase(self.combo.kind, len(self.combo))
        return f"{words.name(self.player)} played {kind}: {words.cards(self.combo)}."


@attrs.frozen(kw_only=True)
class _StolenCard(events.Event):
    player: int
    victim: int
    count: int = 1
    card: Card | None  #: ``None`` for every reader but the thief and the victim.

    def seen_by(self, reader: int | None) -> Self:
        return self if reader in (self.player, self.victim) else attrs.evolve(self, card=None)


@attrs.frozen(kw_only=True)
class Stole(_StolenCard):
    """A wild went to the discard pile, and a card left the victim's hand. It is in no hand yet."""

    wild: Card

    tag = "stole"

    def describe(self, words: Words) -> str:
        card = words.cards(self.card) if self.card else "a card"
        victim = words.name(self.victim)
        wild = words.cards(self.wild)
        return f"{words.name(self.player)} played {wild} and stole {card} from {victim}."


@attrs.frozen(kw_only=True)
class PlayedWild(_OnePlayer):
    """The first half of :class:`Stole`, when a house rule steps in: the wild is discarded."""

    victim: int
    wild: Card

    tag = "played_wild"

    def describe(self, words: Words) -> str:
        wild = words.cards(self.wild)
        victim = words.name(self.victim)
        return f"{words.name(self.player)} played {wild} to steal from {victim}."


@attrs.frozen(kw_only=True)
class StoleCard(_StolenCard):
    """The second half of :class:`Stole`, if the steal goes on: a card left the victim's hand."""

    tag = "stole_card"

    def describe(self, words: Words) -> str:
        card = words.cards(self.card) if self.card else "a card"
        return f"{words.name(self.player)} stole {card} from {words.name(self.victim)}."


@attrs.frozen(kw_only=True)
class KeptStolen(_StolenCard):
    """The stolen card went into the thief's hand."""

    tag = "kept_stolen"

    def describe(self, words: Words) -> str:
        card = words.cards(self.card) if self.card else "the stolen card"
        return f"{words.name(self.player)} kept {card}."


@attrs.frozen(kw_only=True)
class DiscardedStolen(_OnePlayer):
    """The stolen card went to the discard pile, face up."""

    card: Card

    tag = "discarded_stolen"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} discarded the stolen card, {words.cards(self.card)}."


@attrs.frozen(kw_only=True)
class Reshuffled(PublicEvent):
    """The whole discard pile became the draw pile."""

    count: int
    cards: None = None  #: Nobody sees their new order.

    tag = "reshuffled"

    def describe(self, words: Words) -> str:
        return f"The discards were shuffled into a draw pile of {counted(self.count, 'card')}."


@attrs.frozen(kw_only=True)
class TurnEnded(_OnePlayer):
    """A player ended their turn."""

    passed: bool  #: Whether they neither played nor drew, because they could not.

    tag = "turn_ended"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} {'had to pass' if self.passed else 'ended the turn'}."


# Events are immutable, so the commonest are built once and shared.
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

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} will miss a turn."


@attrs.frozen(kw_only=True)
class TurnMissed(_OnePlayer):
    """The turn went past a skipped player, who has now missed it."""

    tag = "turn_missed"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} missed a turn."


@attrs.frozen(kw_only=True)
class Reversed(PublicEvent):
    """A :class:`Reverse` turned the order of play round."""

    direction: int  #: The new direction: 1 or -1.

    tag = "reversed"

    def describe(self, words: Words) -> str:
        return "The order of play was reversed."


@attrs.frozen(kw_only=True)
class ForcedToDraw(PrivateCards):
    """A hook or a house rule gave a player cards. A reshuffle in between makes two such events."""

    tag = "forced_to_draw"

    def describe(self, words: Words) -> str:
        what = shown(words, self.cards, self.count) if self.count else "a card, but there was none"
        return f"{words.name(self.player)} had to draw {what}."


_Opening = Started | Resumed | Dealt | Declared
_OfTurns = TurnStarted | TurnEnded | Skipped | TurnMissed | Reversed
_OfCards = Drew | ForcedToDraw | Reshuffled | Played
_OfSteals = Stole | PlayedWild | StoleCard | KeptStolen | DiscardedStolen
Event = _Opening | _OfTurns | _OfCards | _OfSteals | PlayerLeft | GameOver | HouseEvent


def transfers(event: Event) -> Iterator[Transfer]:
    """The cards that an event moves, as far as the event shows them."""
    match event:
        case Started():
            yield Transfer(None, Place.DRAW_PILE, event.draw_pile_size, None)
            yield transfer_of(event.discard_pile, None, Place.DISCARD_PILE)
        case Resumed():
            yield from setting_up(event.view.piles())
        case Dealt():
            yield Transfer(None, Place.hand(event.player), event.count, event.cards)
        case Drew() | ForcedToDraw():
            yield Transfer(Place.DRAW_PILE, Place.hand(event.player), event.count, event.cards)
        case Played():
            yield transfer_of(event.combo, Place.hand(event.player), Place.DISCARD_PILE)
        case Stole():
            yield _wild_played(event)
            yield _card_stolen(event)
        case PlayedWild():
            yield _wild_played(event)
        case StoleCard():
            yield _card_stolen(event)
        case KeptStolen(player=seat, card=card):
            cards = (card,) if card else None
            yield Transfer(Place.stolen(seat), Place.hand(seat), 1, cards)
        case DiscardedStolen():
            yield transfer_of([event.card], Place.stolen(event.player), Place.DISCARD_PILE)
        case Reshuffled():
            yield Transfer(Place.DISCARD_PILE, Place.DRAW_PILE, event.count, None)
        case PlayerLeft(player=seat):
            yield Transfer(Place.hand(seat), Place.out_of_play(seat), None, None)
            yield Transfer(Place.stolen(seat), Place.out_of_play(None), None, None)
        case Declared() | TurnStarted() | TurnEnded() | GameOver():
            pass
        case Skipped() | TurnMissed() | Reversed():
            pass
        case _:
            yield from house_transfers(event)


def _wild_played(event: Stole | PlayedWild) -> Transfer:
    return transfer_of([event.wild], Place.hand(event.player), Place.DISCARD_PILE)


def _card_stolen(event: Stole | StoleCard) -> Transfer:
    cards = (event.card,) if event.card else None
    return Transfer(Place.hand(event.victim), Place.stolen(event.player), 1, cards)
