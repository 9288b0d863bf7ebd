"""Reading exact commands, such as "give away 7h 2".

A command is the words of an action's tag, then its cards, and then one word for each other field.
Any action can be read in this way from the types of its fields, so a user's action needs no parser.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import islice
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

#: These may stand anywhere after the tag, and say nothing.
_FILLERS = ("with", "using", "to", "from", "seat", "player")
_INVISIBLE_SPACES = "[\u200b\u2060\ufeff]"


def check_text(text: str, code: ErrorCode | None = None) -> None:
    """Refuse a command that is not text, or is too long to be typed."""
    if not isinstance(text, str):
        raise CommandError(f"A command must be text, not {quote(text)}.", code=code)
    if len(text) > MAX_TEXT_LENGTH:
        message = f"A command may be at most {MAX_TEXT_LENGTH:,} characters long."
        raise CommandError(message, code=code)


def tidy(text: str) -> str:
    """A command in lower case with single spaces, less a chat prefix, quotes and a full stop."""
    check_text(text)
    words = re.sub(_INVISIBLE_SPACES, " ", fold(text)).split()
    command = " ".join(words)
    return command.lstrip("/! \"'“‘").rstrip(".!。 \"'”’")


def verb_and_rest(command: str) -> tuple[str, str]:
    """The letters that open a tidy command, which may be none, and what follows them."""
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
    """The action whose whole tag opens the command. The longest such tag wins."""
    for action_type in sorted(action_types, key=lambda each: -len(each.tag)):
        words = "[ _-]?".join(map(re.escape, action_type.tag.casefold().split("_")))
        if found := re.fullmatch(f"{words}(?![a-z])[ :]*(.*)", command):
            return with_fields(action_type, found[1])
    return None


def match_first_word(command: str, action_types: Sequence[type[A]]) -> A | None:
    """The action whose tag begins with the verb of the command, if only one does."""
    verb, rest = verb_and_rest(command)
    fitting = [each for each in action_types if each.tag.partition("_")[0] == verb]
    return with_fields(fitting[0], rest) if len(fitting) == 1 else None


def usage_of(action_type: type[Action]) -> str:
    """How to type it, such as "block steal WILD"."""
    cards, others = _fields(action_type)
    return " ".join([action_type.tag.replace("_", " "), *map(str.upper, [*cards, *others])])


def _fields(action_type: type[Action]) -> tuple[dict[str, Hint], dict[str, Hint]]:
    """The fields that hold cards, and the others."""
    cards = {}
    others = {}
    for name, hint in field_types(action_type).items():
        if hint in (Card, Cards):
            cards[name] = hint
        else:
            others[name] = hint
    return cards, others


def with_fields(action_type: type[A], text: str) -> A:
    """An action of this type, with its fields read from the text that follows its tag."""
    card_fields, other_fields = _fields(action_type)
    takes_several = Cards in card_fields.values()
    if takes_several and (span := range_in(text)):
        raise span.ambiguity()  # The "to" of "9h to Kh" is about to be dropped.
    words = [word for word in text.replace(",", " ").split() if word not in _FILLERS]
    values, words = _read_from_the_end(words, other_fields, has_cards=bool(card_fields))

    # With no field for cards, any word that is left is one too many.
    cards: Sequence[object] = parse_cards(" ".join(words)) if card_fields else words
    spare = len(cards) - list(card_fields.values()).count(Card)
    do_cards_fit = spare == 0 or (spare > 0 and takes_several)
    if len(values) < len(other_fields) or not do_cards_fit:
        raise CommandError(f"Cannot read that command. Type it as '{usage_of(action_type)}'.")

    remaining = iter(cards)
    for name, hint in card_fields.items():
        if hint is Card:
            values[name] = next(remaining)
        else:
            values[name] = tuple(islice(remaining, spare))
            spare = 0  # The first field of several cards takes all that are spare.
    return action_type(**values)


def _read_from_the_end(
    words: list[str], fields: dict[str, Hint], has_cards: bool
) -> tuple[dict[str, object], list[str]]:
    """The values that the last words give to these fields, and the words before those."""
    values: dict[str, object] = {}
    for name, hint in reversed(fields.items()):
        readings = list(_readings(words[-1], hint)) if words else []
        may_be_left_out = type(None) in members(hint)
        # In "play seven of hearts", the suit is the card's, and not a field of its own.
        if readings and not (may_be_left_out and has_cards and _are_cards(words)):
            values[name] = readings[0]
            words = words[:-1]
        elif may_be_left_out:
            values[name] = None
    return values, words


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
    """The words for a member of an enum, such as "heart", "hearts", "h" and "♥"."""
    name = choice.name.casefold()
    spellings = [name, name.removesuffix("s"), f"{name}s", str(choice.value).casefold()]
    if isinstance(choice, Rank | Suit):
        spellings.append(choice.letter.casefold())
    if isinstance(choice, Suit):
        spellings.append(choice.symbol)
    return spellings
