"""The part of a move that names things: cards, ranks, kinds of combo and players.

A *thing* is the set of values that one mention could stand for, so "nine" is any of four cards, or
that rank. Some text has several *readings*: "the 9s" is one card, or all the nines in the hand.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product

import attrs

from quickquash.cards.card import JOKER, Card
from quickquash.cards.faces import RANKS, SUITS, Rank
from quickquash.cards.hands import Cards, parse_cards
from quickquash.cards.notation import plural_rank, rank_named, suit_named
from quickquash.engine.parsing.vocabulary import CONJUNCTIONS, COUNTS, DETERMINERS, NUMBERS
from quickquash.errors import CardError

#: A value with its class, because ``Rank.ACE == 1 == True``.
Value = tuple[type, object]
Thing = frozenset[Value]
Reading = list[Thing]

#: Text with more readings than this is too vague to be a move, and costs too much to try.
_MOST_READINGS = 64
#: "4567" is four ranks, but "567" may be a number, unless a rank is repeated.
_FEWEST_DIFFERENT_RANKS = 4


class SeatNumber(int):
    """A number that stands for a player, as a name does. A bid of 2 is not one."""


def thing_of(values: Iterable[object]) -> Thing:
    """A mention that could stand for any of these values."""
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
        words = text.split()
        names = (*self.seats_by_name, *self.kinds_by_name)
        # "Three of a kind" is always among these, and no phrase for cards has more words.
        longest = 1 + max(name.count(" ") for name in names)
        while words:
            length = min(longest, len(words))
            while length > 1 and not self._is_phrase(" ".join(words[:length])):
                length -= 1
            yield " ".join(words[:length])
            words = words[length:]

    def _is_phrase(self, text: str) -> bool:
        """Whether these several words name one thing."""
        if text in self.kinds_by_name or self.seats(text) or self.stand_in(text):
            return True
        count, _, plural = text.rpartition(" ")
        if count in COUNTS and self.group(plural):
            return True
        # Card notation would read "a spade" as the ace, and would skip over a conjunction.
        is_risky = re.search(r"^a (?!of)|\b(?:and|the)\b|[^\w ♠-♧❤]", text)
        return not is_risky and len(cards_named(text)) == 1

    def seats(self, text: str) -> set[int]:
        """Those that a name, or text such as "seat 2" or "bos hand", could mean."""
        seats = set(self.seats_by_name.get(text.removesuffix("s hand"), ()))
        numbered = re.fullmatch(r"(seat |player |bot |#)([0-9]{1,9})", text)
        if numbered and numbered[1] == "seat ":
            seats.add(int(numbered[2]))
        elif numbered and not seats:
            seats = self.seats_numbered(text)
        return seats

    def seats_numbered(self, text: str) -> set[int]:
        """For a number, as in "2" or "player 2": that seat, and any whose name has that number."""
        number = _number_in(re.sub("^(?:player |bot |#)", "", text))
        if number is None:
            return set()
        seats = {number}
        for name, named in self.seats_by_name.items():
            if number in map(_number_in, re.findall("[0-9]+|[a-z]+", name)):
                seats.update(named)
        return seats

    def stand_in(self, text: str) -> re.Match[str] | None:
        """A wild and what it stands for, as in "Ks as a nine"."""
        found = re.fullmatch("([^ ]+) as (an? )?([^ ]+)", text)
        if not found or set(cards_named(found[1])).isdisjoint(self.wilds):
            return None
        return found if rank_named(found[3]) or cards_named(found[3]) else None

    def group(self, plural: str) -> Cards:
        """The cards that a plural such as "nines", "9s" or "wilds" stands for."""
        rank = plural_rank(plural.replace("'", ""))
        if rank and plural != "as":
            return cards_of_rank(rank)
        return {"wilds": self.wilds, "jokers": (JOKER,)}.get(plural, ())

    def held(self, cards: Cards) -> Cards:
        """The cards of the hand that are among these."""
        return tuple(filter(set(cards).__contains__, self.hand))


class Things:
    """Every reading of some text. ``unknown`` has the words that name nothing and join nothing.

    A word such as "9s" is a spade. After a word such as "the", or with ``plurals``, it may also be
    all the nines.
    """

    def __init__(
        self, text: str, speaker: Speaker, joiners: Collection[str], plurals: bool = False
    ) -> None:
        self._speaker = speaker
        self._plurals = plurals
        self.kinds: list[str] = []
        self.unknown: list[str] = []
        self.has_stand_in = False
        self.readings: list[Reading] = [[]]
        phrases = ["", *speaker.phrases(text), ""]
        for before, phrase, after in zip(phrases, phrases[1:], phrases[2:], strict=False):
            self._plurals |= phrase in DETERMINERS
            is_left_hanging = phrase in CONJUNCTIONS and not after
            if phrase in speaker.kinds_by_name:
                self.kinds.append(speaker.kinds_by_name[phrase])
            elif phrase == ":" and before in speaker.kinds_by_name:
                continue
            elif phrase == "a" and after:
                self._add_article(after)
            elif choices := self._choices(phrase, before):
                self._add(choices)
            elif phrase not in joiners or is_left_hanging:
                self.unknown.append(phrase)

    def certain_values(self) -> list[object]:
        """The values of the things that can mean only one, such as "5d" but not "five"."""
        values = []
        for thing in next(iter(self.readings), []):
            if len(thing) == 1:
                ((_, value),) = thing
                values.append(value)
        return values

    def _add_article(self, after: str) -> None:
        """In "a 2 3 4 5", the first word may be an ace."""
        is_short_card = len(after) <= len("10h")
        if is_short_card:
            self._add([[], [_named("a")]])

    def _add(self, choices: list[Reading]) -> None:
        """Go on from every reading so far, in each of these ways."""
        self.readings = [first + rest for first, rest in product(self.readings, choices)]
        if len(self.readings) > _MOST_READINGS:
            self.readings = []  # To drop only some of them would hide an ambiguity.

    def _choices(self, text: str, before: str) -> list[Reading]:
        """Each way to read one phrase, with a thing for each single card."""
        seats = self._speaker.seats(text)
        must_be_a_seat = before in ("from", "to", "@")
        if must_be_a_seat and (seats or text.isdecimal()):
            return [[_seats(seats) | self._number(text)]]
        if stand_in := self._speaker.stand_in(text):
            self.has_stand_in = True
            return _stand_in_choices(wild=stand_in[1], meant=stand_in[3])
        choices = [[_seats([seat])] for seat in seats]
        if cards := cards_named(text):
            choices.append([thing_of([card]) for card in cards])
        elif text == "wild":
            choices.append([thing_of(self._speaker.wilds)])
        elif named := _named(text) | self._number(text):
            choices.append([named])
        if ranks := run_of_ranks(text):
            choices.append(list(map(_named, ranks)))
        return choices + self._plural_choices(text)

    def _number(self, text: str) -> Thing:
        """A bare number may be a field's value, or a seat."""
        if text not in NUMBERS:
            return frozenset()
        return thing_of([NUMBERS[text]]) | _seats(self._speaker.seats_numbered(text))

    def _plural_choices(self, text: str) -> list[Reading]:
        """The ways to read a plural, with a count as in "two nines", or alone as in "hearts"."""
        count, _, plural = text.rpartition(" ")
        group = self._speaker.group(plural)
        if group and count in COUNTS:
            choices = [[thing_of(group)] * max(1, COUNTS[count])]
            if count.isdigit() and cards_named(plural):  # "2 9s" may also be a two and one nine.
                choices.append([_named(count), thing_of(cards_named(plural))])
            return choices
        group = group or cards_of_suit(plural)
        is_only_a_spade = cards_named(text) and not self._plurals
        if count or not group or is_only_a_spade:
            return []
        # A plural means all that are held, and is never one card.
        how_many = max(2, len(self._speaker.held(group)))
        return [[thing_of(group)] * how_many]


