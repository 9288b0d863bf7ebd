"""All that is stored of a table, beside the game itself."""

import json
from typing import Self

import attrs
import cattrs

from quickquash import Outcome, describe

BOT_NOTES = {
    "greedy": "Steady: follows good rules of thumb",
    "search": "Strongest: remembers cards and thinks ahead",
    "random": "Easiest: plays at random",
}


@attrs.frozen
class Seating:
    names: list[str]
    bot: str = attrs.field(validator=attrs.validators.in_(BOT_NOTES))  # The kind that plays here.
    bots: list[int]
    stand_ins: list[int] = attrs.Factory(list)  # People's seats that a bot plays until they return.
    played_for: list[int] = attrs.Factory(list)  # The seats that a stand-in moved for in this game.
    winners: list[list[int]] = attrs.Factory(list)  # Those of each earlier game.
    last_result: str = ""

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            return cattrs.structure(json.loads(text), cls)
        except (ValueError, TypeError, cattrs.BaseValidationError) as error:
            raise ValueError("Its list of players is damaged.") from error

    def to_json(self) -> str:
        return json.dumps(attrs.asdict(self))

    def after(self, outcome: Outcome) -> Self:
        """The seating for the next game, with this one's result recorded."""
        winners = [*self.winners, list(outcome.winners)]
        result = describe(outcome, self.names)
        return attrs.evolve(self, played_for=[], winners=winners, last_result=result)
