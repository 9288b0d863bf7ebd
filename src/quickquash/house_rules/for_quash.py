"""House rules for Quash."""

from collections.abc import Iterator
from itertools import combinations

import attrs

from quickquash import kit, quash
from quickquash.cards.card import JOKER, Card
from quickquash.house_rules.phrases import blanks, names_or_you
from quickquash.kit import Place, Table
from quickquash.quash.view import QuashView


@attrs.frozen
class DiscardTriples(kit.HouseRule):
    """You may also discard three cards of one rank."""

    name = "discard_triples"
    game = "quash"
    discard_kinds = ("triple",)

    def offer(self, view: QuashView) -> Iterator[quash.Discard]:
        # A hand is sorted, so three of a rank stand together. Four are offered twice, harmlessly.
        for place, third in enumerate(view.hand[2:]):
            if view.hand[place].rank is third.rank and not third.is_joker:
                cards = [card for card in view.hand if card.rank is third.rank]
                yield from map(quash.Discard, combinations(cards, 3))

    def why_not(self, view: QuashView, action: kit.Action) -> str:
        return "A discard is three or four cards of one rank, or four ranks in a row."


@attrs.frozen
class Jokers(kit.HouseRule):
    """``count`` jokers are shuffled into the deck. A joker is safe, but cannot be discarded."""

    name = "jokers"
    game = "quash"
    count: int = attrs.field(default=2, validator=kit.between(1, 8))

    def describe(self) -> str:
        jokers = "a joker" if self.count == 1 else f"{self.count} jokers"
        return (
            f"The deck has {jokers}. A joker never loses to another card, but it cannot be "
            "discarded. If only jokers are shown, the player in the earliest seat loses."
        )

    def extra_cards(self) -> list[Card]:
        return [JOKER] * self.count

    def on_judging(self, table: Table, moment: kit.Judging) -> None:
        if JOKER in moment.cards:
            seats = tuple(seat for seat in moment.players if seat in table.active)
            at_risk = tuple(seat for seat in seats if moment.cards[seat] is not JOKER)
            table.amend(players=at_risk or seats[:1])

    def after_pile(self, table: Table, moment: kit.AfterPile) -> None:
        if moment.cards[moment.player] is JOKER:
            table.say("Only jokers were shown, so the earliest seat lost.", code="only_jokers")
        elif JOKER in moment.cards:
            table.say("A joker is safe, so only the other cards could lose.", code="joker_safe")


def _has_cards(table: Table, seat: int) -> bool:
    return bool(table.cards(Place.hand(seat)) or table.cards(Place.deck(seat)))


def _still_at_war(table: Table) -> tuple[int, ...]:
    """War's note holds the tied seats for as long as a war lasts."""
    if not table.note:
        return ()
    return tuple(seat for seat in table.note if seat in table.active)


@attrs.frozen
class War(kit.HouseRule):
    """If another card has the same rank as the losing card, it is war. The tied players each lay
    another card while the rest wait, and the loser takes the cards of both rounds.

    The note holds the tied seats for as long as their war is on.
    """

    name = "war"
    game = "quash"
    discard_kinds = ()

    def on_taking_pile(self, table: Table, moment: kit.TakingPile) -> None:
        ranks = [card and card.rank for card in moment.cards]
        losing = ranks[moment.player] if ranks else None
        tied = [seat for seat in table.active if losing and ranks[seat] is losing]
        is_war = len(tied) > 1 and all(_has_cards(table, seat) for seat in tied)
        if is_war:
            table.note = tied
            war = "so it is war: they lay again, and the loser takes the whole pile"
            table.say(f"{blanks(tied)} tied for the losing card, {war}.", *tied, code="war")
            table.cancel()
        elif table.note:
            table.note = None

    def after_pile(self, table: Table, moment: kit.AfterPile) -> None:
        ranks = [card and card.rank for card in moment.cards]
        tied = [seat for seat, rank in enumerate(ranks) if rank and ranks.count(rank) > 1]
        if moment.player in tied:
            text = "A war needs another card from each tied player, so suits settled this tie."
            table.say(text, code="no_cards_for_war")
        elif tied:
            table.say("The tie was not for the losing card, so there was no war.", code="safe_tie")

    def describe_status(self, view: QuashView[int | None], words: kit.Words) -> str | None:
        tied = view.house.notes.get(self.name, ())
        if len(tied) < 2 or view.outcome:
            return None
        pile = len(view.house.cards(Place.MIDDLE))
        return f"{names_or_you(tied, view.player, words)} are at war over {pile} cards."

    def on_starting_round(self, table: Table, moment: kit.StartingRound) -> None:
        if tied := _still_at_war(table):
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
        tied = _still_at_war(table)
        # One whose card is already down loses when it is turned up, as the only card shown.
        is_left_alone = len(tied) == 1 and len(table.active) > 1
        if is_left_alone and not table.cards(Place.laid(tied[0])):
            table.then(kit.TakingPile(tied[0]), kit.StartingRound(table.active))
