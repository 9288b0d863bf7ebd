"""Crazy Eights as its author might edit it over some weeks."""

from fractions import Fraction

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


@attrs.frozen
class WithOdds(State):
    odds: Fraction = Fraction(1, 2)


def reversing_the_stock(state, action, events):
    return attrs.evolve(state, stock=state.stock[::-1]), events


#: Its state has no JSON form, and the actions of an earlier version do not replay in it.
Unstorable = edited_eights(WithOdds, reversing_the_stock)
