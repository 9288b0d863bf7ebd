"""What an ``after_play`` hook may ask for."""

from typing import final

import attrs

from quickquash import checks


@final
@attrs.frozen
class Skip:
    """The next opponent who is not already due to miss a turn misses one."""


@final
@attrs.frozen
class Reverse:
    """Turns go round the other way from now on."""


@final
@attrs.frozen
class ForceDraw:
    """A player draws at once: ``count`` cards, or as many as the two piles hold."""

    player: int = attrs.field(validator=checks.between(0))
    count: int = attrs.field(default=1, validator=checks.between(1))


Effect = Skip | Reverse | ForceDraw
