import hashlib
import subprocess
import sys
import warnings
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as conformance

from quickquash import (
    IllegalActionError,
    QuashGame,
    QuashRules,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    RulesError,
    format_cards,
    quash,
    quicky,
    standard_deck,
)
from quickquash.bots import GreedyBot, RandomBot, simulate
from quickquash.envs import quash_v0, quicky_v0
from quickquash.house_rules import SHIPPED
from tests.support.hooks import MAYHEM
from tests.support.tables import do, lay, quash_table, quicky_table

# Its advice against dict observations does not apply to environments with action masks.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")

HOUSE_RULES = QuickyRules(decks=2, on_failure="eliminate", after_play=MAYHEM)


@pytest.mark.parametrize(
    "make",
    [
        quash_v0.env,
        partial(quash_v0.env, players=4),
        quicky_v0.env,
        partial(quicky_v0.env, players=5, rules=HOUSE_RULES),
    ],
)
def test_pettingzoos_own_tests_pass(make):
    conformance.api_test(make(), num_cycles=300)
    conformance.seed_test(make, num_cycles=100)


@pytest.mark.parametrize("players", [2, 4])
def test_pettingzoos_own_parallel_tests_pass(players):
    make = partial(quash_v0.parallel_env, players=players)
    conformance.parallel_api_test(make(), num_cycles=500)
    conformance.parallel_seed_test(make, num_cycles=100)


# An action space is fixed, so these lists do not grow with the games.
@pytest.mark.parametrize(
    ("module", "actions"),
    [
        (quash_v0, "lay discard"),
        (quicky_v0, "declare play steal keep_stolen discard_stolen draw end_turn"),
    ],
)
def test_masks_lead_to_every_type_of_action_and_rewards_follow_the_outcome(module, actions):
    env, rng, taken = module.env(players=3), np.random.default_rng(0), set()
    for seed in range(12):
        env.reset(seed=seed)
        rewards = {}
        for agent in env.agent_iter():
            observation, rewards[agent], terminated, _, info = env.last()
            assert observation["action_mask"].dtype == np.int8
            assert not info.get("illegal_action")
            env.step(None if terminated else rng.choice(np.flatnonzero(observation["action_mask"])))
        winners = env.game.outcome.winners
        assert rewards == {f"player_{seat}": 1 if seat in winners else -1 for seat in range(3)}
        taken |= {action.tag for _, action in env.game.history}
    assert taken == set(actions.split())


@pytest.mark.parametrize(("module", "kinds"), [(quash_v0, 52), (quicky_v0, 53)])
def test_an_agent_observes_its_own_hand_and_no_other(module, kinds):
    env, deck = module.env(players=3), standard_deck(jokers=1)[:kinds]
    env.reset(seed=0)
    for seat, agent in enumerate(env.agents):
        counts = env.observe(agent)["observation"][: 4 * kinds].reshape(4, kinds)
        assert list(counts[0]) == [env.game.view(seat).hand.count(card) for card in deck]
        assert not counts[1:].any()


def test_an_illegal_action_becomes_the_lowest_legal_one():
    env = quicky_v0.env(render_mode="ansi")
    env.reset(seed=0)
    env.render()
    env.step(5)
    assert env.game.history == ((0, quicky.Declare(False)),)
    assert env.infos["player_0"] == {"illegal_action": True}
    assert env.render() == "Seat 0 said no, and so may not go out early."
    with pytest.raises(IllegalActionError, match="from 0 to 60"):
        env.step(61)
    with pytest.raises(RulesError, match="render_mode"):
        quicky_v0.env(render_mode="rgb_array")


