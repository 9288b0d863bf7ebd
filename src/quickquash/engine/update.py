"""The one message that a client needs."""

from typing import ClassVar, Generic, Self, final

import attrs

from quickquash.engine.legality import LegalActions
from quickquash.engine.typevars import A_co, E_co, V_co
from quickquash.engine.view import View
from quickquash.errors import RecordError
from quickquash.serialization import codec
from quickquash.serialization.pydantic import Serializable


@final
@attrs.frozen(kw_only=True)
class Update(Serializable, Generic[A_co, E_co, V_co]):
    """All that one reader needs to draw the game, from :meth:`Game.update_for`."""

    view: V_co
    events: tuple[E_co, ...]  #: What has happened since the cursor that was given.
    #: What the reader may do. In JSON it is types and small choices, never a list of plays.
    legal: LegalActions[A_co] = attrs.field(eq=False)
    cursor: str  #: Opaque. Send it back as ``since``, and with the next action as ``expect``.
    reset: bool  #: Whether ``events`` is the whole log, so that any kept so far should be dropped.

    tag: ClassVar[str] = "update"

    def _after_reading(self) -> Self:
        # The message has only a summary of the legal actions, but the view can give them all.
        if not isinstance(self.view, View):
            raise RecordError("name its types, as in Update[quash.Action, quash.Event, QuashView]")
        legal = self.view.legal_actions()
        if codec.write(legal) != codec.write(self.legal):
            raise RecordError("its legal actions are not its view's")
        return attrs.evolve(self, legal=legal)
