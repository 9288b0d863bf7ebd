"""A house rule of your own for Quicky: it asks a player to choose several cards."""

from collections.abc import Iterator

import attrs

from quickquash import Card, QuickyGame, QuickyRules, QuickyView, describe, kit
from quickquash.kit import Place, Table


@attrs.frozen
class DiscardDown(kit.HouseAction):
    tag = "discard_down"
    cards: tuple[Card, ...] = attrs.field(converter=kit.to_cards)


@attrs.frozen
class HandLimit(kit.HouseRule):
    """As your turn ends, discard any cards that you choose until you hold ``limit``."""

    name = "hand_limit"
    game = "quicky"
    actions = (DiscardDown,)
    limit: int = attrs.field(default=10, validator=kit.between(1))

    def choices(self, view: QuickyView, moment: kit.EndingTurn) -> Iterator[kit.ChooseCards]:
        if len(view.hand) > self.limit:
            yield kit.ChooseCards(DiscardDown, view.hand, len(view.hand) - self.limit)

    def on_ending_turn(self, table: Table, moment: kit.EndingTurn) -> None:
        if isinstance(answer := table.ask(moment.player).get(moment.player), DiscardDown):
            table.move(answer.cards, Place.hand(moment.player), Place.DISCARD_PILE)


if __name__ == "__main__":
    rules = QuickyRules(hand_size=19, house_rules=[HandLimit()])
    game = QuickyGame(seed=1, rules=rules)
    for command in ("no", "no", "draw", "end"):
        game.apply(game.waiting_for[0], game.parse_command(command))
    print(game.check(0, DiscardDown(game.view(0).hand[:3])))
    for event in game.apply(0, DiscardDown(game.view(0).hand[:10])):
        print(describe(event, ["Ana", "Bo"]))
