"""Reading cards from text, in the ways that people type and paste them."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from quickquash.cards import faces
from quickquash.cards.faces import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Rank, Suit
from quickquash.errors import CardError
from quickquash.wording import fold, quote

MAX_TEXT_LENGTH = 10_000

Reading = tuple[Rank | None, Suit | None]

_GAP = r"\s\u200b\u2060\ufeff_\-\u2010-\u2015\u2212"  # may stand inside a card, as in "10 ♦"
_BREAK = _GAP + r",;、。.&+|/()\[\]{}<>'\"`‘’“”„«»"
_PICTURES = "\U0001f0a0-\U0001f0ff"
_JOKER = "(?:joker|jkr|jk|[br]j|x[12])"
_ANY_JOKER = f"(?:(?:red|black|white|big|little|small)[{_GAP}]*)?{_JOKER}"
_END = f"(?=[{_BREAK}{_PICTURES}]|$)"


def read_cards(text: str, otherwise: Callable[[str], list[Reading]] | None = None) -> list[Reading]:
    """The rank and suit of each card in ``text``; a joker has neither.

    ``otherwise`` gets each word that is no card, and returns what it stands for, if anything.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise CardError(f"Card text may be at most {MAX_TEXT_LENGTH:,} characters long.")
    folded = fold(text)
    cards: list[Reading] = []
    before = None
    for piece in _pieces().finditer(folded):
        if piece["picture"]:
            cards.append(_read_picture(piece[0]))
        elif piece["cards"]:
            read = _pair_up(_atoms().findall(piece[0]))
            if not (before and read == cards[-1:] and _is_gloss(before, piece)):
                cards += read
            before = piece
        elif piece["unreadable"] and otherwise and (read := otherwise(piece[0])):
            cards += read
        elif piece["unreadable"]:
            words = re.findall(f"[^{_BREAK}{_PICTURES}]+", text)
            typed = next((word for word in words if fold(word) == piece[0]), piece[0])
            raise CardError(f"Cannot read {quote(typed)} as a card: {_hint(piece[0], typed)}.")
    return cards


def rank_named(word: str) -> Rank | None:
    """The rank of a folded word such as "7", "q" or "queen"."""
    return None if word == "0" else RANK_NAMES.get(word)


def plural_rank(word: str) -> Rank | None:
    """The rank of a folded word such as "queens" or "sixes"."""
    singular = "six" if word == "sixes" else word.removesuffix("s")
    return rank_named(singular) if word.endswith("s") else None


def suit_named(word: str) -> Suit | None:
    """The suit of a folded word such as "hearts", or of a suit's symbol."""
    return faces.SUIT_WORDS.get(word) or faces.SUIT_SYMBOLS.get(word)


def rank_range(text: str) -> list[Rank]:
    """The ranks that folded text such as "2-6" or "4 to 8" may span, if it skips over any."""
    rank, dash = _any_of(RANK_NAMES), r" ?[\-\u2010-\u2015] ?"
    for chain in re.findall(rf"\b{rank}(?:(?:{dash}| to ){rank})+\b", text):
        ends = list(filter(None, map(rank_named, re.split(f"{dash}| to ", chain))))
        span = (ends[-1] - ends[0]) % len(RANKS)
        if len(ends) == 2 and 1 < span < len(RANKS) - 1:
            return [RANKS[(ends[0] - 1 + step) % len(RANKS)] for step in range(span + 1)]
    return []


def bare_ranks(word: str) -> list[Reading]:
    """For ``read_cards``: "queen", or each rank of "QKA23", is one card whose suit is left open."""
    names = re.findall("10|.", word) if re.fullmatch("(?:10|[2-9tjqka])+", word) else [word]
    return [(rank, None) for rank in map(rank_named, names) if rank]


def whole_rank(word: str) -> list[Reading]:
    """For ``read_cards``: "K" or "kings" is all four cards of that rank."""
    if word == "jokers":
        return [(None, None)]
    rank = RANK_NAMES.get(word) or plural_rank(word)
    return [(rank, suit) for suit in SUITS if rank]


def _is_gloss(first: re.Match[str], second: re.Match[str]) -> bool:
    """Whether a card is said once in words and once in brackets, as in "ACE OF SPADES (As)"."""
    opens = first.string[first.end() : second.start()].strip() == "("
    closes = ")" in first.string[second.end() : second.end() + 2].lstrip()[:1]
    spelt_out = [each for each in (first, second) if re.search("[a-z]{4}", each[0])]
    return opens and closes and len(spelt_out) == 1


