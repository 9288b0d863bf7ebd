"""Type variables with defaults, which Python has only from 3.13."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import typing_extensions  # Type checkers bring it with them.

    A = typing_extensions.TypeVar("A", default=Any)
    E = typing_extensions.TypeVar("E", default=Any)
    V = typing_extensions.TypeVar("V", default=Any)
    A_co = typing_extensions.TypeVar("A_co", covariant=True, default=Any)
    Seat_co = typing_extensions.TypeVar("Seat_co", bound=int | None, covariant=True, default=int)
else:
    A, E, V = TypeVar("A"), TypeVar("E"), TypeVar("V")
    A_co, Seat_co = TypeVar("A_co", covariant=True), TypeVar("Seat_co", covariant=True)


class WithDefaults:
    """Lets ``View[Action]`` or ``Game[Action]`` be written at run time too."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __class_getitem__(cls, given: Any) -> Any:
            given = given if isinstance(given, tuple) else (given,)
            return super().__class_getitem__(
                given + (Any,) * (len(cls.__parameters__) - len(given))
            )
