"""The games that ship, and loading a save of any game."""

from collections.abc import Iterable

from quickquash.checks import collection
from quickquash.engine.extensions import AnyHook, KnownRules, using
from quickquash.engine.game import AnyGame, Game, definition_of
from quickquash.engine.saves.loading import load_game
from quickquash.house_rules import SHIPPED
from quickquash.quash.game import QuashGame
from quickquash.quicky.game import QuickyGame
from quickquash.serialization import registry

_MOST_GAMES = 1000

GAMES: tuple[type[Game], ...] = (QuashGame, QuickyGame)

# Data may name the house rules that ship without the caller passing them in.
registry.register(*SHIPPED, *(action for rule in SHIPPED for action in rule.actions))


def load(
    text: str | bytes,
    hooks: Iterable[AnyHook] = (),
    *,
    games: Iterable[type[Game]] = (),
    house_rules: KnownRules = (),
) -> AnyGame:
    """Load a save of any game. Nothing is imported or evaluated.

    :param hooks: Must include any hook that the save names.
    :param games: The classes of your own games. Quash and Quicky are always known.
    :param house_rules: The classes of your own house rules. Those that ship are always known.
    :raises RecordError: If the save cannot be read, or was changed.

    >>> load(QuashGame(players=3).to_json())
    <QuashGame: 3 players, 0 actions, waiting for (0, 1, 2)>
    """
    with using(hooks, house_rules):
        known = [*GAMES, *collection("games", games, _MOST_GAMES)]
        return load_game(text, {definition_of(each).name: each for each in known})
