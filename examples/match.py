"""A match of Quicky: the first to win three games, with the first player rotating."""

from itertools import count

from quickquash import QuickyGame, QuickyRules, describe
from quickquash.bots import GreedyBot, play_out
from quickquash.house_rules import ScoreCardsLeft

NAMES = ["Ana", "Bo", "Cy"]
GAMES_TO_WIN = 3
RULES = QuickyRules(house_rules=[ScoreCardsLeft()])

wins = [0] * len(NAMES)
points = [0] * len(NAMES)
for number in count():
    game = QuickyGame(len(NAMES), seed=number, rules=RULES, first_player=number % len(NAMES))
    outcome = play_out(game, [GreedyBot(seat) for seat in range(len(NAMES))])
    print(f"Game {number + 1}: {describe(outcome, NAMES)}")
    for seat, score in enumerate(outcome.scores or ()):
        wins[seat] += seat in outcome.winners
        points[seat] += score
    if max(wins) == GAMES_TO_WIN:
        break

# Points are for cards left in the hand, so fewer points break a tie.
standings = sorted(range(len(NAMES)), key=lambda seat: (-wins[seat], points[seat]))
for seat in standings:
    print(f"{NAMES[seat]}: won {wins[seat]}, with {points[seat]} points against")
print(f"{NAMES[standings[0]]} wins the match.")