@pytest.mark.parametrize("rule", SHIPPED, ids=lambda rule: rule.name)
def test_a_house_rule_is_played_or_else_refused_by_name(rule):
    is_quash = rule.game != "quicky"
    rules = (QuashRules if is_quash else QuickyRules)(house_rules=[rule()], max_rounds=40)
    make = partial((quash_v0 if is_quash else quicky_v0).env, players=4, rules=rules)
    if rule.name in ("take_discard", "block_steals", "pass_left", "discard_triples", "jokers"):
        with pytest.raises(RulesError, match=f"cannot encode the house rule '{rule.name}'"):
            make()
        return
    conformance.api_test(make(), num_cycles=60)
    if is_quash:
        conformance.parallel_api_test(quash_v0.parallel_env(players=4, rules=rules), num_cycles=100)


def test_what_a_quash_observation_holds():
    game = quash_table("2h 9c Kd", "As 5d 3c 4c 5c 6c Qh", "7h 8h", hand_size=6)
    lay(game, "2h", "As", "7h")
    game.apply(1, quash.Discard("3c 4c 5c 6c"))
    game.apply(1, quash.Lay("5d"))
    game.apply(0, quash.Lay("9c"))
    seen = []
    assert quash_v0.as_bot(lambda each: seen.append(each) or 0).choose(game.view(2)) == quash.Lay(
        "As"
    )
    cards, rest = np.split(seen[0]["observation"], [4 * 52])
    assert piles_in(cards, 52) == ["As 2h 7h 8h", "", "", "3c 4c 5c 6c"]
    assert list(rest) == [4, 1, 1, 0, 0, 0, 0, 1, 1, 27, 7, 4, 1]
    assert list(np.flatnonzero(seen[0]["action_mask"])) == [3, 6, 26, 30]


def test_what_a_quicky_observation_holds():
    game = quicky_table("9c Qh", "Ks 4c 4d", "5d", say="nyn", discard_pile="Td")
    do(game, "draw; end")
    seen, numbers = [], iter([7 + 51, 61])
    bot = quicky_v0.as_bot(lambda each: seen.append(each) or next(numbers))
    assert bot.choose(game.view(1)) == quicky.Steal("Ks", 0)
    cards, rest = np.split(seen[1]["observation"], [4 * 53])
    assert piles_in(cards, 53) == ["4c 4d Ks", "Ks", "", "Td"]
    assert list(rest) == [3, 1, 3, 2, 1, 1, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 5, 0, 0, 0]
    assert list(np.flatnonzero(seen[1]["action_mask"])) == [19, 20, 60, 61]


def piles_in(counts, kinds):
    deck = standard_deck(jokers=1)
    return [format_cards(deck[n] for n in np.flatnonzero(row)) for row in counts.reshape(4, kinds)]


@pytest.mark.slow  # So that CI runs it with the dev extra.
def test_unseeded_copies_deal_different_games():
    supersuit = pytest.importorskip("supersuit", reason="it is in the dev extra")
    vector = supersuit.pettingzoo_env_to_vec_env_v1(quash_v0.parallel_env())
    observations, _ = supersuit.concat_vec_envs_v1(vector, 4).reset()
    assert len({hand.tobytes() for hand in observations["observation"]}) == 8


@pytest.mark.parametrize("module", [quash_v0, quicky_v0])
def test_rendering_state_and_gymnasiums_own_checks(module, capsys):
    conformance.render_test(module.env)
    assert "A game of Qu" in capsys.readouterr().out
    env = module.env()
    env.reset(seed=0)
    assert env.state() in env.state_space
    check_env(module.gymnasium_env([GreedyBot, RandomBot]), skip_render_check=True)


def test_use_before_reset_or_after_the_end_says_to_reset():
    env = quash_v0.env(rules=QuashRules(max_rounds=1))
    calls = [
        env.last,
        env.state,
        env.agent_iter,
        partial(env.step, 0),
        partial(env.observe, "player_0"),
    ]
    for call in (*calls, partial(quash_v0.parallel_env().step, {})):
        with pytest.raises(QuickquashError, match="reset"):
            call()
    env.reset(seed=0)
    for _ in env.agent_iter():
        env.step(None if env.game.is_over else 0)
    for call in (env.last, partial(env.step, None)):
        with pytest.raises(IllegalActionError, match="reset"):
            call()


