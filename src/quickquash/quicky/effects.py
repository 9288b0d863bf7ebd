"""What an ``after_play`` hook may ask for."""

from typing import final

import attrs

from quickquash import checks
from quickquash.frozen import Bare, Frozen


@final
class Skip(Bare):
    """The next opponent who is not already due to miss a turn misses one."""

    __slots__ = ()


@final
class Reverse(Bare):
    """Turns go round the other way from now on."""

    __slots__ = ()


@final
@attrs.frozen(eq=False, repr=False)
class ForceDraw(Frozen):
    """A player draws at once: ``count`` cards, or as many as the two piles hold."""

    player: int = attrs.field(validator=checks.between(0))
    count: int = attrs.field(default=1, validator=checks.between(1))


Effect = Skip | Reverse | ForceDraw
