"""Legality under house rules: the game's own, with what rules offer and less what they veto."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from quickquash.cards.hands import Cards, without
from quickquash.engine.actions import cards_in, selection_in
from quickquash.engine.house.rule import (
    HouseAction,
    HouseRule,
    ImpossibleError,
    blaming,
    overrides,
)
from quickquash.engine.house.state import Moment
from quickquash.engine.legality import (
    NOT_YOUR_TURN,
    Refusal,
    StandardValidator,
    Validator,
    refuse_seat,
)
from quickquash.engine.offers import Offers
from quickquash.errors import ErrorCode, WorkLimitError
from quickquash.wording import plain, spaced

if TYPE_CHECKING:
    from random import Random

MAX_VETOES = 10_000
_PICKS = 20
_OTHERS_ANSWER = (ErrorCode.ANSWER_PENDING, "Wait: another player must choose first.")
# The standard refusals whose words may be untrue once a rule offers more.
_REWORDED = (ErrorCode.NOT_A_DISCARD, ErrorCode.NOT_WILD, ErrorCode.NOT_A_COMBO)

_is_consulting = ContextVar("is_consulting", default=False)


def with_house_rules(standard: StandardValidator, view: Any) -> Validator:
    """A rule that asks its view what is legal gets the standard answer, or it would ask itself."""
    return standard if _is_consulting.get() else HouseValidator(standard, view)


@contextmanager
def _consulting(rule: HouseRule) -> Iterator[None]:
    token = _is_consulting.set(True)
    try:
        with blaming(rule):
            yield
    finally:
        _is_consulting.reset(token)


def choices_of(rule: HouseRule, view: Any, moment: Moment) -> Offers:
    with _consulting(rule):
        choices = Offers(rule.choices(view, moment))
        if not choices.types() <= set(rule.actions):
            raise ImpossibleError("gave a choice whose class is not among its actions")
        return choices


def action_types_of(rules: Any) -> tuple[type[HouseAction], ...]:
    return tuple(action for rule in rules.house_rules for action in rule.actions)


class HouseValidator(Validator):
    def __init__(self, standard: StandardValidator, view: Any) -> None:
        self._standard, self._view = standard, view
        self.hand = standard.hand
        self.action_types = (*standard.action_types, *action_types_of(view.rules))
        self._rules: tuple[HouseRule, ...] = view.rules.house_rules
        self._question = view.house.agenda[0] if view.house.agenda else None
        self._seat_refusal = refuse_seat(view.player, view.active, view.outcome)
        # Answers cannot be vetoed, so that no rule can leave another's question without one.
        self._vetoers = [] if self._question else [r for r in self._rules if overrides(r, "veto")]

    @cached_property
    def _offers(self) -> Offers:
        if question := self._question:
            asker = next(rule for rule in self._rules if rule.name == question.asker)
            return choices_of(asker, self._view, question.moment)
        return Offers(chain.from_iterable(map(self._offers_of, self._rules)))

    def _offers_of(self, rule: HouseRule) -> list[Any]:
        if not overrides(rule, "offer"):
            return []
        with _consulting(rule):
            offered = list(rule.offer(self._view))
            own = self._standard.action_types
            listed = [each for each in offered if type(each) in own]
            added = [each for each in offered if type(each) not in own]
            if not Offers(added).types() <= set(rule.actions):
                raise ImpossibleError("offered something that is not among its actions")
            return [*added, *filter(self._standard.is_possible, listed)]

    def refuse_type(self, action_type: type) -> Refusal | None:
        if self._seat_refusal:
            return self._seat_refusal
        if not self._question:
            return self._first_word("veto_all", action_type)
        if self._view.player not in self._question.waiting_for:
            return _OTHERS_ANSWER
        if action_type in self._offers.types():
            return None
        return ErrorCode.ANSWER_PENDING, f"First choose ({spaced(self._question.asker)})."

    def refuse_details(self, action: Any) -> Refusal | None:
        if self._offers.find(action) is None and (refusal := self._refuse_unoffered(action)):
            return refusal
        return self._veto(action)

    def _refuse_unoffered(self, action: Any) -> Refusal | None:
        if not isinstance(action, HouseAction):
            refusal = self._refuse_standard_type(type(action))
            refusal = refusal or self._standard.refuse_details(action)
            if refusal and refusal[0] in _REWORDED and (why := self._first_word("why_not", action)):
                return refusal[0], why[1]
            return refusal
        if self._view.player not in self._view.waiting_for and not self.has(type(action)):
            return NOT_YOUR_TURN
        owner = next(rule for rule in self._rules if type(action) in rule.actions)
        reason = self._word_of(owner, "why_not", action) or self._offers.hint(action)
        unheld = self.refuse_unheld(cards_in(action))
        return unheld or (ErrorCode.HOUSE_RULE, reason or f"You cannot {spaced(action.tag)} now.")

    def _refuse_standard_type(self, action_type: type) -> Refusal | None:
        refusal = self._standard.refuse_type(action_type)
        if refusal and refusal[0] is ErrorCode.MUST_ACT:
            # A player whose every move is vetoed has none, and so may pass.
            others = (each for each in self._standard.action_types if each is not action_type)
            if not any(not self.refuse_type(each) and self.has(each) for each in others):
                return None
        return refusal

    def _veto(self, action: Any) -> Refusal | None:
        return self._first_word("veto", action) if self._vetoers else None

    def _first_word(self, method: str, subject: object) -> Refusal | None:
        for rule in self._rules:
            if sentence := self._word_of(rule, method, subject):
                return ErrorCode.HOUSE_RULE, sentence
        return None

    def _word_of(self, rule: HouseRule, method: str, subject: object) -> str | None:
        if not overrides(rule, method):
            return None
        with _consulting(rule):
            sentence = getattr(rule, method)(self._view, subject)
            if not isinstance(sentence, str | None):
                raise ImpossibleError(f"must return a sentence or None from {method}")
        return sentence and plain(sentence)

    def accept(self, action: object) -> object:
        return self._offers.find(super().accept(action)) or action

    def _is_standard(self, action_type: type) -> bool:
        is_own = action_type in self._standard.action_types and not self._question
        return is_own and not self._refuse_standard_type(action_type)

    def each(self, action_type: type) -> Iterator[Any]:
        return self._containing(action_type, ())

    def _containing(self, action_type: type, selected: Cards) -> Iterator[Any]:
        actions = self._offers.containing(action_type, selected)
        if self._is_standard(action_type):
            standard = self._standard
            extra = (action for action in actions if standard.refuse_details(action))
            actions = chain(standard.containing(action_type, selected), extra)
        return self._unvetoed(actions) if self._vetoers else actions

    def _unvetoed(self, actions: Iterator[Any]) -> Iterator[Any]:
        vetoed = 0
        for action in actions:
            vetoed = vetoed + 1 if self._veto(action) else 0
            if not vetoed:
                yield action
            elif vetoed >= MAX_VETOES:
                rule = next(r for r in self._vetoers if self._word_of(r, "veto", action))
                raise WorkLimitError(
                    f"House rule {rule.name!r} vetoed {MAX_VETOES:,} actions in a row. To refuse "
                    "all of one type, give it a veto_all method."
                )

    def has(self, action_type: type) -> bool:
        if not self._vetoers and self._is_standard(action_type) and self._standard.has(action_type):
            return True
        return super().has(action_type)

    def pick(self, action_type: type, rng: "Random") -> Any | None:
        pickers: list[Callable[[type, Random], Any]] = [self._offers.pick]
        if self._is_standard(action_type):
            pickers.append(self._standard.pick)
        for _ in range(_PICKS):
            if not (picked := [action for pick in pickers if (action := pick(action_type, rng))]):
                return None
            if not self._veto(action := rng.choice(picked)):
                return action
        return next(self.each(action_type), None)

    def additions(self, action_type: type, selected: Cards) -> Cards:
        cards = self._offers.additions(action_type, selected)
        if self._is_standard(action_type):
            cards += self._standard.additions(action_type, selected)
        if not self._vetoers:
            return cards
        reached: list[Any] = []
        for card in dict.fromkeys(cards):
            wanted = (*selected, card)
            if card not in reached and (
                action := next(self._containing(action_type, wanted), None)
            ):
                reached += without(selection_in(action), selected)
        return tuple(reached)

    def count_to_select(self, action_type: type) -> int | None:
        return self._offers.count_to_select(action_type)
