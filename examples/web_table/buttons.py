"""The library's buttons, and a lasting place on the page for each of a turn's usual ones."""

from collections.abc import Iterator

from picture import Data, View, cards_in

from quickquash import Card, HouseRule, QuashView


def buttons(view: View, selected: list[Card], names: list[str]) -> Iterator[Data]:
    """``slot`` is a button's usual place, if any. ``takes`` is whether it uses the selection."""
    usual = slots(view, names)
    for button in view.buttons(selected, names):
        assert button.example is not None
        cards = set(cards_in(button.example))
        own = (name for name in (button.label, _title(button.example.tag)) if name in usual)
        yield {
            "label": button.label,
            "takes": bool(cards) and cards <= set(view.hand),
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
