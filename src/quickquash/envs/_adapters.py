"""The interfaces of PettingZoo and Gymnasium over an encoded game, and a policy as a bot."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from quickquash import ErrorCode, Game, IllegalActionError, RulesError, View, describe
from quickquash.bots import Bot
from quickquash.bots.base import Seated
from quickquash.bots.matches import BotMaker, bot_factories
from quickquash.checks import plain_value
from quickquash.envs._encoding import Cards, Encoding, Episode, Observation, Results, StandIn
from quickquash.wording import quote

_RENDER_MODES = ("ansi", "human")
_Infos = dict[str, dict[str, Any]]
_REPLACED = -1  # Gymnasium's np_random_seed, once np_random has been set.


class Renderer:
    """What every environment has: the game in play, and its story as text."""

    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise RulesError(
                f"render_mode must be None, 'ansi' or 'human', not {quote(render_mode)}."
            )
        self._episode = episode
        self._rendered = 0
        self.render_mode = render_mode
        self.metadata = {
            "name": episode.encoding.name,
            "render_modes": list(_RENDER_MODES),
            "render_fps": 1,
            "is_parallelizable": False,
        }

    @property
    def game(self) -> Game:
        """The game in play. It is the host's, and only to be read: an agent that does can cheat."""
        self._episode.forget()  # In case it is moved all the same.
        return self._episode.game

    def render(self) -> Any:
        """What a spectator saw since the last call: returned for "ansi", printed for "human"."""
        if self.render_mode is None:
            return None
        events = self._episode.game.events(None, since=self._rendered)
        self._rendered += len(events)
        text = "\n".join(map(describe, events))
        if self.render_mode == "human" and text:
            print(text)  # noqa: T201
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _restart(self, seed: int | None) -> None:
        self._episode.reset(seed)
        self._rendered = 0


class _Adapter(Renderer):
    """What PettingZoo's two interfaces share: an agent for each seat, and their spaces."""

    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        super().__init__(episode, render_mode)
        self.possible_agents = list(episode.agents)
        self.state_space = episode.state_space
        self._seats = {agent: seat for seat, agent in enumerate(episode.agents)}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._episode.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._episode.action_spaces[agent]

    def state(self) -> NDArray[Any]:
        """Every seat's observation, one after another, for a central critic."""
        return self._episode.state()

    def _restart(self, seed: int | None) -> None:
        super()._restart(seed)
        self.agents = list(self.possible_agents)

    def _game_in_play(self) -> Game:
        game = self._episode.game
        if not self.agents:
            raise IllegalActionError(ErrorCode.GAME_OVER, "The game is over. Call reset().")
        return game


class TurnEnv(_Adapter, AECEnv[str, Observation, int | None]):
    """PettingZoo's AEC interface. An agent keeps the turn until its selection makes an action."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._restart(seed)
        self.rewards, self.terminations, self.truncations = self._episode.results()
        self._cumulative_rewards = dict(self.rewards)
        self.infos = {agent: {} for agent in self.agents}
        self._select_agent()

    def observe(self, agent: str) -> Observation:
        self._episode.check_started()
        may_act = agent == self.agent_selection
        return self._episode.observe(self._seats[agent], may_act)

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        self._game_in_play()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._episode.check_started()
        return super().agent_iter(max_iter)

    def step(self, action: int | None) -> None:
        game = self._game_in_play()
        episode = self._episode
        if game.is_over:
            if action is not None:
                message = "The game is over. Step with None, or call reset()."
                raise IllegalActionError(ErrorCode.GAME_OVER, message)
            self._was_dead_step(action)
            return
        seat = self._seats[self.agent_selection]
        number, self.infos[self.agent_selection] = episode.settle(seat, action)
        episode.act(seat, number)
        if game.is_over:
            self.rewards, self.terminations, self.truncations = episode.results()
            self._accumulate_rewards()
        elif not episode.selected[seat]:
            self._select_agent()
        self._show()

    def _select_agent(self) -> None:
        seat = self._episode.rng.choice(self._episode.game.waiting_for)
        self.agent_selection = self.possible_agents[seat]


class SimultaneousEnv(_Adapter, ParallelEnv[str, Observation, int]):
    """PettingZoo's parallel interface, in which every agent acts at every step."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        self._restart(seed)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Observation], *Results, _Infos]:
        game = self._game_in_play()
        episode = self._episode
        seats = range(game.players)
        # All are judged by the masks that the agents saw, before any takes effect.
        numbers = {}
        infos = {}
        for seat, agent in enumerate(self.agents):
            numbers[seat], infos[agent] = episode.settle(seat, actions.get(agent))
        for seat in episode.rng.sample(seats, len(seats)):
            # Another seat's action may have ended the game, or set off a house rule.
            if numbers[seat] in episode.legal_numbers(seat):
                episode.act(seat, numbers[seat])
        if game.is_over:
            self.agents = []
        self._show()
        return self._observations(), *episode.results(), infos

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._episode.observe(seat) for agent, seat in self._seats.items()}


