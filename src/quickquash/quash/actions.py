"""What a Quash player can do, and the commands for it. The game judges legality."""

from typing import final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import parse_cards, to_card, to_cards
from quickquash.engine import actions as action
from quickquash.engine.parsing.commands import bare_cards, tidy, verb_and_rest
from quickquash.errors import CommandError
from quickquash.house_engine.rule import HouseAction
from quickquash.quash.discards import DISCARD_SIZE

_USAGE = "'lay 7h' or 'discard 4c 5d 6s 7h'"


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


def parse_command(text: str) -> Action:
    """Read a command. With no verb, or with "play", the number of cards says which is meant."""
    command = tidy(text)
    verb, rest = verb_and_rest(command)
    if verb == "discard":
        return Discard(rest)
    cards = parse_cards(rest) if verb in ("lay", "play") else bare_cards(command, _USAGE)
    if len(cards) == 1:
        return Lay(cards[0])
    if len(cards) == DISCARD_SIZE and verb != "lay":
        return Discard(cards)
    raise CommandError(f"Lay one card or discard four, not {len(cards)}. Try {_USAGE}.")
