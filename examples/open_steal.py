"""A house rule for Quicky that shows hidden cards to one seat, and then asks about them.

To play it, run this in the root of the project:
quickquash play quicky --house-rule examples.open_steal:OpenSteal
"""

import attrs

from quickquash import Card, QuickyGame, QuickyRules, QuickyView, describe, kit
from quickquash.kit import Place, Table


@attrs.frozen
class Pick(kit.HouseAction):
    tag = "pick"
    card: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class OpenSteal(kit.HouseRule):
    """A thief looks at the victim's hand, and picks the card to steal."""

    name = "open_steal"
    game = "quicky"
    actions = (Pick,)
    hearing_order = 1  # Picking the card ends the moment, so a block must be heard first.

    def choices(self, view: QuickyView, moment: kit.Stealing) -> list[Pick]:
        return [Pick(card) for card in view.house.cards(Place.hand(moment.victim))]

    def on_stealing(self, table: Table, moment: kit.Stealing) -> None:
        thief = moment.player
        hand = Place.hand(moment.victim)
        if isinstance(answer := table.ask(thief, showing=hand).get(thief), Pick):
            table.move(answer.card, hand, Place.stolen(thief))


if __name__ == "__main__":
    rules = QuickyRules(house_rules=[OpenSteal()])
    game = QuickyGame.from_hands(["Ks 9h 4c", "9s 3d 7c"], rules=rules)
    for command in ("no", "no", "steal Ks from 1", "pick 9s", "keep"):
        game.apply(game.waiting_for[0], game.parse_command(command))
    for event in game.events(0):
        print(describe(event, ["Ana", "Bo"]))
