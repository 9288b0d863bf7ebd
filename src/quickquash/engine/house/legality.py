"""Legality under house rules: the game's own, with what rules offer and less what they veto."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import partial
from itertools import chain
from random import Random
from typing import TypeVar

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, without
from quickquash.engine.actions import Action, cards_in, selection_in
from quickquash.engine.builtin.view import AnyHouseView
from quickquash.engine.house.moments import Moment
from quickquash.engine.house.rule import HouseAction, HouseRule, ImpossibleError, blame
from quickquash.engine.house.rule_set import rule_set
from quickquash.engine.legality import (
    NOT_YOUR_TURN,
    ActionType,
    Refusal,
    StandardValidator,
    Validator,
    refuse_seat,
)
from quickquash.engine.offers import ChooseCards, Offers
from quickquash.errors import ErrorCode, WorkLimitError
from quickquash.wording import listed, plain, spaced

MAX_VETOES = 10_000
_PICKS = 20
_NO_OFFERS = Offers(())
_OTHERS_ANSWER = (ErrorCode.ANSWER_PENDING, "Another player has to make a choice first.")
_is_consulting = ContextVar("is_consulting", default=False)

T = TypeVar("T")


def with_house_rules(standard: StandardValidator, view: AnyHouseView) -> Validator:
    """A rule that asks its view what is legal gets the standard answer, or it would ask itself."""
    return standard if _is_consulting.get() else HouseValidator(standard, view)


def _consult(rule: HouseRule, question: Callable[[], T]) -> T:
    token = _is_consulting.set(True)
    try:
        return question()
    except Exception as error:
        raise blame(rule, error) from error
    finally:
        _is_consulting.reset(token)


def choices_of(rule: HouseRule, view: AnyHouseView, moment: Moment) -> Offers:
    def listed_choices() -> Offers:
        choices = Offers(rule.choices(view, moment))
        if not choices.types() <= set(rule.actions):
            raise ImpossibleError("gave a choice whose class is not among its actions")
        return choices

    return _consult(rule, listed_choices)


def _first_refusal(
    rules: Iterable[HouseRule], sentence_of: Callable[[HouseRule], object]
) -> Refusal | None:
    for rule in rules:
        sentence = _consult(rule, partial(sentence_of, rule))
        if not isinstance(sentence, str | None):
            raise blame(rule, ImpossibleError("must refuse by returning a sentence or None"))
        if sentence:
            return ErrorCode.HOUSE_RULE, plain(sentence)
    return None


class HouseValidator(Validator):
    def __init__(self, standard: StandardValidator, view: AnyHouseView) -> None:
        self._standard, self._view = standard, view
        self._rules = rules = rule_set(view.rules)
        self.hand = standard.hand
        self.action_types = (*standard.action_types, *rules.owners)
        self._question = view.house.agenda[0] if view.house.agenda else None
        self._seat_refusal = refuse_seat(view.player, view.active, view.outcome)
        # Answers cannot be vetoed, so that no rule can leave another's question without one.
        self._vetoers = [] if self._question else rules.vetoers
        self._offered: Offers | None = None

    @property
    def _offers(self) -> Offers:
        if self._offered is None:
            if question := self._question:
                asker = self._rules.by_name[question.asker or ""]
                self._offered = choices_of(asker, self._view, question.moment)
            else:
                offers: list[Action | ChooseCards] = []
                for rule in self._rules.offerers:
                    offers += _consult(rule, partial(self._offers_of, rule))
                self._offered = Offers(offers) if offers else _NO_OFFERS
        return self._offered

    def _offers_of(self, rule: HouseRule) -> list[Action | ChooseCards]:
        added: list[Action | ChooseCards] = []
        standard: list[Action] = []
        for offer in rule.offer(self._view):
            if isinstance(offer, Action) and type(offer) in self._standard.action_types:
                standard.append(offer)
            elif (
                offer.action_type if isinstance(offer, ChooseCards) else type(offer)
            ) in rule.actions:
                added.append(offer)
            else:
                raise ImpossibleError("offered something that is not among its actions")
        return [*added, *filter(self._standard.is_possible, standard)]

    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        if self._seat_refusal:
            return self._seat_refusal
        if not self._question:
            vetoers = self._rules.type_vetoers
            if not vetoers:
                return None
            return _first_refusal(vetoers, lambda rule: rule.veto_all(self._view, action_type))
        if self._view.player not in self._question.waiting_for:
            return _OTHERS_ANSWER
        if action_type in self._offers.types():
            return None
        answers = listed(sorted(spaced(each.tag) for each in self._offers.types()), "or")
        return ErrorCode.ANSWER_PENDING, f"First you must make your choice: {answers}."

    def refuse_details(self, action: Action) -> Refusal | None:
        if self._offers.find(action) is None and (refusal := self._refuse_unoffered(action)):
            return refusal
        return self._veto(action)

    def _refuse_unoffered(self, action: Action) -> Refusal | None:
        if not isinstance(action, HouseAction):
            refusal = self._refuse_standard_type(type(action))
            refusal = refusal or self._standard.refuse_details(action)
            if refusal and refusal[0] in self._standard.rewordable:
                return refusal[0], self._why_not(self._rules.by_name.values(), action) or refusal[1]
            return refusal
        if self._view.player not in self._view.waiting_for and not self.has(type(action)):
            return NOT_YOUR_TURN
        reason = self._why_not([self._rules.owners[type(action)]], action)
        reason = reason or self._offers.hint(action)
        if not reason and type(action) in self._offers.types():
            reason = f"You may {spaced(action.tag)}, but not in that way."
        reason = reason or f"You cannot {spaced(action.tag)} now."
        return self.refuse_unheld(cards_in(action)) or (ErrorCode.HOUSE_RULE, reason)

    def _why_not(self, rules: Iterable[HouseRule], action: Action) -> str | None:
        refusal = _first_refusal(rules, lambda rule: rule.why_not(self._view, action))
        return refusal[1] if refusal else None

    def _refuse_standard_type(self, action_type: ActionType) -> Refusal | None:
        refusal = self._standard.refuse_type(action_type)
        if refusal and refusal[0] is ErrorCode.MUST_ACT and self._rules.can_veto:
            # A player whose every move is vetoed has none, and so may pass.
            others = (each for each in self._standard.action_types if each is not action_type)
            if not any(not self.refuse_type(each) and self.has(each) for each in others):
                return None
        return refusal

    def _veto(self, action: Action) -> Refusal | None:
        if not self._vetoers:
            return None
        return _first_refusal(self._vetoers, lambda rule: rule.veto(self._view, action))

    def accept(self, action: object) -> Action:
        legal = super().accept(action)
        return self._offers.find(legal) or legal

    def _is_standard(self, action_type: ActionType) -> bool:
        is_own = action_type in self._standard.action_types and not self._question
        return is_own and not self._refuse_standard_type(action_type)

    def each(self, action_type: ActionType) -> Iterator[Action]:
        return self._containing(action_type, ())

    def _containing(self, action_type: ActionType, selected: Cards) -> Iterator[Action]:
        actions = self._offers.containing(action_type, selected)
        if self._is_standard(action_type):
            standard = self._standard
            extra = (action for action in actions if standard.refuse_details(action))
            actions = chain(standard.containing(action_type, selected), extra)
        return self._unvetoed(actions) if self._vetoers else actions

    def _unvetoed(self, actions: Iterator[Action]) -> Iterator[Action]:
        vetoed = 0
        for action in actions:
            vetoed = vetoed + 1 if self._veto(action) else 0
            if not vetoed:
                yield action
            elif vetoed >= MAX_VETOES:
                rule = next(
                    r for r in self._vetoers if _consult(r, partial(r.veto, self._view, action))
                )
                raise WorkLimitError(
                    f"House rule {rule.name!r} vetoed {MAX_VETOES:,} actions in a row. To refuse "
                    "all of one type, give it a veto_all method."
                )

    def has(self, action_type: ActionType) -> bool:
        if not self._vetoers and self._is_standard(action_type) and self._standard.has(action_type):
            return True
        return super().has(action_type)

    def pick(self, action_type: ActionType, rng: Random) -> Action | None:
        pickers: list[Callable[[ActionType, Random], Action | None]] = []
        if action_type in self._offers.types():
            pickers.append(self._offers.pick)
        if self._is_standard(action_type):
            pickers.append(self._standard.pick)
        for _ in range(_PICKS if pickers else 0):
            if not (picked := [action for pick in pickers if (action := pick(action_type, rng))]):
                return None
            if not self._veto(action := rng.choice(picked)):
                return action
        return next(self.each(action_type), None) if pickers else None

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        cards = self._offers.additions(action_type, selected)
        if self._is_standard(action_type):
            cards += self._standard.additions(action_type, selected)
        if not self._vetoers:
            return cards
        reached: list[Card] = []
        for card in dict.fromkeys(cards):
            actions = self._containing(action_type, (*selected, card))
            if card not in reached and (action := next(actions, None)):
                reached += without(selection_in(action), selected)
        return tuple(reached)

    def count_to_select(self, action_type: ActionType) -> int | None:
        return self._offers.count_to_select(action_type)
