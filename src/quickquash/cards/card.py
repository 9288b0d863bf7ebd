"""The card."""

from collections.abc import Mapping
from functools import total_ordering
from operator import attrgetter
from types import EllipsisType
from typing import Literal, NoReturn, cast, final

import attrs

from quickquash.cards import drawing
from quickquash.cards.faces import RANKS, SUITS, Order, Rank, RankOrder, Suit, SuitOrder
from quickquash.cards.notation import RankAndSuit, read_cards
from quickquash.errors import CardError
from quickquash.wording import plain, quote


@final
@total_ordering
class Card:
    """A playing card: immutable, hashable and picklable.

    Give the card's text, as for :meth:`parse`, or a rank and a suit, as :class:`Rank` and
    :class:`Suit` read them. Anything else raises a :class:`CardError`.

    Cards sort for display, by rank from the ace and then by suit, with the joker last.

    >>> card = Card("10♦")
    >>> card is Card(Rank.TEN, Suit.DIAMONDS) is Card("10", "diamonds")
    True
    >>> card, str(card), card.symbol, card.name
    (<Td>, 'Td', '10♦', 'ten of diamonds')
    """

    # There is one object for each of the 53 values, so equality and hashing go by identity,
    # with no Python code to run. That is why this is not an attrs class.
    __slots__ = ("_index", "_text", "rank", "suit")
    __match_args__ = ("rank", "suit")

    rank: Rank | None  #: ``None`` for the joker.
    suit: Suit | None  #: ``None`` for the joker.
    _index: int
    _text: str

    def __new__(
        cls, rank: "int | str | Card | None", suit: str | EllipsisType | None = ...
    ) -> "Card":
        if suit is ...:
            return cls.parse(cast(str, rank))
        if (type(rank) is Rank and type(suit) is Suit) or (rank is None and suit is None):
            return _BY_FACE[rank, suit]
        return _BY_FACE[Rank(cast(str, rank)), Suit(cast(str, suit))]

    @staticmethod
    def parse(text: "str | Card") -> "Card":
        """Read exactly one card, or raise :class:`CardError`.

        >>> Card.parse("10♦") == Card.parse("ten of diamonds") == Card.parse("td")
        True
        """
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise CardError(f"Expected a card or its text, such as 'Td', not {foreign(text)}.")
        if text in USUAL_SPELLINGS:
            return USUAL_SPELLINGS[text]
        cards = read_cards(text)
        if len(cards) != 1:
            raise CardError(f"Expected one card, but {quote(text)} names {len(cards)}.")
        return _BY_FACE[cards[0]]

    @property
    def is_joker(self) -> bool:
        """Whether this is :data:`JOKER`."""
        return self.rank is None

    @property
    def symbol(self) -> str:
        """The card with its suit's symbol, such as ``10♦``. The joker is ``Jk``."""
        if self.rank is None or self.suit is None:
            return self._text
        return self.rank.letter.replace("T", "10") + self.suit.symbol

    @property
    def name(self) -> str:
        """The card in English, such as ``ten of diamonds``."""
        return "joker" if self.rank is None else f"{self.rank.name.lower()} of {self.suit}"

    @property
    def colour(self) -> Literal["red", "black"] | None:
        """``"red"`` or ``"black"``, or ``None`` for the joker."""
        return self.suit.colour if self.suit else None

    def strength(
        self, ranks: RankOrder = "23456789TJQKA", suits: SuitOrder | None = None
    ) -> tuple[int, ...]:
        """A key that sorts cards from the weakest. The joker is highest.

        :param ranks: The ranks or their letters, lowest first.
        :param suits: The suits or their letters, lowest first. If given, they break a tie.
            ``QuashRules.suit_order`` runs the other way, so for Quash use
            :func:`quash.strength <quickquash.quash.strength>`.
        :raises RulesError: If an order cannot be read, or leaves this card out.

        >>> max(parse_cards("Ks Ah 2c"), key=Card.strength)
        <Ah>
        """
        key = [Order(Rank, ranks).place(self.rank)]
        if suits is not None:
            key.append(Order(Suit, suits).place(self.suit))
        return tuple(key)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{self._text}>"

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def _repr_html_(self) -> str:
        face = drawing.front(self.rank, self.suit)
        return drawing.document(face, self.name, self.symbol, drawing.WIDTH, scale=0.5)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> dict[str, object]:
        from pydantic_core import PydanticSerializationUnexpectedValue

        def serialize(value: object) -> str:
            if not isinstance(value, Card):  # In a union, pydantic then tries the next member.
                raise PydanticSerializationUnexpectedValue("Expected a Card")
            return str(value)

        return {
            "type": "function-wrap",
            "function": {"type": "no-info", "function": lambda text, _: cls.parse(text)},
            "schema": {"type": "literal", "expected": list(map(str, EVERY_CARD)), "ref": "Card"},
            "serialization": {"type": "function-plain", "function": serialize},
        }

    @property
    def __pydantic_serializer__(self) -> object:
        return pydantic_serializer({"type": "to-string", "when_used": "always"})

    def __lt__(self, other: "Card") -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Card.parse, (self._text,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError


def pydantic_serializer(serialization: Mapping[str, object]) -> object:
    """The value of a ``__pydantic_serializer__`` property.

    Without pydantic there is no such attribute. Tools that look at every attribute expect that.
    """
    try:
        from pydantic_core import SchemaSerializer
    except ImportError as error:
        raise AttributeError("__pydantic_serializer__ needs pydantic") from error
    return SchemaSerializer({"type": "any", "serialization": serialization})


def foreign(value: object) -> str:
    """What something is, when it is no card of ours, though it may be another library's."""
    cls = type(value)
    if "card" not in cls.__name__.lower():
        return quote(value)
    return f"another library's {plain(cls.__module__)}.{plain(cls.__name__)}. Pass its text instead"


def _mint(index: int, rank: Rank | None, suit: Suit | None) -> Card:
    """Make one of the 53 cards. Nothing else does, since ``Card()`` only looks one up."""
    card = object.__new__(Card)
    text = rank.letter + suit.letter if rank and suit else "Jk"
    for slot, value in {"_index": index, "_text": text, "rank": rank, "suit": suit}.items():
        object.__setattr__(card, slot, value)
    return card


_FACES: list[RankAndSuit] = [*((rank, suit) for rank in RANKS for suit in SUITS), (None, None)]
_BY_FACE = {face: _mint(index, *face) for index, face in enumerate(_FACES)}

#: The 52 cards and then the joker, in display order.
EVERY_CARD = tuple(_BY_FACE.values())
#: Both jokers are this one value. Its ``rank`` and ``suit`` are ``None``.
JOKER = EVERY_CARD[-1]


def _usual_spellings(card: Card) -> set[Card | str]:
    with_letter = str(card)
    texts = {with_letter, with_letter.replace("T", "10")}
    texts |= {card.symbol, card.symbol.replace("10", "T")}
    return {card, *texts, *map(str.lower, texts), *map(str.upper, texts)}


#: Each card by itself, and by texts such as "Td", "10D" and "10♦".
USUAL_SPELLINGS = {each: card for card in EVERY_CARD for each in _usual_spellings(card)}

display_order = attrgetter("_index")
