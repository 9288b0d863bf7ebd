"""What a Quash player can do. Constructors parse cards; the game judges legality."""

from typing import ClassVar, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import format_cards, parse_in_order, parse_one


@final
@attrs.frozen
class Lay:
    """Lay a card face down for this round. It cannot be taken back."""

    card: Card = attrs.field(converter=parse_one)

    tag: ClassVar[str] = "lay"

    def __str__(self) -> str:
        return f"lay {self.card}"


@final
@attrs.frozen
class Discard:
    """Discard four cards of one rank, or of consecutive ranks. Their order is ignored."""

    cards: tuple[Card, ...] = attrs.field(converter=parse_in_order)

    tag: ClassVar[str] = "discard"

    def __str__(self) -> str:
        return f"discard {format_cards(self.cards)}"


Action = Lay | Discard
