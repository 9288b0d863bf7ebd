"""Checking that a reader's transfers add up to that reader's piles."""

from collections import Counter

from quickquash.cards.card import Card
from quickquash.cards.hands import first_lacking
from quickquash.engine.definition import Definition
from quickquash.engine.game import Game, starting_position
from quickquash.engine.places import Place
from quickquash.testing.errors import ensure


def check_transfers(game: Game, reader: int | None) -> None:
    if type(game.definition).transfers is Definition.transfers:
        return
    counts: Counter[Place | None] = Counter()
    arrived: dict[Place, tuple[Card, ...]] = {}
    definition, start = game.definition, starting_position(game)
    if not definition.opening(start, reader):  # No event tells of the deal, so the first view does.
        for pile in definition.view(start, reader).piles():
            counts[pile.place], arrived[pile.place] = pile.count, pile.cards or ()
    for event in game.events(reader):
        for transfer in game.transfers(event):
            source, target = transfer.source, transfer.target
            count = counts[source] if transfer.count is None else transfer.count
            name = type(event).__name__
            ensure(
                not source or count <= counts[source], f"{name} transfers cards that are not there"
            )
            counts[source] -= count
            counts[target] += count
            arrived[target] = (*arrived.get(target, ()), *(transfer.cards or ()))
    piles = {pile.place: pile for pile in game.view(reader).piles()}
    for place in filter(None, {*counts, *piles}):
        if place != Place.out_of_play(place.seat):
            held = piles[place].count if place in piles else 0
            fault = (
                f"transfers leave {counts[place]} cards in the {place.name}, but piles has {held}"
            )
            ensure(counts[place] == held, fault)
    for place, pile in piles.items():
        if pile.cards and place.is_seen_by(reader):
            lacking = first_lacking(arrived.get(place, ()), pile.cards)
            ensure(
                not lacking, f"piles has {lacking} in the {place.name}, but no transfer shows it"
            )
