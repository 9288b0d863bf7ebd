"""The cards that each event of Quicky moves."""

from collections.abc import Iterator

from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.engine.places import Place, Transfer, setting_up, transfer_of
from quickquash.house_engine.events import house_transfers
from quickquash.quicky import events


def transfers(event: events.Event) -> Iterator[Transfer]:
    match event:
        case events.Started():
            yield Transfer(None, Place.DRAW_PILE, event.draw_pile_size, None)
            yield transfer_of(event.discard_pile, None, Place.DISCARD_PILE)
        case events.Resumed():
            yield from setting_up(event.view.piles())
        case events.Dealt():
            yield Transfer(None, Place.hand(event.player), event.count, event.cards)
        case Drew() | events.ForcedToDraw():
            yield Transfer(Place.DRAW_PILE, Place.hand(event.player), event.count, event.cards)
        case events.Played():
            yield transfer_of(event.combo, Place.hand(event.player), Place.DISCARD_PILE)
        case events.Stole():
            yield from (_wild_played(event), _card_stolen(event))
        case events.PlayedWild():
            yield _wild_played(event)
        case events.StoleCard():
            yield _card_stolen(event)
        case events.KeptStolen(player=seat, card=card):
            yield Transfer(Place.stolen(seat), Place.hand(seat), 1, card and (card,))
        case events.DiscardedStolen():
            yield transfer_of([event.card], Place.stolen(event.player), Place.DISCARD_PILE)
        case events.Reshuffled():
            yield Transfer(Place.DISCARD_PILE, Place.DRAW_PILE, event.count, None)
        case PlayerLeft(player=seat):
            yield Transfer(Place.hand(seat), Place.out_of_play(seat), None, None)
            yield Transfer(Place.stolen(seat), Place.out_of_play(None), None, None)
        case events.Declared() | events.TurnStarted() | events.TurnEnded() | GameOver():
            pass
        case events.Skipped() | events.TurnMissed() | events.Reversed():
            pass
        case _:
            yield from house_transfers(event)


def _wild_played(event: events.Stole | events.PlayedWild) -> Transfer:
    return transfer_of([event.wild], Place.hand(event.player), Place.DISCARD_PILE)


def _card_stolen(event: events.Stole | events.StoleCard) -> Transfer:
    cards = (event.card,) if event.card else None
    return Transfer(Place.hand(event.victim), Place.stolen(event.player), 1, cards)
