"""Reading cards from text, in the ways that people type and paste them.

The text is folded to lower case, and one pattern cuts it into *pieces*. A piece is one card in any
spelling, such as "ten of diamonds", or several with nothing between them, such as "AsKd". Each
piece is then cut into *atoms*, which are its ranks, suits and jokers, and those are paired up.

Two things are seen only by comparing neighbouring pieces. A gloss, as in "ACE OF SPADES (As)", is
one card. Two cards that are joined by a dash could be the ends of a run, and are refused.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, starmap
from typing import NamedTuple

from quickquash.cards import faces
from quickquash.cards.faces import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Rank, Suit
from quickquash.errors import CardError
from quickquash.wording import fold, quote

MAX_TEXT_LENGTH = 10_000

#: A card as it was read. A joker has neither, and a bare rank has no suit.
RankAndSuit = tuple[Rank | None, Suit | None]

# These may stand inside a card, as in "10 ♦".
_GAP = r"\s\u200b\u2060\ufeff_\-\u2010-\u2015\u2212"
# These may stand between cards.
_BREAK = _GAP + r",;、。.&+|/()\[\]{}<>'\"`‘’“”„«»"
_PICTURES = "\U0001f0a0-\U0001f0ff"
_JOKER = "(?:joker|jkr|jk|[br]j|x[12])"
_ANY_JOKER = f"(?:(?:red|black|white|big|little|small)[{_GAP}]*)?{_JOKER}"
_RANGE_MARK = r"[\-\u2010-\u2015\u2212]|\. ?\.|^ ?>+ ?$"  # A dash, dots or an arrow.
_LIST_MARK = r"[\w\n\r,;]"  # Beside one of these, a dash is only a bullet.
_END = f"(?=[{_BREAK}{_PICTURES}]|$)"


#: Gets a folded word that is no card, and returns what it stands for, if anything.
Otherwise = Callable[[str], list[RankAndSuit]]


class _Piece(NamedTuple):
    """A part of some text that names one card or several."""

    found: re.Match[str]
    cards: list[RankAndSuit]

    @property
    def rank(self) -> Rank | None:
        """The one rank that it names, if so. A bare rank may stand for all four of its cards."""
        ranks = {rank for rank, _ in self.cards}
        return ranks.pop() if len(ranks) == 1 else None

    @property
    def suit(self) -> Suit | None:
        return self.cards[0][1] if len(self.cards) == 1 else None


class Range(NamedTuple):
    """Two cards that are written as if they were the ends of a run, as in "9h-Kh" or "2-6"."""

    first: _Piece
    last: _Piece
    ranks: list[Rank]  #: Those of the run, from the lowest.

    @property
    def suit(self) -> Suit | None:
        """The suit that the whole run would have, if the ends agree on one."""
        suits = {self.first.suit, self.last.suit} - {None}
        return suits.pop() if len(suits) == 1 else None

    def ambiguity(self) -> CardError:
        ends = [_written(end.rank, end.suit) for end in (self.first, self.last)]
        run = "-".join(_written(rank, self.suit) for rank in self.ranks)
        is_run_writable = self.suit or not (self.first.suit or self.last.suit)
        whole = f"'{run}'" if is_run_writable else "each card of the run"
        return CardError(
            f"{'-'.join(ends)} could be two cards, or the run {run}. "
            f"Write '{' '.join(ends)}' or {whole}."
        )


def _written(rank: Rank | None, suit: Suit | None) -> str:
    return "".join(part.letter for part in (rank, suit) if part)


def read_cards(text: str, otherwise: Otherwise | None = None) -> list[RankAndSuit]:
    """The rank and suit of each card in ``text``; a joker has neither."""
    if len(text) > MAX_TEXT_LENGTH:
        raise CardError(f"Card text may be at most {MAX_TEXT_LENGTH:,} characters long.")
    pieces: list[_Piece] = []
    for piece in _pieces_of(fold(text), otherwise):
        if not piece.cards:
            raise _unreadable(piece.found[0], text)
        repeats_the_last = pieces and _is_gloss(pieces[-1], piece)
        if not repeats_the_last:
            pieces.append(piece)
    span = next(_ranges(pieces), None)
    if span:
        raise span.ambiguity()
    return [card for piece in pieces for card in piece.cards]


def range_in(text: str) -> Range | None:
    """The first range in folded text that may have other words too, as a typed move does."""
    try:
        pieces = [piece for piece in _pieces_of(text, bare_ranks) if piece.cards]
    except CardError:  # It has the picture of a card that no deck of ours has.
        return None
    return next(_ranges(pieces), None)


def _pieces_of(folded: str, otherwise: Otherwise | None) -> Iterator[_Piece]:
    """A word that cannot be read gives a piece with no cards."""
    for found in _piece_pattern().finditer(folded):
        if found["picture"]:
            yield _Piece(found, [_read_picture(found[0])])
        elif found["cards"]:
            yield _Piece(found, _pair_up(_atom_pattern().findall(found[0])))
        elif found["unreadable"]:
            yield _Piece(found, otherwise(found[0]) if otherwise else [])


def _unreadable(word: str, text: str) -> CardError:
    words = re.findall(f"[^{_BREAK}{_PICTURES}]+", text)
    typed = next((each for each in words if fold(each) == word), word)
    return CardError(f"Cannot read {quote(typed)} as a card: {_hint(word, typed)}.")


def _ranges(pieces: list[_Piece]) -> Iterator[Range]:
    """Just two cards that are joined are a range. Three or more, as in "2h-Kd-7h", are a list."""
    joins = [False, *starmap(_are_joined, pairwise(pieces)), False]
    for index, (first, last) in enumerate(pairwise(pieces)):
        before, between, after = joins[index : index + 3]
        is_alone = between and not before and not after
        if is_alone and first.rank and last.rank:
            ranks = _ranks_from(first.rank, last.rank)
            if len(ranks) > 2:  # With no rank between them, the two readings are the same.
                yield Range(first, last, ranks)


def _are_joined(first: _Piece, second: _Piece) -> bool:
    """Whether the text between two pieces is a dash, dots, an arrow or "to"."""
    gap = first.found.string[first.found.end() : second.found.start()]
    if gap == " to ":  # Not in "pass 4c to 2", which names a seat.
        return bool(first.suit) == bool(second.suit)
    return bool(re.search(_RANGE_MARK, gap)) and not re.search(_LIST_MARK, gap)


def _ranks_from(first: Rank, last: Rank) -> list[Rank]:
    """The run that somebody who wrote these two ends most likely meant."""
    steps_up = (last - first) % len(RANKS)
    steps_down = (first - last) % len(RANKS)
    is_plainly_rising = Rank.ACE < first < last and steps_down > 1
    if is_plainly_rising or steps_up <= steps_down:
        lowest = first
        steps = steps_up
    else:
        lowest = last
        steps = steps_down
    return [RANKS[(lowest - 1 + step) % len(RANKS)] for step in range(steps + 1)]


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


def bare_ranks(word: str) -> list[RankAndSuit]:
    """For ``read_cards``: "queen", or each rank of "QKA23", is one card whose suit is left open."""
    names = re.findall("10|.", word) if re.fullmatch("(?:10|[2-9tjqka])+", word) else [word]
    return [(rank, None) for rank in map(rank_named, names) if rank]


def whole_rank(word: str) -> list[RankAndSuit]:
    """For ``read_cards``: "K" or "kings" is all four cards of that rank."""
    if word == "jokers":
        return [(None, None)]
    rank = RANK_NAMES.get(word) or plural_rank(word)
    return [(rank, suit) for suit in SUITS if rank]


def _is_gloss(first: _Piece, second: _Piece) -> bool:
    """Whether a card is said once in words and once in brackets, as in "ACE OF SPADES (As)"."""
    if second.cards != first.cards[-1:]:
        return False
    text = first.found.string
    opens = text[first.found.end() : second.found.start()].strip() == "("
    closes = text[second.found.end() :][:2].lstrip().startswith(")")
    spelt_out = [each for each in (first, second) if re.search("[a-z]{4}", each.found[0])]
    return opens and closes and len(spelt_out) == 1


def _any_of(*names: dict[str, Rank] | dict[str, Suit]) -> str:
    """A pattern for any of the words. The longest come first, so that "10" is not read as "1"."""
    words = sorted((word for each in names for word in each), key=len, reverse=True)
    return f"(?:{'|'.join(words)})"


@cache
def _piece_pattern() -> re.Pattern[str]:
    rank = _any_of(RANK_NAMES)
    short = _any_of(faces.SHORT_RANKS)
    suit = _any_of(SUIT_NAMES)
    # A spelled rank never takes a suit letter, or "kings" would be the king of spades.
    full_suit = _any_of(faces.SUIT_WORDS, faces.SUIT_SYMBOLS)
    gap = f"[{_GAP}]*"
    forms = [
        _ANY_JOKER,
        f"{rank}{gap}(?:of{gap})?{full_suit}",  # ten of diamonds
        f"{full_suit}[{_GAP}]+{rank}",  # diamond ten
        f"{short}{gap}(?:of{gap})?{suit}",  # 10d
        f"{suit}{gap}{short}",  # d10
        f"(?:{short}{suit}|{_JOKER})+",  # askd
        f"(?:{suit}{short}|{_JOKER})+",  # sadk
    ]
    return re.compile(
        f"[{_BREAK}]+|(?:and|the){_END}|(?P<picture>[{_PICTURES}])"
        f"|(?P<cards>(?:{'|'.join(forms)}){_END})|(?P<unreadable>[^{_BREAK}{_PICTURES}]+)"
    )


@cache
def _atom_pattern() -> re.Pattern[str]:
    return re.compile(f"{_ANY_JOKER}|{_any_of(RANK_NAMES, SUIT_NAMES)}")


def _pair_up(atoms: list[str]) -> list[RankAndSuit]:
    """Each rank is next to its suit, in either order. Any other atom is a joker."""
    cards: list[RankAndSuit] = []
    rest = iter(atoms)
    for atom in rest:
        if atom in RANK_NAMES:
            cards.append((RANK_NAMES[atom], SUIT_NAMES[next(rest)]))
        elif atom in SUIT_NAMES:
            cards.append((RANK_NAMES[next(rest)], SUIT_NAMES[atom]))
        else:
            cards.append((None, None))
    return cards


def _read_picture(picture: str) -> RankAndSuit:
    """A Unicode playing card, by its name. Unicode also has knights and trumps."""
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
    """What is most likely wrong with a word that is no card. ``piece`` is ``typed``, folded."""
    suit = _any_of(SUIT_NAMES)
    short = _any_of(faces.SHORT_RANKS)
    foreign = next((letter for letter in typed if not _is_card_text(fold(letter))), None)
    if foreign:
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
