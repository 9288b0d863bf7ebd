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
from quickquash.engine.parsing.answers import yes_or_no_in
from quickquash.engine.parsing.fitting import is_of_kind, matcher_of_kinds
from quickquash.wording import closest

# What is tried for each button, so that a refusal is quick with any hand.
_MOST_SELECTIONS = 8
_MOST_LISTED = 40
_COMBOS_OF_A_KIND = 2

#: Text with more words that mean nothing here is talk, and not an attempt at a move.
_MOST_STRAY_WORDS = 2
#: How like a verb a first word must be to count as a slip, as "darw" is for "draw".
_MISSPELLING_CUTOFF = 0.75

# What an action gains for each thing that it accounts for, and loses for each that it goes against.
_VERB = 2
_KIND = 2
_CARD = 2
_NAME = 3  # More than a verb, since the wrong victim is the worse mistake.
_LONE_NAME = 1  # With no verb and no card, it may only say who is spoken to: "your turn Bo".
_UNUSED_MENTION = _CARD / 2
_SPARE_CARD = 0.3  # Enough to prefer the smaller of two plays, and no more.


class _Mention(NamedTuple):
    """Some cards of the hand, of which the text means about so many."""

    cards: Cards
    wanted: int


class LooseReading:
    """What one text mentions: seats, kinds of combo, cards of the hand, and other words."""

    def __init__(self, text: str, speaker: things.Speaker, rules: object, verbs: list[str]) -> None:
        self._speaker = speaker
        self._rules = rules
        self._text = re.sub(f"^{vocabulary.LOOSE_OPENER}", "", text)
        first = self._text.partition(" ")[0]
        self._misspelt_verb = None
        if first not in verbs:
            self._misspelt_verb = closest(first, verbs, cutoff=_MISSPELLING_CUTOFF)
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
        """The cards of the hand that one phrase could be about."""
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
        is_one_letter = len(self._text) < 2
        if is_one_letter or re.search(rf"\?|\b(?:{vocabulary.TALK})\b", self._text):
            return False
        first_word = self._text.split()[0]
        if self._speaker.seats(first_word):
            return False  # It is addressed to a player.
        verbs = _verbs_of(likeliest)
        begins_with_a_thing = first_word not in self._other_words
        begins_with_a_verb = self._misspelt_verb or re.match(rf"(?:{verbs})\b", self._text)
        if not (begins_with_a_thing or begins_with_a_verb):
            return False
        others = set(self._other_words) - vocabulary.JOINERS
        stray = [word for word in others if word.isalpha() and not re.fullmatch(verbs, word)]
        return len(stray) <= _MOST_STRAY_WORDS

    def _actions_to_try(self, group: Group) -> Iterator[Action]:
        if group.is_selection:
            selections = dict.fromkeys([*self._mentioned_selections(), *self._combos_of_kinds()])
            yield from filter(None, map(group.action_for, selections))
        is_countless = group.is_selection and isinstance(self._rules, ComboRules)
        if is_countless:
            yield group.pattern
        else:
            yield from islice(group.actions(), _MOST_LISTED)

    def _mentioned_selections(self) -> Iterator[Cards]:
        """Each mention may give all of its cards, or else some of them, or none."""
        options = []
        for cards, count in self._mentions:
            options.append(dict.fromkeys([cards[:count], cards[-count:], ()]))
        for parts in islice(product(*options), _MOST_SELECTIONS):
            selection = sum(parts, ())
            if first_lacking(self._speaker.hand, selection):
                selection = tuple(dict.fromkeys(selection))
            yield selection

    def _combos_of_kinds(self) -> Iterator[Cards]:
        """A few combos of each kind that is named, with the cards that are named if they fit."""
        if not (self._kinds and isinstance(self._rules, ComboRules)):
            return
        matcher = matcher_of_kinds(self._kinds, self._rules)
        hand = self._speaker.hand
        named = tuple(dict.fromkeys(cards[0] for cards, _ in self._mentions if len(cards) == 1))
        for must in (named, ()):
            fits = matcher.fits(matcher.tally(must), matcher.tally(hand))
            for _, layout, suit in islice(fits, _COMBOS_OF_A_KIND):
                named_first = must + without(hand, must)
                yield matcher.fill(layout, suit, named_first)[0]

    def _scores(self, action: Action) -> Iterator[float]:
        """A score for each thing that speaks for the action or against it."""
        verbs = _verbs_of(action)
        text = " ".join(self._other_words)
        said = list(re.finditer(rf"\b(?P<denial>{vocabulary.NOT} )?(?:{verbs})\b", text))
        for verb in said:
            # "No, never" is still a no.
            is_denied = verb["denial"] and verbs != vocabulary.LOOSE_NO
            yield -_VERB if is_denied else _VERB
        if vocabulary.first_word(action.tag) == self._misspelt_verb:
            yield _VERB

        seats = set(seat_fields(action).values())
        if self._seats and seats:
            if not seats <= self._seats:
                yield -_NAME
            elif said or self._mentions:
                yield _NAME
            else:
                yield _LONE_NAME

        yield from self._card_scores(cards_in(action))

        if self._kinds:
            fits = any(is_of_kind(action, kind, self._rules) for kind in self._kinds)
            yield _KIND if fits else -_KIND

    def _card_scores(self, spare: Cards) -> Iterator[float]:
        """Match an action's cards to the mentions, of which the most exact chooses first."""
        for cards, wanted in sorted(self._mentions, key=lambda mention: len(mention.cards)):
            used = [card for card in spare if card in cards][:wanted]
            spare = without(spare, used)
            if used:
                yield _CARD * len(used) / wanted
            else:
                yield -_UNUSED_MENTION
        yield -_SPARE_CARD * len(spare) if self._mentions else 0


def _verbs_of(action: Action) -> str:
    """A pattern for the words that suggest an action."""
    answer = yes_or_no_in(action)
    if answer is not None:
        return vocabulary.LOOSE_YES if answer else vocabulary.LOOSE_NO
    stems = re.escape(vocabulary.first_word(action.tag))
    if loose := vocabulary.verb_of(action.tag).loose:
        stems += f"|{loose}"
    return f"(?:{stems})(?:e|e?s|[a-z]?ing)?"
