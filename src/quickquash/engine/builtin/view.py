"""The view of a game that accepts house rules.

A view is plain data, but some of its methods need the whole game: a warning, for one, tries the
action. The game's modules import the view, so the view cannot import them. Instead, the game's
definition binds itself to its view class when it is created.
"""

from collections.abc import Iterable
from typing import Any, Protocol, Self, TypeVar

import attrs

from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.actions import Action
from quickquash.engine.house.rule import blaming
from quickquash.engine.house.rule_set import HouseOptions, house_rules_of
from quickquash.engine.house.state import NO_HOUSE, House
from quickquash.engine.legality import Validator
from quickquash.engine.typevars import A_co, R_co, Seat_co
from quickquash.engine.view import View
from quickquash.engine.words import Words


@attrs.frozen(kw_only=True)
class HouseView(View[A_co, Seat_co, R_co]):
    #: What house rules have put on the table.
    house: House = attrs.field(default=NO_HOUSE, metadata=OMIT_DEFAULT)

    def moves(self) -> Iterable[A_co]:
        return self.legal_actions()

    def _validator(self) -> Validator:
        return _services[type(self)].view_validator(self)

    def _prompt(self, words: Words) -> Iterable[str]:
        return _services[type(self)].prompt(self, words)

    def _parse_exactly(self, text: str) -> Action:
        return _services[type(self)].parse_for_view(self, text)

    def _status(self, words: Words) -> Iterable[str]:
        for rule in house_rules_of(self.rules):
            with blaming(rule):
                sentence = rule.describe_status(self, words)
            yield from [sentence] if sentence else ()

    def _warning(self, action: Action, words: Words) -> str | None:
        return _services[type(self)].warning(self, action, words)

    def _after_reading(self) -> Self:
        View._after_reading(self)
        _services[type(self)].check_view(self)
        return self


AnyHouseView = HouseView[Action, int | None, HouseOptions]
V_contra = TypeVar("V_contra", contravariant=True)


class ViewServices(Protocol[V_contra]):
    """The part of ``HouseDefinition`` that a view calls."""

    def view_validator(self, view: V_contra) -> Validator: ...

    def prompt(self, view: V_contra, words: Words) -> Iterable[str]: ...

    def warning(self, view: V_contra, action: Action, words: Words) -> str | None: ...

    def parse_for_view(self, view: V_contra, text: str) -> Action: ...

    def check_view(self, view: V_contra) -> None: ...


_services: dict[type, ViewServices[Any]] = {}


def bind_view(view_type: type[V_contra], services: ViewServices[V_contra]) -> None:
    _services[view_type] = services
