"""House rules that empty a hand, or ask a question about an empty one.

Golden saves replay these rules, so what they do must never change.
"""

import attrs

from quickquash import kit


@attrs.frozen
class Leave(kit.HouseAction):
    tag = "leave"

    now: bool


@attrs.frozen
class AskBeforeLeaving(kit.HouseRule):
    """An empty hand is overlooked ``patience`` times. Then its owner is asked whether to leave."""

    name, actions = "ask_before_leaving", (Leave,)

    patience: int = 0

    def choices(self, view, moment):
        return [Leave(False), Leave(True)]

    def on_going_out(self, table, moment):
        self._ask(table, moment.players[0])

    def on_failing(self, table, moment):
        self._ask(table, moment.player)

    def _ask(self, table, seat):
        if (table.note or 0) < self.patience:
            table.note = (table.note or 0) + 1
            table.cancel()
        elif table.ask(seat).get(seat) == Leave(False):
            table.cancel()


@attrs.frozen
class StartEmpty(kit.HouseRule):
    """The last seat starts with no cards."""

    name = "start_empty"

    def after_deal(self, table, moment):
        seat = table.players - 1
        for place in (kit.Place.hand(seat), kit.Place.deck(seat)):
            table.move(table.cards(place), place, kit.Place("kitty"))


@attrs.frozen
class DrawFromNextHand(kit.HouseRule):
    """You draw from the next player's hand."""

    name, game = "draw_from_next_hand", "quicky"

    def on_drawing(self, table, moment):
        table.amend(source=kit.Place.hand(table.view(None).next_player))
