"""House rules at all three levels: an option, a new combo, and code."""

from collections.abc import Mapping

from quickquash import (
    Card,
    Combo,
    ComboKind,
    Hook,
    Pattern,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    QuickyView,
    describe,
    quash,
    quicky,
)
from quickquash.bots import GreedyBot, play_out


def quads_bite(combo: Combo, view: QuickyView) -> list[quicky.Effect]:
    """A quadruple makes the next player draw two."""
    return [quicky.ForceDraw(view.next_player, 2)] if combo.kind == ComboKind.QUADRUPLE else []


def highest_loses(cards: Mapping[int, Card]) -> int:
    """The highest card takes the pile. In sorting order, that makes kings the worst."""
    return max(cards, key=lambda seat: cards[seat])


QUADS_BITE = Hook("quads-bite/1", quads_bite)
OUR_QUICKY = QuickyRules(
    kinds=set(ComboKind) - {ComboKind.FLUSH},
    patterns=[Pattern("tractor", groups=(2, 2, 2), consecutive=True)],
    after_play=QUADS_BITE,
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

save = game.to_json()  # It holds the hook's name, and never its code.
game = QuickyGame.from_json(save, hooks=[QUADS_BITE])
print("  (saved and resumed)")

print(" ", game.check(1, quicky.Play("3h 5h 6h 7h 9h")))
for event in game.apply(1, quicky.Play("5c 5h 6d 6h 7c 7h")):
    print(" ", describe(event))
play_out(game, [GreedyBot(1), GreedyBot(2)])
print("  ...", describe(game.events(None)[-1]))

print("Quash: the highest card loses")
rules = QuashRules(judge=Hook("highest-loses/1", highest_loses))
upside_down = QuashGame.from_decks(["Kh", "3c"], rules=rules)
upside_down.apply(0, quash.Lay("Kh"))
for happening in upside_down.apply(1, quash.Lay("3c")):
    print(" ", describe(happening))
