"""Reading Quicky commands."""

import re

from quickquash.cards.hands import parse_cards
from quickquash.engine.parsing.commands import bare_cards, tidy, verb_and_rest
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
from quickquash.wording import counted, quote

_USAGE = "'yes', 'no', 'play 9s 9h', 'steal Ks from 1', 'keep', 'discard', 'draw' or 'end'"

_STOLEN = "(?: it| that|(?: the)?(?: stolen)?(?: card)?)"
_PLAIN: dict[str, Action] = {
    f"keep{_STOLEN}": KeepStolen(),
    f"discard{_STOLEN}": DiscardStolen(),
    "draw(?: a card| card| one| 1)?": Draw(),
    "end(?: ?turn| my turn)?|done|pass": EndTurn(),
}

_YES = "y|yes|yeah|yea|yep|yup|aye|sure|ok|okay|absolutely|definitely|of course"
_NO = "n|no|nope|nah|no way|never|not this time|(?:absolutely|definitely|of course) not"
_CAN = "i can|i will|ill|i think i can|im"
_CANNOT = "i cant|i cannot|i can not|i wont|i will not|i dont think i can|im not"
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DECLARATION = (
    f"(?:declare )?(?:(?P<yes>{_YES}) |(?P<no>{_NO}) )?"
    f"(?:(?:(?P<can>{_CAN})|(?P<cannot>{_CANNOT})) (?:go(?:ing)? out |do it )?"
    f"(?:(?:in|within) (?P<turns>[0-9]{{1,9}}|{'|'.join(_NUMBERS)}) (?:turns? )?"
    "(?:or (?:less|fewer) )?)?)?"
)


def parse_command(text: str, declared_turns: int, only_victim: int | None) -> Action:
    command = tidy(text)
    if declaration := _declaration(command, declared_turns):
        return declaration
    for pattern, action in _PLAIN.items():
        if re.fullmatch(pattern, re.sub("[_-]", " ", command)):
            return action
    verb, rest = verb_and_rest(command)
    if verb == "play":
        return Play(rest)
    if verb == "steal":
        return _steal(rest, only_victim)
    return Play(bare_cards(command, _USAGE))


def _declaration(command: str, declared_turns: int) -> Declare | None:
    words = re.sub("[,.!:;—–-]", " ", re.sub("['’]", "", command)).replace("i am ", "im ").split()
    said = re.fullmatch(_DECLARATION, " ".join(words) + " ")
    if not said:
        return None
    yes, no = bool(said["yes"] or said["can"]), bool(said["no"] or said["cannot"])
    if number := said["turns"]:
        turns = int(number) if number.isdigit() else _NUMBERS.index(number) + 1
        # "I can in 3" and "I can't in 1" do not answer a question about 2.
        if (turns > declared_turns or turns == 0) if yes else turns < declared_turns:
            yes = no = False
    if yes == no:
        raise CommandError(
            f"{quote(command)} does not say whether you will go out within "
            f"{counted(declared_turns, 'turn')}. Answer yes or no."
        )
    return Declare(yes)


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
