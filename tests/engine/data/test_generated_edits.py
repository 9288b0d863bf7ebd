"""Save under some code, load under other code of the same names, play on, and do it again.

For a long run: python -m tests.engine.data.test_generated_edits LOADS [FIRST_SEED]
"""

import sys
from fractions import Fraction
from itertools import count
from random import Random

import attrs
from crazy_eights import Drew, State
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quickquash import RecordError, describe, load
from quickquash.bots import GreedyBot, RandomBot
from tests.support.audits import readers
from tests.support.generated import generated_game, generated_rule
from tests.support.own_games import edited_eights

EDITS = 4


def play_on(game, bots, rng):
    for _ in range(rng.randrange(6)):
        if game.is_over:
            return
        assert game.waiting_for
        for seat in game.waiting_for:
            assert game.legal_actions(seat)
        seat = rng.choice([seat for seat in range(game.players) if game.legal_actions(seat)])
        view = game.view(seat)
        if seat in game.waiting_for:
            assert all(button.example in view.legal_actions() for button in view.buttons())
            assert view.buttons()
            assert "You must ." not in describe(view)
        if rng.random() < 0.02:
            game.forfeit(seat)
        elif seat in game.waiting_for:
            game.apply(seat, rng.choice(bots).choose(view))
        else:
            game.apply(seat, view.legal_actions().sample(rng))


def check_whole(game, loaded):
    assert loaded.history == game.history
    for reader in readers(game):
        assert loaded.view(reader).piles() == game.view(reader).piles()
        assert loaded.waiting_for == game.waiting_for
        told = [list(map(describe, each.events(reader))) for each in (game, loaded)]
        assert told[0] == told[1]


def edit_rules(seed):
    """Return the number of loads."""
    rng = Random(seed)
    name = rng.choice(["quash", "quicky"])
    names = ["one", "two"][: rng.randint(1, 2)]
    classes = [generated_rule(rng.random(), name, each) for each in names]
    game = generated_game(name, classes, rng)
    bots = [RandomBot(seed)] * 9 + [GreedyBot(seed)]
    for edit in range(EDITS):
        play_on(game, bots, rng)
        text = game.to_json()
        same = load(text, house_rules=classes)
        assert same.state == game.state
        assert edit or same.replay_problem is None
        place = rng.randrange(len(names))
        classes[place] = generated_rule(rng.random(), name, names[place])
        edited = load(text, house_rules=classes)
        check_whole(game, edited)
        game = edited
    play_on(game, bots, rng)
    return 2 * EDITS


def generated_eights(rng):
    """It may gain a field, which may have no JSON form, and its step may do other things."""
    field = rng.choice([None, 0, (1, 2), [1], Fraction(1, 2)])
    members = {"migrate_data": classmethod(without_others)}
    if field is not None:
        name = f"extra_{type(field).__name__}"
        hint = int if field == 0 else tuple[int, ...]
        members |= {"__annotations__": {name: hint}, name: attrs.field(default=field, hash=False)}
    state_type = attrs.frozen(type("Edited", (State,), members))
    change = rng.choice([None, None, turn_the_stock, tell_twice, leave_a_list, count_steps])
    return edited_eights(state_type, change)


def without_others(cls, data):
    return {name: value for name, value in data.items() if name in attrs.fields_dict(cls)}


def turn_the_stock(state, action, events):
    return attrs.evolve(state, stock=state.stock[::-1]), events


def tell_twice(state, action, events):
    return state, [*(event for event in events if isinstance(event, Drew)), *events]


def leave_a_list(state, action, events):
    return attrs.evolve(state, stock=list(state.stock)), events


def count_steps(state, action, events):
    if hasattr(state, "extra_int"):
        state = attrs.evolve(state, extra_int=state.extra_int + 1)
    return state, events


def edit_a_game(seed):
    """The host keeps its last good save. Return the number of loads."""
    rng = Random(seed)
    game_type = edited_eights()
    game = game_type(rng.randint(2, 4), seed=seed)
    kept, loads = game.copy(), 0
    text = game.to_json()
    for _ in range(EDITS):
        play_on(game, [RandomBot(seed)], rng)
        try:
            newer = game.to_json()
        except RecordError as error:
            assert "This game cannot be saved." in str(error)  # noqa: PT017
        else:
            same = load(newer, games=[game_type])
            loads += 1
            assert same.state == game.state
            check_whole(game, same)
            if '"format":2' in newer:  # Format 1 does not outlast an edit.
                text, kept = newer, game.copy()
        game_type = generated_eights(rng)
        game = load(text, games=[game_type])
        loads += 1
        check_whole(kept, game)
    return loads


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 2**32))
@example(7127)  # GreedyBot is asked a question when no rival is left.
@example(1193)  # An action waits behind a question, and its rule loses its act method.
def test_a_game_goes_on_whatever_becomes_of_its_rules(seed):
    assert edit_rules(seed)


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 2**32))
def test_a_users_game_is_saved_so_that_it_opens_or_is_refused(seed):
    assert edit_a_game(seed)


if __name__ == "__main__":
    wanted, first_seed, *_ = *map(int, sys.argv[1:]), 0
    loads = 0
    for seed in count(first_seed):
        try:
            loads += edit_rules(seed) if seed % 4 else edit_a_game(seed)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        if loads >= wanted:
            break
    print(f"{loads:,} loads, with seeds {first_seed} to {seed}")
