"""Checking that every way to duplicate or rewind a game gives the same game."""

import json
from copy import deepcopy
from functools import partial
from random import Random

from quickquash.cards.card import EVERY_CARD
from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.definition import Definition
from quickquash.engine.events import Event
from quickquash.engine.extensions import hooks_in
from quickquash.engine.game import Game, last_entry
from quickquash.house_engine.options import house_rules_of
from quickquash.messages import from_data, to_data
from quickquash.testing.errors import ensure
from quickquash.testing.transfers import check_transfers

NOT_REPEATABLE = (
    "So your code is not repeatable, which seeds, bots and undo need it to be. Take chance only "
    "from table.shuffled or kit.shuffle, and keep nothing outside the game"
)


def check_duplicates(game: Game, rng: Random) -> None:
    hooks, house_rules = hooks_in(game.rules), house_rules_of(game.rules)
    load = partial(type(game).from_json, hooks=hooks, house_rules=house_rules)
    loaded = load(game.to_json())
    check_same(game, loaded, "loading a save")
    was_replayed = loaded._undo_limit == 0
    ensure(was_replayed, f"replaying the game's save gave another result. {NOT_REPEATABLE}")
    check_same(game, game.copy(), "copy")
    reader = rng.choice([*range(game.players), None])
    view = game.view(reader)
    update = game.update_for(reader)
    sent = json.loads(json.dumps(to_data(update)))
    read = from_data(sent, type(game), hooks=hooks, house_rules=house_rules)
    ensure(read == update, "an update does not read back from its JSON")
    check_transfers(game, reader)
    if type(game.definition).guess is not Definition.guess:
        guess = game.from_view(view, rng.getrandbits(64))
        ensure(guess.view(reader) == view, "from_view gives a game that looks different")
        check_same(guess, load(guess.to_json()), "saving from_view's game")


def check_same(game: Game, twin: Game, how: str) -> None:
    ensure(twin.state == game.state, f"{how} gives another position")
    ensure(twin.history == game.history, f"{how} gives another history")
    for reader in (*range(game.players), None):
        ensure(twin.events(reader) == game.events(reader), f"{how} gives other events")


def take(game: Game, seat: int, action: Action) -> tuple[Event, ...]:
    """Apply or forfeit. The old state must stay as it was, since copies and undo share it."""
    state = last_entry(game).state
    snapshot = deepcopy(state, {id(value): value for value in (*EVERY_CARD, game.rules)})
    events = game.forfeit(seat) if isinstance(action, Forfeit) else game.apply(seat, action)
    ensure(state == snapshot, "step changed the state that it was given")
    return events