@pytest.mark.parametrize(("zero_sum", "total"), [(False, 2), (True, 0)])
def test_rewards_can_sum_to_zero(zero_sum, total):
    env = quicky_v0.env(players=4, zero_sum=zero_sum, rules=QuickyRules(declared_turns=1))
    env.reset(seed=0)
    for number in (1, 0, 0, 0, 5, 4):
        env.step(number)
    assert (sum(env.rewards.values()), env.rewards["player_0"]) == (pytest.approx(total), -1)


@pytest.mark.parametrize(("module", "game"), [(quash_v0, QuashGame), (quicky_v0, QuickyGame)])
def test_a_policy_plays_against_bots_in_gymnasium_and_as_a_bot(module, game):
    rng = np.random.default_rng(0)

    def policy(observation):
        return rng.choice(np.flatnonzero(observation["action_mask"]))

    env = module.gymnasium_env([GreedyBot])
    observation, info = env.reset(seed=1)
    is_over = False
    while not is_over:
        assert env.action_masks().tolist() == observation["action_mask"].astype(bool).tolist()
        observation, reward, is_over, _, _ = env.step(policy(observation))
    assert reward == (1 if info["seat"] in env.game.outcome.winners else -1)
    assert simulate(game, [partial(module.as_bot, policy), GreedyBot], 5).games == 5


def test_the_round_limit_truncates():
    env = quash_v0.parallel_env(rules=QuashRules(max_rounds=1))
    env.reset(seed=0)
    _, rewards, terminations, truncations, _ = env.step(dict.fromkeys(env.agents, 104))
    assert [set(d.values()) for d in (rewards, terminations, truncations)] == [{0}, {False}, {True}]
    with pytest.raises(IllegalActionError, match="reset"):
        env.step({})


def test_without_the_extra_the_import_says_what_to_install():
    program = "import sys; sys.modules['pettingzoo'] = None; import quickquash.envs"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "needs the rl extra" in run.stderr.splitlines()[-1]


def episodes(env, seed=None):
    return [env.reset(seed=each)[0]["observation"].tolist() for each in (seed, None, None)]


def test_gymnasiums_generator_decides_the_deals():
    envs = [quicky_v0.gymnasium_env([GreedyBot]) for _ in range(3)]
    for env, seed in zip(envs, (5, 5, 6), strict=True):
        env.np_random = np.random.default_rng(seed)
    first, second, other = map(episodes, envs)
    assert first == second != other
    assert first[0] != first[1]


def test_gymnasiums_seed_repeats_the_episodes():
    env = quicky_v0.gymnasium_env([GreedyBot])
    assert episodes(env) == episodes(env, env.np_random_seed)


def test_a_seed_keeps_its_deals():
    env = quicky_v0.gymnasium_env([GreedyBot])
    digest = hashlib.sha256(str(episodes(env, 5)).encode()).hexdigest()
    assert digest[:12] == "8bc55b7150f5"  # As 0.4.0 dealt them.


@pytest.mark.parametrize(
    "make",
    [
        quash_v0.env,
        quash_v0.parallel_env,
        quicky_v0.env,
        lambda: quicky_v0.gymnasium_env([GreedyBot]),
    ],
)
@pytest.mark.parametrize("seed", [0, 7])
def test_a_seed_may_be_one_of_numpys_integers(make, seed):
    plain, numpys = make(), make()
    plain.reset(seed=seed)
    numpys.reset(seed=np.int64(seed))
    assert plain.unwrapped.game.state == numpys.unwrapped.game.state


def test_an_illegal_action_is_warned_of_once():
    env = quash_v0.gymnasium_env([GreedyBot])
    observation, _ = env.reset(seed=0)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(3):
            observation, *_, info = env.step(observation["action_mask"].argmin())
            assert info["illegal_action"]
    (warning,) = caught
    assert ("action_mask" in str(warning.message), warning.filename) == (True, __file__)
