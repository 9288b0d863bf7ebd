"""What the two games' command readers share."""

import re

from quickquash.cards.hands import Cards, parse_cards
from quickquash.cards.notation import MAX_TEXT_LENGTH, fold
from quickquash.errors import CardError, CommandError
from quickquash.wording import quote


def tidy(text: str) -> str:
    """A command in lower case with single spaces, less a chat prefix, quotes and a full stop."""
    if not isinstance(text, str):
        raise CommandError(f"A command must be text, not {quote(text)}.")
    if len(text) > MAX_TEXT_LENGTH:
        raise CommandError(f"A command may be at most {MAX_TEXT_LENGTH:,} characters long.")
    words = re.sub("[\u200b\u2060\ufeff]", " ", fold(text)).split()
    return " ".join(words).lstrip("/! \"'“‘").rstrip(".!。 \"'”’")


def verb_and_rest(command: str) -> tuple[str, str]:
    found = re.fullmatch(r"([a-z]*)[ :]*(.*)", command)
    assert found is not None
    return found[1], found[2]


def bare_cards(command: str, usage: str) -> Cards:
    """The cards of a command with no verb. Anything else is answered with the usage."""
    try:
        if cards := parse_cards(command):
            return cards
    except CardError:
        if re.match(r"[2-9]|10|[atjqk][cdhs♠-♧]\b|[♠-♧]", command):
            raise  # These were meant as cards, and the card error has the better hint.
    raise CommandError(f"Cannot read {quote(command)} as a command. Try {usage}.")
