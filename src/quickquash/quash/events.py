"""What happens in a game of Quash, and the cards that each event moves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

import attrs

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank
from quickquash.checks import OMIT_DEFAULT
from quickquash.engine import events
from quickquash.engine.events import Drew, GameOver, PlayerLeft, PublicEvent
from quickquash.engine.places import Place, Transfer, setting_up, transfer_of
from quickquash.engine.words import Words
from quickquash.house_engine.definition import ResumeEvent, StartEvent
from quickquash.house_engine.events import HouseEvent, house_transfers
from quickquash.quash.options import MAX_PLAYERS, QuashRules
from quickquash.quash.view import QuashView
from quickquash.wording import counted, listed


@attrs.frozen(kw_only=True)
class Started(StartEvent):
    """A game began. The deal follows."""

    players: int
    rules: QuashRules

    tag = "started"

    def describe(self, words: Words) -> str:
        return f"A game of Quash began, with {self.players} players."


@attrs.frozen(kw_only=True)
class Resumed(ResumeEvent):
    """Replaces the start and the deal, when :meth:`~.QuashGame.from_view` starts mid-game."""

    view: QuashView[int | None]  #: The reader's own.

    tag = "resumed"

    def describe(self, words: Words) -> str:
        return f"A game of Quash was taken up after {counted(self.view.rounds_played, 'round')}."


@attrs.frozen(kw_only=True)
class Dealt(PublicEvent):
    """A player got their personal deck."""

    player: int
    count: int
    cards: None = None  #: Nobody sees them, not even their owner.

    tag = "dealt"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} got a deck of {counted(self.count, 'card')}."


@attrs.frozen(kw_only=True)
class Laid(events.Event):
    """A player laid a card face down."""

    player: int
    count: int = 1
    card: Card | None  #: ``None`` for every other reader.

    tag = "laid"

    def seen_by(self, reader: int | None) -> Self:
        return self if reader == self.player else type(self)(player=self.player, card=None)

    def describe(self, words: Words) -> str:
        card = words.cards(self.card) if self.card else "a card"
        return f"{words.name(self.player)} laid {card} face down."


# Events are immutable, so the commonest are built once and shared.
@lru_cache(MAX_PLAYERS * 52)
def laid(player: int, card: Card) -> Laid:
    return Laid(player=player, card=card)


@attrs.frozen(kw_only=True)
class Revealed(PublicEvent):
    """The last card was laid, and all were turned up."""

    round: int  #: Counted from 1.
    cards: tuple[Card | None, ...]  #: By seat; ``None`` for one who laid none.
    loser: int
    #: Whether a house rule or a ``judge`` chose the loser, so that the cards may not say why.
    by_house_rule: bool = attrs.field(default=False, eq=False, repr=False, metadata=OMIT_DEFAULT)

    tag = "revealed"

    def describe(self, words: Words) -> str:
        why = "" if self.by_house_rule else self._why(words)
        return f"{_showing(self.round, self.cards, words)} {why}".rstrip()

    def _why(self, words: Words) -> str:
        """Said only when the lowest rank does not settle it."""
        lost = self.cards[self.loser] if 0 <= self.loser < len(self.cards) else None
        if lost is None or lost.rank is None:
            return ""
        others = [card for seat, card in enumerate(self.cards) if card and seat != self.loser]
        ranks = {card.rank for card in (lost, *others)}
        reasons = []
        if {Rank.ACE, Rank.TWO} <= ranks:
            if lost.rank is Rank.ACE:
                reasons.append("a two beats an ace")
            elif lost.rank is not Rank.TWO:
                reasons.append("an ace and a two together are safe")
        tied_suits = dict.fromkeys(str(card.suit) for card in others if card.rank is lost.rank)
        if tied_suits:
            reasons.append(f"{lost.suit} rank below {listed(tied_suits)}")
        if not reasons:
            return ""
        return f"{words.cards(lost)} lost, because {', and '.join(reasons)}."


@attrs.frozen(kw_only=True)
class TurnedUp(PublicEvent):
    """In place of :class:`Revealed`, when a house rule steps in before there is a loser.

    The cards go to the middle. A later :class:`TookPile` takes all that lies there.
    """

    round: int  #: Counted from 1.
    cards: tuple[Card | None, ...]  #: By seat; ``None`` for one who laid none.

    tag = "turned_up"

    def describe(self, words: Words) -> str:
        return _showing(self.round, self.cards, words)


def _showing(number: int, cards: tuple[Card | None, ...], words: Words) -> str:
    clauses = []
    for seat, card in enumerate(cards):
        if card:
            clauses.append(f"{words.name(seat)} showed {words.cards(card)}")
    return f"Round {number}: {listed(clauses) or 'nobody showed a card'}."


@attrs.frozen(kw_only=True)
class TookPile(PublicEvent):
    """The loser put the cards under their deck, in this order."""

    player: int
    cards: tuple[Card, ...]

    tag = "took_pile"

    def describe(self, words: Words) -> str:
        cards = words.cards(self.cards) or "nothing"
        return f"{words.name(self.player)} lost the round and took {cards}."


@lru_cache(8192)  # Every pile that two players can make.
def took_pile(player: int, cards: tuple[Card, ...]) -> TookPile:
    return TookPile(player=player, cards=cards)


@attrs.frozen(kw_only=True)
class Removed(PublicEvent):
    """The loser's own card went to the discard pile, as ``loser_keeps_own_card`` is off."""

    player: int
    card: Card

    tag = "removed"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} put {words.cards(self.card)} out of the game."


@attrs.frozen(kw_only=True)
class Discarded(PublicEvent):
    """A player put cards from their hand on the discard pile."""

    player: int
    cards: tuple[Card, ...]

    tag = "discarded"

    def describe(self, words: Words) -> str:
        return f"{words.name(self.player)} discarded {words.cards(self.cards)}."


_Opening = Started | Resumed | Dealt
_OfRounds = Laid | Revealed | TurnedUp | TookPile | Removed
Event = _Opening | _OfRounds | Drew | Discarded | PlayerLeft | GameOver | HouseEvent


def transfers(event: Event) -> Iterator[Transfer]:
    """The cards that an event moves, as far as the event shows them."""
    match event:
        case Resumed():
            yield from setting_up(event.view.piles())
        case Dealt():
            yield Transfer(None, Place.deck(event.player), event.count, None)
        case Drew(player=seat):
            yield Transfer(Place.deck(seat), Place.hand(seat), event.count, event.cards)
        case Laid(player=seat, card=card):
            cards = (card,) if card else None
            yield Transfer(Place.hand(seat), Place.laid(seat), 1, cards)
        case Revealed() | TurnedUp():
            for seat, card in enumerate(event.cards):
                if card:
                    yield transfer_of([card], Place.laid(seat), Place.MIDDLE)
        case TookPile():
            yield transfer_of(event.cards, Place.MIDDLE, Place.deck(event.player))
        case Removed():
            yield transfer_of([event.card], Place.MIDDLE, Place.DISCARD_PILE)
        case Discarded():
            yield transfer_of(event.cards, Place.hand(event.player), Place.DISCARD_PILE)
        case PlayerLeft(player=seat):
            for place in (Place.hand(seat), Place.deck(seat), Place.laid(seat)):
                yield Transfer(place, Place.out_of_play(seat), None, None)
        case Started() | GameOver():
            pass
        case _:
            yield from house_transfers(event)
