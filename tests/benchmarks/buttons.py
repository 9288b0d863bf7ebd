"""The slowest call of ``view.buttons``, which a front end makes at every change of selection."""

import random

from quickquash import QuashGame, QuashRules, QuickyGame, QuickyRules, standard_deck
from quickquash import house_rules as rules
from tests.benchmarks.workloads import timed
from tests.support.tables import random_move

GAMES = 150
QUASH_RULES = [rules.War(), rules.Jokers(), rules.DiscardTriples()]
QUICKY_RULES = [rules.BlockSteals(), rules.PassLeft(), rules.TakeDiscard(), rules.PenaltyCards()]


def random_game(rng):
    """Four players with few cards, because warnings cost most near the end of a game."""
    is_quash = rng.random() < 0.5
    house = [*(QUASH_RULES if is_quash else QUICKY_RULES), rules.ScoreCardsLeft()]
    house.append(rng.choice([rules.PlayOn(), rules.Teams()]))
    house = rng.sample(house, rng.randrange(len(house) + 1))
    if not is_quash:
        options = QuickyRules(hand_size=rng.choice([2, 7]), max_rounds=20, house_rules=house)
        return QuickyGame(4, seed=rng.getrandbits(32), rules=options)
    cards = rng.sample(standard_deck(), 12)
    decks = [cards[seat::4][: rng.randint(1, 3)] for seat in range(4)]
    return QuashGame.from_decks(decks, rules=QuashRules(max_rounds=20, house_rules=house))


def worst_call():
    rng, worst = random.Random(0), 0
    for _ in range(GAMES):
        game = random_game(rng)
        while not game.is_over:
            seat, action = random_move(game, rng)
            view = game.view(seat)
            selections = [rng.sample(view.hand, min(1, len(view.hand)))]
            # The best of three leaves out pauses that are not the call's own.
            if timed(view.buttons, selections) > worst:
                worst = max(worst, min(timed(view.buttons, selections) for _ in range(3)))
            game.apply(seat, action)
    return worst
