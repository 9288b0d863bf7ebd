"""What one seat may know."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Generic

import attrs

from quickquash.cards.card import Card
from quickquash.engine.generics import A_co, R_co, Seat_co, WithDefaults, members, type_arguments
from quickquash.engine.legal import LegalActions, Validator, refuse_seat
from quickquash.engine.outcome import Outcome
from quickquash.errors import IllegalActionError, RulesError

if TYPE_CHECKING:
    from quickquash.engine.offers import ChooseCards


@attrs.frozen(kw_only=True)
class View(WithDefaults, Generic[A_co, Seat_co, R_co]):
    """A frozen picture of a game that holds all that one seat may know, and nothing else.

    It is generic in the action, seat and rules types. The view of your own game subclasses
    ``View[Action, int | None, Rules]``, and adds its fields, a ``tag`` and :meth:`moves`.
    """

    player: Seat_co  #: The seat that is looking, or ``None`` for a spectator.
    hand: tuple[Card, ...]  #: That seat's cards, sorted. A spectator has none.
    hand_sizes: tuple[int, ...]  #: By seat.
    active: tuple[int, ...]  #: The seats that have not left the game.
    waiting_for: tuple[int, ...]  #: The seats that must act for the game to go on.
    outcome: Outcome | None  #: The result, or ``None`` while the game goes on.
    rules: R_co  #: The game's options.

    #: The ``"type"`` of its JSON form.
    tag: ClassVar[str]

    def legal_actions(self) -> LegalActions[A_co]:
        """What this seat may do, exactly as the game would say."""
        validator = self._validator()
        return LegalActions(validator, validator.action_types)

    def check(self, action: object) -> IllegalActionError | None:
        """The error that the game would raise for this action, or ``None``."""
        return self._validator().check(action)

    def moves(self) -> "Iterable[A_co | ChooseCards]":
        """*For a game's author to write:* every action that this seat may take, on turn or off.

        It is asked only of an active seat in a game that is not over. Callers use
        :meth:`legal_actions`.
        """
        raise RulesError(f"{type(self).__name__} needs a moves method.")

    def why_not(self, action: A_co) -> str | None:  # type: ignore[misc]
        """*For a game's author to write:* why an action is not among :meth:`moves`.

        ``None`` leaves it to the engine, which knows of turns and of cards not held. Callers use
        :meth:`check`.
        """
        return None

    def _validator(self) -> Validator:
        from quickquash.engine.offers import ListedValidator, Offers  # Our own games need neither.

        action_types = members(type_arguments(type(self), View)[0])
        refusal = refuse_seat(self.player, self.active, self.outcome)
        moves = Offers(() if refusal else self.moves())
        is_due = self.player in self.waiting_for
        return ListedValidator(action_types, self.hand, refusal, moves, self.why_not, is_due)

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th>{name}</th><td style="text-align:left">{_html(value)}</td></tr>'
            for name, value in attrs.asdict(self, recurse=False).items()
            if name not in ("rules", "house")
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
