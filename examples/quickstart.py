"""Check a few combos, then play and narrate one whole game of each kind."""

import random

from quickquash import Game, QuashGame, QuickyGame, describe, explain, quash, quicky

rng = random.Random(1)


def narrate(game: Game) -> None:
    for event in game.events(None):  # None is a spectator, who sees no hidden card.
        if not isinstance(event, quash.Laid | quash.Drew | quicky.TurnStarted | quicky.TurnEnded):
            print(" ", describe(event))


print("Combos")
for cards in ["Qs Kh Ad 2c 3s", "4d 5c 2s 7h 8d", "7h 7d 7c 8s 8d 8h"]:
    print(" ", explain(cards))

print("\nQuash")
quash_game = QuashGame(players=2, seed=7)
while not quash_game.is_over:
    seat = quash_game.waiting_for[0]
    legal = quash_game.legal_actions(seat)
    quash_game.apply(seat, (legal.of_type(quash.Discard) or legal).sample(rng))
narrate(quash_game)

print("\nQuicky")
quicky_game = QuickyGame(players=3, seed=7)
for seat in range(3):
    quicky_game.apply(seat, quicky.Declare(going_out=False))
while not quicky_game.is_over:
    seat = quicky_game.waiting_for[0]
    quicky_game.apply(seat, quicky_game.legal_actions(seat).sample(rng))
narrate(quicky_game)
