"""What views and rules say of house rules, in either game."""

from collections.abc import Iterator, Sequence

from quickquash.engine.house.rule import HouseRule, blaming
from quickquash.engine.house.view import AnyHouseView
from quickquash.engine.legality import validator_of
from quickquash.wording import counted, listed, spaced


def rule_in_words(rule: HouseRule) -> str:
    with blaming(rule):
        return " ".join(rule.describe().split())


def house_paragraphs(rules: Sequence[HouseRule]) -> Iterator[str]:
    if rules:
        yield "These house rules come before anything above."
    for rule in rules:
        yield f"{spaced(rule.name).capitalize()}: {rule_in_words(rule)}".rstrip(": ")


def question(view: AnyHouseView) -> str:
    """For a seat that a house rule is waiting for."""
    asker = next(r for r in view.rules.house_rules if r.name == view.house.agenda[0].asker)
    legal = view.legal_actions()
    options = []
    for action_type in legal.types():
        count = validator_of(legal).count_to_select(action_type)
        how_many = f" (choose {counted(count, 'card')})" if count else ""
        options.append(spaced(action_type.tag) + how_many)
    return f"{rule_in_words(asker)} Your choice: {listed(options, 'or')}.".lstrip()
