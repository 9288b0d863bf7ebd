"""House rules at all three levels: an option, a new combo, and code."""

import attrs

from quickquash import ComboKind, Pattern, describe, kit, quash, quicky
from quickquash.bots import GreedyBot, play_out
from quickquash.quash import QuashGame, QuashRules
from quickquash.quicky import QuickyGame, QuickyRules


@attrs.frozen
class QuadsBite(kit.HouseRule):
    """A quadruple makes the next player draw two."""

    name = "quads_bite"
    game = "quicky"

    def after_play(self, table: kit.Table, moment: kit.AfterPlay) -> None:
        if moment.combo.kind == ComboKind.QUADRUPLE:
            table.draw(table.view(None).next_player, 2)


@attrs.frozen
class HighestLoses(kit.HouseRule):
    """The highest card takes the pile."""

    name = "highest_loses"
    game = "quash"

    def on_judging(self, table: kit.Table, moment: kit.Judging) -> None:
        shown = {card: seat for seat, card in enumerate(moment.cards) if card}
        table.amend(players=[shown[max(shown, key=quash.strength)]])


OUR_QUICKY = QuickyRules(
    kinds=set(ComboKind) - {ComboKind.FLUSH},
    patterns=[Pattern("tractor", groups=(2, 2, 2), consecutive=True)],
    house_rules=[QuadsBite()],
)

print("Quicky: tractors, no flushes, and quadruples that bite")
game = QuickyGame.from_hands(
    ["Qc Qd Qh Qs 3c 9d", "5c 5h 6d 6h 7c 7h 3h 9h"], seed=1, rules=OUR_QUICKY
)
game.apply(0, quicky.Declare(False))
game.apply(1, quicky.Declare(False))
for event in game.apply(0, quicky.Play("Qc Qd Qh Qs")):
    print(" ", describe(event))
game.apply(0, quicky.EndTurn())

save = game.to_json()  # It holds the rule's name, and never its code.
game = QuickyGame.from_json(save, house_rules=[QuadsBite])
print("  (saved and resumed)")

print(" ", game.check(1, quicky.Play("3h 5h 6h 7h 9h")))
for event in game.apply(1, quicky.Play("5c 5h 6d 6h 7c 7h")):
    print(" ", describe(event))
play_out(game, [GreedyBot(1), GreedyBot(2)])
print("  ...", describe(game.events(None)[-1]))

print("Quash: the highest card loses")
rules = QuashRules(house_rules=[HighestLoses()])
upside_down = QuashGame.from_decks(["Kh", "3c"], rules=rules)
upside_down.apply(0, quash.Lay("Kh"))
for happening in upside_down.apply(1, quash.Lay("3c")):
    print(" ", describe(happening))
