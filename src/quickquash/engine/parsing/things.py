"""The part of a move that names things: cards, ranks, kinds of combo and players.

A *thing* is the set of values that one mention could stand for, so "nine" is any of four cards, or
that rank. Some text has several *readings*: "the 9s" is one card, or all the nines in the hand.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product

import attrs

from quickquash.cards.card import EVERY_CARD, JOKER
from quickquash.cards.hands import Cards, parse_cards
from quickquash.cards.notation import MAX_TEXT_LENGTH, plural_rank, rank_named, suit_named
from quickquash.engine.parsing.commands import tidy
from quickquash.engine.parsing.vocabulary import CONJUNCTIONS, DETERMINERS
from quickquash.errors import CardError
from quickquash.wording import in_words

#: A value with its class, because ``Rank.ACE == 1 == True``.
Value = tuple[type, object]
Thing = frozenset[Value]

NUMBERS = {text: number for number in range(11) for text in (str(number), in_words(number))}
_COUNTS = NUMBERS | {"pair of": 2, "triple of": 3}
_MOST_READINGS = 64


def words_of(text: str) -> list[str]:
    """Words and single marks, without case, accents or apostrophes. "9's" keeps its apostrophe."""
    # In lower case, the ace of spades could be the word "as".
    text = tidy(re.sub(r"\bAs\b", "A♠", text[:MAX_TEXT_LENGTH]))
    letters = unicodedata.normalize("NFD", text.replace("’", "'").replace("ı", "i"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    bare = re.sub(r"(?<![0-9])'", "", bare).replace("_", " ")
    return re.findall(r"[\w'#♠-♧]+|\S", bare)


def plainly(text: str) -> str:
    return " ".join(words_of(text))


def thing_of(values: Iterable[object]) -> Thing:
    return frozenset((type(value), value) for value in values)


@attrs.frozen
class Speaker:
    """What the words of one seat can refer to."""

    hand: Cards
    wilds: Cards
    seats_by_name: Mapping[str, Collection[int]]
    kinds_by_name: Mapping[str, str]

    def phrases(self, text: str) -> Iterator[str]:
        """The words, with those that name one thing together, as in "nine of spades"."""
        words, names = text.split(), (*self.seats_by_name, *self.kinds_by_name)
        longest = max(len(name.split()) for name in names)
        while words:
            length = min(longest, len(words))
            while length > 1 and not self._is_phrase(" ".join(words[:length])):
                length -= 1
            yield " ".join(words[:length])
            words = words[length:]

    def _is_phrase(self, text: str) -> bool:
        if text in self.kinds_by_name or self.seats(text) or self.stand_in(text):
            return True
        count, _, plural = text.rpartition(" ")
        if count in _COUNTS and self.group(plural):
            return True
        # Card notation would read "a spade" as the ace, and would skip over a conjunction.
        is_risky = re.search(r"^a (?!of)|\b(?:and|the)\b|[^\w ♠-♧❤]", text)
        return not is_risky and len(_cards(text)) == 1

    def seats(self, text: str) -> set[int]:
        """Those that a name, or text such as "seat 2", could mean."""
        seats = set(self.seats_by_name.get(text, ()))
        numbered = re.fullmatch(r"(seat |player |bot |#)([0-9]{1,9})", text)
        if numbered and (numbered[1] == "seat " or not seats):
            seats.add(int(numbered[2]))
        return seats

    def stand_in(self, text: str) -> re.Match[str] | None:
        """A wild and what it stands for, as in "Ks as a nine"."""
        found = re.fullmatch("([^ ]+) as (an? )?([^ ]+)", text)
        is_wild = found and set(_cards(found[1])).intersection(self.wilds)
        return found if found and is_wild and (rank_named(found[3]) or _cards(found[3])) else None

    def group(self, plural: str) -> Cards:
        """The cards that a plural such as "nines", "9s" or "wilds" stands for."""
        rank = plural_rank(plural.replace("'", "")) if plural != "as" else None
        if rank:
            return tuple(card for card in EVERY_CARD if card.rank is rank)
        return {"wilds": self.wilds, "jokers": (JOKER,)}.get(plural, ())


class Things:
    """Every reading of some text. ``unknown`` has the words that name nothing and join nothing."""

    def __init__(self, text: str, speaker: Speaker, joiners: Collection[str]) -> None:
        self._speaker = speaker
        self.kinds: list[str] = []
        self.unknown: list[str] = []
        self.readings: list[list[Thing]] = [[]]
        self._is_definite = False
        phrases = list(speaker.phrases(text))
        for before, each, after in zip(["", *phrases], phrases, [*phrases[1:], ""], strict=False):
            self._is_definite |= each in DETERMINERS
            if each in speaker.kinds_by_name:
                self.kinds.append(speaker.kinds_by_name[each])
            elif each == ":" and before in speaker.kinds_by_name:
                continue
            elif each == "a" and after:  # An article, or an ace if a rank such as "2" follows.
                self._add([[], [_named("a")]] if len(after) <= len("10h") else [[]])
            elif choices := self._choices(each, before):
                self._add(choices)
            elif each not in joiners or (not after and each in CONJUNCTIONS):
                self.unknown.append(each)

    def certain_values(self) -> list[object]:
        """The values of the things that can mean only one, such as "5d" but not "five"."""
        things = self.readings[0] if self.readings else []
        return [value for thing in things if len(thing) == 1 for _, value in thing]

    def _add(self, choices: list[list[Thing]]) -> None:
        self.readings = [first + rest for first, rest in product(self.readings, choices)]
        if len(self.readings) > _MOST_READINGS:
            self.readings = []  # To drop only some of them would hide an ambiguity.

    def _choices(self, text: str, before: str) -> list[list[Thing]]:
        """Each way to read one phrase, with a thing for each single card."""
        speaker, seats = self._speaker, self._speaker.seats(text)
        if before in ("from", "to", "@") and (seats or text.isdecimal()):
            return [[thing_of(seats | _number(text))]]
        if stand_in := speaker.stand_in(text):
            wild, meant = thing_of(_cards(stand_in[1])), stand_in[3]
            third = thing_of(_cards(meant)) or _named(meant)
            return [[wild], [wild, thing_of(_cards("As")), third]]  # "As" is also a card.
        choices = [[thing_of([seat])] for seat in seats]
        cards = _cards(text)
        if cards:
            choices.append([thing_of([card]) for card in cards])
        elif text == "wild" or _named(text):
            choices.append([_named(text) or thing_of(speaker.wilds)])
        if ranks := _run_of_ranks(text):
            choices.append([_named(rank) for rank in ranks])
        count, _, plural = text.rpartition(" ")
        group = speaker.group(plural) if count else speaker.group(text) or _suit(text)
        held = sum(card in group for card in speaker.hand)
        if group and count in _COUNTS:
            choices.append([thing_of(group)] * max(1, _COUNTS[count]))
            if count.isdigit() and _cards(plural):  # "2 9s" may also be a two and one nine.
                choices.append([_named(count), thing_of(_cards(plural))])
        elif group and not count and (self._is_definite or not cards):
            choices.append([thing_of(group)] * max(2, held))
        return choices


def _named(word: str) -> Thing:
    """Any one card of a rank, or else a field's value, as in "ask for nines"."""
    rank = None if word in ("1", "one") else rank_named(word)
    suit = suit_named(word)
    cards = [card for card in EVERY_CARD if rank and card.rank is rank]
    return thing_of([*cards, *filter(None, [rank or plural_rank(word), suit]), *_number(word)])


def _number(word: str) -> set[int]:
    return {NUMBERS[word]} if word in NUMBERS else set()


def _suit(plural: str) -> Cards:
    suit = suit_named(plural) if plural.endswith("s") else None
    return tuple(card for card in EVERY_CARD if suit and card.suit is suit)


def _cards(text: str) -> Cards:
    try:
        return parse_cards(text)
    except CardError:
        return ()


def _run_of_ranks(word: str) -> list[str]:
    """The ranks of "99", "888QQ" or "4567". Text such as "5k" or "kk" is more likely talk."""
    ranks = re.findall("10|.", word)
    is_run = re.fullmatch("(?:10|[2-9tjqka])+", word) and not word.isalpha()
    return ranks if is_run and (len(ranks) > 3 or len(set(ranks)) < len(ranks)) else []
