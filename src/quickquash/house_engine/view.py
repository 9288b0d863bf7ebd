"""The base of the views of Quash and Quicky, and what they say about house rules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Self, cast

import attrs

from quickquash.checks import OMIT_DEFAULT
from quickquash.engine.actions import Action
from quickquash.engine.legality import Validator, validator_of
from quickquash.engine.typevars import A_co, R_co, Seat_co
from quickquash.engine.view import View, groups_by_label
from quickquash.engine.words import Words, reworded
from quickquash.house_engine.rule import HouseAction, HouseRule, SkipQuestion, blaming
from quickquash.house_engine.rule_set import HouseOptions, definition_for, house_rules_of, rule_set
from quickquash.house_engine.state import NO_HOUSE, House
from quickquash.wording import counted, listed, spaced, uncapitalized

if TYPE_CHECKING:
    from quickquash.house_engine.definition import AnyHouseDefinition


@attrs.frozen(kw_only=True)
class HouseView(View[A_co, Seat_co, R_co]):
    #: What house rules have put on the table.
    house: House = attrs.field(default=NO_HOUSE, metadata=OMIT_DEFAULT)

    def moves(self) -> Iterable[A_co]:
        return self.legal_actions()

    def _definition(self) -> "AnyHouseDefinition":
        """A view is plain data, but much that it can say needs the game: a warning tries a move."""
        return definition_for(cast(HouseOptions, self.rules))

    def _validator(self) -> Validator:
        return self._definition().view_validator(self)

    def _prompt(self, words: Words) -> Iterable[str]:
        return self._definition().prompt(self, words)

    def _parse_exactly(self, text: str) -> Action:
        definition = self._definition()
        return definition.parse_command(definition.guess(self, 0), text)

    def _are_answers(self, actions: Iterable[Action]) -> bool:
        return all(isinstance(action, HouseAction) for action in actions)

    def _status(self, words: Words) -> Iterable[str]:
        for rule in house_rules_of(self.rules):
            with blaming(rule):
                sentence = rule.describe_status(self, words)
            if sentence:
                yield sentence

    def _warning(self, action: Action, words: Words) -> str | None:
        return self._definition().warning(self, action, words)

    def _after_reading(self) -> Self:
        View._after_reading(self)
        self._definition().check_view(self)
        return self


AnyHouseView = HouseView[Action, int | None, HouseOptions]


def rule_in_words(rule: HouseRule, words: Words) -> str:
    with blaming(rule):
        return reworded(" ".join(rule.describe().split()), words)


def house_paragraphs(rules: HouseOptions, words: Words) -> Iterator[str]:
    """The part of a rule sheet that lists the house rules."""
    if rules.house_rules:
        yield "This table has house rules. Where one differs from the rules above, it wins."
    for rule in rules.house_rules:
        yield f"{spaced(rule.name).capitalize()}: {rule_in_words(rule, words)}".rstrip(": ")


def question(view: AnyHouseView, words: Words) -> str:
    """What a house rule is asking this seat."""
    pending = view.house.agenda[0]
    asker = rule_set(view.rules).by_name[pending.asker or ""]
    if SkipQuestion() in view.legal_actions():
        return f'The rule "{spaced(asker.name)}" now has no choice for you, so skip the question.'
    with blaming(asker):
        own = asker.describe_question(view, pending.moment, words)
    choices = listed(house_choices(view, words), "or")
    return own or f"{rule_in_words(asker, words)} You must {choices}.".lstrip()


def own_choices(view: AnyHouseView, phrases: Mapping[type, str]) -> list[str]:
    """The game's own actions that this seat may take. One with no phrase goes by its tag."""
    types = [each for each in view.legal_actions().types() if not issubclass(each, HouseAction)]
    worded = [phrase for each, phrase in phrases.items() if each in types]
    return worded + [spaced(each.tag) for each in types if each not in phrases]


def house_choices(view: AnyHouseView, words: Words) -> Iterator[str]:
    """The actions that house rules offer this seat, as phrases to follow "You may"."""
    if not view.rules.house_rules:
        return
    validator = validator_of(view.legal_actions())
    for label, group in groups_by_label(view, words).items():
        if not isinstance(group.pattern, HouseAction):
            continue
        count = validator.count_to_select(type(group.pattern))
        if count:
            yield f"{uncapitalized(label)} ({counted(count, 'card')})"
        else:
            yield uncapitalized(label)
