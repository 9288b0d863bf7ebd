"""The library's buttons, and a lasting place on the page for each of a turn's usual ones."""

from collections.abc import Iterator

import attrs
from picture import Data, View, cards_in

from quickquash import (
    JOKER,
    AnyGame,
    Card,
    CommandError,
    ErrorCode,
    HouseRule,
    QuashView,
    format_cards,
)

Cards = tuple[Card, ...]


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
    return list(_usual_commands(view, (), names))


def why_not(game: AnyGame, view: View, label: str, selected: Cards, names: list[str]) -> ValueError:
    """For one of the usual buttons, while the library does not offer it."""
    command = _usual_commands(view, selected, names).get(label)
    try:
        error = view.check(game.parse_command(command)) if command else None
    except CommandError:  # A house rule's action may need more than cards.
        error = None
    if error and error.code is ErrorCode.NOT_WILD:
        return ValueError("It takes a wild to steal, and you have none.")
    return error or ValueError("You cannot do that now.")


def _usual_commands(view: View, selected: Cards, names: list[str]) -> dict[str, str]:
    """By label, what each usual button would do with this selection."""
    cards = format_cards(selected)
    any_card = next(iter(view.hand), JOKER)
    if isinstance(view, QuashView):
        commands = {"Lay": f"lay {next(iter(selected), any_card)}", "Discard": f"discard {cards}"}
    else:
        commands = {"Play": f"play {cards}", "Draw": "draw", "End turn": "end turn"}
        wild = next(filter(view.rules.is_wild, view.hand), any_card)
        for seat, name in enumerate(names):
            if seat != view.player:
                commands[f"Steal from {name}"] = f"steal {wild} from {seat}"
    for rule in view.rules.house_rules:
        if type(rule).offer is not HouseRule.offer:
            for action in rule.actions:
                commands[_title(action.tag)] = (
                    f"{action.tag} {cards if attrs.fields(action) else ''}"
                )
    return commands


def _title(tag: str) -> str:
    return tag.replace("_", " ").capitalize()
