"""Reading typed commands."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import TypeVar, get_args

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank, Suit
from quickquash.cards.hands import Cards, parse_cards
from quickquash.cards.notation import MAX_TEXT_LENGTH, range_in
from quickquash.engine.actions import Action
from quickquash.errors import CardError, CommandError, ErrorCode
from quickquash.serialization.hints import Hint, field_types, members
from quickquash.wording import fold, listed, quote

A = TypeVar("A", bound=Action)

_FILLERS = ("with", "using", "to", "from", "seat", "player")


def check_text(text: str, code: ErrorCode | None = None) -> None:
    if not isinstance(text, str):
        raise CommandError(f"A command must be text, not {quote(text)}.", code=code)
    if len(text) > MAX_TEXT_LENGTH:
        message = f"A command may be at most {MAX_TEXT_LENGTH:,} characters long."
        raise CommandError(message, code=code)


def tidy(text: str) -> str:
    """A command in lower case with single spaces, less a chat prefix, quotes and a full stop."""
    check_text(text)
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


def parse_by_fields(text: str, action_types: Sequence[type[A]]) -> A:
    """The reverse of ``Action.__str__``. A tag's first word will do, if no other begins so."""
    command = tidy(text)
    action = match_tag(command, action_types) or match_first_word(command, action_types)
    if action is None:
        usage = listed((f"'{usage_of(each)}'" for each in action_types), "or")
        raise CommandError(f"Cannot read {quote(command)} as a command. Try {usage}.")
    return action


def match_tag(command: str, action_types: Sequence[type[A]]) -> A | None:
    for action_type in sorted(action_types, key=lambda each: -len(each.tag)):
        words = "[ _-]?".join(map(re.escape, action_type.tag.casefold().split("_")))
        if found := re.fullmatch(f"{words}(?![a-z])[ :]*(.*)", command):
            return with_fields(action_type, found[1])
    return None


def match_first_word(command: str, action_types: Sequence[type[A]]) -> A | None:
    verb, rest = verb_and_rest(command)
    fitting = [each for each in action_types if each.tag.partition("_")[0] == verb]
    return with_fields(fitting[0], rest) if len(fitting) == 1 else None


def usage_of(action_type: type[Action]) -> str:
    """How to type it, such as "block steal WILD"."""
    cards, others = _fields(action_type)
    return " ".join([action_type.tag.replace("_", " "), *map(str.upper, [*cards, *others])])


def _fields(action_type: type[Action]) -> tuple[dict[str, Hint], dict[str, Hint]]:
    """The fields that hold cards, and the others."""
    types = field_types(action_type)
    cards = {name: hint for name, hint in types.items() if hint in (Card, Cards)}
    return cards, {name: hint for name, hint in types.items() if name not in cards}


def with_fields(action_type: type[A], text: str) -> A:
    card_fields, other_fields = _fields(action_type)
    if Cards in card_fields.values() and (span := range_in(text)):
        raise span.ambiguity()  # The "to" of "9h to Kh" is about to be dropped.
    words = [word for word in text.replace(",", " ").split() if word not in _FILLERS]
    values: dict[str, object] = {}
    for name, hint in reversed(other_fields.items()):
        readings = list(_readings(words[-1], hint)) if words else []
        may_be_left_out = type(None) in members(hint)
        # In "play seven of hearts", the suit is the card's, and not a field of its own.
        if readings and not (may_be_left_out and card_fields and _are_cards(words)):
            values[name] = readings[0]
            words.pop()
        elif may_be_left_out:
            values[name] = None
    cards: list[Card | str] = [*parse_cards(" ".join(words))] if card_fields else [*words]
    spare = len(cards) - list(card_fields.values()).count(Card)
    do_cards_fit = spare == 0 or (spare > 0 and Cards in card_fields.values())
    if len(values) < len(other_fields) or not do_cards_fit:
        raise CommandError(f"Cannot read that command. Type it as '{usage_of(action_type)}'.")
    for name, hint in card_fields.items():
        if hint is Card:
            values[name] = cards.pop(0)
        else:  # The first field of several cards takes all that are spare.
            values[name], cards, spare = tuple(cards[:spare]), cards[spare:], 0
    return action_type(**values)


def _are_cards(words: list[str]) -> bool:
    try:
        return bool(parse_cards(" ".join(words)))
    except CardError:
        return False


def _readings(word: str, hint: Hint) -> Iterator[object]:
    """What one word could mean as a value of this type."""
    for member in members(hint):
        if member is bool and word in ("yes", "y", "no", "n"):
            yield word[0] == "y"
        elif member is int and re.fullmatch("-?[0-9]{1,15}", word):
            yield int(word)
        elif member is str:
            yield word
        elif isinstance(member, type) and issubclass(member, Enum):
            yield from (choice for choice in member if word in _spellings(choice))
        else:
            yield from (choice for choice in get_args(member) if str(choice).casefold() == word)


def _spellings(choice: Enum) -> list[str]:
    name = choice.name.casefold()
    short = [choice.letter.casefold()] if isinstance(choice, Rank | Suit) else []
    short += [choice.symbol] if isinstance(choice, Suit) else []
    return [name, name.removesuffix("s"), f"{name}s", str(choice.value).casefold(), *short]
