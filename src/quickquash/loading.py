"""Loading a save of either game."""

from collections.abc import Iterable
from typing import Any

from quickquash.engine import record
from quickquash.engine.game import Game
from quickquash.engine.hook import Hook
from quickquash.errors import RecordError
from quickquash.quash.game import QuashGame
from quickquash.quicky.game import QuickyGame
from quickquash.wording import quote


def load(text: str | bytes, hooks: Iterable[Hook[Any]] = ()) -> Game:
    """Replay a save of either game, or raise :class:`RecordError`.

    ``hooks`` must include any hook that the save names. Nothing is imported or evaluated.

    >>> load(QuashGame(players=3).to_json())
    <QuashGame: 3 players, 0 actions, waiting for (0, 1, 2)>
    """
    document = record.read(text)
    for game_type in (QuashGame, QuickyGame):
        if document["game"] == game_type._name:
            return game_type._replay(document, hooks)
    raise RecordError(f"The save is of an unknown game, {quote(document['game'])}.")
