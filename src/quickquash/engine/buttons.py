"""Turning a seat's legal actions into buttons.

The player selects cards from their hand and then presses a button. So actions that differ only in
which of the player's own cards they use share one button, and the selection chooses among them.
Any other difference, such as a steal's victim, gets a button of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, Generic

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, first_lacking, in_order
from quickquash.engine.actions import Action, cards_of, command_text, named_values, selection_in
from quickquash.engine.legality import ActionType, LegalActions, Validator, validator_of
from quickquash.engine.typevars import A_co
from quickquash.engine.words import Words, error_in_words
from quickquash.errors import ErrorCode, IllegalActionError
from quickquash.fields import field_values
from quickquash.serialization.hints import field_types
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import capitalized, counted, listed, plain

_CHOICES_NAMED = 4


@attrs.frozen
class Button(Serializable, Generic[A_co]):
    """Something for a player to press, from :meth:`View.buttons`."""

    label: str  #: Such as "Steal from Bo". No two buttons of one list have the same.
    action: A_co | None  #: The legal action that pressing it makes with this selection, if any.
    problem: str | None  #: If there is no action: a sentence on what is wrong, and what to select.
    warning: str | None  #: The action's :meth:`View.warning`, if it has one.
    #: One legal action of this button, whatever is selected. Use it to choose an icon or a label.
    example: A_co | None = attrs.field(default=None, kw_only=True, eq=False)
    #: What is wrong with the selection. It is ``None`` if nothing is, or if nothing is selected.
    code: ErrorCode | None = attrs.field(default=None, kw_only=True, eq=False)

    tag: ClassVar[str] = "button"


class Group(ABC):
    """The legal actions that one button stands for."""

    pattern: Action  #: Any one of them.
    own_fields: tuple[str, ...]  #: The fields that the selection fills.
    is_selection = False  #: Whether the actions are nothing but some of the player's cards.
    _validator: Validator

    @abstractmethod
    def action_for(self, selected: Cards) -> Action | None:
        """The legal action that this selection makes, if there is one."""

    @abstractmethod
    def _sentence(self, selected: Cards, error: IllegalActionError | None, words: Words) -> str:
        """What to tell a player whose selection makes none. ``error`` is the game's, if any."""

    @abstractmethod
    def actions(self) -> Iterable[Action]:
        """All of them, lazily."""

    def problem(self, selected: Cards, words: Words) -> tuple[str, ErrorCode | None]:
        """Why a selection makes no action, as a sentence and as a code."""
        if not selected:
            return self._sentence(selected, None, words), None
        action = self._built(selected)
        error = self._validator.check(action) if action else None
        code = error.code if error else ErrorCode.NOT_ALLOWED
        return self._sentence(selected, error, words), code

    def _built(self, cards: Cards) -> Action | None:
        """The pattern with these cards, legal or not, if it has one field that can take them."""
        if len(self.own_fields) != 1:
            return None
        (name,) = self.own_fields
        takes_one = isinstance(field_values(self.pattern)[name], Card)
        if takes_one and len(cards) != 1:
            return None
        argument = attrs.fields_dict(type(self.pattern))[name].alias or name
        value = cards[0] if takes_one else cards
        try:
            return attrs.evolve(self.pattern, **{argument: value})
        except (ValueError, TypeError):  # The action's own class may refuse them.
            return None


def groups_of(legal: LegalActions[Action]) -> Iterator[Group]:
    """The legal actions, in one group for each button."""
    validator = validator_of(legal)
    for action_type in legal.types():
        actions = legal.of_type(action_type)
        is_just_cards = list(field_types(action_type).values()) == [Cards]
        if is_just_cards and validator.takes_from_hand(action_type):
            yield _Selection(action_type, actions)
        else:
            yield from _listed_groups(list(actions), validator)


class _Selection(Group):
    """Actions that are nothing but some of the player's cards. They may be too many to list."""

    is_selection = True

    def __init__(self, action_type: ActionType, legal: LegalActions[Action]) -> None:
        self._legal = legal
        self._validator = validator_of(legal)
        self._count = self._validator.count_to_select(action_type)
        self.pattern = next(iter(legal))
        self.own_fields = tuple(field_types(action_type))
        # Without a converter, the class may keep its cards in an order that only it knows.
        self._has_own_order = not (attrs.fields(action_type)[0].converter or self._count)

    def action_for(self, selected: Cards) -> Action | None:
        action = self._built(selected)
        if action in self._legal:
            return self._validator.accept(action)
        if self._has_own_order:
            return _with_cards(self._legal, selected, selection_in)
        return None

    def _sentence(self, selected: Cards, error: IllegalActionError | None, words: Words) -> str:
        if self._count and len(selected) != self._count:
            return f"Select {counted(self._count, 'card')}."
        if error:
            return f"{error_in_words(error, words)} Select other cards."
        return f"Select the cards first, such as {words.cards(selection_in(self.pattern))}."

    def actions(self) -> Iterable[Action]:
        return self._legal


