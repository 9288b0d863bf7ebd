"""The library's buttons, and a lasting place on the page for each of a turn's usual ones."""

from collections.abc import Iterator

from picture import Data, View

from quickquash import Card, HouseRule, QuashView, parse_cards, to_data

_CARD_FIELDS = ("cards", "card", "wild")


def buttons(view: View, selected: list[Card], names: list[str]) -> Iterator[Data]:
    """``slot`` is the button's usual place, if it has one.

    A client may press by label, or else send ``action`` with its own cards in the field ``takes``.
    """
    usual = slots(view, names)
    for button in view.buttons(selected, names):
        action = to_data(button.action or button.example)
        takes = next(filter(action.get, _CARD_FIELDS), None)
        if takes and not set(parse_cards(action[takes])) <= set(view.hand):
            takes = None  # They are another player's cards, so the button itself names them.
        own = (name for name in (button.label, _title(action["type"])) if name in usual)
        yield {
            "label": button.label,
            "action": action,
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
