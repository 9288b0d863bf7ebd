"""What counts as the same, when a replay is held against a save."""

from math import nan

import attrs
import pytest

from quickquash import Hook
from quickquash.serialization.comparing import agrees, changed_field


@attrs.frozen
class Token:
    colour: str
    worth: float = 0.0  # As if it had been added since the save.


@pytest.mark.parametrize(
    ("colours", "expected"), [("red blue", True), ("red green", False), ("red", False)]
)
def test_a_set_agrees_if_each_stored_item_does(colours, expected):
    tokens = frozenset([Token("red"), Token("blue")])
    assert agrees(tokens, [{"colour": colour} for colour in colours.split()]) is expected


def test_a_hook_agrees_with_its_name():
    hook = Hook("mine", print)
    assert (agrees(hook, "mine"), agrees(hook, "yours")) == (True, False)


@pytest.mark.parametrize(("returned", "field"), [(float("nan"), None), (1.0, "Token.worth")])
def test_nan_must_come_back_as_nan(returned, field):
    assert changed_field(Token("red", nan), Token("red", returned), ignoring=dict) == field
