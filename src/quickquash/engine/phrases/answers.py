"""Reading a sentence as a yes or a no."""

import re
from collections import Counter
from collections.abc import Sequence

from quickquash.engine.phrases.tokens import Token, tokens_of

_KNOWN = {"YES", "NO", "CAN", "TIMED", "NOT", "DENY", "FILLER", "OWN"}
_LONGEST_ASIDE = 3


def yes_or_no(tokens: Sequence[Token], turns_asked: int | None) -> bool | None:
    """``None`` unless every word is known and all of them agree.

    If the question is about a number of turns, a number in the answer is compared with it. Asked
    about two, "I can in 3" is a no, and "I can't in 1" is no answer.
    """
    numbers = [token.number for token in tokens if token.number is not None]
    words = [token for token in tokens if token.number is None]
    if not all(_KNOWN.intersection(token.meanings) for token in words):
        return None
    said = Counter(meaning for token in words for meaning in token.meanings)
    is_negated = bool(said["NOT"] or said["DENY"])
    if said["NOT"] > 1 or len(numbers) > 1 or (numbers and not (turns_asked and numbers[0])):
        return None
    answers = {answer for answer, word in ((True, "YES"), (False, "NO")) if said[word]}
    beyond = numbers[0] - turns_asked if numbers and turns_asked else 0
    if is_negated:
        answers |= {False} if beyond >= 0 else {False, True}
    elif (numbers and said["TIMED"]) or (
        said["CAN"] and not (said["NO"] and all(map(_is_mere_echo, words)))
    ):
        answers.add(beyond <= 0)
    elif beyond:
        return None
    return answers.pop() if len(answers) == 1 else None


def without_asides(command: str) -> str:
    """Drop a short clause that has no meaning for us, as in "negative, ghost rider"."""
    clauses = re.split("[,;!—]| - ", command)
    return ", ".join(clause for clause in clauses if not _is_aside(list(tokens_of(clause, ()))))


def _is_aside(tokens: Sequence[Token]) -> bool:
    are_empty = (not (t.cards or t.values or {*t.meanings} - {"FILLER"}) for t in tokens)
    return len(tokens) <= _LONGEST_ASIDE and all(are_empty)


def _is_mere_echo(token: Token) -> bool:
    """Whether it can follow a no without contradicting it, as in "definitely no"."""
    return "CAN" not in token.meanings or token.text.endswith(("ly", "declare", "declaring"))