def _stand_in_choices(wild: str, meant: str) -> list[Reading]:
    """The text "Ks as 4d" is one wild that stands for the 4d, or three cards with the As."""
    first = thing_of(cards_named(wild))
    ace_of_spades = thing_of([Card("As")])
    third = thing_of(cards_named(meant)) or _named(meant)
    return [[first], [first, ace_of_spades, third]]


def _named(word: str) -> Thing:
    """Any one card of a rank, or else a field's value, as in "ask for nines"."""
    values: list[object] = [plural_rank(word), suit_named(word), NUMBERS.get(word)]
    rank = rank_named(word)
    if rank and word not in ("1", "one"):
        values += [rank, *cards_of_rank(rank)]
    return thing_of(value for value in values if value is not None)


def _seats(seats: Iterable[int]) -> Thing:
    return thing_of(map(SeatNumber, seats))


def _number_in(word: str) -> int | None:
    """The number that a word is, in digits or in letters."""
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else NUMBERS.get(word)


def cards_of_rank(rank: Rank) -> Cards:
    return tuple(Card(rank, suit) for suit in SUITS)


def cards_of_suit(plural: str) -> Cards:
    """The cards that a plural such as "hearts" stands for, or none."""
    suit = suit_named(plural)
    if not (suit and plural.endswith("s")):
        return ()
    return tuple(Card(rank, suit) for rank in RANKS)


@lru_cache(1024)  # Each phrase is tried many times, and a failure is slow.
def cards_named(text: str) -> Cards:
    """The cards that this text spells in full, or none if it is not card notation."""
    try:
        return parse_cards(text)
    except CardError:
        return ()


def run_of_ranks(word: str) -> list[str]:
    """The ranks of "99", "888QQ" or "4567". Text such as "5k" or "kk" is more likely talk."""
    if word.isalpha() or not re.fullmatch("(?:10|[2-9tjqka])+", word):
        return []
    ranks = re.findall("10|.", word)
    has_repeat = len(set(ranks)) < len(ranks)
    return ranks if has_repeat or len(ranks) >= _FEWEST_DIFFERENT_RANKS else []
