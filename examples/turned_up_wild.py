"""A house rule for Quicky that changes an option after the deal.

To play it, run this in the root of the project:
quickquash play quicky --house-rule examples.turned_up_wild:TurnedUpWild
"""

import attrs

from quickquash import QuickyGame, QuickyRules, describe, describe_rules, kit
from quickquash.kit import Place, Table

TURNED_UP = Place("turned-up card", seen_by="all")


@attrs.frozen
class TurnedUpWild(kit.HouseRule):
    """A card is turned up after the deal. Only its rank and the jokers are wild."""

    name = "turned_up_wild"
    game = "quicky"

    def after_deal(self, table: Table, moment: kit.AfterDeal) -> None:
        for card in table.cards(Place.DRAW_PILE)[:1]:
            table.move(card, Place.DRAW_PILE, TURNED_UP)
            table.set_options(wilds=card.rank.letter if card.rank else "")
            table.say(f"Every {card.name.split()[0]} is wild.")


if __name__ == "__main__":
    game = QuickyGame(seed=1, rules=QuickyRules(house_rules=[TurnedUpWild()]))
    for event in game.events(0):
        print(describe(event, ["Ana", "Bo"]))
    print(describe_rules(game.view(0).rules))
