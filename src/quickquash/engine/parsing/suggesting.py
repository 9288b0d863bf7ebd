"""The loose reading: ranking a seat's legal actions by what some text mentions.

It never makes a move, so it can be generous. The order of the words is ignored, and so is any word
that names nothing. An action gains for each verb, card, kind and name that it accounts for, and
loses for each that it does not. Plays are built from the cards that are mentioned, and are never
listed, so a large hand costs no more than a small one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from quickquash.cards.hands import Cards, first_lacking, without
from quickquash.cards.notation import Range, range_in, rank_named
from quickquash.combos.combo import ComboKind
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Action, cards_in, seat_fields
from quickquash.engine.buttons import Group
from quickquash.engine.parsing import things, vocabulary
from quickquash.engine.parsing.fitting import is_of_kind, matcher_of_kinds
from quickquash.fields import field_values
from quickquash.wording import closest

_MOST_TRIED, _MOST_LISTED = 8, 40  # For each button.
_MOST_STRAY_WORDS = 2  # In an attempt.
_VERB, _NAME, _KIND, _CARD = 2, 3, 2, 2  # What each is worth.
_LONE_NAME = 1
_SPARE_CARD = 0.3


class _Mention(NamedTuple):
    """Some cards of the hand, of which the text means about so many."""

    cards: Cards
    wanted: int


class LooseReading:
    def __init__(self, text: str, speaker: things.Speaker, rules: object, verbs: list[str]) -> None:
        self._speaker, self._rules = speaker, rules
        self._text = re.sub(f"^{vocabulary.LOOSE_OPENER}", "", text)
        first = self._text.partition(" ")[0]
        self._misspelt_verb = None if first in verbs else closest(first, verbs, cutoff=0.75)
        self._seats: set[int] = set()
        self._kinds: set[str] = set()
        self._mentions: list[_Mention] = []
        self._other_words: list[str] = []
        for phrase in speaker.phrases(self._text):
            if seats := speaker.seats(phrase) or speaker.seats(phrase.removesuffix("s")):
                self._seats |= seats
            elif kind := speaker.kinds_by_name.get(vocabulary.LOOSE_KINDS.get(phrase, phrase)):
                self._kinds.add(kind)
            elif mentions := self._mentions_in(phrase):
                self._mentions += mentions
            else:
                self._other_words.append(phrase)
        if span := range_in(text):
            self._mention_the_run(span)
        self._mentions = [mention for mention in self._mentions if mention.cards]

    def _mention_the_run(self, span: Range) -> None:
        """The ends have been mentioned already. For the ranks between, their suit comes first."""
        self._kinds.add(ComboKind.RUN)
        for rank in span.ranks[1:-1]:
            held = self._speaker.held(things.cards_of_rank(rank))
            cards = sorted(held, key=lambda card: card.suit is not span.suit)
            self._mentions.append(_Mention(tuple(cards), 1))

    def _mentions_in(self, phrase: str) -> list[_Mention]:
        speaker = self._speaker
        count, _, plural = phrase.rpartition(" ")
        named = things.cards_named(phrase)
        group = speaker.held(speaker.group(plural) or things.cards_of_suit(plural))
        if group and count in vocabulary.COUNTS:
            return [_Mention(group, vocabulary.COUNTS[count])]
        # "7s" beside "7h" or "8d" is a spade too. Otherwise it is the sevens, if there are several.
        is_spade = speaker.held(named) and re.search(r"\b[0-9tjqk]+[cdh]\b", self._text)
        if not count and not is_spade and len(group) > len(speaker.held(named)):
            return [_Mention(group, len(group))]
        if named:
            return [_Mention(speaker.held((card,)), 1) for card in named]
        if phrase == "wild":
            return [_Mention(speaker.held(speaker.wilds), 1)]
        words = things.run_of_ranks(phrase) or [phrase]
        if re.fullmatch(r"([tjqka])\1+", phrase):
            words = list(phrase)
        elif phrase in ("a", "one", "1", "t"):
            return []
        ranks = filter(None, map(rank_named, words))
        return [_Mention(speaker.held(things.cards_of_rank(rank)), 1) for rank in ranks]

    def ranked(self, groups: Iterable[Group], among: Sequence[Action]) -> list[Action]:
        """The likeliest first: of these actions or, with none, of all that the text suggests."""
        if among:
            return sorted(among, key=lambda action: -sum(self._scores(action)))
        totals: dict[Action, float] = {}
        for group in groups:
            for action in dict.fromkeys(self._actions_to_try(group)):
                scores = list(self._scores(action))
                if max(scores) > 0:
                    totals[action] = sum(scores)
        return sorted(totals, key=totals.__getitem__, reverse=True)

    def is_attempt(self, likeliest: Action) -> bool:
        """An attempt begins with what to do or with what, and says little else."""
        words = self._text.split()
        if len(self._text) < 2 or re.search(rf"\?|\b(?:{vocabulary.TALK})\b", self._text):
            return False
        if self._speaker.seats(words[0]):
            return False
        verbs = _verbs_of(likeliest)
        stray = set(self._other_words) - vocabulary.JOINERS
        stray = {word for word in stray if word.isalpha() and not re.fullmatch(verbs, word)}
        begins_well = words[0] not in self._other_words or re.match(rf"(?:{verbs})\b", self._text)
        return bool(begins_well or self._misspelt_verb) and len(stray) <= _MOST_STRAY_WORDS

    def _actions_to_try(self, group: Group) -> Iterator[Action]:
        if group.is_selection:
            selections = dict.fromkeys([*self._mentioned_selections(), *self._combos_of_kinds()])
            yield from filter(None, map(group.action_for, selections))
        is_countless = group.is_selection and isinstance(self._rules, ComboRules)
        yield from [group.pattern] if is_countless else islice(group.actions(), _MOST_LISTED)

    def _mentioned_selections(self) -> Iterator[Cards]:
        """Each mention may give all of its cards, or else some of them, or none."""
        options = []
        for cards, count in self._mentions:
            options.append(dict.fromkeys([cards[:count], cards[-count:], ()]))
        for parts in islice(product(*options), _MOST_TRIED):
            selection = sum(parts, ())
            if first_lacking(self._speaker.hand, selection):
                selection = tuple(dict.fromkeys(selection))
            yield selection

    def _combos_of_kinds(self) -> Iterator[Cards]:
        """A few combos of each kind that is named, with the cards that are named if they fit."""
        if not (self._kinds and isinstance(self._rules, ComboRules)):
            return
        matcher, hand = matcher_of_kinds(self._kinds, self._rules), self._speaker.hand
        named = tuple(dict.fromkeys(cards[0] for cards, _ in self._mentions if len(cards) == 1))
        for must in (named, ()):
            fits = matcher.fits(matcher.tally(must), matcher.tally(hand))
            for _, layout, suit in islice(fits, 2):
                yield matcher.fill(layout, suit, must + without(hand, must))[0]

    def _scores(self, action: Action) -> Iterator[float]:
        """A score for each thing that speaks for the action or against it."""
        text, verbs = " ".join(self._other_words), _verbs_of(action)
        said = list(re.finditer(rf"\b({vocabulary.NOT} )?(?:{verbs})\b", text))
        for verb in said:
            is_denied = verb[1] and verbs != vocabulary.LOOSE_NO
            yield -_VERB if is_denied else _VERB
        if action.tag.partition("_")[0] == self._misspelt_verb:
            yield _VERB
        seats = set(seat_fields(action).values())
        if self._seats and seats:
            # A name with no verb and no card may only say who is spoken to, as in "your turn Bo".
            worth = _NAME if said or self._mentions else _LONE_NAME
            yield worth if seats <= self._seats else -_NAME
        spare = cards_in(action)
        for cards, count in sorted(self._mentions, key=lambda mention: len(mention.cards)):
            used = [card for card in spare if card in cards][:count]
            spare = without(spare, used)
            yield _CARD * len(used) / count if used else -_CARD / 2
        yield -_SPARE_CARD * len(spare) * bool(self._mentions)
        if self._kinds:
            fits = any(is_of_kind(action, kind, self._rules) for kind in self._kinds)
            yield _KIND if fits else -_KIND


def _verbs_of(action: Action) -> str:
    """A pattern for the words that suggest an action."""
    first = action.tag.partition("_")[0]
    values = list(field_values(action).values())
    if values == [True] and values[0] is True:
        return vocabulary.LOOSE_YES
    if values == [False] and values[0] is False:
        return vocabulary.LOOSE_NO
    stems = "|".join(filter(None, [re.escape(first), vocabulary.LOOSE_VERBS.get(first)]))
    return f"(?:{stems})(?:e|e?s|[a-z]?ing)?"
