"""The library's own errors. A call with the wrong arguments is still Python's TypeError."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any


class QuickquashError(ValueError):
    """The base of all the library's errors. Its text names the cause."""


class CardError(QuickquashError):
    """Cards that cannot be read, or more copies of one than the deck has."""


class RulesError(QuickquashError):
    """An invalid option, or arguments with which no game can be set up."""


class HookError(RulesError):
    """A house rule or a hook raised, or did something impossible. The game is unchanged.

    The original exception is the ``__cause__``. It may show hidden cards, so do not pass it on to
    players. This error's own message never shows any.
    """


class RecordError(QuickquashError):
    """A save or a message that cannot be read."""


class WorkLimitError(QuickquashError):
    """A search reached its work limit before it had an exact answer."""


class ErrorCode(StrEnum):
    """Why an action or a typed move was refused. Each member equals its lower-case name."""

    UNKNOWN_SEAT = "unknown_seat"
    UNKNOWN_ACTION = "unknown_action"
    GAME_OVER = "game_over"
    NOT_IN_GAME = "not_in_game"
    NOT_IN_HAND = "not_in_hand"
    NO_LEGAL_ACTION = "no_legal_action"
    NOTHING_TO_UNDO = "nothing_to_undo"
    ALREADY_LAID = "already_laid"
    NOT_A_DISCARD = "not_a_discard"
    NOT_YOUR_TURN = "not_your_turn"
    MUST_DECLARE = "must_declare"
    ALREADY_DECLARED = "already_declared"
    NOT_A_COMBO = "not_a_combo"
    ALREADY_PLAYED = "already_played"
    ALREADY_DREW = "already_drew"
    NOTHING_TO_DRAW = "nothing_to_draw"
    MUST_ACT = "must_act"
    NOT_WILD = "not_wild"
    INVALID_VICTIM = "invalid_victim"
    LAST_CARD_PROTECTED = "last_card_protected"
    STEAL_PENDING = "steal_pending"
    NO_STEAL_PENDING = "no_steal_pending"
    NOT_ALLOWED = "not_allowed"
    STALE = "stale"
    HOUSE_RULE = "house_rule"
    ANSWER_PENDING = "answer_pending"
    NOT_A_MOVE = "not_a_move"
    UNCLEAR_MOVE = "unclear_move"


class CommandError(RecordError):
    """Typed text that is not a command of this game. Its message may name the player's cards.

    From :meth:`View.parse_command`, ``code`` is ``not_a_move`` for talk, or ``unclear_move`` for an
    attempt at a move. With either, ``candidates`` has up to eight legal actions that the text might
    mean, the likeliest first.
    """

    def __init__(
        self, *args: object, code: ErrorCode | None = None, candidates: tuple[Any, ...] = ()
    ) -> None:
        super().__init__(*args)
        self.code = code
        self.candidates = candidates


class IllegalActionError(QuickquashError):
    """An action that the rules refuse. The game is unchanged.

    ``str(error)`` is a sentence that you can show to the player. ``code`` is for programs, and does
    not change between releases.
    """

    #: Writes the sentence again, given a reader's ``Words``, if it names cards or seats.
    _wording: Callable[[Any], str] | None = None

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, {**vars(self), "_wording": None}