def _any_of(*tables: dict[str, Rank] | dict[str, Suit]) -> str:
    words = sorted((word for table in tables for word in table), key=len, reverse=True)
    return f"(?:{'|'.join(words)})"


@cache
def _pieces() -> re.Pattern[str]:
    rank, short, suit = _any_of(RANK_NAMES), _any_of(faces.SHORT_RANKS), _any_of(SUIT_NAMES)
    # A spelled rank never takes a suit letter, or "kings" would be the king of spades.
    full_suit = _any_of(faces.SUIT_WORDS, faces.SUIT_SYMBOLS)
    gap = f"[{_GAP}]*"
    forms = [
        _ANY_JOKER,
        f"{rank}{gap}(?:of{gap})?{full_suit}",
        f"{full_suit}[{_GAP}]+{rank}",
        f"{short}{gap}(?:of{gap})?{suit}",
        f"{suit}{gap}{short}",
        f"(?:{short}{suit}|{_JOKER})+",
        f"(?:{suit}{short}|{_JOKER})+",
    ]
    return re.compile(
        f"[{_BREAK}]+|(?:and|the){_END}|(?P<picture>[{_PICTURES}])"
        f"|(?P<cards>(?:{'|'.join(forms)}){_END})|(?P<unreadable>[^{_BREAK}{_PICTURES}]+)"
    )


@cache
def _atoms() -> re.Pattern[str]:
    return re.compile(f"{_ANY_JOKER}|{_any_of(RANK_NAMES, SUIT_NAMES)}")


def _pair_up(atoms: list[str]) -> list[Reading]:
    cards: list[Reading] = []
    rest = iter(atoms)
    for atom in rest:
        if atom in RANK_NAMES:
            cards.append((RANK_NAMES[atom], SUIT_NAMES[next(rest)]))
        elif atom in SUIT_NAMES:
            cards.append((RANK_NAMES[next(rest)], SUIT_NAMES[atom]))
        else:
            cards.append((None, None))
    return cards


def _read_picture(picture: str) -> Reading:
    name = unicodedata.name(picture, "unassigned").removeprefix("PLAYING CARD ").lower()
    if name.endswith("joker"):
        return None, None
    rank, _, suit = name.partition(" of ")
    if rank not in faces.WORD_RANKS:
        raise CardError(
            f"Cannot read {quote(picture)} ({name}) as a card: the deck has only "
            "ace to ten, jack, queen, king and joker."
        )
    return faces.WORD_RANKS[rank], Suit(suit)


def _is_card_text(text: str) -> bool:
    return all((each.isascii() and each.isalnum()) or each in faces.SUIT_SYMBOLS for each in text)


def _hint(piece: str, typed: str) -> str:
    suit, short = _any_of(SUIT_NAMES), _any_of(faces.SHORT_RANKS)
    if foreign := next((each for each in typed if not _is_card_text(fold(each))), None):
        name = unicodedata.name(foreign, "a control character")
        return f"{foreign!r} (U+{ord(foreign):04X}, {name.lower()}) is in no rank or suit"
    if piece == "j":
        return "write a jack with its suit, as in 'Js', or 'Jk' for a joker"
    if re.fullmatch(f"{suit}?(?:1[1-9]|[2-9][0-9]){suit}?", piece):
        return "ranks are A, 2 to 10, J, Q and K"
    if re.fullmatch(f"{short}{{2,}}(?:{suit}|o)", piece) and not re.fullmatch(f"10{suit}", piece):
        return "give each rank its own suit, as in 'As Ks'"
    if re.fullmatch(f"{short}+|{_any_of(faces.WORD_RANKS)}(?:e?s)?", piece):
        return "each rank needs a suit (c, d, h or s), as in '7h' or 'seven of hearts'"
    if piece in SUIT_NAMES:
        return "a suit needs a rank, as in '7h'"
    if found := re.fullmatch(f"{short}(.)|(.){suit}", piece):
        fault = f"{found[1]!r} is no suit" if found[1] else f"{found[2]!r} is no rank"
        return f"{fault}; write a rank and a suit, as in 'Td', or 'Jk' for a joker"
    return "write a rank and a suit, as in 'Td', '10♦' or 'ten of diamonds', or 'Jk' for a joker"
