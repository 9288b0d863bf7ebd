"""A house rule for Quicky that adds an action, which may be taken out of turn.

To play it, run this in the root of the project:
quickquash play quicky --house-rule examples.jump_in:JumpIn
"""

from collections.abc import Iterator

import attrs

from quickquash import Card, QuickyGame, QuickyRules, QuickyView, describe, kit, quicky
from quickquash.kit import Place, Table


@attrs.frozen
class Jump(kit.HouseAction):
    tag = "jump_in"
    is_public = True
    cards: tuple[Card, ...] = attrs.field(converter=kit.to_cards)


@attrs.frozen
class JumpIn(kit.HouseRule):
    """Out of turn, you may play a pair of the top discard's rank."""

    name = "jump_in"
    game = "quicky"
    actions = (Jump,)

    def offer(self, view: QuickyView) -> Iterator[kit.ChooseCards]:
        if view.player != view.turn and view.phase is quicky.Phase.PLAYING and view.discard_pile:
            rank = view.discard_pile[0].rank
            yield kit.ChooseCards(Jump, [card for card in view.hand if card.rank is rank], 2)

    def act(self, table: Table, player: int, action: Jump) -> None:
        table.move(action.cards, Place.hand(player), Place.DISCARD_PILE)


if __name__ == "__main__":
    rules = QuickyRules(house_rules=[JumpIn()])
    game = QuickyGame.from_hands(["9s 9h 4c", "9c 9d 7c"], rules=rules)
    for seat, command in [(0, "no"), (1, "no"), (0, "play 9s 9h"), (1, "jump in 9c 9d")]:
        game.apply(seat, game.parse_command(command))
    for event in game.events(0):
        print(describe(event, ["Ana", "Bo"]))
