"""The base of the views of Quash and Quicky."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, cast

import attrs

from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.actions import Action
from quickquash.engine.legality import Validator
from quickquash.engine.typevars import A_co, R_co, Seat_co
from quickquash.engine.view import View
from quickquash.engine.words import Words
from quickquash.house_engine.rule import blaming
from quickquash.house_engine.rule_set import HouseOptions, definition_for, house_rules_of
from quickquash.house_engine.state import NO_HOUSE, House

if TYPE_CHECKING:
    from quickquash.house_engine.definition import AnyHouseDefinition


@attrs.frozen(kw_only=True)
class HouseView(View[A_co, Seat_co, R_co]):
    #: What house rules have put on the table.
    house: House = attrs.field(default=NO_HOUSE, metadata=OMIT_DEFAULT)

    def moves(self) -> Iterable[A_co]:
        return self.legal_actions()

    def _definition(self) -> "AnyHouseDefinition":
        """A view is plain data, but much that it can say needs the game: a warning tries a move."""
        return definition_for(cast(HouseOptions, self.rules))

    def _validator(self) -> Validator:
        return self._definition().view_validator(self)

    def _prompt(self, words: Words) -> Iterable[str]:
        return self._definition().prompt(self, words)

    def _parse_exactly(self, text: str) -> Action:
        return self._definition().parse_for_view(self, text)

    def _status(self, words: Words) -> Iterable[str]:
        for rule in house_rules_of(self.rules):
            with blaming(rule):
                sentence = rule.describe_status(self, words)
            if sentence:
                yield sentence

    def _warning(self, action: Action, words: Words) -> str | None:
        return self._definition().warning(self, action, words)

    def _after_reading(self) -> Self:
        View._after_reading(self)
        self._definition().check_view(self)
        return self


AnyHouseView = HouseView[Action, int | None, HouseOptions]
