"""Loading a save of either game."""

from collections.abc import Iterable
from typing import Any

from quickquash.engine.game import Game
from quickquash.engine.hook import Hook
from quickquash.quash.game import QuashGame
from quickquash.quicky.game import QuickyGame


def load(text: str | bytes, hooks: Iterable[Hook[Any]] = ()) -> Game:
    """Replay a save of either game, or raise :class:`RecordError`.

    ``hooks`` must include any hook that the save names. Nothing is imported or evaluated.

    >>> load(QuashGame(players=3).to_json())
    <QuashGame: 3 players, 0 actions, waiting for (0, 1, 2)>
    """
    from quickquash.engine import record  # Slow to import, with json and hashlib.

    game_types: list[type[Game]] = [QuashGame, QuickyGame]
    return record.load(text, game_types, hooks)
