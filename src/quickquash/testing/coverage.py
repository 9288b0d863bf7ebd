"""Finding the author's actions and handlers that the games never reached."""

from collections.abc import Iterator

from quickquash.engine.builtin.rules import BuiltinRules, rule_set
from quickquash.engine.game import Game
from quickquash.engine.house.moments import handler_name
from quickquash.engine.house.record import Record
from quickquash.serialization import registry


def unreached(game: Game, actions: set[type], record: Record) -> Iterator[str]:
    """``actions`` are those that were taken. The library's own are never named."""
    rules = game.rules
    if not isinstance(rules, BuiltinRules):
        yield from (each.__name__ for each in game.definition.action_types if each not in actions)
        return
    for action_type in rule_set(rules).owners:
        if action_type not in actions and not registry.is_built_in(action_type):
            yield action_type.__name__
    for moment, listeners in rule_set(rules).listeners.items():
        for cls in (type(rule) for rule, _ in listeners):
            if (cls, moment) not in record.handlers_run and not registry.is_built_in(cls):
                yield f"{cls.__name__}.{handler_name(moment)}"


def idle_offers(record: Record) -> Iterator[str]:
    """A sentence for each type of the game's own actions that a user's rule offered in vain."""
    for (rule, action_type), has_counted in record.offers.items():
        if not has_counted and not registry.is_built_in(rule):
            yield (
                f"{rule.__name__} offered {action_type.__name__}, but that never made one legal. "
                "The game drops its own actions when it cannot carry them out, as when it is not "
                "that seat's turn. Offer an action of your own instead."
            )
