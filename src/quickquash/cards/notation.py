"""Reading cards from text, in the ways that people type and paste them."""

import re
import unicodedata
from functools import cache

from quickquash.cards.faces import RANKS, SUITS, Rank, Suit
from quickquash.errors import CardError
from quickquash.wording import quote

MAX_TEXT_LENGTH = 10_000

Reading = tuple[Rank | None, Suit | None]

_SHORT_RANKS = {rank.letter.lower(): rank for rank in RANKS} | {"1": Rank.ACE, "10": Rank.TEN}
_WORD_RANKS = {rank.name.lower(): rank for rank in RANKS} | {"deuce": Rank.TWO}
_RANKS = _SHORT_RANKS | _WORD_RANKS
_SUIT_SYMBOLS = {
    symbol: suit
    for suit, symbols in zip(SUITS, ["♣♧", "♦♢", "♥♡❤", "♠♤"], strict=True)
    for symbol in symbols
}
_SUIT_WORDS = {word: suit for suit in SUITS for word in (suit.value, suit.value[:-1])}
_SUITS = _SUIT_SYMBOLS | _SUIT_WORDS | {suit.letter: suit for suit in SUITS}

# Invisible marks that ride along with pasted text: emoji selectors, joiners, direction marks.
_INVISIBLE = "[\ufe0e\ufe0f\u00ad\u200c-\u200f\u202a-\u202e\u2066-\u2069]"
_GAP = r"\s\u200b\u2060\ufeff_\-\u2010-\u2015\u2212"  # may stand inside a card, as in "10 ♦"
_BREAK = _GAP + r",;、。.&+|/()\[\]{}<>'\"`‘’“”„«»"
_PICTURES = "\U0001f0a0-\U0001f0ff"
_JOKER = "(?:joker|jkr|jk)"
_ANY_JOKER = f"(?:(?:red|black|white|big|little|small)[{_GAP}]*)?{_JOKER}"
_END = f"(?=[{_BREAK}{_PICTURES}]|$)"


def fold(text: str) -> str:
    """Remove the differences of width, case and invisible marks."""
    return re.sub(_INVISIBLE, "", unicodedata.normalize("NFKC", text)).casefold()


def read_cards(text: str) -> list[Reading]:
    """The rank and suit of each card in ``text``; a joker has neither."""
    if len(text) > MAX_TEXT_LENGTH:
        raise CardError(f"Card text may be at most {MAX_TEXT_LENGTH:,} characters long.")
    folded = fold(text)
    cards: list[Reading] = []
    for piece in _pieces().finditer(folded):
        if piece["picture"]:
            cards.append(_read_picture(piece[0]))
        elif piece["cards"]:
            cards += _pair_up(_atoms().findall(piece[0]))
        elif piece["unreadable"]:
            typed = re.search(f"(?<![^{_BREAK}]){re.escape(piece[0])}{_END}", text, re.IGNORECASE)
            shown = quote((typed or piece)[0])
            raise CardError(f"Cannot read {shown} as a card: {_hint(piece[0])}.")
    return cards


def _any_of(*tables: dict[str, Rank] | dict[str, Suit]) -> str:
    words = sorted((word for table in tables for word in table), key=len, reverse=True)
    return f"(?:{'|'.join(words)})"


@cache
def _pieces() -> re.Pattern[str]:
    rank, short, suit = _any_of(_RANKS), _any_of(_SHORT_RANKS), _any_of(_SUITS)
    # A spelled rank never takes a suit letter, or "kings" would be the king of spades.
    full_suit = _any_of(_SUIT_WORDS, _SUIT_SYMBOLS)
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
    return re.compile(f"{_ANY_JOKER}|{_any_of(_RANKS, _SUITS)}")


def _pair_up(atoms: list[str]) -> list[Reading]:
    cards: list[Reading] = []
    rest = iter(atoms)
    for atom in rest:
        if atom in _RANKS:
            cards.append((_RANKS[atom], _SUITS[next(rest)]))
        elif atom in _SUITS:
            cards.append((_RANKS[next(rest)], _SUITS[atom]))
        else:
            cards.append((None, None))
    return cards


def _read_picture(picture: str) -> Reading:
    name = unicodedata.name(picture, "unassigned").removeprefix("PLAYING CARD ").lower()
    if name.endswith("joker"):
        return None, None
    rank, _, suit = name.partition(" of ")
    if rank not in _WORD_RANKS:
        raise CardError(
            f"Cannot read {quote(picture)} ({name}) as a card: the deck has only "
            "ace to ten, jack, queen, king and joker."
        )
    return _WORD_RANKS[rank], Suit(suit)


def _hint(piece: str) -> str:
    suit, short = _any_of(_SUITS), _any_of(_SHORT_RANKS)
    if piece == "j":
        return "write a jack with its suit, as in 'Js', or 'Jk' for a joker"
    if re.fullmatch(f"{suit}?(?:0|1[1-9]|[2-9][0-9]){suit}?", piece):
        return "ranks are A, 2 to 10, J, Q and K"
    if re.fullmatch(f"{short}{{2,}}(?:{suit}|o)", piece) and not re.fullmatch(f"10{suit}", piece):
        return "give each rank its own suit, as in 'As Ks'"
    if re.fullmatch(f"{short}+|{_any_of(_WORD_RANKS)}(?:e?s)?", piece):
        return "each rank needs a suit (c, d, h or s), as in '7h' or 'seven of hearts'"
    if piece in _SUITS:
        return "a suit needs a rank, as in '7h'"
    return "write a rank and a suit, as in 'Td', '10♦' or 'ten of diamonds', or 'Jk' for a joker"
