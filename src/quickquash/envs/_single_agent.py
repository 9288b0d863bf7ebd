"""One learner among bots, and a learner's policy as a bot."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from quickquash import ErrorCode, Game, IllegalActionError, RulesError, View
from quickquash.bots import Bot
from quickquash.bots.base import Seated
from quickquash.bots.matches import BotMaker, bot_factories
from quickquash.envs._adapters import Renderer
from quickquash.envs._encoding import Cards, Encoding, Episode, Observation
from quickquash.wording import quote

_REPLACED = -1  # Gymnasium's np_random_seed, once np_random has been set.


class PolicyPlayer:
    def __init__(
        self, encoding: Encoding, view_type: type, policy: Callable[[Observation], SupportsIndex]
    ) -> None:
        if not callable(policy):
            raise RulesError(f"policy must be a function of an observation, not {quote(policy)}.")
        self._encoding, self._view_type, self._policy = encoding, view_type, policy

    def choose(self, view: View[Any]) -> Any:
        encoding, legal = self._encoding, view.legal_actions()
        if type(view) is not self._view_type:
            raise RulesError(f"This policy plays {encoding.name}, and was given {quote(view)}.")
        encoding.check_house_rules(view.rules.house_rules)
        selected: Cards = ()
        while numbers := encoding.legal_numbers(view, legal, selected):
            number = int(self._policy(encoding.observation(view, selected, numbers)))
            action, selected = encoding.meaning(
                view, selected, number if number in numbers else min(numbers)
            )
            if action:
                return action
            if not selected:
                break
        raise IllegalActionError(ErrorCode.NO_LEGAL_ACTION, "There is no legal action to choose.")


class AgainstBots(Renderer, gymnasium.Env[Observation, int]):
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
        self._seat, self._is_done = 0, False
        self._bots: dict[int, Seated] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        gymnasium.Env.reset(self, seed=seed)
        # A seed starts our own generator, whose deals must never change, and later resets go on
        # with it. So Gymnasium's gives the seed, unless the caller has put another in its place.
        if seed is None and self.np_random_seed == _REPLACED:
            seed = int(self.np_random.integers(2**63))
        elif seed is None and not self._bots:
            seed = self.np_random_seed
        episode = self._episode
        self._restart(seed)
        self._seat, self._is_done = episode.rng.randrange(episode.players), False
        others = [seat for seat in range(episode.players) if seat != self._seat]
        bots = (maker.make(episode.rng) for maker in self._makers)
        self._bots = {seat: Seated(bot, seat) for seat, bot in zip(others, bots, strict=True)}
        self._let_bots_play(episode.game)
        return episode.observe(self._seat), {"seat": self._seat}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, seat = self._episode, self._seat
        game, info = episode.game, {"illegal_action": False}
        if self._is_done:
            raise IllegalActionError(ErrorCode.GAME_OVER, "The game is over. Call reset().")
        if not game.is_over:  # The bots may have ended it before the learner's first move.
            number, info = episode.settle(seat, action)
            episode.act(seat, number)
        if not episode.selected[seat]:
            self._let_bots_play(game)
        self._is_done, agent = game.is_over, episode.agents[seat]
        rewards, terminations, truncations = episode.results()
        self._show()
        return episode.observe(seat), rewards[agent], terminations[agent], truncations[agent], info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now. sb3-contrib's MaskablePPO asks for this."""
        mask: NDArray[np.bool_] = self._episode.observe(self._seat)["action_mask"].astype(bool)
        return mask

    def _let_bots_play(self, game: Game) -> None:
        while (
            not game.is_over and (seat := self._episode.rng.choice(game.waiting_for)) != self._seat
        ):
            self._bots[seat].move(game)
        self._episode.forget()
