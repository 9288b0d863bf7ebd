"""What one seat may know."""

from typing import Any, ClassVar, Generic

import attrs

from quickquash.cards.card import Card
from quickquash.engine.generics import A_co, Seat_co, WithDefaults
from quickquash.engine.legal import LegalActions, Validator
from quickquash.engine.outcome import Outcome
from quickquash.errors import IllegalActionError


@attrs.frozen(kw_only=True)
class View(WithDefaults, Generic[A_co, Seat_co]):
    """A frozen picture of a game that holds all that one seat may know, and nothing else."""

    player: Seat_co  #: The seat that is looking, or ``None`` for a spectator.
    hand: tuple[Card, ...]  #: That seat's cards, sorted. A spectator has none.
    hand_sizes: tuple[int, ...]  #: By seat.
    active: tuple[int, ...]  #: The seats that have not forfeited or been eliminated.
    waiting_for: tuple[int, ...]  #: The seats that must act for the game to go on.
    outcome: Outcome | None
    rules: Any  #: The game's options.

    tag: ClassVar[str]

    def legal_actions(self) -> LegalActions[A_co]:
        """What this seat may do, exactly as the game would say."""
        validator = self._validator()
        return LegalActions(validator, validator.action_types)

    def check(self, action: object) -> IllegalActionError | None:
        """The error that the game would raise for this action, or ``None``."""
        return self._validator().check(action)

    def _validator(self) -> Validator:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th>{name}</th><td style="text-align:left">{_html(value)}</td></tr>'
            for name, value in attrs.asdict(self, recurse=False).items()
            if name != "rules"
        )
        return f"<table><caption>{type(self).__name__}</caption>{rows}</table>"


def _html(value: object) -> str:
    from html import escape  # Slow to import, and only notebooks need it.

    if isinstance(value, tuple):
        return " ".join(map(_html, value))
    if isinstance(value, Outcome):
        return f"{value.reason}; winners: {_html(value.winners) or 'none'}"
    if isinstance(value, Card):
        return value._repr_html_()
    return "–" if value is None else escape(str(value))
