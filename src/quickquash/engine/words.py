"""Putting what happens into words for players."""

from collections.abc import Iterable, Mapping, Sequence
from typing import final

from quickquash.cards.hands import CardsLike, format_cards
from quickquash.errors import QuickquashError
from quickquash.wording import listed, plain, quote

Names = Sequence[str] | Mapping[int, str] | None


@final
class Words:
    """How one reader wants seats and cards written. Every ``describe`` method is given one."""

    __slots__ = ("_names", "_symbols")

    def __init__(self, names: Names = None, *, symbols: bool = False) -> None:
        if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
            raise QuickquashError(f"names must be a list or a mapping by seat, not {quote(names)}.")
        self._names = names if isinstance(names, Mapping) else dict(enumerate(names or ()))
        self._symbols = symbols

    def name(self, seat: int) -> str:
        """The seat's name as plain text, or "Seat 0" if it has none."""
        return plain(str(self._names.get(seat, f"Seat {seat}")))

    def names(self, seats: Iterable[int]) -> str:
        """Several seats, as in "Ana, Bo and Cy"."""
        return listed(map(self.name, seats))

    def cards(self, cards: CardsLike) -> str:
        """One card or several, as ``Td`` or as ``10♦``."""
        return format_cards(cards, symbols=self._symbols)
