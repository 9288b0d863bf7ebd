import itertools
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import partial

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickquash import (
    IllegalActionError,
    QuashGame,
    QuickyGame,
    QuickyRules,
    RulesError,
    plan_going_out,
    quicky,
)
from quickquash.bots import GreedyBot, RandomBot, SearchBot, play_out, simulate
from tests.support import strategies
from tests.support.tables import do, quash_table, quicky_table


@settings(max_examples=settings().max_examples // 2)
@given(strategies.any_games(), st.integers())
def test_every_bot_plays_legally_under_any_house_rules(game, seed):
    bots = itertools.cycle([GreedyBot(seed), SearchBot(seed, playouts=4), RandomBot(seed)])
    for bot in itertools.islice(bots, 40):
        if not game.is_over:
            seat = game.waiting_for[0]
            assert game.apply(seat, bot.choose(game.view(seat)))


@pytest.mark.parametrize("bot", [RandomBot, GreedyBot, SearchBot])
def test_a_bot_with_nothing_to_do_says_so(bot):
    with pytest.raises(IllegalActionError, match="no legal action"):
        bot(0).choose(QuickyGame().view(1))


def test_greedy_declares_by_its_plan():
    for seed in range(50):
        view = QuickyGame(seed=seed).view(0)
        assert GreedyBot(0).choose(view) == quicky.Declare(plan_going_out(view.hand) is not None)


@pytest.mark.parametrize("bot", [GreedyBot, SearchBot])
@pytest.mark.parametrize("cards", ["9c 9d", "Ks", "3c", "3c 4c 5c 6c 7c", "9c 9d Qh Qd"])
def test_no_bot_walks_into_an_undeclared_exit(bot, cards):
    game, player = quicky_table(cards, "8h Th"), bot(0)
    while game.view(0).turns_taken[0] < 2:
        assert not game.is_over
        if game.waiting_for == (0,):
            game.apply(0, player.choose(game.view(0)))
        else:
            do(game, "draw; end")


@pytest.mark.parametrize("bot", [GreedyBot, SearchBot])
def test_a_bot_robs_one_who_said_yes(bot):
    game = quicky_table("Ks 3c 5d 7h 9s Jc", "Qc Qd Qh 8c 8d 8h", say="ny", draw_pile="Ac Td 4h")
    play_out(game, [bot(0), GreedyBot(0)])
    assert (0, quicky.Steal("Ks", 1)) in game.history


def test_greedy_saves_its_wild_until_just_before_a_promisers_last_turn():
    game = quicky_table("Ks 3c 5d 7h 9s Jc", "Qc Qd Qh 8c 8d 8h", say="ny", draw_pile="Ac Td 4h")
    play_out(game, [GreedyBot(0)] * 2)
    assert [action for seat, action in game.history if seat == 0][1:4] == [
        quicky.Draw(),
        quicky.EndTurn(),
        quicky.Steal("Ks", 1),
    ]


def test_greedy_robs_the_promise_that_falls_due_first():
    game = QuickyGame.from_hands(["9c 9d", "Qc Qd 8c 8d", "Ks 3c 5d 7h"], first_player=1, seed=0)
    do(game, "yes; no; yes; Qc Qd; end")
    assert GreedyBot(0).choose(game.view(2)) == quicky.Steal("Ks", 1)


def test_greedy_times_its_plays_to_go_out_on_the_first_turn_that_it_may():
    game = quicky_table("9c 9d 9h 4c 4d", "3c 5d 7h Jc", draw_pile="4h Ac Td Qs")
    do(game, "draw")
    assert play_out(game, [GreedyBot(0)] * 2).winners == (0,)
    assert game.view(0).turns_taken[1] == 2


@pytest.mark.parametrize(("play", "robs"), [("9c Kd", True), ("9c 9d", False)])
def test_search_robs_a_rival_who_just_spent_a_wild(play, robs):
    game = quicky_table(f"{play} 4c 4d 4h 6c 6d", "Ks 3c 5d 7h Jc", declared_turns=1)
    do(game, f"{play}; end; draw")
    bot = SearchBot(0, playouts=1)
    bot.observe(game.events(1))
    assert (bot.choose(game.view(1)) == quicky.Steal("Ks", 0)) is robs


def test_search_declares_as_greedy_does_and_keeps_a_lone_promise_as_greedy_would():
    for seed in range(60):
        game, search, greedy = QuickyGame(seed=seed), SearchBot(seed), GreedyBot(seed)
        answer = greedy.choose(game.view(0))
        assert search.choose(game.view(0)) == answer
        game.apply(0, answer)
        game.apply(1, quicky.Declare(False))
        while answer.going_out and game.waiting_for == (0,):
            action = greedy.choose(game.view(0))
            assert search.choose(game.view(0)) == action
            game.apply(0, action)


@pytest.mark.parametrize("bot", [GreedyBot, SearchBot])
def test_a_bot_takes_the_win_that_a_steal_offers(bot):
    game = quicky_table("9s 9h 4c", "Ks 3c 5d 7h", draw_pile=None)
    do(game, "9s 9h; end")
    assert bot(0).choose(game.view(1)) == quicky.Steal("Ks", 0)


def test_quash_seats_are_asked_in_random_order():
    winners = [
        play_out(quash_table("3c 3d 3h 3s", "4c 4d 4h 4s"), [GreedyBot(0)] * 2, seed=seed).winners
        for seed in range(100)
    ]
    assert 35 < winners.count((0,)) < 65


@pytest.mark.parametrize(("game", "share"), [(QuashGame, 0.7), (QuickyGame, 0.9)])
def test_greedy_beats_random(game, share):
    assert simulate(game, [GreedyBot, RandomBot], 1000).wins[0] >= 1000 * share


@pytest.mark.slow
@pytest.mark.parametrize("game", [QuashGame, QuickyGame])
def test_greedy_against_itself_seldom_draws(game):
    assert simulate(game, [GreedyBot, GreedyBot], 1000).draws < 20


@pytest.mark.slow
def test_search_is_well_ahead_of_greedy_at_quash():
    with ProcessPoolExecutor(2) as executor:
        report = simulate(QuashGame, [SearchBot, GreedyBot], 60, executor=executor)
    assert report.intervals[0][0] > 0.7


@pytest.mark.slow
def test_search_is_slightly_ahead_of_greedy_at_quicky():
    """The advantage is a few games in a hundred, so it takes thousands of games to show."""
    with ProcessPoolExecutor(2) as executor:
        report = simulate(QuickyGame, [SearchBot, GreedyBot], 2000, seed=2026, executor=executor)
    assert report.intervals[0][0] > 0.5


class Doomed:
    """A user's bot: no seed, one game, and a promise that it never keeps."""

    def choose(self, view):
        wishes = [quicky.Declare(True), quicky.Draw(), quicky.EndTurn()]
        return next(wish for wish in wishes if wish in view.legal_actions())


class Wrong:
    def choose(self, view):
        return None


def test_a_report_counts_by_bot_and_by_seat():
    calls = []
    report = simulate(QuickyGame, [Doomed] * 3, 300, progress=lambda *call: calls.append(call))
    assert attrs.asdict(report) == {
        "games": 300,
        "names": ("Doomed 1", "Doomed 2", "Doomed 3"),
        "wins": (200, 200, 200),
        "wins_by_seat": (0, 300, 300),
        "draws": 0,
        "reasons": {"failed_declaration": 300},
        "lengths": {11: 300},
        "counts": {"said_yes": 900, "said_yes_and_won": 600, "steals": 0, "turns": 1200},
        "combos": {},
        "rows": [],
    }
    assert report.intervals[0] == pytest.approx((0.6115, 0.7176), abs=1e-4)
    assert (report.intervals_by_seat[0][0], report.intervals_by_seat[1][1]) == (0, 1)
    assert "mean 11.0" in str(report)
    assert calls == sorted(set(calls))
    assert calls[-1] == (300, 300)


def test_rows_come_in_order_each_with_the_seed_of_its_game():
    def measure(game):
        kinds = [event.combo.kind for event in game.events(0) if isinstance(event, quicky.Played)]
        return {"hand": game.events(0)[1].cards, "pairs": kinds.count("pair")}

    report = simulate(QuickyGame, [GreedyBot] * 2, 30, measure=measure)
    assert all(QuickyGame(seed=row["seed"]).view(0).hand == row["hand"] for row in report.rows)
    assert sum(row["pairs"] for row in report.rows) == report.combos["pair"]
    assert report.counts["steals"] > 0
    quash = simulate(QuashGame, [GreedyBot] * 2, 3, measure=lambda g: g.view(0).rounds_played)
    assert sum(row["value"] for row in quash.rows) == quash.counts["rounds"]


def test_a_crash_names_the_games_seed():
    with ProcessPoolExecutor(2) as executor, pytest.raises(IllegalActionError) as caught:
        simulate(QuashGame, [Wrong, Wrong], 3, executor=executor)
    seed = simulate(QuashGame, [GreedyBot] * 2, 1, measure=repr).rows[0]["seed"]
    assert caught.value.__notes__ == [f"That was in game 0, whose seed is {seed}."]


def test_draws_are_counted():
    report = simulate(QuickyGame, [Doomed] * 2, 5, rules=QuickyRules(max_rounds=1))
    assert (report.wins, report.draws, report.reasons) == ((0, 0), 5, {"round_limit": 5})


MATCH = partial(
    simulate, QuashGame, [partial(GreedyBot), RandomBot, GreedyBot], 40, seed=3, measure=repr
)


def test_a_process_pool_gives_the_same_report():
    with ProcessPoolExecutor(2) as executor:
        assert MATCH(executor=executor) == MATCH() != MATCH(seed=4)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_report():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        assert MATCH(executor=client.get_executor()) == MATCH()


def test_work_is_submitted_as_it_is_needed_and_cancelled_on_an_error():
    submitted = []

    class Failing(Executor):
        def submit(self, *_):
            submitted.append(Future())
            if len(submitted) == 1:
                submitted[0].set_exception(OSError("worker lost"))
            return submitted[-1]

    with pytest.raises(OSError, match="worker lost"):
        simulate(QuashGame, [RandomBot] * 2, 10**9, executor=Failing())
    assert len(submitted) <= 256
    assert all(future.cancelled() for future in submitted[1:])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate(QuashGame(), [RandomBot] * 2), "game_type"),
        (lambda: simulate(QuashGame, [RandomBot()] * 2), "classes or factories"),
        (lambda: simulate(QuashGame, [RandomBot]), "players"),
        (lambda: simulate(QuashGame, [RandomBot] * 2, 0), "games"),
        (lambda: simulate(QuashGame, [RandomBot] * 2, rules=QuickyRules()), "QuashRules"),
        (lambda: play_out(QuashGame(), [RandomBot()]), "each of 2 seats"),
        (lambda: play_out(QuashGame(), [RandomBot] * 2), "choose method"),
        (lambda: SearchBot(playouts=0), "playouts"),
        (lambda: SearchBot(seconds=0), "seconds"),
        (lambda: simulate(QuashGame, [RandomBot] * 2, measure="length"), "measure"),
    ],
)
def test_an_invalid_argument_is_named_in_the_error(call, cause):
    with pytest.raises(RulesError, match=cause):
        call()
