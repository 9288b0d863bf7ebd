"""Crazy Eights as its author might edit it over some weeks."""

import attrs
from crazy_eights import Action, Eights, EightsView, Event, Rules, State

from quickquash import Game, kit


def edited_eights(state_type=State, after=None, event_types=Event, **methods):
    """``after(state, action, events)`` may change what a step gave. ``methods`` replace others."""

    class Definition(kit.Definition[state_type, Action, event_types, EightsView, Rules]):
        name, player_counts, default_rules = Eights.name, Eights.player_counts, Rules()
        view, saved, places = Eights.view, Eights.saved, Eights.places

        def start(self, players, seed, rules):
            return state_type(*attrs.astuple(Eights().start(players, seed, rules), recurse=False))

        def step(self, state, player, action):
            state, events = Eights().step(state, player, action)
            return after(state, action, events) if after else (state, events)

    class Edited(Game):
        definition = type("Definition", (Definition,), methods)()

    return Edited
