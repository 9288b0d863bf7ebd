"""Findings that are not certain faults: code that never ran, and slips that pass in silence.

A rule with such a slip still plays, so each is a warning of ``check_game``, and never an error.
"""

import inspect
import re
from collections.abc import Iterator, Sequence
from random import Random

import attrs

from quickquash import Card, Game, HouseRule, View
from quickquash.engine.events import Event
from quickquash.engine.extensions import is_shipped
from quickquash.engine.places import is_reserved
from quickquash.engine.saves.writing import why_not_stored
from quickquash.house_engine.events import Asked
from quickquash.house_engine.moments import handler_name
from quickquash.house_engine.rule_set import HouseOptions, house_rules_of, rule_set
from quickquash.house_engine.state import HouseState
from quickquash.house_engine.trace import Trace
from quickquash.house_engine.view import HouseView
from quickquash.kit import Action, Definition, HouseAction, Moment, Place
from quickquash.serialization import registry
from quickquash.testing.leaks import cards_named
from quickquash.testing.twins import last_events, state_before, twin_of
from quickquash.wording import closest, listed

# How alike two names must be, from 0 to 1, for one to be taken for a slip for the other. Both are
# high, since a false alarm teaches an author to ignore the true ones.
_SAME_PILE = 0.9
_SAME_MEMBER = 0.85

_REACH_IT = "Give it bots= that get there, or have new_game start from a position that does."


def findings(games: Sequence[Game], trace: Trace) -> Iterator[str]:
    """A sentence for each. The same one may come more than once."""
    taken = {type(action) for game in games for _, action in game.history}
    names = dict.fromkeys(name for game in games for name in _unreached(game, taken, trace))
    if names:
        yield f"check_game never ran {listed(names)}. {_REACH_IT}"
    yield from trace.slips
    yield from _idle_offers(trace)
    for game in games:
        yield from _misspelt_members(game)
        if isinstance(game.rules, HouseOptions):
            yield from _idle_vetoes(game.rules, trace)
            yield from _misnamed_piles(game, trace)
        elif cause := why_not_stored(game):
            yield (
                f"This game's saves cannot hold its state and events. {cause} So they will open "
                "only while your code replays them in the same way. Use annotated attrs classes."
            )


def stranded_cards(game: Game) -> Iterator[str]:
    """Name each rule's pile that still holds cards after its seat has gone."""
    view = game.view(None)
    if not isinstance(view, HouseView) or view.house.agenda or view.outcome:
        return
    for pile in view.house.piles:
        seat = pile.place.seat
        if seat not in (None, *view.active) and pile.place != Place.out_of_play(seat):
            yield (
                f"Cards were left in the pile {pile.place.name!r} of a seat that has gone. Move "
                "them in after_leaving, to Place.out_of_play(seat) or elsewhere."
            )


def telling_questions(game: Game, public: set[Card], rng: Random) -> Iterator[str]:
    """Try the last step with the hidden cards dealt afresh, and see if other seats are asked."""
    before = state_before(game)
    if not isinstance(before, HouseState):
        return
    own_rules = [rule for rule in before.rules.house_rules if not is_shipped(type(rule))]
    # An answer that has been given might not be possible with other cards.
    has_answers = any(pending.answers for pending in before.house.agenda)
    if has_answers or not any(rule.actions for rule in own_rules):
        return
    in_play = {card for cards in game.definition.places(before).values() for card in cards}
    hidden = sorted(in_play - public - cards_named(game, game._now.move))
    twin = twin_of(game, dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True)))
    if twin is None:
        return
    events = last_events(game, None)
    twin_events = last_events(twin, None)
    shown = cards_named(game, events)
    shown_in_twin = cards_named(game, twin_events)
    if not (shown <= shown_in_twin or shown_in_twin <= shown):
        return  # Another card was turned up, so a question may fairly differ.
    differing = {name for name, _ in _questions_in(events) ^ _questions_in(twin_events)}
    for rule in own_rules:
        if rule.name in differing:
            yield (
                f"Hidden cards decide whether {type(rule).__name__} asks a seat, and everyone sees "
                "who is asked. Always ask, and offer a way to decline."
            )


def _questions_in(events: list[Event]) -> set[tuple[str, tuple[int, ...]]]:
    """The name of each rule that asked, with the seats that it asked."""
    return {(event.rule, event.players) for event in events if isinstance(event, Asked)}


