"""Reading typed commands when house rules add actions."""

from collections.abc import Callable
from contextlib import suppress

from quickquash.engine.actions import Action
from quickquash.engine.builtin.rules import rule_set
from quickquash.engine.builtin.state import BuiltinState
from quickquash.engine.commands import match_first_word, match_tag, tidy, usage_of, with_fields
from quickquash.engine.house.rule import HouseAction
from quickquash.errors import CardError, CommandError
from quickquash.wording import listed


def parse_with_house_rules(
    text: str, state: BuiltinState, parse_standard: Callable[[str], Action]
) -> Action:
    """A whole tag comes first, then the game's own commands, then a tag's first word.

    While a question is open, its answers come before the game's commands, and cards alone will do.
    """
    command, owners = tidy(text), rule_set(state.rules).owners
    asker = state.house.agenda[0].asker if state.house.agenda else None
    added, answers = list(owners), [each for each in owners if owners[each].name == asker]
    readers: list[Callable[[], Action | None]] = [
        lambda: match_tag(command, added),
        lambda: match_first_word(command, answers),
        lambda: _fields_alone(command, answers),
        lambda: parse_standard(text),
        lambda: match_first_word(command, added),
    ]
    errors: dict[int, Exception] = {}
    for place, read in enumerate(readers):
        try:
            if action := read():
                return action
        except (CommandError, CardError) as error:
            errors[place] = error
    standard = errors.pop(3)
    if errors:  # A house rule's word was typed, so its complaint is the one that helps.
        raise next(iter(errors.values()))
    if added and isinstance(standard, CommandError):
        usage = listed(f"'{usage_of(each)}'" for each in added)
        raise CommandError(f"{standard} The house rules add {usage}.")
    raise standard


def _fields_alone(command: str, answers: list[type[HouseAction]]) -> Action | None:
    fitting = []
    for action_type in answers if command else ():
        with suppress(CommandError, CardError):
            fitting.append(with_fields(action_type, command))
    return fitting[0] if len(fitting) == 1 else None
