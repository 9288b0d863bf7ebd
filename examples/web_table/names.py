"""Players' names: told apart, kept whole, and kept from disturbing the text around them."""

import re
import unicodedata

MAX_LETTERS = 24
_MAX_CODE_POINTS = 200
_BLANKS = "[ \u115f\u1160\u2800\u3164\uffa0]"  # These count as letters, but show nothing.
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def settle_names(typed: list[object]) -> list[str]:
    """``None`` is a bot. A second Sam becomes "Sam (2)"."""
    names: list[str] = []
    for seat, each in enumerate(typed):
        name = wanted = f"Bot {seat + 1}" if each is None else _tidy(each) or f"Player {seat + 1}"
        number = 1
        while _look(name) in map(_look, names):
            number += 1
            name = f"{wanted} ({number})"
        names.append(name)
    return names


def _tidy(name: object) -> str:
    if not isinstance(name, str):
        raise ValueError(f"A name is text of at most {MAX_LETTERS} letters.")
    name = " ".join(re.sub(_CONTROLS, " ", name.encode(errors="replace").decode()).split())
    # An accent or a joiner is no letter, and a long name is refused, never cut.
    if len(name) > _MAX_CODE_POINTS or _letters(name) > MAX_LETTERS:
        start = name[:MAX_LETTERS]
        raise ValueError(f'The name "{start}…" is too long. Use at most {MAX_LETTERS} letters.')
    return name if _letters(re.sub(_BLANKS, "", name)) else ""


def _letters(name: str) -> int:
    return sum(unicodedata.category(point) not in ("Mn", "Mc", "Me", "Cf") for point in name)


def _look(name: str) -> str:
    points = unicodedata.normalize("NFKC", name).casefold()
    return "".join(point for point in points if unicodedata.category(point) != "Cf")


def isolated(value: object, names: list[str]) -> object:
    """Fence in each right-to-left name in a message, or it would reorder the cards beside it."""
    if isinstance(value, dict):
        return {key: isolated(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [isolated(item, names) for item in value]
    if not isinstance(value, str) or value.isascii() or value in names:
        return value
    fenced = [n for n in names if {"R", "AL"}.intersection(map(unicodedata.bidirectional, n))]
    pattern = "|".join(map(re.escape, sorted(fenced, key=len, reverse=True)))
    return re.sub(pattern, "\u2068\\g<0>\u2069", value) if fenced else value


def without_fences(text: str) -> str:
    return re.sub("[\u2068\u2069]", "", text)
