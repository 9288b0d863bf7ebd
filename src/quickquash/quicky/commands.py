"""Reading Quicky commands."""

import re

from quickquash.cards.hands import parse_cards
from quickquash.engine.parsing.answers import without_closers, yes_or_no
from quickquash.engine.parsing.commands import bare_cards, tidy, verb_and_rest
from quickquash.engine.parsing.vocabulary import words_of
from quickquash.errors import CommandError
from quickquash.quicky.actions import (
    Action,
    Declare,
    DiscardStolen,
    Draw,
    EndTurn,
    KeepStolen,
    Play,
    Steal,
)

_USAGE = "'yes', 'no', 'play 9s 9h', 'steal Ks from 1', 'keep', 'discard', 'draw' or 'end'"

_STOLEN = "(?: it| that|(?: the)?(?: stolen)?(?: card)?)"
_PLAIN: dict[str, Action] = {
    f"keep{_STOLEN}": KeepStolen(),
    f"discard{_STOLEN}": DiscardStolen(),
    "draw(?: a card| card| one| 1)?": Draw(),
    "end(?: ?turn| my turn)?|done|pass": EndTurn(),
}


def parse_command(text: str, declared_turns: int, only_victim: int | None) -> Action:
    command = tidy(text)
    answer = yes_or_no(without_closers(words_of(text)), declared_turns)
    if answer is not None:
        return Declare(answer)
    for pattern, action in _PLAIN.items():
        if re.fullmatch(pattern, re.sub("[_-]", " ", command)):
            return action
    verb, rest = verb_and_rest(command)
    if verb == "play":
        return Play(rest)
    if verb == "steal":
        return _steal(rest, only_victim)
    return Play(bare_cards(command, _USAGE))


def _steal(rest: str, only_victim: int | None) -> Steal:
    seat = r"(?:seat |player |bot |#)?(?P<victim>-?[0-9]{1,30})"
    forms = [
        f"from {seat} (?:with|using) (?P<wild>.+)",
        f"(?:with |using )?(?P<wild>.+?),? (?:from )?{seat}",
        "(?:with |using )?(?P<wild>.*)",
    ]
    said = next(filter(None, (re.fullmatch(form, rest) for form in forms))).groupdict()
    victim = int(said["victim"]) if "victim" in said else only_victim
    cards = () if re.search(r"\bfrom\b", said["wild"]) else parse_cards(said["wild"])
    if victim is None or len(cards) != 1:
        raise CommandError("A steal names one wild and a seat number, as in 'steal Ks from 1'.")
    return Steal(cards[0], victim)