class _Listed(Group):
    """Actions that are few enough to list, and that differ only in cards of the hand."""

    def __init__(
        self, actions: list[Action], own_fields: tuple[str, ...], validator: Validator
    ) -> None:
        self._actions = actions
        self.own_fields = own_fields
        self.pattern = actions[0]
        self._validator = validator

    def action_for(self, selected: Cards) -> Action | None:
        if not any(map(self._own_cards, self._actions)):
            return self.pattern
        return _with_cards(self._actions, selected, self._own_cards)

    def _sentence(self, selected: Cards, error: IllegalActionError | None, words: Words) -> str:
        choices = list(dict.fromkeys(map(self._own_cards, self._actions)))
        is_any_one_card = set(choices) == {(card,) for card in self._validator.hand}
        if is_any_one_card and len(choices) > _CHOICES_NAMED:
            return "Select one card."
        advice = _advice(choices, words)
        if not selected:
            return advice
        if len(selected) > max(map(len, choices)):
            return f"Too many cards are selected. {advice}"
        if error:
            return f"{error_in_words(error, words)} {advice}"
        return f"This cannot be done with {words.cards(selected)}. {advice}"

    def actions(self) -> Iterable[Action]:
        return self._actions

    def _own_cards(self, action: Action) -> Cards:
        """The cards that a player must select to get this action."""
        values = attrs.asdict(action, recurse=False)
        cards: Cards = ()
        for name in self.own_fields:
            cards += cards_of(values[name])
        return cards


def _advice(choices: list[Cards], words: Words) -> str:
    """What to select: each choice if there are few, or else an example."""
    if len(choices) <= _CHOICES_NAMED:
        names = [words.cards(choice) or "no card" for choice in choices]
        return f"Select {listed(names, 'or')}."
    example = max(choices, key=len)
    what = "one card" if len(example) == 1 else "the cards"
    return f"Select {what}, such as {words.cards(example)}."


def _listed_groups(actions: list[Action], validator: Validator) -> Iterator[Group]:
    """Actions share a button if they are alike in all but the player's own cards."""
    rows = [attrs.asdict(action, recurse=False) for action in actions]
    own_fields: tuple[str, ...] = ()
    for name in rows[0]:
        if _are_own_cards([row[name] for row in rows], validator.hand):
            own_fields += (name,)
    alike: dict[object, list[Action]] = {}
    for action, row in zip(actions, rows, strict=True):
        rest = tuple(value for name, value in row.items() if name not in own_fields)
        alike.setdefault(rest, []).append(action)
    for group in alike.values():
        yield _Listed(group, own_fields, validator)


def _are_own_cards(values: list[object], hand: Cards) -> bool:
    """Whether a field that takes these values holds cards of the hand, and nothing else."""
    filled = [cards_of(value) for value in values if value not in (None, ())]
    return bool(filled) and all(cards and not first_lacking(hand, cards) for cards in filled)


def _with_cards(
    actions: Iterable[Action], selected: Cards, cards_in: Callable[[Action], Cards]
) -> Action | None:
    """If several actions use the same cards in different roles, the order of selection decides."""
    fitting = None
    for action in actions:
        if cards_in(action) == selected:
            return action
        if fitting is None and in_order(cards_in(action)) == in_order(selected):
            fitting = action
    return fitting


def labelled_groups(view: object, legal: LegalActions[Action], words: Words) -> dict[str, Group]:
    """Each group under a label of its own. A repeated label gets a number, as in "Lay (2)"."""
    labelled: dict[str, Group] = {}
    for group in groups_of(legal):
        own_label = group.pattern.button_label(view, words)
        wanted = plain(own_label or _plain_label(group, words))
        label = wanted
        number = 1
        while label in labelled:
            number += 1
            label = f"{wanted} ({number})"
        labelled[label] = group
    return labelled


def _plain_label(group: Group, words: Words) -> str:
    """The command without the player's own cards, for an action that words no label."""
    values = named_values(group.pattern, words)
    shown = (value for name, value in values.items() if name not in group.own_fields)
    return capitalized(command_text(group.pattern.tag, shown, words.cards))
