"""What the definitions of Quash and Quicky share: saves of any position, and house rules."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from quickquash.cards.card import Card
from quickquash.engine.definition import A, Definition, E, R, V
from quickquash.engine.house.rule import HouseAction
from quickquash.engine.house.step import StepState
from quickquash.engine.places import Place
from quickquash.serialization import codec

if TYPE_CHECKING:
    from quickquash.engine.house.agenda import HouseStep

S = TypeVar("S", bound=StepState)


# The machinery for house rules is imported on first use, since most programs have none.
class BuiltInDefinition(Definition[S, A, E, V, R]):
    #: The options that are saved even at their defaults.
    first_options: tuple[str, ...]

    def places(self, state: S) -> Mapping[Place, Sequence[Card]]:
        return {**state.places(), **{pile.place: pile.cards or () for pile in state.house.piles}}

    def parse_command(self, state: S, text: str) -> A:
        if not state.rules.house_rules:
            return self._parse_standard(state, text)
        from quickquash.engine.house.commands import parse_with_house_rules

        action: A = parse_with_house_rules(
            text, state.rules, state.house, lambda text: self._parse_standard(state, text)
        )
        return action

    def _action_types(self, rules: Any) -> tuple[type[Any], ...]:
        return (*self.action_types, *(each for rule in rules.house_rules for each in rule.actions))

    def _begin(self, start: S) -> tuple[S, Sequence[E]]:
        for rule in start.rules.house_rules:
            rule.check(len(start.hands))
        if not start.house.agenda or start.house.agenda[0].waiting_for:
            return start, ()
        step = self._house_step(start)
        step.run()
        return step.state, step.events

    def _step_with_house_rules(self, state: S, player: int, action: Any) -> tuple[S, list[E]]:
        step: Any = self._house_step(state)
        if isinstance(action, HouseAction):
            step.take_house_action(player, action)
        else:
            step.take(player, action)
        step.run()
        return step.state, step.events

    def _write_rules(self, written: dict[str, Any]) -> dict[str, Any]:
        defaults, always = codec.write(self.default_rules), ("type", *self.first_options)
        return {
            name: value
            for name, value in written.items()
            if name in always or name not in defaults or value != defaults[name]
        }

    def _write_start(self, start: S) -> Mapping[str, object]:
        return self.saved(start)

    @abstractmethod
    def _parse_standard(self, state: S, text: str) -> A: ...

    @abstractmethod
    def _house_step(self, state: S) -> "HouseStep[S]": ...
