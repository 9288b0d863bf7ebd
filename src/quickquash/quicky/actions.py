"""What a Quicky player can do. Constructors parse and check types; the game judges legality."""

from typing import ClassVar, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import format_cards, parse_in_order, parse_one
from quickquash.errors import ErrorCode, IllegalActionError
from quickquash.wording import quote


@final
@attrs.frozen
class Declare:
    """Say, before the first turn and for good, whether you will go out within two turns."""

    going_out: bool

    tag: ClassVar[str] = "declare"

    def __attrs_post_init__(self) -> None:
        if type(self.going_out) is not bool:
            message = f"going_out must be True or False, not {quote(self.going_out)}."
            raise IllegalActionError(ErrorCode.UNKNOWN_ACTION, message)

    def __str__(self) -> str:
        return "declare yes" if self.going_out else "declare no"


@final
@attrs.frozen
class Play:
    """Play a combo. The order of its cards is ignored."""

    cards: tuple[Card, ...] = attrs.field(converter=parse_in_order)

    tag: ClassVar[str] = "play"

    def __str__(self) -> str:
        return f"play {format_cards(self.cards)}"


@final
@attrs.frozen
class Steal:
    """Play one wild to take a random card from ``victim``. Then keep it or discard it."""

    wild: Card = attrs.field(converter=parse_one)
    victim: int

    tag: ClassVar[str] = "steal"

    def __attrs_post_init__(self) -> None:
        if type(self.victim) is not int:
            message = f"victim must be a seat number, not {quote(self.victim)}."
            raise IllegalActionError(ErrorCode.INVALID_VICTIM, message)

    def __str__(self) -> str:
        return f"steal {self.wild} from {self.victim}"


@attrs.frozen
class _Plain:
    tag: ClassVar[str]

    def __str__(self) -> str:
        return self.tag.replace("_", " ")


@final
@attrs.frozen
class KeepStolen(_Plain):
    """Add the stolen card to your hand."""

    tag = "keep_stolen"


@final
@attrs.frozen
class DiscardStolen(_Plain):
    """Put the stolen card on the discard pile, face up."""

    tag = "discard_stolen"


@final
@attrs.frozen
class Draw(_Plain):
    """Take the top card of the draw pile."""

    tag = "draw"


@final
@attrs.frozen
class EndTurn(_Plain):
    """End your turn. No turn ends by itself."""

    tag = "end_turn"


Action = Declare | Play | Steal | KeepStolen | DiscardStolen | Draw | EndTurn
