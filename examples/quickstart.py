"""Check a few combos, then play and narrate one whole game of each kind."""

from quickquash import Game, QuashGame, QuickyGame, describe, explain, quash, quicky
from quickquash.bots import GreedyBot

NAMES = ["Ana", "Bo", "Cy"]


def play(game: Game, leave_out: tuple[type, ...]) -> None:
    bot = GreedyBot(seed=1)
    while (seat := game.current_player) is not None:
        game.apply(seat, bot.choose(game.view(seat)))
    for event in game.events(None):  # None is a spectator, who sees no hidden card.
        if not isinstance(event, leave_out):
            print(" ", describe(event, NAMES))


print("Combos")
for cards in ["Qs Kh Ad 2c 3s", "4d 5c 2s 7h 8d", "4d 5c 7h 8d"]:
    print(" ", explain(cards))

print("\nQuash")
play(QuashGame(players=3, seed=2), leave_out=(quash.Laid, quash.Drew))

print("\nQuicky")
play(QuickyGame(players=3, seed=7), leave_out=(quicky.TurnStarted, quicky.TurnEnded))
