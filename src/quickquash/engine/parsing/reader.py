"""Finding the legal action that a typed sentence means.

A wrong move is far worse than a refusal, so a sentence must have one of two shapes, and every word
must have a place in it::

    move    = [opener] (verb [things] | things) [closer]
    answer  = [opener] yes-or-no [a clause that agrees with it] [closer]

A sentence that has a shape is a move if exactly one legal action fits it. Anything else is refused,
and ``suggesting.py`` then says what it might have meant.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple, cast

import attrs

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.hands import Cards, format_cards
from quickquash.cards.notation import range_in
from quickquash.combos.explain import explain
from quickquash.combos.rules import ComboRules, DiscardRules
from quickquash.engine.actions import Action, cards_in, seat_fields
from quickquash.engine.buttons import Group, labelled_groups
from quickquash.engine.legality import ActionType, LegalActions, validator_of
from quickquash.engine.parsing import vocabulary
from quickquash.engine.parsing.answers import (
    agreeing_label,
    without_closers,
    yes_or_no,
    yes_or_no_in,
)
from quickquash.engine.parsing.fitting import MOST_LISTED, fitting
from quickquash.engine.parsing.suggesting import LooseReading
from quickquash.engine.parsing.things import Speaker, Things, cards_named
from quickquash.engine.parsing.vocabulary import plainly, words_of
from quickquash.engine.words import Words
from quickquash.errors import CardError, CommandError, ErrorCode, RulesError
from quickquash.serialization.hints import field_types
from quickquash.wording import listed, quote, spaced, uncapitalized

if TYPE_CHECKING:
    from quickquash.engine.view import AnyView

#: Longer text is refused unread. Even a hand of two whole decks takes fewer words to list.
_MOST_WORDS = 150
#: The loose reading looks only at the start of a text, where an attempt says what it wants.
_MOST_WORDS_WEIGHED = 20
#: How many actions an error offers, and how many of them its message names.
_MOST_CANDIDATES = 8
_MOST_NAMED = 4
#: After a verb, this many words may mean nothing and the text is still an attempt at a move.
_MOST_WORDS_OUT_OF_PLACE = 1
# A word such as "9s" is the nine of spades, or the nines.
_SPADE_OR_PLURAL = r"\b(?:10|[2-9tjqk])s\b"
# Nothing, one letter, or the second half of a sentence.
_FRAGMENT = "[a-z]?$|(?:and|with|of|,) "
# Cards that are also everyday words, such as "ah" and "a king". With no verb, they are not enough.
_DOUBTFUL = "(?![tjqk][cdhs]$)[a-z]{2,3}|an? [^ ]+|(?:[a-z]+ )?wilds"


class _Parse(NamedTuple):
    """One way to take a move. The verb may be empty."""

    action_type: ActionType
    verb: str
    things: Things

    @property
    def is_nearly_whole(self) -> bool:
        return bool(self.verb) and len(self.things.unknown) <= _MOST_WORDS_OUT_OF_PLACE


class MoveReader:
    """Reads one sentence for one seat.

    :param exactly: The game's reader of exact commands.
    """

    def __init__(
        self, text: str, view: "AnyView", words: Words, exactly: Callable[[str], Action]
    ) -> None:
        self._text = text.strip()
        self._view = view
        self._exactly = exactly
        self._legal = cast("LegalActions[Action]", view.legal_actions())
        self._types = validator_of(self._legal).action_types
        self._words = _words_for_errors(view, words)
        self._speaker = _speaker_of(view, words)

    @cached_property
    def _groups(self) -> dict[str, Group]:
        return labelled_groups(self._view, self._legal, self._words)

    def read(self, turns_asked: int | None) -> Action:
        """Try the text as a label, then as a yes or no, as a move, and last as an exact command."""
        words = words_of(self._text)
        if len(words) > _MOST_WORDS:
            raise self._refusal("")
        sentence = without_closers(words, self._speaker.seats_by_name)
        move = re.sub(f"^{vocabulary.OPENER}", "", " ".join(sentence))

        printed = self._printed_as(" ".join(words), move)
        if len(printed) == 1:
            return self._with_a_clear_seat(printed[0], move)
        if move in self._speaker.seats_by_name or self._has_range(move):
            raise self._refusal(move)
        answer = yes_or_no(sentence, turns_asked)
        if answer is not None:
            return self._answer(answer, move)
        return self._with_a_clear_seat(self._move(move, printed), move)

    def _has_range(self, move: str) -> bool:
        """Whether it has text such as "9h-Kh". In "beat 9h to Kh", each card has its own field."""
        span = range_in(move.partition(" is ")[0])
        if span is None:
            return False
        takes_several = any(Cards in field_types(each).values() for each in self._types)
        return takes_several or not span.first.suit

    def _with_a_clear_seat(self, action: Action, move: str) -> Action:
        """Refuse a seat that was given only by a number which is also in another player's name."""
        phrases = list(self._speaker.phrases(move))
        for field, seat in seat_fields(action).items():
            is_named_clearly = any(self._speaker.seats(phrase) == {seat} for phrase in phrases)
            if is_named_clearly:
                continue
            for phrase in phrases:
                seats = self._speaker.seats_numbered(phrase) | self._speaker.seats(phrase)
                is_its_name = seat in self._speaker.seats_by_name.get(phrase, ())
                if seat in seats and not is_its_name:
                    self._refuse_if_others_fit(action, field, seats, move)
        return action

    def _refuse_if_others_fit(self, action: Action, field: str, seats: set[int], move: str) -> None:
        """``seats`` are all that the number in this field of the action could mean."""
        variants = [attrs.evolve(action, **{field: seat}) for seat in sorted(seats)]
        legal = [variant for variant in variants if variant in self._legal]
        at_the_table = seats.intersection(range(len(self._view.hand_sizes)))
        # Players do not mean themselves, unless they may.
        others = at_the_table - {seat_fields(action)[field], self._view.player}
        if legal and (others or len(legal) > 1):
            raise self._refusal(move, legal)

    def _move(self, move: str, printed: list[Action]) -> Action:
        """The one action that a move means. ``printed`` are those that we would print so."""
        parses = list(self._parses(move))
        found = self._fitting(parses)
        if not found:
            found = self._explained(move)
        if not found:
            found = printed

        has_verb = any(parse.verb for parse in parses)
        if not has_verb and self._could_be_talk(move):
            raise self._refusal(move, found)

        # A whole command that is not legal is returned too, so that ``apply`` can say why.
        if parses and not found and (command := self._as_command(move)):
            found = [command]

        # "Play 9s 4d" might also mean all the nines. If that fits too, the move is ambiguous.
        if len(found) == 1 and self._may_have_a_plural(move, found[0]):
            found += self._fitting(self._parses(move, plurals=True))

        if len(set(found)) == 1:
            return found[0]
        legal = [action for action in found if action in self._legal]
        is_attempt = "?" not in move and any(parse.is_nearly_whole for parse in parses)
        raise self._refusal(move, legal, is_attempt)

    def _could_be_talk(self, move: str) -> bool:
        """Whether this, with no verb, is only a remark such as "flush", "ah" or "a king"."""
        is_kind = re.sub("^(?:the|my) ", "", move) in self._speaker.kinds_by_name
        return is_kind or bool(re.fullmatch(_DOUBTFUL, move))

    def _may_have_a_plural(self, move: str, action: Action) -> bool:
        return bool(re.search(_SPADE_OR_PLURAL, move)) and not self._is_written_out(move, action)

    def _parses(self, move: str, plurals: bool = False) -> Iterator[_Parse]:
        """A parse for each type of action whose verb opens the move, or else those with no verb."""
        has_verb = False
        for action_type in self._types:
            if verb := _verb_for(action_type, move):
                has_verb = True
                rest = re.sub(f"{vocabulary.WHERE}$", "", move.removeprefix(verb))
                things = Things(rest, self._speaker, _joiners_for(action_type), plurals)
                yield _Parse(action_type, verb, things)
        if has_verb or re.match(_FRAGMENT, move):
            return
        things = Things(move, self._speaker, vocabulary.CONJUNCTIONS, plurals)
        if things.unknown:
            return
        for action_type in self._types:
            # An action that names a seat, as a steal does, needs its verb.
            if int not in field_types(action_type).values():
                yield _Parse(action_type, "", things)

    def _printed_as(self, text: str, move: str) -> list[Action]:
        """The actions whose label, command or description this is."""
        found: list[Action] = []
        for label, group in self._groups.items():
            if plainly(label) == text:
                found += islice(group.actions(), _MOST_CANDIDATES)
            if _is_verb_and_cards(type(group.pattern)):
                continue
            for action in islice(group.actions(), MOST_LISTED):
                if {text, move}.intersection(map(plainly, self._forms(action))):
                    found.append(action)
        return list(dict.fromkeys(found))

    def _forms(self, action: Action) -> list[str]:
        """The ways in which we print an action, which a player may copy."""
        return [str(action), action.describe(self._words), action.describe(Words())]

    def _is_written_out(self, move: str, action: Action) -> bool:
        """Whether this is a plain list of the action's cards, or is as we print the action."""
        # As in "Pair: 9s 9h" and "9s 9h is a pair".
        after_a_kind = move.rpartition(":")[2]
        typed = _in_any_order(after_a_kind.partition(" is ")[0])
        cards = cards_in(action)
        forms = [*self._forms(action), format_cards(cards), Words().cards(cards)]
        return any(_in_any_order(plainly(form)) == typed for form in forms)

    def _answer(self, is_yes: bool, move: str) -> Action:
        """The action that a yes or a no stands for."""
        choices = list(islice(self._legal, 3))  # A third shows that there are more than two.
        for action in choices:
            if yes_or_no_in(action) is is_yes:
                return action
        if len(choices) == 2 and self._view._are_answers(choices):
            labels = [each.button_label(self._view, self._words) or str(each) for each in choices]
            yes = agreeing_label(labels, self._view.describe(self._words))
            if yes is None:
                raise self._refusal(move, choices)
            no = 1 - yes
            return choices[yes if is_yes else no]
        # Out of place, a bare yes or no is told why. Anything longer is more likely talk.
        if re.fullmatch("(?:declare )?[a-z]+", move) and (command := self._as_command(move)):
            return command
        raise self._refusal(move)

    def _fitting(self, parses: Iterable[_Parse]) -> list[Action]:
        """The legal actions that fit, or a few of them if there are several."""
        found: dict[Action, None] = {}
        for parse, (label, group) in product(parses, self._groups.items()):
            action_type, verb, things = parse
            if type(group.pattern) is not action_type or things.unknown:
                continue
            if things.has_stand_in and not _is_verb_and_cards(action_type):
                continue  # "Play Ks as a nine" is part of a combo, and never a steal.
            # What the label names may be said too, as in "keep the 5d" or "pass Qc to Bo".
            extras = Things(plainly(label), self._speaker, ()).certain_values()
            needs_cards = not things.kinds and bool(re.fullmatch(vocabulary.NEEDING_CARDS, verb))
            actions = fitting(group, things, extras, self._view, needs_cards)
            found |= dict.fromkeys(islice(actions, _MOST_CANDIDATES))
        return list(found)

    def _explained(self, move: str) -> list[Action]:
        """The play or discard for which this is what ``explain`` says."""
        cards, _, account = move.partition(" is ")
        rules = self._view.rules
        if not (account and isinstance(rules, ComboRules | DiscardRules)):
            return []
        has_symbols = not self._text.isascii()
        for action in self._fitting(self._parses(cards)):
            with suppress(RulesError):  # Under some house rules, nothing is explained.
                explanation = explain(cards_in(action), rules, symbols=has_symbols)
                if plainly(explanation).partition(" is ")[2] == account:
                    return [action]
        return []

    def _as_command(self, move: str) -> Action | None:
        """A complete command. If it is illegal, ``apply`` will say why."""
        phrases = []
        named: set[int] = set()
        for phrase in self._speaker.phrases(move):
            seats = self._speaker.seats(phrase)
            if len(seats) == 1:
                named |= seats
                phrase = f"seat {min(seats)}"
            phrases.append(phrase)
        try:
            action = self._exactly(" ".join(phrases))
        except (CommandError, CardError):
            return None
        if not named.issubset(seat_fields(action).values()):
            return None  # An exact command takes "seat 2" for any number, such as a bid.
        # Exact commands read "a heart" as the ace.
        has_own_verb = move.startswith(vocabulary.first_word(action.tag)) and " a " not in move
        is_whole_text = move == plainly(self._text)
        if has_own_verb or (is_whole_text and action not in self._legal):
            return action
        return None

    def _refusal(
        self, move: str, found: Iterable[Action] = (), is_attempt: bool = False
    ) -> CommandError:
        """The error for a move, with what it might have meant.

        :param found: Actions that the strict reading could not choose between.
        :param is_attempt: Whether the text is already known not to be mere talk.
        """
        start = " ".join(move.split()[:_MOST_WORDS_WEIGHED])
        verbs = [vocabulary.first_word(action_type.tag) for action_type in self._types]
        loose = LooseReading(start, self._speaker, self._view.rules, verbs)
        strict = list(dict.fromkeys(found))
        ranked = loose.ranked(self._groups.values(), strict)
        candidates = tuple(ranked[:_MOST_CANDIDATES])

        has_chat_prefix = self._text.startswith(("!", "！"))
        if strict or has_chat_prefix or (candidates and loose.is_attempt(candidates[0])):
            is_attempt = True

        typed = quote(self._text)
        if not is_attempt:
            message = f"{typed} is not a move."
            return CommandError(message, code=ErrorCode.NOT_A_MOVE, candidates=candidates)
        if candidates:
            named = candidates[:_MOST_NAMED] if strict else candidates[:1]
            texts = [repr(uncapitalized(each.describe(self._words))) for each in named]
            message = f"{typed} is unclear. Did you mean {listed(texts, 'or')}?"
        else:
            message = f"{typed} is not a move that you can make now."
        return CommandError(message, code=ErrorCode.UNCLEAR_MOVE, candidates=candidates)


