"""Checking that a game's copies, saves, updates and transfers all give the same game."""

import json
from collections import Counter
from copy import deepcopy
from functools import partial
from random import Random

from quickquash import Card, Forfeit, Game, from_data, to_data
from quickquash.cards.card import EVERY_CARD
from quickquash.cards.hands import first_lacking
from quickquash.engine.extensions import hooks_in
from quickquash.house_engine.rule_set import house_rules_of
from quickquash.kit import Action, Definition, Event, Place
from quickquash.testing.errors import ensure

NOT_REPEATABLE = (
    "So your code is not repeatable, which seeds, bots and undo need it to be. Take chance only "
    "from table.shuffled or kit.shuffle, and keep nothing outside the game"
)


def check_duplicates(game: Game, rng: Random) -> None:
    """A save, a copy, an update and ``from_view`` must each give this game back."""
    hooks = hooks_in(game.rules)
    house_rules = house_rules_of(game.rules)
    load = partial(type(game).from_json, hooks=hooks, house_rules=house_rules)
    loaded = load(game.to_json())
    check_same(game, loaded, "loading a save")
    problem = loaded.replay_problem
    ensure(
        not problem, f"replaying the game's save gave another result. {problem} {NOT_REPEATABLE}"
    )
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
    """The two must have the same position, history and events. ``how`` made the second."""
    ensure(twin.state == game.state, f"{how} gives another position")
    ensure(twin.history == game.history, f"{how} gives another history")
    for reader in (*range(game.players), None):
        ensure(twin.events(reader) == game.events(reader), f"{how} gives other events")


def take(game: Game, seat: int, action: Action) -> tuple[Event, ...]:
    """Apply or forfeit. The old state must stay as it was, since copies and undo share it."""
    state = game._now.state
    snapshot = deepcopy(state, {id(value): value for value in (*EVERY_CARD, game.rules)})
    events = game.forfeit(seat) if isinstance(action, Forfeit) else game.apply(seat, action)
    ensure(state == snapshot, "step changed the state that it was given")
    return events


def check_transfers(game: Game, reader: int | None) -> None:
    """Following each event's transfers must lead to the piles that the reader sees."""
    if type(game.definition).transfers is Definition.transfers:
        return
    counts: Counter[Place | None] = Counter()
    arrived: dict[Place, tuple[Card, ...]] = {}
    definition = game.definition
    start = game._origin.start
    if not definition.opening(start, reader):  # No event tells of the deal, so the first view does.
        for pile in definition.view(start, reader).piles():
            counts[pile.place] = pile.count
            arrived[pile.place] = pile.cards or ()
    for event in game.events(reader):
        for transfer in game.transfers(event):
            source = transfer.source
            target = transfer.target
            count = counts[source] if transfer.count is None else transfer.count
            name = type(event).__name__
            if source:
                ensure(count <= counts[source], f"{name} transfers cards that are not there")
            counts[source] -= count
            counts[target] += count
            arrived[target] = (*arrived.get(target, ()), *(transfer.cards or ()))
    piles = {pile.place: pile for pile in game.view(reader).piles()}
    for place in filter(None, {*counts, *piles}):
        if place != Place.out_of_play(place.seat):
            held = piles[place].count if place in piles else 0
            left = counts[place]
            fault = f"transfers leave {left} cards in the {place.name}, but piles has {held}"
            ensure(left == held, fault)
    for place, pile in piles.items():
        if pile.cards and place.is_seen_by(reader):
            lacking = first_lacking(arrived.get(place, ()), pile.cards)
            fault = f"piles has {lacking} in the {place.name}, but no transfer shows it"
            ensure(not lacking, fault)
