"""A house rule of your own for Quash. It knows nothing of war, and yet mixes with it."""

import attrs

from quickquash import Card, QuashGame, QuashView, describe, kit, quash, read_rules
from quickquash.kit import Place, Table


@attrs.frozen
class Give(kit.HouseAction):
    tag = "give"
    card: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class Tribute(kit.HouseRule):
    """Whoever showed the best card gives the loser a card of their choice."""

    name = "tribute"
    game = "quash"
    actions = (Give,)

    def choices(self, view: QuashView, moment: kit.AfterPile) -> list[Give]:
        return [Give(card) for card in view.hand]

    # A war cancels the taking of the pile, so this is heard only once there is a loser.
    def after_pile(self, table: Table[QuashView], moment: kit.AfterPile) -> None:
        shown = {s: card for s, card in enumerate(moment.cards) if card and s != moment.player}
        if shown and moment.player in table.active:
            best = max(shown, key=lambda seat: quash.strength(shown[seat], table.view(None).rules))
            if isinstance(answer := table.ask(best).get(best), Give):
                table.move(answer.card, Place.hand(best), Place.hand(moment.player))


if __name__ == "__main__":
    rules = read_rules('house_rules = ["war", "tribute"]', QuashGame, house_rules=[Tribute])
    game = QuashGame.from_decks(["7h 4c 9d", "7s Kd 3c 5h"], rules=rules)
    for seat, command in [(0, "7h"), (1, "7s"), (0, "4c"), (1, "Kd"), (1, "give 3c")]:
        game.apply(seat, game.parse_command(command))
    for event in game.events(0):
        print(describe(event, ["Ana", "Bo"]))
