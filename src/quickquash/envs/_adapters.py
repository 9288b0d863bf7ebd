"""PettingZoo's two interfaces, over an encoded game."""

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv, ParallelEnv

from quickquash import ErrorCode, Game, IllegalActionError, RulesError, describe
from quickquash.envs._encoding import EncodedGame, Observation
from quickquash.wording import quote


class _Adapter:
    def __init__(self, encoded: EncodedGame, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise RulesError(f"render_mode must be None or 'ansi', not {quote(render_mode)}.")
        self._encoded = encoded
        self._rendered = 0
        self.render_mode = render_mode
        self.metadata = {"name": encoded.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = list(encoded.agents)

    @property
    def game(self) -> Game:
        """The game in play. It is the host's: an agent that reads it can cheat."""
        return self._encoded.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._encoded.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._encoded.action_spaces[agent]

    def render(self) -> str | None:
        """What a spectator saw since the last call."""
        if self.render_mode is None:
            return None
        events = self.game.events(None, since=self._rendered)
        self._rendered += len(events)
        return "\n".join(map(describe, events))

    def close(self) -> None:
        """There is nothing to release."""

    def _restart(self, seed: int | None) -> None:
        self._encoded.reset(seed)
        self._rendered = 0
        self.agents = list(self.possible_agents)


class TurnEnv(_Adapter, AECEnv[str, Observation, int | None]):
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._restart(seed)
        self.rewards, self.terminations, self.truncations = self._encoded.results()
        self._cumulative_rewards = dict(self.rewards)
        self.infos = {agent: {} for agent in self.agents}
        self._select_agent()

    def observe(self, agent: str) -> Observation:
        observation = self._encoded.observe(self.possible_agents.index(agent))
        if agent != self.agent_selection:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: int | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(self.agent_selection)
        number, self.infos[self.agent_selection] = self._encoded.settle(seat, action)
        self._encoded.act(seat, number)
        self.rewards, self.terminations, self.truncations = self._encoded.results()
        self._accumulate_rewards()
        if not self.game.is_over and not self._encoded.selected[seat]:
            self._select_agent()

    def _select_agent(self) -> None:
        self.agent_selection = self.possible_agents[self._encoded.rng.choice(self.game.waiting_for)]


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
        if self.game.is_over:
            raise IllegalActionError(ErrorCode.GAME_OVER, "The game is over. Call reset().")
        encoded, seats = self._encoded, range(self.game.players)
        # All are judged by the masks that the agents saw, before any takes effect.
        settled = [encoded.settle(seat, actions.get(self.agents[seat])) for seat in seats]
        for seat in encoded.rng.sample(seats, len(seats)):
            # Another seat's action may have ended the game, or set off a house rule.
            if settled[seat][0] in encoded.legal_numbers(seat):
                encoded.act(seat, settled[seat][0])
        infos = {agent: info for agent, (_, info) in zip(self.agents, settled, strict=True)}
        if self.game.is_over:
            self.agents = []
        return self._observations(), *encoded.results(), infos

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._encoded.observe(s) for s, agent in enumerate(self.possible_agents)}
