"""Run by ``check``, inside Pyodide."""

import sys

import quickquash
from quickquash import QuashGame, QuickquashError, QuickyGame, from_data, load, read_rules, to_data
from quickquash.bots import GreedyBot, RandomBot, play_out

assert sys.platform == "emscripten"
assert quickquash.format_cards(QuickyGame(seed=1).view(0).hand) == "2c 2s 8d 8s Jd Qd Jk"

for game_type, rule in [(QuashGame, "war"), (QuickyGame, "pass_left")]:
    game = game_type(seed=1, rules=read_rules(f'house_rules = ["{rule}"]', game_type))
    play_out(game, [GreedyBot(1), RandomBot(2)])
    assert load(game.to_json()).state == game.state
    assert from_data(to_data(game.update_for(0)), game_type).view == game.view(0)

refusals = []
for read, text in [(load, "[" * 200_000), (read_rules, "a = " + "[" * 50_000)]:
    try:
        read(text)
    except QuickquashError as error:
        refusals.append("nested too deeply" in str(error))
assert refusals == [True, True]

# Freeing a long game must not overflow the stack.
game = QuashGame(seed=0, rules=quickquash.QuashRules(max_rounds=None))
for _ in range(20_000):
    seat = game.waiting_for[0]
    game.apply(
        seat, quickquash.quash.Lay(max(game.state.hands[seat], key=lambda c: (c.rank - 2) % 13))
    )
del game
print(f"quickquash runs in Pyodide, on Python {sys.version.split()[0]}")
