"""Refusing house rules that are ill-formed, meant for the other game, or at odds."""

import inspect
import re
from collections.abc import Iterable, Sequence

from quickquash.cards.hands import Cards, parse_cards
from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.house.moments import MOMENTS, handler_name
from quickquash.engine.house.rule import HouseAction, HouseRule, blaming, overrides
from quickquash.errors import RulesError
from quickquash.wording import nearest

_WORD = "[a-z][a-z0-9_]{0,99}"
_MOST_EXTRA_CARDS = 108


def vet(rules: Sequence[HouseRule], game: str, own_actions: Iterable[type[Action]]) -> None:
    names: set[str] = set()
    tags = {getattr(action, "tag", None) for action in (*own_actions, Forfeit)}
    for rule in rules:
        _vet_class(type(rule), "name")
        _vet_methods(rule, game)
        if rule.name in names:
            raise RulesError(f"house_rules has {rule.name!r} twice.")
        names.add(rule.name)
        for action in rule.actions:
            if not (isinstance(action, type) and issubclass(action, HouseAction)):
                raise RulesError(f"The actions of {rule.name!r} must be HouseAction classes.")
            _vet_class(action, "tag")
            if action.tag in tags:
                raise RulesError(f"{rule.name!r} adds an action {action.tag!r}, but there is one.")
            tags.add(action.tag)
    for rule in rules:
        if clash := names.intersection(rule.excludes):
            raise RulesError(f"The house rules {rule.name!r} and {min(clash)!r} do not mix.")
    if len(extra_cards(rules)) > _MOST_EXTRA_CARDS:
        raise RulesError(f"House rules may add at most {_MOST_EXTRA_CARDS} cards.")


def extra_cards(rules: Sequence[HouseRule]) -> Cards:
    cards: Cards = ()
    for rule in rules:
        with blaming(rule):
            cards += parse_cards(rule.extra_cards())
    return cards


def _vet_class(cls: type, label: str) -> None:
    word = getattr(cls, label, None)
    if not (isinstance(word, str) and re.fullmatch(_WORD, word)):
        raise RulesError(
            f"{cls.__name__} needs a {label} of lower-case letters, digits and underscores."
        )
    declared = [
        hint for hint in inspect.get_annotations(cls).values() if "ClassVar" not in str(hint)
    ]
    if (declared and "__attrs_attrs__" not in vars(cls)) or cls.__hash__ is None:
        raise RulesError(f"{cls.__name__} has fields, so it needs @attrs.frozen.")


def _vet_methods(rule: HouseRule, game: str) -> None:
    if rule.game not in (None, game):
        raise RulesError(f"The house rule {rule.name!r} is for {rule.game}, not for {game}.")
    if game == "quicky" and overrides(rule, "extra_cards"):
        raise RulesError(f"{rule.name!r} cannot add cards to Quicky: use decks or jokers.")
    heard = [handler_name(each) for each in MOMENTS if not rule.game or each.game in (None, game)]
    for method in dir(rule):
        is_handler = method.startswith(("on_", "after_")) and callable(getattr(rule, method))
        if is_handler and method not in heard:
            hint = nearest(method, heard)
            raise RulesError(f"{rule.name!r} has {method}, but {game} has no such moment.{hint}")
