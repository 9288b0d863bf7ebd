"""The cards that each event of Quash moves."""

from collections.abc import Iterator

from quickquash.engine.events import Drew, GameOver, PlayerLeft
from quickquash.engine.places import Place, Transfer, setting_up, transfer_of
from quickquash.house_engine.events import house_transfers
from quickquash.quash import events
from quickquash.quash.guessing import check_sizes, last_pile_whereabouts


def transfers(event: events.Event) -> Iterator[Transfer]:
    match event:
        case events.Resumed():
            yield from setting_up(event.view.piles())
        case events.Dealt():
            yield Transfer(None, Place.deck(event.player), event.count, None)
        case Drew(player=seat):
            yield Transfer(Place.deck(seat), Place.hand(seat), event.count, event.cards)
        case events.Laid(player=seat, card=card):
            yield Transfer(Place.hand(seat), Place.laid(seat), 1, card and (card,))
        case events.Revealed() | events.TurnedUp():
            for seat, card in enumerate(event.cards):
                if card:
                    yield transfer_of([card], Place.laid(seat), Place.MIDDLE)
        case events.TookPile():
            yield transfer_of(event.cards, Place.MIDDLE, Place.deck(event.player))
        case events.Removed():
            yield transfer_of([event.card], Place.MIDDLE, Place.DISCARD_PILE)
        case events.Discarded():
            yield transfer_of(event.cards, Place.hand(event.player), Place.DISCARD_PILE)
        case PlayerLeft(player=seat):
            for place in (Place.hand(seat), Place.deck(seat), Place.laid(seat)):
                yield Transfer(place, Place.out_of_play(seat), None, None)
        case events.Started() | GameOver():
            pass
        case _:
            yield from house_transfers(event)


def implied_transfers(event: events.Event) -> Iterator[Transfer]:
    """A view of a standard game also tells where the cards of the last round went."""
    if not isinstance(event, events.Resumed) or event.view.rules.house_rules:
        yield from transfers(event)
        return
    view = event.view
    check_sizes(view)
    known, loser = last_pile_whereabouts(view), view.last_loser
    for place, cards in known.items():
        yield from (Transfer(None, place, 1, card and (card,)) for card in cards)
    if loser is not None and Place.hand(loser) in known:
        yield Transfer(Place.hand(loser), Place.laid(loser), int(view.has_laid[loser]), None)
        known[Place.laid(loser)] = []
    yield from setting_up(pile for pile in view.piles() if pile.place not in known)
