"""The one message that a client needs."""

from typing import ClassVar, Generic, final

import attrs

from quickquash.engine.legality import LegalActions
from quickquash.serialization.hints import A_co, E_co, V_co, WithDefaults


@final
@attrs.frozen(kw_only=True)
class Update(WithDefaults, Generic[A_co, E_co, V_co]):
    """All that one reader needs to draw the game, from :meth:`Game.update_for`."""

    view: V_co
    events: tuple[E_co, ...]  #: What has happened since the cursor that was given.
    #: What the reader may do. In JSON it is types and small choices, never a list of plays.
    legal: LegalActions[A_co] = attrs.field(eq=False)
    cursor: str  #: Opaque. Send it back as ``since``, and with the next action as ``expect``.
    reset: bool  #: Whether ``events`` is the whole log, so that any kept so far should be dropped.

    tag: ClassVar[str] = "update"
