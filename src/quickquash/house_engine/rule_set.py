"""A game's house rules: validated together, indexed by what each does, and held by its options."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from quickquash.cards.hands import Cards, parse_cards
from quickquash.engine.actions import Action, Forfeit
from quickquash.engine.extensions import name_of
from quickquash.errors import RulesError
from quickquash.house_engine.moments import Acting, Moment, handler_name
from quickquash.house_engine.rule import WORD, HouseAction, HouseRule, SkipQuestion, blaming
from quickquash.serialization import registry
from quickquash.serialization.forms import tag_of
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import nearest

if TYPE_CHECKING:
    from quickquash.house_engine.definition import AnyHouseDefinition

_MOST_EXTRA_CARDS = 108  # Two decks with their jokers.

Handler = Callable[..., object]
Listener = tuple[HouseRule, Handler]


class RuleSet:
    """Building one raises RulesError if a rule is malformed, for another game, or at odds."""

    def __init__(
        self, rules: Sequence[HouseRule], game: str, own_actions: Sequence[type[Action]]
    ) -> None:
        self._arguments = rules, game, own_actions
        _validate(rules, game, own_actions)
        self.by_name = {rule.name: rule for rule in rules}
        #: Whether all of them ship with the library.
        self.is_trusted = all(rule._is_trusted for rule in rules)
        #: The rule that adds each class of action.
        self.owners = {action: rule for rule in rules for action in rule.actions}
        self.offerers = [rule for rule in rules if type(rule).offer is not HouseRule.offer]
        self.vetoers = [rule for rule in rules if type(rule).veto is not HouseRule.veto]
        self.type_vetoers = [
            rule for rule in rules if type(rule).veto_all is not HouseRule.veto_all
        ]
        self.can_veto = bool(self.vetoers or self.type_vetoers)
        #: The rules that offer or veto actions.
        self.offerers_and_vetoers = [*self.offerers, *self.vetoers, *self.type_vetoers]
        self.out_of_turn_offerers = [
            rule for rule in self.offerers if not rule._offers_only_on_turn
        ]
        explains = any(type(rule).why_not is not HouseRule.why_not for rule in rules)
        #: Whether any rule has a say in what is legal, or in how an action is refused.
        self.affects_legality = bool(self.owners or self.offerers_and_vetoers or explains)
        self.extra_cards = _extra_cards(rules)
        #: For each class of moment that any rule hears: those rules, with their handlers.
        self.listeners: dict[type[Moment], list[Listener]] = {}
        for rule in sorted(rules, key=lambda rule: rule.hearing_order):
            for moment, handler in _handlers(rule, game).items():
                self.listeners.setdefault(moment, []).append((rule, handler))

    def hears(self, rule: HouseRule, moment: Moment) -> bool:
        """Whether the rule has a method for this moment. For its own action, that is ``act``."""
        if isinstance(moment, Acting) and moment.rule == rule.name:
            return can_act(rule)
        return any(listener is rule for listener, _ in self.listeners.get(type(moment), ()))

    def __reduce__(self) -> tuple[object, ...]:
        return RuleSet, self._arguments


def can_act(rule: HouseRule) -> bool:
    return type(rule).act is not HouseRule.act


def _validate(rules: Sequence[HouseRule], game: str, own_actions: Iterable[type[Action]]) -> None:
    names: set[str] = set()
    tags = {tag_of(action) for action in (*own_actions, Forfeit, SkipQuestion)}
    for rule in rules:
        _validate_class(type(rule), "name", name_of(type(rule)))
        if rule.game not in (None, game):
            raise RulesError(f"The house rule {rule.name!r} is for {rule.game}, not for {game}.")
        if rule.name in names:
            raise RulesError(f"house_rules has {rule.name!r} twice.")
        names.add(rule.name)
        if not isinstance(rule.hearing_order, int):
            raise RulesError(f"The hearing_order of {rule.name!r} must be a whole number.")
        if not isinstance(rule.discard_kinds, tuple | None):
            raise RulesError(f"The discard_kinds of {rule.name!r} must be a tuple of kinds.")
        for action in rule.actions:
            if not (isinstance(action, type) and issubclass(action, HouseAction)):
                raise RulesError(f"The actions of {rule.name!r} must be HouseAction classes.")
            _validate_class(action, "tag", tag_of(action) or "")
            if action.tag in tags:
                raise RulesError(
                    f"{rule.name!r} adds the action {action.tag!r}, which exists already."
                )
            tags.add(action.tag)
    for rule in rules:
        if clash := names.intersection(rule.excludes):
            raise RulesError(f"The house rules {rule.name!r} and {min(clash)!r} do not mix.")


def _validate_class(cls: type, label: str, word: str) -> None:
    """A class of rule or action needs a name for JSON, and must be frozen if it has fields."""
    if not re.fullmatch(WORD, word):
        raise RulesError(
            f"{cls.__name__} needs a {label} of lower-case letters, digits and underscores."
        )
    hints = inspect.get_annotations(cls).values()
    has_fields = any("ClassVar" not in str(hint) for hint in hints)
    if (has_fields and "__attrs_attrs__" not in vars(cls)) or cls.__hash__ is None:
        raise RulesError(f"{cls.__name__} has fields, so it needs @attrs.frozen.")


def _extra_cards(rules: Sequence[HouseRule]) -> Cards:
    cards: Cards = ()
    for rule in rules:
        with blaming(rule):
            cards += parse_cards(rule.extra_cards())
    if len(cards) > _MOST_EXTRA_CARDS:
        raise RulesError(f"House rules may add at most {_MOST_EXTRA_CARDS} cards.")
    return cards


def _handlers(rule: HouseRule, game: str) -> dict[type[Moment], Handler]:
    """A rule's method for each moment that it hears.

    A method that looks like a handler but hears no moment is most likely a typo, and is refused.
    """
    moments = {}
    for moment in registry.subclasses(Moment):
        if rule.game is None or moment.game in (None, game):
            moments[handler_name(moment)] = moment
    handlers: dict[type[Moment], Handler] = {}
    for name in dir(rule):
        if not (name.startswith(("on_", "after_")) and callable(getattr(rule, name))):
            continue
        if name not in moments:
            hint = nearest(name, moments)
            raise RulesError(f"{rule.name!r} has {name}, but {game} has no such moment.{hint}")
        handlers[moments[name]] = getattr(rule, name)
    return handlers


class HouseOptions(Serializable):
    """The base of the options of a game that takes house rules."""

    __slots__ = ()

    house_rules: tuple[HouseRule, ...]
    _rule_set: RuleSet

    def _definition(self) -> "AnyHouseDefinition":
        raise NotImplementedError


def definition_for(rules: HouseOptions) -> "AnyHouseDefinition":
    """The game that these are the options of."""
    return rules._definition()


def rule_set(rules: HouseOptions) -> RuleSet:
    return rules._rule_set


def house_rules_of(options: object) -> tuple[HouseRule, ...]:
    """The house rules in any game's options."""
    return options.house_rules if isinstance(options, HouseOptions) else ()
