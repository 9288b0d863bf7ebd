"""Reading Quash commands."""

from quickquash.cards.hands import parse_cards
from quickquash.engine.parsing.commands import bare_cards, tidy, verb_and_rest
from quickquash.errors import CommandError
from quickquash.quash.actions import Action, Discard, Lay

_USAGE = "'lay 7h' or 'discard 4c 5d 6s 7h'"


def parse_command(text: str) -> Action:
    command = tidy(text)
    verb, rest = verb_and_rest(command)
    if verb == "discard":
        return Discard(rest)
    cards = parse_cards(rest) if verb in ("lay", "play") else bare_cards(command, _USAGE)
    if len(cards) == 1:
        return Lay(cards[0])
    if len(cards) == 4 and verb != "lay":
        return Discard(cards)
    raise CommandError(f"Lay one card or discard four, not {len(cards)}. Try {_USAGE}.")
