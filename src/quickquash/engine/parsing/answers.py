"""Reading a sentence as a yes or a no.

The sentence is taken apart from the left, one known clause at a time, as in "sorry, no, I can't".
It is an answer only if nothing is left over and the clauses agree.
"""

import re
from collections.abc import Iterable

from quickquash.engine.actions import Action
from quickquash.engine.parsing import vocabulary
from quickquash.engine.parsing.vocabulary import NUMBERS, plainly, words_of
from quickquash.fields import field_values

_TURNS = f"(?:in|within) (?P<turns>{'|'.join(NUMBERS)}) (?:turns? )?(?:or (?:less|fewer) )?"
_CLAIM = f"(?:(?P<cannot>{vocabulary.CANNOT})|{vocabulary.CAN}) (?:{_TURNS})?(?:no problem )?"
#: To "Keep it or not?" or "Will you decline?", a yes could mean either answer.
_MAKE_A_YES_UNCLEAR = {"or", "not", "dont", "decline", "refuse", "reject"}


def without_closers(words: list[str], names: Iterable[str] = ()) -> list[str]:
    """The words without an ending such as "please", unless that ends a player's name."""
    endings = {name.rpartition(" ")[2] for name in names}
    while words and re.fullmatch(vocabulary.CLOSER, words[-1]) and words[-1] not in endings:
        words = words[:-1]
    return words


def yes_or_no(words: list[str], turns_asked: int | None) -> bool | None:
    """``None`` unless the whole sentence is clauses that we know, and all of them agree.

    :param turns_asked: The turns that the question is about, if it is about going out.
    """
    # Several dots in a row hesitate, so they stay, and are refused.
    text = re.sub(r"(?<!\. )[,.!:;—–-] (?!\.)", "", " ".join(words) + " ")
    text = re.sub(r"([a-z])\1{2,}", r"\1", text)  # As in "yesss".
    text = re.sub(f"^{vocabulary.ANSWER_OPENER}", "", text)
    answers: list[bool | None] = []
    while text:
        if clause := re.match(f"(?:{vocabulary.ASIDE}) ", text):
            pass
        elif turns_asked and (clause := re.match(_CLAIM, text)):
            answers.append(_claimed(clause, turns_asked))
        elif clause := re.match(f"(?:{vocabulary.NO}) ", text):
            answers.append(False)
        elif clause := re.match(f"(?:{vocabulary.YES}) (?:in {turns_asked} )?", text):
            answers.append(True)
        else:
            return None
        text = text[clause.end() :]
    return answers[0] if len(set(answers)) == 1 else None


def _claimed(claim: re.Match[str], turns_asked: int) -> bool | None:
    """Asked about two turns, "I can go out in 3" is a no, and "I can't in 1" is no answer."""
    turns = NUMBERS.get(claim["turns"], turns_asked)
    if claim["cannot"]:
        return False if turns >= turns_asked else None
    if turns == 0:
        return None
    return turns <= turns_asked


def yes_or_no_in(action: Action) -> bool | None:
    """What an action says if its only field is a ``bool``, as a declaration's is."""
    match list(field_values(action).values()):
        case [bool(answer)]:
            return answer
    return None


def agreeing_label(labels: list[str], prompt: str) -> int | None:
    """Which of two answers is the yes, if their labels or the question make that plain."""
    questions = re.findall(r"[^.?!]*\?", prompt)
    asked = words_of(" ".join(questions))
    if _MAKE_A_YES_UNCLEAR.intersection(asked):
        return None
    agrees = []
    declines = []
    is_asked_about = []  # As "Block" is in "Will you block?"
    for label in labels:
        text = re.sub("^(?:answer|reply|say|choose|vote) ", "", plainly(label))
        agrees.append(bool(re.match(rf"(?:{vocabulary.AGREEING})\b", text)))
        declines.append(bool(re.match(rf"(?:{vocabulary.DECLINING})\b", text)))
        is_asked_about.append(text.partition(" ")[0] in asked)
    other_declines = declines[::-1]
    for is_yes in (agrees, other_declines, is_asked_about):
        if is_yes.count(True) == 1:
            return is_yes.index(True)
    return None
