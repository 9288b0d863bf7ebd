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
from quickquash.engine.parsing.answers import agreeing_label, without_closers, yes_or_no
from quickquash.engine.parsing.fitting import MOST_LISTED, fitting
from quickquash.engine.parsing.suggesting import LooseReading
from quickquash.engine.parsing.things import Speaker, Things, cards_named
from quickquash.engine.parsing.vocabulary import plainly, words_of
from quickquash.engine.words import Words
from quickquash.errors import CardError, CommandError, ErrorCode, RulesError
from quickquash.fields import field_values
from quickquash.serialization.hints import field_types
from quickquash.wording import listed, quote, spaced, uncapitalized

if TYPE_CHECKING:
    from quickquash.engine.view import AnyView

_MOST_WORDS = 150
_MOST_WORDS_WEIGHED = 20  # By the loose reading.
_MOST_CANDIDATES = 8
_MOST_NAMED = 4  # In the message.
# Cards that are also everyday words, such as "ah" and "a king". With no verb, they are not enough.
_DOUBTFUL = "(?![tjqk][cdhs]$)[a-z]{2,3}|an? [^ ]+|(?:[a-z]+ )?wilds"


class _Parse(NamedTuple):
    """One way to take a move. The verb may be empty."""

    action_type: ActionType
    verb: str
    things: Things


