"""Suits and ranks: what they are called, and the orders in which games rank them."""

import re
from collections.abc import Iterable, Set
from contextlib import suppress
from enum import EnumType, IntEnum, StrEnum
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Literal, Self

from quickquash.checks import plain_value
from quickquash.errors import CardError, RulesError
from quickquash.wording import fold, quote

# A number of two digits is one rank if it stands by itself, or counts on from a ten.
_ORDER_ITEM = r"\b1[0-9]\b|10|(?<=1[0-2])1[1-3]|[^\s,]"
_LONGEST = 100  # Of the text of a rank, a suit or an order.


class _ReadsText(EnumType):
    """Unlike ``_missing_``, this can refuse ``True``, which equals the ace's number."""

    if not TYPE_CHECKING:  # Type checkers go by each class's __new__.

        def __call__(cls, value):
            return _read(cls, plain_value(value))


class Suit(StrEnum, metaclass=_ReadsText):
    """A suit. Its value is its English name.

    ``Suit(text)`` reads a suit as card text does, or else raises a :class:`CardError`.

    >>> Suit("♥") is Suit("h") is Suit("Hearts") is Suit.HEARTS
    True
    >>> Suit.HEARTS.value, Suit.HEARTS.letter, Suit.HEARTS.symbol, Suit.HEARTS.colour
    ('hearts', 'h', '♥', 'red')
    """

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def letter(self) -> str:
        """The suit in card text: ``c``, ``d``, ``h`` or ``s``."""
        return self[0]

    @property
    def symbol(self) -> str:
        """♣, ♦, ♥ or ♠."""
        return "♣♦♥♠"["cdhs".index(self[0])]

    @property
    def colour(self) -> Literal["red", "black"]:
        """``"red"`` or ``"black"``."""
        return "red" if self.letter in "dh" else "black"


class Rank(IntEnum, metaclass=_ReadsText):
    """A rank, from ace 1 to king 13. Each game has its own order of strength.

    ``Rank(value)`` takes that number, or a rank as card text has it. Anything else raises a
    :class:`CardError`.

    >>> Rank("K") is Rank("king") is Rank(13) is Rank.KING
    True
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    if TYPE_CHECKING:
        _value_: int

        def __new__(cls, value: int | str) -> Self: ...

    @property
    def letter(self) -> str:
        """The rank in card text: one of ``A23456789TJQK``."""
        return "A23456789TJQK"[self - 1]


RANKS = tuple(Rank)
SUITS = tuple(Suit)

# By folded text.
SHORT_RANKS = {rank.letter.lower(): rank for rank in RANKS}
SHORT_RANKS |= {"1": Rank.ACE, "10": Rank.TEN, "0": Rank.TEN}
WORD_RANKS = {rank.name.lower(): rank for rank in RANKS} | {"deuce": Rank.TWO, "trey": Rank.THREE}
RANK_NAMES = SHORT_RANKS | WORD_RANKS
# A rank by itself may be given by its number. In card text, "12h" could be an ace and a two.
_COURT_NUMBERS = {"11": Rank.JACK, "12": Rank.QUEEN, "13": Rank.KING}
SUIT_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤❤", (*SUITS, *SUITS, Suit.HEARTS), strict=True))
SUIT_WORDS = {word: suit for suit in SUITS for word in (suit.value, suit.value[:-1])}
SUIT_NAMES = SUIT_SYMBOLS | SUIT_WORDS | {suit.letter: suit for suit in SUITS}


def _read(cls: type, value: object) -> Rank | Suit:
    """A rank or a suit, as ``cls`` says, from anything that stands for one."""
    text = fold(value[:_LONGEST]).strip() if isinstance(value, str) else ""
    if cls is Suit:
        if text in SUIT_NAMES:
            return SUIT_NAMES[text]
        accepted = "clubs, diamonds, hearts or spades, or the letter or symbol of one"
        raise CardError(f"A suit is {accepted}, not {quote(value)}.")
    if text in RANK_NAMES:
        return RANK_NAMES[text]
    if text in _COURT_NUMBERS:
        return _COURT_NUMBERS[text]
    if isinstance(value, int) and not isinstance(value, bool) and 1 <= value <= len(RANKS):
        return RANKS[value - 1]
    raise CardError(
        f"A rank is A, 2 to 10, J, Q or K, its name, or a number from 1 to 13, not {quote(value)}."
    )


@lru_cache(maxsize=16)  # A sort key reads the same order for every card.
def _read_letters(cls: type, text: str) -> tuple[Rank | Suit, ...]:
    return tuple(_read(cls, letter) for letter in re.findall(_ORDER_ITEM, fold(text)))


#: An order of ranks or of suits, lowest first: their letters, or the members themselves.
RankOrder = str | Iterable[Rank]
SuitOrder = str | Iterable[Suit]


class Order:
    """An order of ranks or of suits that a caller gave, lowest first, read and checked."""

    def __init__(self, cls: type[Rank] | type[Suit], given: RankOrder | SuitOrder) -> None:
        self._option = f"{cls.__name__.lower()}s"
        self.members: tuple[Rank | Suit, ...] = ()
        with suppress(CardError):
            if isinstance(given, str):
                self.members = _read_letters(cls, given[:_LONGEST])
            elif isinstance(given, Iterable) and not isinstance(given, Set | bytes):
                self.members = tuple(_read(cls, item) for item in islice(given, _LONGEST))
        if not self.members or len(set(self.members)) < len(self.members):
            example = "'789TJQKA'" if cls is Rank else "'dchs'"
            raise RulesError(
                f"{self._option} must be letters, once each, as in {example}, or a list of "
                f"{cls.__name__} members, not {quote(given)}."
            )

    def place(self, member: Rank | Suit | None) -> int:
        """What has no rank or no suit comes after all."""
        if member is None:
            return len(self.members)
        if member not in self.members:
            raise RulesError(f"{self._option} leaves out {member.letter!r}, which a card has.")
        return self.members.index(member)
