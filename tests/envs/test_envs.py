import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo import test as conformance

from quickquash import (
    IllegalActionError,
    QuashRules,
    QuickyRules,
    RulesError,
    quash,
    quicky,
    standard_deck,
)
from quickquash.envs import quash_v0, quicky_v0
from quickquash.house_rules import SHIPPED
from quickquash.kit import HouseAction
from tests.support.hooks import MAYHEM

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


@pytest.mark.parametrize(
    ("module", "actions"), [(quash_v0, quash.Action), (quicky_v0, quicky.Action)]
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
        taken |= {type(action) for _, action in env.game.history}
    assert taken == set(actions.__args__) - {HouseAction}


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
    assert env.render() == "Seat 0 declared no, not going out early."
    with pytest.raises(IllegalActionError, match="from 0 to 60"):
        env.step(61)
    with pytest.raises(RulesError, match="render_mode"):
        quicky_v0.env(render_mode="human")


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
