"""The library's buttons, and a lasting place on the page for each of a turn's usual ones."""

from collections.abc import Iterator
from contextlib import suppress

from picture import Data, View

from quickquash import Card, CardError, HouseRule, QuashView, kit, to_data

_CARD_FIELDS = ("cards", "card", "wild")


def buttons(view: View, selected: list[Card], names: list[str]) -> Iterator[Data]:
    """``slot`` is the button's usual place, if it has one.

    A client may press by label, or else send ``action`` with its own cards in the field ``takes``.
    """
    examples, ready = _examples(view, names), {b.label for b in view.buttons((), names) if b.action}
    usual = slots(view, names)
    for button in view.buttons(selected, names):
        example = button.action or examples.get(button.label)
        action = to_data(example) if example else {}
        takes = None if button.label in ready else next(filter(action.get, _CARD_FIELDS), None)
        own = (name for name in (button.label, _title(action.get("type", ""))) if name in usual)
        yield {
            "label": button.label,
            "action": action or None,
            "takes": takes,
            "is_legal": button.action is not None,
            "slot": next(map(usual.index, own), None),
        }


def slots(view: View, names: list[str]) -> list[str]:
    """These stay on the page while they cannot be pressed, so that no other takes their place."""
    offerers = (rule for rule in view.rules.house_rules if type(rule).offer is not HouseRule.offer)
    added = [_title(action.tag) for rule in offerers for action in rule.actions]
    if isinstance(view, QuashView):
        return ["Lay", "Discard", *added]
    steals = (f"Steal from {name}" for seat, name in enumerate(names) if seat != view.player)
    return ["Play", "Draw", "End turn", *steals, *added]


def _title(tag: str) -> str:
    return tag.replace("_", " ").capitalize()


def _examples(view: View, names: list[str]) -> dict[str, kit.Action]:
    """An action for the buttons that need cards, from the cards of one action of each type."""
    legal = view.legal_actions()
    found: dict[str, kit.Action] = {}
    for action_type in legal.types():
        example = to_data(next(iter(legal.of_type(action_type))))
        with suppress(CardError):  # The cards may be another player's.
            cards = next(filter(None, map(example.get, _CARD_FIELDS)), ())
            found |= {b.label: b.action for b in view.buttons(cards, names) if b.action}
    return found
