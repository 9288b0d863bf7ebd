"""Legality under house rules: the game's own, with what rules offer and less what they veto.

While a question is open, only its answers are legal, and only for the seats that are asked. At any
other time an action is legal if the game allows it or a rule offers it, and no rule vetoes it.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import chain
from random import Random
from typing import Any, TypeVar

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, without
from quickquash.engine import legality
from quickquash.engine.actions import Action, cards_in, selection_in
from quickquash.engine.legality import ActionType, Refusal, Validator
from quickquash.engine.offers import ChooseCards, Offers
from quickquash.errors import ErrorCode, HookError, WorkLimitError
from quickquash.house_engine.moments import Moment
from quickquash.house_engine.rule import (
    HouseAction,
    HouseRule,
    ImpossibleError,
    SkipQuestion,
    blame,
)
from quickquash.house_engine.rule_set import rule_set
from quickquash.house_engine.state import Pending
from quickquash.house_engine.trace import current_trace
from quickquash.house_engine.view import AnyHouseView
from quickquash.wording import listed, plain, spaced

#: A large hand has millions of plays, so a search for one that is not vetoed must stop.
MAX_VETOES = 10_000
#: How often to pick at random before falling back on the first action that is not vetoed.
_PICKS = 20
_NO_OBJECTION = (None, "")
_NO_OFFERS = Offers(())
_ONLY_SKIPPING = Offers([SkipQuestion()])
_OTHERS_ANSWER = (ErrorCode.ANSWER_PENDING, "Another player has to make a choice first.")
_is_consulting = ContextVar("is_consulting", default=False)

T = TypeVar("T")


class StandardValidator(Validator):
    """The validator of a game that accepts house rules, with what they need to build on it."""

    __slots__ = ()

    #: The refusals whose words may be untrue once a house rule offers more.
    rewordable: tuple[ErrorCode, ...]

    def takes_from_hand(self, action_type: ActionType) -> bool:
        return True  # To work it out would be slow for a large hand.

    @abstractmethod
    def is_possible(self, action: Any) -> bool:
        """Whether the game could carry this action out, if a house rule allowed it."""

    @abstractmethod
    def containing(self, action_type: ActionType, selected: Cards) -> Iterator[Action]:
        """The legal actions of an allowed type whose cards include these."""


def with_house_rules(standard: StandardValidator, view: AnyHouseView) -> Validator:
    """A rule that asks its view what is legal gets the standard answer, or it would ask itself."""
    return standard if _is_consulting.get() else HouseValidator(standard, view)


def _consult(rule: HouseRule, question: Callable[..., T], *arguments: object) -> T:
    """Call a function that runs a rule's code, and blame the rule for any error."""
    token = _is_consulting.set(True)
    try:
        return question(*arguments)
    except Exception as error:
        raise blame(rule, error) from error
    finally:
        _is_consulting.reset(token)


def choices_of(rule: HouseRule, view: AnyHouseView, moment: Moment) -> Offers:
    """A rule's answers to its own question, for the seat of this view."""

    def listed_choices() -> Offers:
        choices = Offers(_returned(rule.choices(view, moment), "choices"))
        if not choices.types <= set(rule.actions):
            raise ImpossibleError("gave a choice whose class is not among its actions")
        return choices

    return _consult(rule, listed_choices)


def open_choices(view: AnyHouseView, question: Pending) -> Offers:
    """The choices at a question that was asked earlier, perhaps by another version of its rule."""
    rules = rule_set(view.rules)
    asker = rules.by_name[question.asker or ""]
    if not rules.hears(asker, question.moment):
        return _NO_OFFERS
    try:
        return choices_of(asker, view, question.moment)
    except HookError:
        # It may no longer expect this moment. If it does ask again, the error comes again then.
        return _NO_OFFERS


def _returned(offers: Iterable[T] | None, method: str) -> Iterable[T]:
    """What a rule's method returned. ``None`` is most likely a forgotten ``return``."""
    if offers is None:
        raise ImpossibleError(f"returned nothing from {method}. Return a list, or [] for none")
    return offers


def _vetoed(rule: HouseRule, sentence: object) -> Refusal:
    if trace := current_trace.get():
        trace.vetoers.add(type(rule))
    return _refusal(rule, sentence)


def _refusal(rule: HouseRule, sentence: object) -> tuple[ErrorCode, str]:
    if not isinstance(sentence, str):
        raise blame(rule, ImpossibleError("must refuse by returning a sentence or None"))
    return ErrorCode.HOUSE_RULE, plain(sentence)


