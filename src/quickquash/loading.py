"""Loading a save of any game."""

from collections.abc import Iterable
from typing import Any

from quickquash.checks import collection
from quickquash.engine.game import AnyGame, Game, replay
from quickquash.engine.hooks import Hook
from quickquash.quash.game import QuashGame
from quickquash.quicky.game import QuickyGame
from quickquash.serialization.registry import KnownRules, knowing

_MOST_GAMES = 1000


def load(
    text: str | bytes,
    hooks: Iterable[Hook[Any]] = (),
    *,
    games: Iterable[type[Game]] = (),
    house_rules: KnownRules = (),
) -> AnyGame:
    """Replay a save of any game. Nothing is imported or evaluated.

    :param hooks: Must include any hook that the save names.
    :param games: Your own games' classes. Quash and Quicky need no handing in.
    :param house_rules: Your own house rules' classes. Those that ship need no handing in.
    :raises RecordError: If the save cannot be read, or was changed.

    >>> load(QuashGame(players=3).to_json())
    <QuashGame: 3 players, 0 actions, waiting for (0, 1, 2)>
    """
    known: list[type[Game]] = [QuashGame, QuickyGame, *collection("games", games, _MOST_GAMES)]
    with knowing(hooks, house_rules):
        return replay(text, known)