def _unreached(game: Game, taken: set[type], trace: Trace) -> Iterator[str]:
    """The library's own actions and handlers are never named."""
    rules = game.rules
    if not isinstance(rules, HouseOptions):
        yield from (each.__name__ for each in game.definition.action_types if each not in taken)
        return
    for action_type in rule_set(rules).owners:
        if action_type not in taken and not is_shipped(action_type):
            yield action_type.__name__
    for moment, listeners in rule_set(rules).listeners.items():
        for rule, _ in listeners:
            cls = type(rule)
            if (cls, moment) not in trace.handlers_run and not is_shipped(cls):
                yield f"{cls.__name__}.{handler_name(moment)}"


def _idle_offers(trace: Trace) -> Iterator[str]:
    """Name each rule whose offers of one of the game's own actions were all dropped."""
    for (rule, action_type), has_counted in trace.offers.items():
        if not has_counted and not is_shipped(rule):
            yield (
                f"{rule.__name__} offered {action_type.__name__}, but that never made one legal. "
                "The game drops its own actions when it cannot carry them out, as when it is not "
                "that seat's turn. Offer an action of your own instead."
            )


def _idle_vetoes(rules: HouseOptions, trace: Trace) -> Iterator[str]:
    for cls in map(type, rule_set(rules).vetoers + rule_set(rules).type_vetoers):
        if cls not in trace.vetoers and not is_shipped(cls):
            yield f"{cls.__name__} never vetoed anything. Does it return its sentence? {_REACH_IT}"


def _misnamed_piles(game: Game, trace: Trace) -> Iterator[str]:
    """Name each new pile whose name is nearly that of one of the game's own."""
    ours = [pile.place for pile in type(game)().view(None).piles()]
    for place, rule in trace.places.items():
        if place in ours or place == Place.MIDDLE or is_reserved(place):
            continue
        # A pile of each seat's own is not taken for one that the whole table shares.
        alike = {_stem(each): each for each in ours if (each.seat is None) == (place.seat is None)}
        if stem := closest(_stem(place), alike, cutoff=_SAME_PILE):
            yield (
                f"{type(rule).__name__} names the place {place.name!r}, which is a new pile, and "
                f"not the game's {alike[stem].name!r}. Use the ready-made Place for that."
            )


def _stem(place: Place) -> str:
    """What "the discard pile" and "discards" have in common."""
    return re.sub(r"the |pile|card\b(?<!discard)|s\b|[ _]", "", place.name.lower())


def _misspelt_members(game: Game) -> Iterator[str]:
    """Name each member of a user's class that is nearly one that the library would call."""
    bases: dict[type, type] = {}
    for rule in house_rules_of(game.rules):
        bases[type(rule)] = HouseRule
        bases.update(dict.fromkeys(rule.actions, HouseAction))
    if not isinstance(game.rules, HouseOptions):
        bases = dict.fromkeys(game.definition.action_types, Action)
        bases[type(game.definition)] = Definition
        bases[game.definition.view_type] = View
    for cls, base in bases.items():
        yield from _misspelt_in(cls, base)


def _misspelt_in(cls: type, base: type) -> Iterator[str]:
    """A member that the class's own code uses is a helper, however it is spelt."""
    ours = set(dir(base))
    if base is HouseRule:
        ours.update(map(handler_name, registry.subclasses(Moment)))
    defined = {name for each in cls.__mro__ if each not in base.__mro__ for name in vars(each)}
    unused = defined - ours - _names_used_by(cls)
    if attrs.has(cls):
        unused -= attrs.fields_dict(cls).keys()
    for name in sorted(unused):
        meant = closest(name, ours - defined, cutoff=_SAME_MEMBER)
        if meant and not name.startswith("_") and not meant.startswith("_"):
            yield f"{cls.__name__} has {name}, which nothing uses. Did you mean {meant}?"


def _names_used_by(cls: type) -> set[str]:
    """The attributes and globals that the class's methods refer to."""
    names: set[str] = set()
    for _, member in inspect.getmembers_static(cls):
        function = member.fget if isinstance(member, property) else inspect.unwrap(member)
        blocks = [function.__code__] if inspect.isfunction(function) else []
        for block in blocks:
            blocks += filter(inspect.iscode, block.co_consts)  # Lambdas and comprehensions.
            names.update(block.co_names)
    return names
