"""What views and rules say about house rules."""

from collections.abc import Iterator, Mapping

from quickquash.engine.legality import validator_of
from quickquash.engine.view import groups_by_label
from quickquash.engine.words import Words, reworded
from quickquash.house_engine.rule import HouseAction, HouseRule, blaming
from quickquash.house_engine.rule_set import HouseOptions, rule_set
from quickquash.house_engine.view import AnyHouseView
from quickquash.wording import counted, listed, spaced, uncapitalized


def rule_in_words(rule: HouseRule, words: Words) -> str:
    with blaming(rule):
        return reworded(" ".join(rule.describe().split()), words)


def house_paragraphs(rules: HouseOptions, words: Words) -> Iterator[str]:
    if rules.house_rules:
        yield "This table has house rules. Where one differs from the rules above, it wins."
    for rule in rules.house_rules:
        yield f"{spaced(rule.name).capitalize()}: {rule_in_words(rule, words)}".rstrip(": ")


def question(view: AnyHouseView, words: Words) -> str:
    """What a house rule is asking this seat."""
    pending = view.house.agenda[0]
    asker = rule_set(view.rules).by_name[pending.asker or ""]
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
