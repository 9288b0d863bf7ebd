"""A house rule for Quicky that changes the table and then asks, by way of a follow-up.

To play it, run this in the root of the project:
quickquash play quicky --house-rule examples.steal_back:StealBack
"""

import attrs

from quickquash import QuickyGame, QuickyRules, QuickyView, describe, kit
from quickquash.kit import Place, Table


@attrs.frozen
class Retain(kit.HouseAction):
    tag = "retain"
    wanted: bool

    def button_label(self, view: QuickyView, words: kit.Words) -> str:
        return "Keep it" if self.wanted else "Discard it"


def taken_by(seat: int) -> Place:
    return Place("card taken back", seat, seen_by="owner")


@attrs.frozen
class StealBack(kit.HouseRule):
    """After a steal, the victim takes a random card from the thief, and keeps or discards it."""

    name = "steal_back"
    game = "quicky"
    actions = (Retain,)

    def after_steal(self, table: Table, moment: kit.AfterSteal) -> None:
        hand = Place.hand(moment.player)
        if moment.victim in table.active and table.cards(hand):
            table.move(table.shuffled(table.cards(hand))[0], hand, taken_by(moment.victim))
            table.then(kit.FollowUp("keep", moment.victim))

    def choices(self, view: QuickyView, moment: kit.FollowUp) -> list[Retain]:
        return [Retain(True), Retain(False)]

    def on_follow_up(self, table: Table, moment: kit.FollowUp) -> None:
        seat = moment.player
        assert seat is not None
        is_kept = table.ask(seat)[seat] == Retain(True)
        target = Place.hand(seat) if is_kept else Place.DISCARD_PILE
        table.move(table.cards(taken_by(seat)), taken_by(seat), target)

    def after_leaving(self, table: Table, moment: kit.AfterLeaving) -> None:
        # A leaver's follow-up is dropped, which would leave the card in its pile for ever.
        for seat in moment.players:
            table.move(table.cards(taken_by(seat)), taken_by(seat), Place.out_of_play(seat))


if __name__ == "__main__":
    rules = QuickyRules(house_rules=[StealBack()])
    game = QuickyGame.from_hands(["Ks 9h 4c", "9s 3d 7c"], seed=1, rules=rules)
    for command in ("no", "no", "steal Ks from 1", "keep", "retain yes"):
        game.apply(game.waiting_for[0], game.parse_command(command))
    for event in game.events(1):
        print(describe(event, ["Ana", "Bo"]))
