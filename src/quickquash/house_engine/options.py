"""The base of the options of Quash and Quicky."""

from typing import TYPE_CHECKING

from quickquash.house_engine.rule import HouseRule
from quickquash.house_engine.rule_set import RuleSet
from quickquash.serialization.pydantic import Serializable

if TYPE_CHECKING:
    from quickquash.house_engine.definition import AnyHouseDefinition


class HouseOptions(Serializable):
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
