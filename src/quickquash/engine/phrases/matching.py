"""Finding the legal action that a typed sentence means.

1. Players' names become seat numbers, and a question is refused.
2. A button's label, or a command in its exact form, is taken as it is.
3. Otherwise the sentence becomes tokens. A legal action fits if it accounts for every token but
   the fillers: each verb is a word of its tag, and each card, rank, number or name is one of its
   values. So an unknown word, or a second verb, leaves nothing that fits.
4. If nothing fits but the sentence is a complete command, that is returned for the game to refuse.

Words with two readings, such as "a" and "as", are tried both ways. If that gives two actions, the
player is asked which, because a wrong move is far worse than a refusal.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

import attrs

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.hands import Cards
from quickquash.combos.combo import ComboKind, kind_name
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Action, field_values
from quickquash.engine.buttons import Group, labelled_groups
from quickquash.engine.commands import tidy
from quickquash.engine.legality import LegalActions, validator_of
from quickquash.engine.phrases.answers import without_asides, yes_or_no
from quickquash.engine.phrases.sentence import MOST_LISTED, Sentence
from quickquash.engine.phrases.tokens import Token, tokens_of, with_seat_numbers
from quickquash.engine.phrases.vocabulary import QUESTION
from quickquash.engine.words import Words
from quickquash.errors import CardError, CommandError
from quickquash.wording import listed, quote

_MOST_WORDS = 150
_MOST_SUGGESTED = 6


@attrs.frozen
class Listener:
    """One seat's side of a conversation."""

    view: object
    legal: LegalActions[Action]
    hand: Cards
    rules: object
    names: Mapping[int, str]
    parse_exactly: Callable[[str], Action]
    turns_asked: int | None

    def understand(self, text: str) -> Action:
        typed = tidy(text)
        if printed := self._printed_as(typed):
            return printed
        command = self._without_combo_name(with_seat_numbers(typed, self.names))
        if re.search(QUESTION, command) or len(command.split()) > _MOST_WORDS:
            raise self._refusal(f"{quote(typed)} does not sound like a move.")
        versions = self._versions(command, has_ace="As" in re.split(r"\W", text))
        fitting = [*dict.fromkeys(each for version in versions for each in self._fitting(version))]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise CommandError(f"That could be {_choices(fitting)}. Say which.")
        return self._as_typed(versions[0])

    def _groups(self, words: Words) -> dict[str, Group]:
        return labelled_groups(self.view, self.legal, words)

    def _printed_as(self, typed: str) -> Action | None:
        """The action, if the text is just what the library prints for it or for its button."""
        found = set()
        for words in (Words(self.names), Words(self.names, symbols=True)):
            for label, group in self._groups(words).items():
                found |= {group.action_for(())} if tidy(label) == typed else set()
                actions = islice(group.actions(), MOST_LISTED)
                found |= {a for a in actions if typed in (tidy(str(a)), tidy(a.describe(words)))}
        return found.pop() if len(found) == 1 else None

    def _without_combo_name(self, command: str) -> str:
        """Drop what the library adds to a combo's cards: a pattern's name, or an explanation."""
        if not isinstance(self.rules, ComboRules):
            return command
        own = [re.escape(tidy(kind_name(pattern.name))) for pattern in self.rules.patterns]
        for name in own:
            command = re.sub(f"^(?:an? )?{name}:", "", command)
        kinds = "|".join([*own, *map(kind_name, ComboKind), "[a-z0-9]+ pairs"])
        return re.sub(f" is (?:an? )?(?:{kinds})(?:$|,? (?:with|from|in|of) .*)", "", command)

    def _versions(self, command: str, has_ace: bool) -> list[str]:
        """After a wild, "as 4d" says what it stands for, unless it is the ace of spades and 4d."""
        tokens = self._tokens(command)
        glosses = {
            index
            for index in range(1, len(tokens) - 1)
            if tokens[index].text == "as" and {*tokens[index - 1].cards} & {*self._wilds()}
        }
        if has_ace or not glosses:
            return [command]
        dropped = set()
        for index in glosses:
            article = tokens[index + 1].text in ("a", "an", "the") and index + 2 < len(tokens)
            dropped |= {index, index + 1, index + 1 + article}
        unglossed = " ".join(t.text for index, t in enumerate(tokens) if index not in dropped)
        return [unglossed, command] if Card.parse("As") in self.hand else [unglossed]

    def _wilds(self) -> list[Card]:
        rules = self.rules
        return [c for c in EVERY_CARD if isinstance(rules, ComboRules) and rules.is_wild(c)]

    def _tokens(self, command: str) -> list[Token]:
        return list(tokens_of(command, self._wilds()))

    def _exactly(self, command: str) -> Action | CardError | None:
        # The exact commands would take "ok" for a yes, and "a heart" for the ace of hearts.
        is_filler = all("FILLER" in token.meanings for token in self._tokens(command))
        if is_filler or re.search(r"\ba (?:club|diamond|heart|spade)\b", command):
            return None
        try:
            return self.parse_exactly(command)
        except (CardError, CommandError) as error:
            return error if isinstance(error, CardError) else None

    def _fitting(self, command: str) -> list[Action]:
        if isinstance(exact := self._exactly(command), Action) and exact in self.legal:
            return [validator_of(self.legal).accept(exact)]
        tokens, found = self._tokens(command), []
        if any("DOUBT" in token.meanings for token in tokens):
            return []
        answer = yes_or_no(self._tokens(without_asides(command)), self.turns_asked)
        sentence = Sentence(tokens, self.hand, self.rules)
        for label, group in self._groups(Words()).items():
            if [type(value) for value in field_values(group.pattern).values()] == [bool]:
                found += [a for a in group.actions() if [*field_values(a).values()] == [answer]]
            else:
                found += sentence.actions(group, self._tokens(tidy(label)))
        # "Draw" could take a discard too, but an action whose very name was said comes first.
        said = {token.text for token in tokens}
        return [each for each in found if said.issuperset(each.tag.split("_"))] or found

    def _as_typed(self, command: str) -> Action:
        tokens = self._tokens(command)
        bare = " ".join(t.text for t in tokens if not (t.is_filler or t.kind))
        exact = self._exactly(command)
        for action in (exact, self._exactly(bare)):
            if isinstance(action, Action) and action not in self.legal:
                return action
        has_bad_card = any(re.match("[0-9]+[a-z]", t.text) and not t.cards for t in tokens)
        if isinstance(exact, CardError) and has_bad_card:
            raise self._refusal(str(exact))
        raise self._refusal(f"{quote(command)} is not a move that you can make now.")

    def _refusal(self, reason: str) -> CommandError:
        examples = [group.pattern for group in self._groups(Words()).values()]
        advice = (
            f"You could type {_choices(examples)}." if examples else "You have no move to make."
        )
        return CommandError(f"{reason} {advice}")


def _choices(actions: Sequence[Action]) -> str:
    shown = [f"'{action}'" for action in actions[:_MOST_SUGGESTED]]
    return listed(shown + ["another"] * (len(actions) > len(shown)), "or")
