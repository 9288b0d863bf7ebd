"""Suits and ranks."""

from enum import IntEnum, StrEnum


class Suit(StrEnum):
    """A suit. Its value is its English name.

    >>> Suit.HEARTS.value, Suit.HEARTS.letter, Suit.HEARTS.symbol
    ('hearts', 'h', '♥')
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


class Rank(IntEnum):
    """A rank, from ace 1 to king 13. Each game has its own order of strength."""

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

    @property
    def letter(self) -> str:
        """The rank in card text: one of ``A23456789TJQK``."""
        return "A23456789TJQK"[self - 1]


RANKS = tuple(Rank)
SUITS = tuple(Suit)
