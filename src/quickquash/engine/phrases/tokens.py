"""Splitting a sentence into tokens, each with everything that it could stand for."""

import re
from collections.abc import Collection, Iterator, Mapping

import attrs

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.hands import parse_cards
from quickquash.cards.notation import plural_rank, rank_named, suit_named
from quickquash.combos.combo import ComboKind
from quickquash.engine.commands import tidy
from quickquash.engine.phrases.vocabulary import MEANINGS
from quickquash.errors import CardError
from quickquash.wording import in_words

_LONGEST_PHRASE = 4
_NUMBERS = {in_words(number): number for number in range(11)}
_WILD = ("wild", "wilds", "wildcard", "wildcards")


@attrs.frozen
class Token:
    text: str
    meanings: Collection[str] = ()  #: From the vocabulary.
    cards: Collection[Card] = ()  #: The cards that it could name.
    #: The other values that it could name, each with its class, because ``Rank.ACE == 1``.
    values: Collection[tuple[type, object]] = ()
    is_plural: bool = False

    @property
    def is_filler(self) -> bool:
        return not {"FILLER", "MOVE_FILLER", "OWN", "CAN", "TIMED", "YES"}.isdisjoint(self.meanings)

    @property
    def kind(self) -> ComboKind | None:
        return next((kind for kind in ComboKind if kind in self.meanings), None)

    @property
    def number(self) -> int | None:
        return next((v for cls, v in self.values if cls is int and isinstance(v, int)), None)


def with_seat_numbers(command: str, names: Mapping[int, str]) -> str:
    """Replace names. One that is also a word or a card, such as Will, counts only as a target."""
    tidied = {seat: tidy(name) for seat, name in names.items()}
    for seat, name in sorted(tidied.items(), key=lambda item: -len(item[1])):
        if name and list(tidied.values()).count(name) == 1:
            is_word = all(t.meanings or t.cards or t.values for t in tokens_of(name, ()))
            lead = r"(\b(?:from|rob|to) )" if is_word and not _seat_in(name) else "()"
            pattern = rf"{lead}(?<!\w)@?{re.escape(name)}(?:['’]s)?(?!\w)"
            command = re.sub(pattern, rf"\1 seat#{seat} ", command)
    return " ".join(command.replace("seat#", "seat ").split())


def _seat_in(text: str) -> re.Match[str] | None:
    return re.fullmatch(r"(?:seat |player |bot |from |p|#)([0-9]{1,9})s?", text)


def tokens_of(command: str, wilds: Collection[Card]) -> Iterator[Token]:
    command = re.sub(r"(?<=[0-9])['’]s\b", "'s", command)
    words = re.findall(r"[0-9]+'s|[\w#♠-♧❤]+|[^\s\x00-\x7f—–…“”‘’🏻-🏿]", _no_apostrophes(command))
    words = [part for word in words for part in word.split("_") if part]
    while words:
        for length in range(min(_LONGEST_PHRASE, len(words)), 1, -1):
            if found := _phrase(" ".join(words[:length])):
                break
        else:
            length, found = 1, _word(words[0], wilds)
        yield from found
        del words[:length]


def _no_apostrophes(command: str) -> str:
    return re.sub("(?<![0-9])['’]", "", command)


def _phrase(text: str) -> list[Token]:
    if text in MEANINGS:
        return [Token(text, MEANINGS[text])]
    if seat := _seat_in(text):
        return [Token(text, values=[(int, int(seat[1]))])]
    cards = [] if re.match(r"a (?!of)", text) else _cards(text)  # "a spade" is not the ace.
    return cards if len(cards) == 1 and not re.search(r"\b(and|the)\b", text) else []


def _cards(text: str) -> list[Token]:
    try:
        return [Token(text, cards=[card]) for card in parse_cards(text)]
    except CardError:
        return []


def _word(word: str, wilds: Collection[Card]) -> list[Token]:
    if word in (*_WILD, "jokers"):
        return [Token(word, cards=wilds if word in _WILD else [JOKER], is_plural=word[-1] == "s")]
    if cards := _cards(word):
        return cards
    if re.fullmatch("[2-9]{3,13}", word):  # Ranks with no spaces, as in "4567".
        return [token for digit in word for token in _word(digit, wilds)]
    if _seat_in(word):
        return _phrase(word)
    plural, suit = plural_rank(word.replace("'", "")), suit_named(word)
    rank = plural or (None if word == "1" else rank_named(word))
    number = int(word) if re.fullmatch("[0-9]{1,9}", word) else _NUMBERS.get(word)
    values = [(type(each), each) for each in (rank, suit, number) if each is not None]
    named = [card for card in EVERY_CARD[:-1] if card.rank is rank or card.suit is suit]
    is_plural = bool(plural or (suit and word.endswith("s")))
    return [Token(word, _meanings(word), named, values, is_plural)]


def _meanings(word: str) -> Collection[str]:
    """Those of the word, or else of "yesss" as "yes", or of "robbing" as "rob"."""
    stem = word.removesuffix("ing")
    forms = [word, *(re.sub(r"(.)\1+", r"\1" * n, text) for text in (word, stem) for n in (2, 1))]
    forms += [f"{stem}e", word.removesuffix("s")] if len(word) > 4 else []
    return next((MEANINGS[form] for form in forms if form in MEANINGS), ())
