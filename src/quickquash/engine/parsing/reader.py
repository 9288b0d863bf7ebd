"""Finding the legal action that a typed sentence means.

A wrong move is far worse than a refusal, so a sentence must have one of two shapes, and every word
must have a place in it::

    move    = [opener] (verb [things] | things) [closer]
    answer  = [opener] yes-or-no [a clause that agrees with it] [closer]

Anything else is talk, and is refused before any actions are listed. A sentence that has a shape is
a move if exactly one legal action fits it. Otherwise it is an attempt, and the error says what it
might have meant.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, cast

from quickquash.cards.card import EVERY_CARD
from quickquash.combos.explain import explain
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Action, cards_in
from quickquash.engine.buttons import labelled_groups
from quickquash.engine.legality import ActionType, LegalActions, validator_of
from quickquash.engine.parsing import vocabulary
from quickquash.engine.parsing.answers import agreeing_label, yes_or_no
from quickquash.engine.parsing.fitting import MOST_LISTED, fitting, is_of_kind
from quickquash.engine.parsing.things import Speaker, Things, plainly, words_of
from quickquash.engine.words import Words
from quickquash.errors import CardError, CommandError, ErrorCode
from quickquash.frozen import field_values
from quickquash.serialization.hints import field_types
from quickquash.serialization.registry import is_built_in
from quickquash.wording import closest, listed, quote, spaced, uncapitalized

if TYPE_CHECKING:
    from quickquash.engine.view import AnyView

_MOST_WORDS = 150
_MOST_CANDIDATES = 8
# Cards that are also everyday words, such as "ah" and "a king". With no verb, they are not enough.
_DOUBTFUL = "(?![tjqk][cdhs]$)[a-z]{2,3}|an? [^ ]+"

#: One way to take a move: as this type of action, with this verb if it has one, and these things.
_Parse = tuple[ActionType, str, Things]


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
        wilds, kinds = [], vocabulary.KINDS
        if isinstance(view.rules, ComboRules):
            wilds = list(filter(view.rules.is_wild, EVERY_CARD))
            kinds = kinds | {plainly(each.name): each.name for each in view.rules.patterns}
        self._speaker = Speaker(view.hand, tuple(wilds), seats_by_name, kinds)

    def read(self, text: str, turns_asked: int | None) -> Action:
        """Try the text as a label, then as a yes or no, as a move, and last as an exact command."""
        words, self._text = words_of(text), text.strip()
        sentence = self._without_closers(words)
        move = re.sub(f"^{vocabulary.OPENER}", "", " ".join(sentence))
        if len(words) > _MOST_WORDS:
            raise self._talk()
        parses = list(self._parses(move))
        printed = self._printed_as(" ".join(words), move, parses)
        if len(printed) == 1:
            return printed[0]
        if move in self._speaker.seats_by_name:
            raise self._talk()
        answer = yes_or_no(sentence, turns_asked)
        if answer is not None:
            return self._answer(answer, move)
        found = self._fitting(parses) or self._explained(move) or printed
        has_verb = any(verb for _, verb, _ in parses)
        is_kind = re.sub("^(?:the|my) ", "", move) in self._speaker.kinds_by_name
        is_doubtful = not has_verb and (is_kind or re.fullmatch(_DOUBTFUL, move))
        if len(found) == 1 and not is_doubtful:
            return found[0]
        if found:
            raise self._attempt(found)
        if parses and not is_doubtful and (command := self._as_command(move)):
            return command
        raise self._miss(move, parses)

    def _without_closers(self, words: list[str]) -> list[str]:
        endings = {name.rpartition(" ")[2] for name in self._speaker.seats_by_name}
        while words and re.fullmatch(vocabulary.CLOSER, words[-1]) and words[-1] not in endings:
            words = words[:-1]
        return words

    def _parses(self, move: str) -> Iterator[_Parse]:
        verbs = {each: _verb_for(each, move) for each in self._types}
        for action_type, verb in verbs.items():
            if verb:
                joiners = {*vocabulary.JOINERS, *action_type.tag.split("_")}
                joiners.update(name.removesuffix("ing") for name in field_types(action_type))
                things = Things(move.removeprefix(verb), self._speaker, joiners)
                yield action_type, verb, things
        if any(verbs.values()) or re.match(r"[a-z]?$|(?:and|with|of|,) ", move):
            return
        things = Things(move, self._speaker, vocabulary.CONJUNCTIONS)
        if not things.unknown:
            for action_type in self._types:
                # An action that names a seat, as a steal does, needs its verb.
                if int not in field_types(action_type).values():
                    yield action_type, "", things

    def _printed_as(self, text: str, move: str, parses: list[_Parse]) -> list[Action]:
        """The actions whose label, command or description this is."""
        # Our own labels are a verb with at most three unknown words, so most talk need not be
        # compared with them. A user's labels can be anything.
        is_ours = all(map(is_built_in, self._types))
        if is_ours and not any(len(things.unknown) < 4 for _, _, things in parses):
            return []
        found: list[Action] = []
        for label, group in labelled_groups(self._view, self._legal, self._words).items():
            if plainly(label) == text:
                found += islice(group.actions(), _MOST_CANDIDATES)
            # Ours that take cards all have the shape of a move, and are too many to compare.
            if not (is_built_in(type(group.pattern)) and cards_in(group.pattern)):
                for action in islice(group.actions(), MOST_LISTED):
                    forms = action, action.describe(self._words), action.describe(Words())
                    if {text, move}.intersection(plainly(str(form)) for form in forms):
                        found.append(action)
        return list(dict.fromkeys(found))

    def _answer(self, is_yes: bool, move: str) -> Action:
        choices = list(islice(self._legal, 3))
        for action in choices:
            values = list(field_values(action).values())
            if len(values) == 1 and values[0] is is_yes:
                return action
        if len(choices) == 2 and not any(is_built_in(type(each)) for each in choices):
            labels = [each.button_label(self._view, self._words) or str(each) for each in choices]
            yes = agreeing_label(labels, self._view.describe(self._words))
            if yes is None:
                raise self._attempt(choices)
            return choices[yes if is_yes else 1 - yes]
        if command := self._as_command(move):
            return command
        raise self._talk()

    def _fitting(self, parses: Iterable[_Parse]) -> list[Action]:
        found = []
        for action_type, verb, things in parses:
            if things.unknown:
                continue
            needs_cards = not things.kinds and bool(re.fullmatch(vocabulary.NEEDING_CARDS, verb))
            legal = self._legal.of_type(action_type)
            for label, group in labelled_groups(self._view, legal, self._words).items():
                # What the label names may be said too, as in "keep the 5d" or "pass Qc to Bo".
                extras = Things(plainly(label), self._speaker, ()).certain_values()
                for action in fitting(group, things, extras, self._view.hand, needs_cards):
                    if all(is_of_kind(action, kind, self._view.rules) for kind in things.kinds):
                        found.append(action)
        return list(dict.fromkeys(found))

    def _explained(self, move: str) -> list[Action]:
        """The play for which this is what ``explain`` says."""
        cards, _, account = move.partition(" is ")
        rules = self._view.rules
        if not (account and isinstance(rules, ComboRules)):
            return []
        for action in self._fitting(self._parses(cards)):
            explanation = explain(cards_in(action), rules, symbols=not self._text.isascii())
            if plainly(explanation).partition(" is ")[2] == account:
                return [action]
        return []

    def _as_command(self, move: str) -> Action | None:
        """A complete command. If it is illegal, ``apply`` will say why."""
        phrases = []
        for phrase in self._speaker.phrases(move):
            seats = self._speaker.seats(phrase)
            phrases.append(f"seat {min(seats)}" if len(seats) == 1 else phrase)
        try:
            action = self._exactly(" ".join(phrases))
        except (CommandError, CardError):
            return None
        # Exact commands read "a heart" as the ace.
        has_own_verb = move.startswith(action.tag.partition("_")[0]) and " a " not in move
        is_whole_text = move == plainly(self._text)
        return action if has_own_verb or (is_whole_text and action not in self._legal) else None

    def _miss(self, move: str, parses: list[_Parse]) -> CommandError:
        """A verb with at most one word out of place is an attempt, and so is a misspelt verb."""
        meant = [kind for kind, verb, things in parses if verb and len(things.unknown) < 2]
        # "Play" can also mean a steal, but a failed attempt is likelier to be the action so named.
        meant = [kind for kind in meant if move.startswith(kind.tag)] or meant
        if meant and "?" not in move:
            return self._attempt(each for kind in meant for each in self._legal.of_type(kind))
        first, _, rest = move.partition(" ")
        verbs = [each.tag.partition("_")[0] for each in self._types]
        verb = closest(first, verbs, cutoff=0.75)
        if verb and not parses and (found := self._fitting(self._parses(f"{verb} {rest}".strip()))):
            return self._attempt(found)
        return self._talk()

    def _talk(self) -> CommandError:
        return CommandError(f"{quote(self._text)} is not a move.", code=ErrorCode.NOT_A_MOVE)

    def _attempt(self, actions: Iterable[Action]) -> CommandError:
        candidates = tuple(islice(actions, _MOST_CANDIDATES))
        texts = [repr(uncapitalized(each.describe(self._words))) for each in candidates]
        message = f"{quote(self._text)} is not a move that you can make now."
        if texts:
            message = f"{quote(self._text)} is unclear. Did you mean {listed(texts, 'or')}?"
        return CommandError(message, code=ErrorCode.UNCLEAR_MOVE, candidates=candidates)


def _verb_for(action_type: ActionType, move: str) -> str:
    """The words at the start of a move that name this type of action, if any do."""
    name = spaced(action_type.tag).casefold()
    first = name.partition(" ")[0]
    for pattern in (vocabulary.VERBS.get(first), re.escape(name), re.escape(first)):
        if pattern and (verb := re.match(f"(?:{pattern})(?= [^,]|$)", move)):
            return verb[0]
    return ""
