"""Small pieces of English for messages, and tidying and safe quoting of other people's text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from enum import Enum

_QUOTE_LENGTH = 40
_LONGEST_NAME = 200
_MOST_BITS_QUOTED = 128  # Such a number has about as many digits as a quotation has letters.
_FOLDED_AT_ONCE = 64
# Invisible marks that ride along with pasted text: emoji selectors, joiners, direction marks,
# and a terminal's colour codes.
_INVISIBLE = "\x1b\\[[0-9;]{0,20}m|[\ufe0e\ufe0f\u00ad\u200c-\u200f\u202a-\u202e\u2066-\u2069]"
# Control characters, line breaks, text-direction overrides and lone surrogates.
_NOT_TEXT = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def quote(value: object) -> str:
    """Show any value briefly, on one line, without running its own ``repr``."""
    if isinstance(value, str):
        return repr(value[:_QUOTE_LENGTH]) + ("..." if len(value) > _QUOTE_LENGTH else "")
    if isinstance(value, int) and value.bit_length() > _MOST_BITS_QUOTED:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    return with_article(type(value).__name__)


def plain(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return re.sub(_NOT_TEXT, lambda found: ascii(found[0])[1:-1], text)


def fold(text: str) -> str:
    """Remove the differences of width, case and invisible marks."""
    # In pieces, because normalizing takes time by the square of a run of combining marks.
    normalized = ""
    for start in range(0, len(text), _FOLDED_AT_ONCE):
        normalized += unicodedata.normalize("NFKC", text[start : start + _FOLDED_AT_ONCE])
    return re.sub(_INVISIBLE, "", normalized).casefold()


def as_name(typed: object) -> str:
    """Letter case and width, hyphens and spaces make no difference to a name."""
    if not isinstance(typed, str):
        return ""
    return re.sub(r"[\s_\-\u2010-\u2015]+", "_", fold(typed[:_LONGEST_NAME]).strip())


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def counted(count: int, noun: str) -> str:
    """As in "1 card" and "2 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def in_words(number: int) -> str:
    """A number up to ten as a word, and any other in digits."""
    small = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    return small[number] if 0 <= number < len(small) else str(number)


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def spaced(name: str) -> str:
    """A name such as "block_steals" as words."""
    return plain(name.replace("_", " "))


def value_in_words(value: object, missing: str = "none") -> str:
    """A user's option or field, for players. ``missing`` stands for ``None``."""
    match value:
        case Mapping():
            pairs = (f"{key} {value_in_words(item, missing)}" for key, item in value.items())
            return ", ".join(pairs) or "none"
        case Set():
            try:
                return value_in_words(sorted(value), missing)
            except TypeError:
                return value_in_words(sorted(value, key=str), missing)
        case tuple() | list():
            are_groups = any(isinstance(item, tuple | list | Set) for item in value)
            separator = "; " if are_groups else ", "
            return separator.join(value_in_words(item, missing) for item in value) or "none"
        case bool():
            return "yes" if value else "no"
        case Enum():
            return spaced(value.name).lower()
    return missing if value is None else str(value)


def closest(typed: object, names: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The name that was most likely meant, if any is at least that similar."""
    from difflib import get_close_matches  # Slow to import, and only errors need it.

    close = get_close_matches(str(typed)[:_QUOTE_LENGTH], list(names), n=1, cutoff=cutoff)
    return close[0] if close else None


def nearest(typed: object, names: Iterable[str]) -> str:
    """A question that offers the likeliest right name, led by a space; or nothing."""
    name = closest(typed, names)
    return f" Did you mean {name!r}?" if name else ""


def first_paragraph(docstring: str | None) -> str:
    return " ".join((docstring or "").strip().partition("\n\n")[0].split())


def capitalized(text: str) -> str:
    """Unlike ``str.capitalize``, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]
