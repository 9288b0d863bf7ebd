"""PettingZoo's two interfaces, over an encoded game."""

from typing import Any

from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from quickquash import ErrorCode, Game, IllegalActionError, RulesError, describe
from quickquash.envs._encoding import Episode, Observation
from quickquash.wording import quote

_RENDER_MODES = ("ansi", "human")


class Renderer:
    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise RulesError(
                f"render_mode must be None, 'ansi' or 'human', not {quote(render_mode)}."
            )
        self._episode, self._rendered = episode, 0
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
    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        super().__init__(episode, render_mode)
        self.possible_agents, self.state_space = list(episode.agents), episode.state_space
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
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._restart(seed)
        self.rewards, self.terminations, self.truncations = self._episode.results()
        self._cumulative_rewards = dict(self.rewards)
        self.infos = {agent: {} for agent in self.agents}
        self._select_agent()

    def observe(self, agent: str) -> Observation:
        may_act = bool(self._episode.game) and agent == self.agent_selection
        return self._episode.observe(self._seats[agent], may_act)

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        self._game_in_play()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        return self._episode.game and super().agent_iter(max_iter)

    def step(self, action: int | None) -> None:
        game, episode = self._game_in_play(), self._episode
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
        self.agent_selection = self.possible_agents[
            self._episode.rng.choice(self._episode.game.waiting_for)
        ]


class SimultaneousEnv(_Adapter, ParallelEnv[str, Observation, int]):
    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        self._restart(seed)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, int]
    ) -> tuple[
        dict[str, Observation],
        dict[str, float],
        dict[str, bool],
        dict[str, bool],
        dict[str, dict[str, Any]],
    ]:
        game = self._game_in_play()
        episode, seats = self._episode, range(game.players)
        # All are judged by the masks that the agents saw, before any takes effect.
        settled = [episode.settle(seat, actions.get(self.agents[seat])) for seat in seats]
        for seat in episode.rng.sample(seats, len(seats)):
            # Another seat's action may have ended the game, or set off a house rule.
            if settled[seat][0] in episode.legal_numbers(seat):
                episode.act(seat, settled[seat][0])
        infos = {agent: info for agent, (_, info) in zip(self.agents, settled, strict=True)}
        if game.is_over:
            self.agents = []
        self._show()
        return self._observations(), *episode.results(), infos

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._episode.observe(s) for s, agent in enumerate(self.possible_agents)}
