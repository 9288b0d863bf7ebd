"""What a Quash player can do. Constructors parse cards; the game judges legality."""

from typing import final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import to_card, to_cards
from quickquash.engine import actions as action
from quickquash.house_engine.rule import HouseAction


@final
@attrs.frozen
class Lay(action.Action):
    """Lay a card face down for this round. It cannot be taken back."""

    card: Card = attrs.field(converter=to_card)

    tag = "lay"


@final
@attrs.frozen
class Discard(action.Action):
    """Discard four cards of one rank, or of consecutive ranks. Their order is ignored."""

    cards: tuple[Card, ...] = attrs.field(converter=to_cards)

    tag = "discard"


StandardAction = Lay | Discard
Action = StandardAction | HouseAction
