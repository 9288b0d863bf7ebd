"""The type variables of the public generic classes. Their defaults let users leave them out."""

from typing import Any

from typing_extensions import TypeVar

A_co = TypeVar("A_co", covariant=True, default=Any)
E_co = TypeVar("E_co", covariant=True, default=Any)
V_co = TypeVar("V_co", covariant=True, default=Any)
R_co = TypeVar("R_co", covariant=True, default=Any)
Seat_co = TypeVar("Seat_co", bound=int | None, covariant=True, default=int)