class HouseValidator(Validator):
    def __init__(self, standard: StandardValidator, view: AnyHouseView) -> None:
        self._standard = standard
        self._view = view
        self._rules = rule_set(view.rules)
        self.hand = standard.hand
        self.action_types = (*standard.action_types, *self._rules.owners)
        self._question = view.house.agenda[0] if view.house.agenda else None
        self._seat_refusal = legality.refuse_seat(view.player, view.active, view.outcome)
        # Answers cannot be vetoed, so that no rule can leave another's question without one.
        self._vetoers = [] if self._question else self._rules.vetoers
        self._offered: Offers | None = None
        if self._question and view.player in self._question.waiting_for:
            self._offered = open_choices(view, self._question)
            if not self._offered.types:
                self._offered = _ONLY_SKIPPING
                self.action_types += (SkipQuestion,)

    def _offers(self) -> Offers:
        """This seat's answers to the open question, or else the actions that the rules add."""
        if self._offered is None:
            offers: list[Action | ChooseCards] = []
            for rule in self._offerers():
                offers += _consult(rule, self._offers_of, rule)
            self._offered = Offers(offers) if offers else _NO_OFFERS
        return self._offered

    def _offerers(self) -> list[HouseRule]:
        """The rules that may have something for this seat now."""
        if self._view.player in self._view.waiting_for:
            return self._rules.offerers
        return self._rules.out_of_turn_offerers

    def _offers_of(self, rule: HouseRule) -> list[Action | ChooseCards]:
        """One rule's offers: its own actions, and those of the game's that can be carried out."""
        added: list[Action | ChooseCards] = []
        standard: list[Action] = []
        for offer in _returned(rule.offer(self._view), "offer"):
            action_type = offer.action_type if isinstance(offer, ChooseCards) else type(offer)
            if action_type in rule.actions:
                added.append(offer)
            elif not isinstance(offer, Action) or action_type not in self._standard.action_types:
                raise ImpossibleError("offered something that is not among its actions")
            elif self._is_possible(rule, offer):
                standard.append(offer)
        return added + standard

    def _is_possible(self, rule: HouseRule, offer: Action) -> bool:
        """Whether the game can carry the offer out. ``check_game`` is told if it was needed."""
        is_possible = self._standard.is_possible(offer)
        trace = current_trace.get()
        key = (type(rule), type(offer))
        if trace and not trace.offers.get(key):
            trace.offers[key] = is_possible and self._standard.check(offer) is not None
        return is_possible

    def refuse_type(self, action_type: ActionType) -> Refusal | None:
        if self._seat_refusal:
            return self._seat_refusal
        if not self._question:
            for rule in self._rules.type_vetoers:
                sentence = _consult(rule, rule.veto_all, self._view, action_type)
                if sentence not in _NO_OBJECTION:
                    return _vetoed(rule, sentence)
            return None
        if self._view.player not in self._question.waiting_for:
            return _OTHERS_ANSWER
        if action_type in self._offers().types:
            return None
        answers = listed(sorted(spaced(each.tag) for each in self._offers().types), "or")
        return ErrorCode.ANSWER_PENDING, f"First you must make your choice: {answers}."

    def refuse_details(self, action: Action) -> Refusal | None:
        if self._offers().find(action) is not None:
            return self._veto(action)
        if isinstance(action, HouseAction):
            return self._refuse_unoffered(action)
        refusal = self._refuse_standard_type(type(action)) or self._standard.refuse_details(action)
        if refusal is None:
            return self._veto(action)
        code, sentence = refusal
        if code in self._standard.rewordable:
            sentence = self._why_not(self._rules.by_name.values(), action) or sentence
        return code, sentence

    def _refuse_unoffered(self, action: HouseAction) -> Refusal:
        """Why a rule's action is not on offer, in the rule's own words if it has any."""
        owner = self._rules.owners[type(action)]
        needs_turn = owner not in self._rules.out_of_turn_offerers
        if needs_turn and self._view.player not in self._view.waiting_for:
            return legality.NOT_YOUR_TURN
        reason = self._why_not([owner], action) or self._offers().hint(action)
        if not reason and type(action) in self._offers().types:
            reason = f"You may {spaced(action.tag)}, but not in that way."
        cards = cards_in(action)
        cannot = f"You cannot {spaced(action.tag)} {'with {} ' if cards else ''}now."
        sentence = reason or legality.about_cards(cannot, cards)
        unheld = self.refuse_unheld(self._offers().own_cards_in(action, self._view))
        return unheld or (ErrorCode.HOUSE_RULE, sentence)

    def _why_not(self, rules: Iterable[HouseRule], action: Action) -> str | None:
        """The first sentence that one of these rules has for a refused action."""
        for rule in rules:
            sentence = _consult(rule, rule.why_not, self._view, action)
            if sentence not in _NO_OBJECTION:
                return _refusal(rule, sentence)[1]
        return None

    def _refuse_standard_type(self, action_type: ActionType) -> Refusal | None:
        """The game's refusal of a type, unless vetoes have left the player nothing else to do."""
        refusal = self._standard.refuse_type(action_type)
        if not (refusal and refusal[0] is ErrorCode.MUST_ACT and self._rules.can_veto):
            return refusal
        for other in self._standard.action_types:
            if other is not action_type and not self.refuse_type(other) and self.has(other):
                return refusal
        return None  # A player whose every move is vetoed has none, and so may pass.

    def _veto(self, action: Action) -> Refusal | None:
        for rule in self._vetoers:
            sentence = _consult(rule, rule.veto, self._view, action)
            if sentence not in _NO_OBJECTION:
                self._last_vetoer = rule
                return _vetoed(rule, sentence)
        return None

    def accept(self, action: object) -> Action:
        legal = super().accept(action)
        if legal is self._sampled:  # We built it, so its values have the right types already.
            return legal
        return self._offers().find(legal) or legal

    def _is_standard(self, action_type: ActionType) -> bool:
        """Whether the game itself allows actions of this type now."""
        if self._question or action_type not in self._standard.action_types:
            return False
        return not self._refuse_standard_type(action_type)

    def each(self, action_type: ActionType) -> Iterator[Action]:
        return self._containing(action_type, ())

    def _containing(self, action_type: ActionType, selected: Cards) -> Iterator[Action]:
        """The legal actions of one type whose cards include these."""
        actions = self._offers().containing(action_type, selected)
        if self._is_standard(action_type):
            extra = filter(self._standard.refuse_details, actions)
            actions = chain(self._standard.containing(action_type, selected), extra)
        return self._unvetoed(actions) if self._vetoers else actions

    def _unvetoed(self, actions: Iterator[Action]) -> Iterator[Action]:
        vetoed_in_a_row = 0
        for action in actions:
            if not self._veto(action):
                vetoed_in_a_row = 0
                yield action
                continue
            vetoed_in_a_row += 1
            if vetoed_in_a_row == MAX_VETOES:
                raise WorkLimitError(
                    f"House rule {self._last_vetoer.name!r} vetoed {MAX_VETOES:,} actions in a "
                    "row. To refuse all of one type, give it a veto_all method."
                )

    def has(self, action_type: ActionType) -> bool:
        if not self._vetoers and self._is_standard(action_type) and self._standard.has(action_type):
            return True
        return super().has(action_type)

    def pick(self, action_type: ActionType, rng: Random) -> Action | None:
        sources: list[Offers | Validator] = []
        if action_type in self._offers().types:
            sources.append(self._offers())
        if self._is_standard(action_type):
            sources.append(self._standard)
        for _ in range(_PICKS):
            picked = []
            for source in sources:
                if action := source.pick(action_type, rng):
                    picked.append(action)
            if not picked:
                return None
            action = rng.choice(picked)
            if not self._veto(action):
                return action
        return next(self.each(action_type), None)  # Nearly all are vetoed.

    def additions(self, action_type: ActionType, selected: Cards) -> Cards:
        cards = self._offers().additions(action_type, selected)
        if self._is_standard(action_type):
            cards += self._standard.additions(action_type, selected)
        if not self._vetoers:
            return cards
        # Each card needs one action that is not vetoed, and that vouches for its other cards too.
        reached: list[Card] = []
        for card in dict.fromkeys(cards):
            if card in reached:
                continue
            if action := next(self._containing(action_type, (*selected, card)), None):
                reached += without(selection_in(action), selected)
        return tuple(reached)

    def takes_from_hand(self, action_type: ActionType) -> bool:
        if action_type in self._standard.action_types:
            return True
        return super().takes_from_hand(action_type)

    def count_to_select(self, action_type: ActionType) -> int | None:
        return self._offers().count_to_select(action_type)
