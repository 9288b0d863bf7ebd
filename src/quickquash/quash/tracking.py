"""A reader's view of standard Quash, from their events alone. The ledger counts the cards."""

from collections.abc import Sequence

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import excluding, in_order
from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.engine.outcome import Outcome
from quickquash.engine.places import Place
from quickquash.house_engine.definition import KnownCards
from quickquash.house_engine.events import HouseEvent
from quickquash.house_engine.fields import rebuilt_as
from quickquash.house_engine.state import NO_HOUSE
from quickquash.quash.events import (
    Dealt,
    Discarded,
    Event,
    Laid,
    Removed,
    Resumed,
    Revealed,
    Started,
    TookPile,
    TurnedUp,
)
from quickquash.quash.options import QuashRules
from quickquash.quash.view import QuashView


@attrs.define(eq=False, repr=False, slots=False)
class _Progress:
    """The fields of the view that do not follow from where the cards are."""

    rules: QuashRules
    active: tuple[int, ...]
    outcome: Outcome | None = None
    rounds_played: int = 0
    last_round: tuple[Card | None, ...] = ()
    last_loser: int | None = None

    def follow(self, event: Event) -> None:
        match event:
            case Revealed():
                self.rounds_played, self.last_round = event.round, event.cards
                self.last_loser = event.loser
            case PlayerLeft():
                self.active = excluding(self.active, event.player)
            case GameOver():
                self.outcome = event.outcome
            case Dealt() | Drew() | Laid() | TookPile() | Removed() | Discarded():
                pass
            case _:
                impossible: Started | Resumed | TurnedUp | HouseEvent = event
                raise ValueError(f"{impossible.tag} in the middle of a standard game")


def view_after(
    past: Sequence[Event], piles: KnownCards, reader: int | None
) -> QuashView[int | None]:
    if isinstance(first := past[0], Resumed):
        seats, progress = range(len(first.view.hand_sizes)), rebuilt_as(_Progress, first.view)
    else:
        assert isinstance(first, Started)
        seats = range(first.players)
        progress = _Progress(first.rules, tuple(seats))
    for event in past[1:]:
        progress.follow(event)
    has_laid = tuple(bool(piles[Place.laid(seat)]) for seat in seats)
    own = ((), ()) if reader is None else (piles[Place.hand(reader)], piles[Place.laid(reader)])
    return rebuilt_as(
        QuashView,
        progress,
        player=reader,
        hand=in_order(filter(None, own[0])),
        laid_card=next(iter(own[1]), None),
        hand_sizes=tuple(len(piles[Place.hand(seat)]) for seat in seats),
        deck_sizes=tuple(len(piles[Place.deck(seat)]) for seat in seats),
        has_laid=has_laid,
        discard_pile=piles[Place.DISCARD_PILE],
        waiting_for=tuple(s for s in progress.active if not (has_laid[s] or progress.outcome)),
        sitting_out=(),
        house=NO_HOUSE,
    )