def _speaker_of(view: "AnyView", words: Words) -> Speaker:
    seats_by_name: dict[str, list[int]] = {}
    for seat in range(len(view.hand_sizes)):
        seats_by_name.setdefault(plainly(words.name(seat)), []).append(seat)
    wilds: Cards = ()
    kinds = dict(vocabulary.KINDS)
    if isinstance(view.rules, ComboRules):
        wilds = tuple(filter(view.rules.is_wild, EVERY_CARD))
        for pattern in view.rules.patterns:
            kinds[plainly(pattern.name)] = pattern.name
    return Speaker(view.hand, wilds, seats_by_name, kinds)


def _words_for_errors(view: "AnyView", words: Words) -> Words:
    """A name such as "2" could mean another seat, so errors give that player's seat instead."""
    seats = range(len(view.hand_sizes))
    numbers = set(map(str, seats))
    names = {}
    for seat in seats:
        if plainly(words.name(seat)).removeprefix("seat ") not in numbers:
            names[seat] = words.name(seat)
    return Words(names, symbols=True)


def _is_verb_and_cards(action_type: ActionType) -> bool:
    """Such an action is printed in the shape of a move, and there may be too many to compare."""
    fields = set(field_types(action_type).values())
    has_own_words = action_type.describe is not Action.describe
    has_own_command = action_type.__str__ is not Action.__str__
    return fields in ({Card}, {Cards}) and not (has_own_words or has_own_command)


def _in_any_order(text: str) -> list[str]:
    """The words, with each card in one spelling, and with no marks."""
    words: list[str] = []
    for word in re.findall(r"[\w♠-♧]+", text):
        words += map(str, cards_named(word) or [word])
    return sorted(words)


def _verb_for(action_type: ActionType, move: str) -> str:
    """The words at the start of a move that name this type of action, if any do."""
    name = spaced(action_type.tag).casefold()
    first = name.partition(" ")[0]
    for pattern in (vocabulary.verb_of(first).strict, re.escape(name), re.escape(first)):
        # A word before a comma, as in "draw, you say", is not the verb of what follows.
        if pattern and (verb := re.match(f"(?:{pattern})(?= [^,]|$)", move)):
            return verb[0]
    return ""


def _joiners_for(action_type: ActionType) -> set[str]:
    """The words that may stand among an action's things. Its tag and its fields give some."""
    joiners = {*vocabulary.JOINERS, *action_type.tag.split("_")}
    for name in field_types(action_type):
        joiners.add(name.removesuffix("ing"))
    return joiners
