"""What a Quicky player can do, and the commands for it. The game judges legality."""

import re
from typing import Protocol, final

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import parse_cards, to_card, to_cards
from quickquash.checks import plain_value
from quickquash.engine import actions as action
from quickquash.engine.parsing.answers import without_closers, yes_or_no
from quickquash.engine.parsing.commands import bare_cards, tidy, verb_and_rest
from quickquash.engine.parsing.vocabulary import verb_of, words_of
from quickquash.engine.words import Words, the_card
from quickquash.errors import CommandError, ErrorCode, IllegalActionError
from quickquash.house_engine.rule import HouseAction
from quickquash.wording import quote

_USAGE = "'yes', 'no', 'play 9s 9h', 'steal Ks from 1', 'keep', 'discard', 'draw' or 'end'"


@final
@attrs.frozen
class Declare(action.Action):
    """Say, before the first turn and for good, whether you will go out within two turns."""

    going_out: bool

    tag = "declare"

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "going_out", plain_value(self.going_out))
        if type(self.going_out) is not bool:
            message = f"going_out must be True or False, not {quote(self.going_out)}."
            raise IllegalActionError(ErrorCode.UNKNOWN_ACTION, message)

    def button_label(self, view: object, words: Words) -> str:
        return "Yes" if self.going_out else "No"


@final
@attrs.frozen
class Play(action.Action):
    """Play a combo. The order of its cards is ignored."""

    cards: tuple[Card, ...] = attrs.field(converter=to_cards)

    tag = "play"


@final
@attrs.frozen
class Steal(action.Action):
    """Play one wild to take a random card from ``victim``. Then keep it or discard it."""

    wild: Card = attrs.field(converter=to_card)
    victim: action.Seat

    tag = "steal"

    def __attrs_post_init__(self) -> None:
        if type(self.victim) is not int:
            object.__setattr__(self, "victim", plain_value(self.victim))
        if type(self.victim) is not int:
            message = f"victim must be a seat number, not {quote(self.victim)}."
            raise IllegalActionError(ErrorCode.INVALID_VICTIM, message)

    def __str__(self) -> str:
        return f"steal {self.wild} from {self.victim}"

    def describe(self, words: Words) -> str:
        return f"Steal from {words.name(self.victim)} with {words.cards(self.wild)}"

    def button_label(self, view: object, words: Words) -> str:
        return f"Steal from {words.name(self.victim)}"


class _Thief(Protocol):
    @property
    def stolen_card(self) -> Card: ...


@final
@attrs.frozen
class KeepStolen(action.Action):
    """Add the stolen card to your hand."""

    tag = "keep_stolen"

    def describe(self, words: Words) -> str:
        return "Keep the stolen card"

    def button_label(self, view: _Thief, words: Words) -> str:
        return f"Keep {the_card(view.stolen_card, words)}"


@final
@attrs.frozen
class DiscardStolen(action.Action):
    """Put the stolen card on the discard pile, face up."""

    tag = "discard_stolen"

    def describe(self, words: Words) -> str:
        return "Discard the stolen card"

    def button_label(self, view: _Thief, words: Words) -> str:
        return f"Discard {the_card(view.stolen_card, words)}"


@final
@attrs.frozen
class Draw(action.Action):
    """Take the top card of the draw pile."""

    tag = "draw"


@final
@attrs.frozen
class EndTurn(action.Action):
    """End your turn. No turn ends by itself."""

    tag = "end_turn"


StandardAction = Declare | Play | Steal | KeepStolen | DiscardStolen | Draw | EndTurn
Action = StandardAction | HouseAction


_WITHOUT_FIELDS = (KeepStolen(), DiscardStolen(), Draw(), EndTurn())


def parse_command(text: str, declared_turns: int, only_victim: int | None) -> Action:
    """Read a command. A steal may leave its victim out if there is ``only_victim``."""
    command = tidy(text)
    answer = yes_or_no(without_closers(words_of(text)), declared_turns)
    if answer is not None:
        return Declare(answer)
    spaced_command = re.sub("[_-]", " ", command)
    for meant in _WITHOUT_FIELDS:
        if re.fullmatch(verb_of(meant.tag).command, spaced_command):
            return meant
    verb, rest = verb_and_rest(command)
    if verb == "play":
        return Play(rest)
    if verb == "steal":
        return _steal(rest, only_victim)
    return Play(bare_cards(command, _USAGE))


def _steal(rest: str, only_victim: int | None) -> Steal:
    """Read what follows "steal": "from 1 with Ks", "Ks from 1", or just "Ks"."""
    seat = r"(?:seat |player |bot |#)?(?P<victim>-?[0-9]{1,30})"
    victim_first = re.fullmatch(f"from {seat} (?:with|using) (?P<wild>.+)", rest)
    wild_first = re.fullmatch(f"(?:with |using )?(?P<wild>.+?),? (?:from )?{seat}", rest)
    said = victim_first or wild_first
    victim = only_victim
    wild = re.sub("^(?:with|using) ", "", rest)
    if said:
        victim = int(said["victim"])
        wild = said["wild"]
    names_a_player = re.search(r"\bfrom\b", wild)  # As in "Ks from Bo", which needs a view.
    cards = () if names_a_player else parse_cards(wild)
    if victim is None or len(cards) != 1:
        raise CommandError("A steal names one wild and a seat number, as in 'steal Ks from 1'.")
    return Steal(cards[0], victim)