class PolicyPlayer:
    """A bot that asks a policy for numbers until they add up to an action of the game."""

    def __init__(
        self, encoding: Encoding, view_type: type, policy: Callable[[Observation], SupportsIndex]
    ) -> None:
        if not callable(policy):
            raise RulesError(f"policy must be a function of an observation, not {quote(policy)}.")
        self._encoding = encoding
        self._view_type = view_type
        self._policy = policy
        self._stand_in = StandIn()

    def choose(self, view: View[Any]) -> Any:
        encoding = self._encoding
        legal = view.legal_actions()
        if type(view) is not self._view_type:
            raise RulesError(f"This policy plays {encoding.name}, and was given {quote(view)}.")
        encoding.check_house_rules(view.rules.house_rules)
        selected: Cards = ()
        while numbers := encoding.legal_numbers(view, legal, selected):
            number = int(self._policy(encoding.observation(view, selected, numbers)))
            if number not in numbers:
                number = self._stand_in.replace(numbers)
            action, selected = encoding.meaning(view, selected, number)
            if action:
                return action
            if not selected:
                break
        raise IllegalActionError(ErrorCode.NO_LEGAL_ACTION, "There is no legal action to choose.")


class AgainstBots(Renderer, gymnasium.Env[Observation, int]):
    """Gymnasium's interface: one learner, with a bot in every other seat."""

    def __init__(
        self,
        episode_for: Callable[[int], Episode],
        bots: Sequence[Callable[..., Bot]],
        render_mode: str | None,
    ) -> None:
        """``episode_for`` takes the number of players."""
        self._makers = [BotMaker(factory) for factory in bot_factories(bots)]
        episode = episode_for(len(self._makers) + 1)
        Renderer.__init__(self, episode, render_mode)
        self.action_space: Any = episode.action_spaces[episode.agents[0]]
        self.observation_space: Any = episode.observation_spaces[episode.agents[0]]
        self._seat = 0
        self._is_done = False
        self._bots: dict[int, Seated] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = plain_value(seed)  # Gymnasium itself refuses NumPy's integers.
        gymnasium.Env.reset(self, seed=seed)
        # A seed starts our own generator, whose deals must never change, and later resets go on
        # with it. So Gymnasium's gives the seed, unless the caller has put another in its place.
        if seed is None and self.np_random_seed == _REPLACED:
            seed = int(self.np_random.integers(2**63))
        elif seed is None and not self._bots:
            seed = self.np_random_seed
        episode = self._episode
        self._restart(seed)
        self._seat = episode.rng.randrange(episode.players)
        self._is_done = False
        others = [seat for seat in range(episode.players) if seat != self._seat]
        bots = (maker.make(episode.rng) for maker in self._makers)
        self._bots = {seat: Seated(bot, seat) for seat, bot in zip(others, bots, strict=True)}
        self._let_bots_play(episode.game)
        return episode.observe(self._seat), {"seat": self._seat}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        seat = self._seat
        game = episode.game
        info = {"illegal_action": False}
        if self._is_done:
            raise IllegalActionError(ErrorCode.GAME_OVER, "The game is over. Call reset().")
        if not game.is_over:  # The bots may have ended it before the learner's first move.
            number, info = episode.settle(seat, action)
            episode.act(seat, number)
        if not episode.selected[seat]:
            self._let_bots_play(game)
        self._is_done = game.is_over
        agent = episode.agents[seat]
        rewards, terminations, truncations = episode.results()
        self._show()
        return episode.observe(seat), rewards[agent], terminations[agent], truncations[agent], info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. sb3-contrib's MaskablePPO asks for this."""
        mask: NDArray[np.bool_] = self._episode.observe(self._seat)["action_mask"].astype(bool)
        return mask

    def _let_bots_play(self, game: Game) -> None:
        while not game.is_over:
            seat = self._episode.rng.choice(game.waiting_for)
            if seat == self._seat:
                break
            self._bots[seat].move(game)
        self._episode.forget()
