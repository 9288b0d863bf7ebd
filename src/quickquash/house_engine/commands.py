"""Reading typed commands when house rules add actions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from quickquash.engine.actions import Action
from quickquash.engine.parsing.commands import (
    match_first_word,
    match_tag,
    tidy,
    usage_of,
    with_fields,
)
from quickquash.errors import CardError, CommandError
from quickquash.house_engine.options import rule_set
from quickquash.house_engine.position import HouseState
from quickquash.house_engine.rule import HouseAction
from quickquash.wording import listed


def parse_with_house_rules(
    text: str, state: HouseState, parse_standard: Callable[[str], Action]
) -> Action:
    """A whole tag comes first, then the game's own commands, then a tag's first word.

    While a question is open, its answers come before the game's commands, and cards alone will do.
    """
    command, owners = tidy(text), rule_set(state.rules).owners
    asker = state.house.agenda[0].asker if state.house.agenda else None
    added = list(owners)
    answers = [each for each in added if owners[each].name == asker]
    standard = partial(parse_standard, text)
    readers: list[Callable[[], Action | None]] = [
        partial(match_tag, command, added),
        partial(match_first_word, command, answers),
        partial(_fields_alone, command, answers),
        standard,
        partial(match_first_word, command, added),
    ]
    errors: dict[object, Exception] = {}
    for read in readers:
        try:
            if action := read():
                return action
        except (CommandError, CardError) as error:
            errors[read] = error
    refusal = errors.pop(standard)
    if errors:  # A house rule's word was typed, so its complaint is the one that helps.
        raise next(iter(errors.values()))
    if added and isinstance(refusal, CommandError):
        usage = listed(f"'{usage_of(each)}'" for each in added)
        raise CommandError(f"{refusal} The house rules add {usage}.")
    raise refusal


def _fields_alone(command: str, answers: list[type[HouseAction]]) -> Action | None:
    """The one answer that the text fills in, with its tag left out."""
    if not command:
        return None
    fitting = []
    for action_type in answers:
        with suppress(CommandError, CardError):
            fitting.append(with_fields(action_type, command))
    return fitting[0] if len(fitting) == 1 else None
