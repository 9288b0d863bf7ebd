"""House rules for Quash."""

from collections.abc import Iterator
from itertools import combinations, groupby

import attrs

from quickquash import kit, quash
from quickquash.cards.card import JOKER, Card
from quickquash.kit import Place, Table
from quickquash.quash.view import QuashView


@attrs.frozen
class DiscardTriples(kit.HouseRule):
    """Three cards of one rank may be discarded too."""

    name, game = "discard_triples", "quash"

    def offer(self, view: QuashView) -> Iterator[quash.Discard]:
        for rank, cards in groupby(view.hand, key=lambda card: card.rank):
            if rank:
                yield from map(quash.Discard, combinations(cards, 3))

    def why_not(self, view: QuashView, action: kit.Action) -> str:
        return "A discard is three or four cards of one rank, or four ranks in a row."


@attrs.frozen
class Jokers(kit.HouseRule):
    """The deck has jokers (``count``). A joker is safe, but can never be discarded."""

    name, game = "jokers", "quash"
    count: int = attrs.field(default=2, validator=kit.between(1, 8))

    def extra_cards(self) -> list[Card]:
        return [JOKER] * self.count

    def on_judging(self, table: Table, moment: kit.Judging) -> None:
        seats = [seat for seat in moment.players if seat in table.active]
        table.amend(players=[seat for seat in seats if moment.cards[seat] != JOKER] or seats[:1])


@attrs.frozen
class War(kit.HouseRule):
    """If the losing card ties in rank, the tied players lay again, and the loser takes all.

    The note holds the tied seats for as long as their war is on.
    """

    name, game = "war", "quash"

    def on_taking_pile(self, table: Table, moment: kit.TakingPile) -> None:
        ranks = {seat: card.rank for seat, card in enumerate(moment.cards) if card and card.rank}
        tied = [s for s in table.active if s in ranks and ranks[s] == ranks.get(moment.player)]
        can_lay = all(table.cards(Place.hand(s)) or table.cards(Place.deck(s)) for s in tied)
        table.note = tied if len(tied) > 1 and can_lay else None
        if table.note:
            table.say(f"{' and '.join(['{}'] * len(tied))} tied, and went to war.", *tied)
            table.cancel()

    def on_starting_round(self, table: Table, moment: kit.StartingRound) -> None:
        if tied := [seat for seat in table.note or () if seat in table.active]:
            table.amend(players=tied)

    def on_going_out(self, table: Table, moment: kit.GoingOut) -> None:
        if table.note:
            table.cancel()

    def veto(self, view: QuashView, action: kit.Action) -> str | None:
        is_tied = view.player in view.house.notes.get(self.name, ())
        has_more = view.deck_sizes[view.player] or view.laid_card
        if is_tied and not has_more and action == quash.Discard(view.hand):
            return "You are at war, so you must keep a card to lay."
        return None

    def after_leaving(self, table: Table, moment: kit.AfterLeaving) -> None:
        tied = [seat for seat in table.note or () if seat in table.active]
        # One whose card is already down loses when it is turned up, as the only card shown.
        if len(tied) == 1 < len(table.active) and not table.cards(Place.laid(tied[0])):
            table.then(kit.TakingPile(tied[0]), kit.StartingRound(table.active))