class MoveReader:
    """Reads one sentence for one seat."""

    def __init__(self, view: "AnyView", words: Words, exactly: Callable[[str], Action]) -> None:
        self._view, self._exactly = view, exactly
        self._legal = cast("LegalActions[Action]", view.legal_actions())
        self._types = validator_of(self._legal).action_types
        seats, names = range(len(view.hand_sizes)), {}
        seats_by_name: dict[str, list[int]] = {}
        for seat in seats:
            name = plainly(words.name(seat))
            seats_by_name.setdefault(name, []).append(seat)
            # A name such as "2" could mean another seat, so errors give that player's seat instead.
            if name.removeprefix("seat ") not in map(str, seats):
                names[seat] = words.name(seat)
        self._words = Words(names, symbols=True)
        wilds, kinds = [], dict(vocabulary.KINDS)
        if isinstance(view.rules, ComboRules):
            wilds = list(filter(view.rules.is_wild, EVERY_CARD))
            for pattern in view.rules.patterns:
                kinds[plainly(pattern.name)] = pattern.name
        self._speaker = Speaker(view.hand, tuple(wilds), seats_by_name, kinds)

    @cached_property
    def _groups(self) -> dict[str, Group]:
        return labelled_groups(self._view, self._legal, self._words)

    def read(self, text: str, turns_asked: int | None) -> Action:
        """Try the text as a label, then as a yes or no, as a move, and last as an exact command."""
        words, self._text = words_of(text), text.strip()
        if len(words) > _MOST_WORDS:
            raise self._refusal("")
        sentence = without_closers(words, self._speaker.seats_by_name)
        move = re.sub(f"^{vocabulary.OPENER}", "", " ".join(sentence))
        parses = list(self._parses(move))
        printed = self._printed_as(" ".join(words), move)
        if len(printed) == 1:
            return self._with_a_clear_seat(printed[0], move)
        if move in self._speaker.seats_by_name or self._has_range(move):
            raise self._refusal(move)
        answer = yes_or_no(sentence, turns_asked)
        if answer is not None:
            return self._answer(answer, move)
        return self._with_a_clear_seat(self._move(move, parses, printed), move)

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
        players = range(len(self._view.hand_sizes))
        for field, seat in seat_fields(action).items():
            if any(self._speaker.seats(phrase) == {seat} for phrase in phrases):
                continue
            for phrase in phrases:
                seats = self._speaker.seats_numbered(phrase)
                if seat not in seats or phrase in self._speaker.seats_by_name:
                    continue
                variants = {each: attrs.evolve(action, **{field: each}) for each in sorted(seats)}
                legal = [each for each in variants.values() if each in self._legal]
                # Players do not mean themselves, unless they may.
                others = seats.intersection(players) - {seat, self._view.player}
                if legal and (others or len(legal) > 1):
                    raise self._refusal(move, legal)
        return action

    def _move(self, move: str, parses: list[_Parse], printed: list[Action]) -> Action:
        found = self._fitting(parses) or self._explained(move) or printed
        is_kind = re.sub("^(?:the|my) ", "", move) in self._speaker.kinds_by_name
        if not any(parse.verb for parse in parses) and (is_kind or re.fullmatch(_DOUBTFUL, move)):
            raise self._refusal(move, found)
        if parses and not found and (command := self._as_command(move)):
            found = [command]
        has_spade_or_plural = re.search(r"\b(?:10|[2-9tjqk])s\b", move)
        if len(found) == 1 and has_spade_or_plural and not self._is_written_out(move, found[0]):
            found += self._fitting(self._parses(move, plurals=True))
        if len(set(found)) == 1:
            return found[0]
        # A verb with at most one word out of place is an attempt, even if nothing comes of it.
        is_near = any(verb and len(things.unknown) < 2 for _, verb, things in parses)
        legal = list(filter(self._legal.__contains__, found))
        raise self._refusal(move, legal, is_attempt=is_near and "?" not in move)

    def _parses(self, move: str, plurals: bool = False) -> Iterator[_Parse]:
        has_verb = False
        for action_type in self._types:
            if verb := _verb_for(action_type, move):
                has_verb = True
                joiners = {*vocabulary.JOINERS, *action_type.tag.split("_")}
                joiners.update(name.removesuffix("ing") for name in field_types(action_type))
                rest = re.sub(f"{vocabulary.WHERE}$", "", move.removeprefix(verb))
                yield _Parse(action_type, verb, Things(rest, self._speaker, joiners, plurals))
        if has_verb or re.match(r"[a-z]?$|(?:and|with|of|,) ", move):
            return
        things = Things(move, self._speaker, vocabulary.CONJUNCTIONS, plurals)
        for action_type in self._types:
            # An action that names a seat, as a steal does, needs its verb.
            if not things.unknown and int not in field_types(action_type).values():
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
        return [str(action), action.describe(self._words), action.describe(Words())]

    def _is_written_out(self, move: str, action: Action) -> bool:
        """Whether this is a plain list of the action's cards, or is as we print the action."""
        cards, move = cards_in(action), move.rpartition(":")[2].partition(" is ")[0]
        forms = [*self._forms(action), format_cards(cards), Words().cards(cards)]
        return _in_any_order(move) in map(_in_any_order, map(plainly, forms))

    def _answer(self, is_yes: bool, move: str) -> Action:
        choices = list(islice(self._legal, 3))
        for action in choices:
            values = list(field_values(action).values())
            if len(values) == 1 and values[0] is is_yes:
                return action
        if len(choices) == 2 and self._view._are_answers(choices):
            labels = [each.button_label(self._view, self._words) or str(each) for each in choices]
            yes = agreeing_label(labels, self._view.describe(self._words))
            if yes is None:
                raise self._refusal(move, choices)
            return choices[yes if is_yes else 1 - yes]
        # Out of place, a bare yes or no is told why. Anything longer is more likely talk.
        if re.fullmatch("(?:declare )?[a-z]+", move) and (command := self._as_command(move)):
            return command
        raise self._refusal(move)

    def _fitting(self, parses: Iterable[_Parse]) -> list[Action]:
        """The legal actions that fit, or a few of them if there are several."""
        found: dict[Action, None] = {}
        for (action_type, verb, things), label in product(parses, self._groups):
            group = self._groups[label]
            if type(group.pattern) is not action_type or things.unknown:
                continue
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
        for action in self._fitting(self._parses(cards)):
            with suppress(RulesError):  # Under some house rules, nothing is explained.
                explanation = explain(cards_in(action), rules, symbols=not self._text.isascii())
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
        has_own_verb = move.startswith(action.tag.partition("_")[0]) and " a " not in move
        is_whole_text = move == plainly(self._text)
        if has_own_verb or (is_whole_text and action not in self._legal):
            return action
        return None

    def _refusal(
        self, move: str, found: Iterable[Action] = (), is_attempt: bool = False
    ) -> CommandError:
        """``found`` are actions that the strict reading could not choose between."""
        start = " ".join(move.split()[:_MOST_WORDS_WEIGHED])
        verbs = [action_type.tag.partition("_")[0] for action_type in self._types]
        loose = LooseReading(start, self._speaker, self._view.rules, verbs)
        strict = list(dict.fromkeys(found))
        candidates = tuple(loose.ranked(self._groups.values(), strict)[:_MOST_CANDIDATES])
        is_attempt = is_attempt or bool(strict) or self._text.startswith(("!", "！"))
        if not (is_attempt or (candidates and loose.is_attempt(candidates[0]))):
            message = f"{quote(self._text)} is not a move."
            return CommandError(message, code=ErrorCode.NOT_A_MOVE, candidates=candidates)
        message = f"{quote(self._text)} is not a move that you can make now."
        if candidates:
            named = candidates[:_MOST_NAMED] if strict else candidates[:1]
            texts = [repr(uncapitalized(each.describe(self._words))) for each in named]
            message = f"{quote(self._text)} is unclear. Did you mean {listed(texts, 'or')}?"
        return CommandError(message, code=ErrorCode.UNCLEAR_MOVE, candidates=candidates)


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
    for pattern in (vocabulary.VERBS.get(first), re.escape(name), re.escape(first)):
        if pattern and (verb := re.match(f"(?:{pattern})(?= [^,]|$)", move)):
            return verb[0]
    return ""
