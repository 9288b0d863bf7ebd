"""What users' house rules did, for the callers that need to know: warnings and ``check_game``."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import attrs

from quickquash.engine.places import Place
from quickquash.house_engine.rule import HouseRule


@attrs.define
class Trace:
    #: Each class of rule, with each class of moment that it has heard.
    handlers_run: set[tuple[type, type]] = attrs.Factory(set)
    #: By rule and type of standard action that it offered: whether that ever made one legal.
    offers: dict[tuple[type, type], bool] = attrs.Factory(dict)
    #: The classes of the rules that have refused an action.
    vetoers: set[type] = attrs.Factory(set)
    #: Each place that a rule has named, with that rule.
    places: dict[Place, HouseRule] = attrs.Factory(dict)
    #: Sentences on what is most likely a mistake, but must not stop a game.
    slips: list[str] = attrs.Factory(list)
    #: The seats whose secrets a rule has read, with None for cards that nobody sees.
    secrets_read: set[int | None] = attrs.Factory(set)


current_trace: ContextVar[Trace | None] = ContextVar("current_trace", default=None)


@contextmanager
def tracing(trace: Trace) -> Iterator[None]:
    token = current_trace.set(trace)
    try:
        yield
    finally:
        current_trace.reset(token)


def report_slip(rule: HouseRule, fault: str) -> None:
    if trace := current_trace.get():
        trace.slips.append(f"{type(rule).__name__} {fault}.")
