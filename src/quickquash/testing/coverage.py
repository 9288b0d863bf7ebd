"""Finding the author's actions and handlers that the games never reached."""

from collections.abc import Iterator

from quickquash.engine.game import Game
from quickquash.engine.house.moments import handler_name
from quickquash.engine.house.rule_set import HouseOptions, rule_set
from quickquash.serialization import registry


def unreached(game: Game, actions: set[type], handlers: set[tuple[type, type]]) -> Iterator[str]:
    """``actions`` and ``handlers`` are those that ran. The library's own are never named."""
    rules = game.rules
    if not isinstance(rules, HouseOptions):
        yield from (each.__name__ for each in game.definition.action_types if each not in actions)
        return
    for action_type in rule_set(rules).owners:
        if action_type not in actions and not registry.is_built_in(action_type):
            yield action_type.__name__
    for moment, listeners in rule_set(rules).listeners.items():
        for cls in (type(rule) for rule, _ in listeners):
            if (cls, moment) not in handlers and not registry.is_built_in(cls):
                yield f"{cls.__name__}.{handler_name(moment)}"
