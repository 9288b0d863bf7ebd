"""The words that have a place in a move, and how text is split into words.

These are patterns over lower-case words that have no apostrophes and are set apart by single
spaces. Keep the strict ones short: a word that is also used to talk about the game makes wrong
moves. The ``LOOSE`` ones only lead to suggestions, so they may be generous.
"""

import re
import unicodedata
from itertools import filterfalse

from quickquash.cards.notation import MAX_TEXT_LENGTH
from quickquash.combos.combo import ComboKind, kind_name
from quickquash.engine.parsing.commands import tidy
from quickquash.wording import in_words


def words_of(text: str) -> list[str]:
    """Words and single marks, without case, accents or apostrophes. "9's" keeps its apostrophe."""
    # In lower case, the ace of spades could be the word "as".
    text = tidy(re.sub(r"\bAs\b", "A♠", text[:MAX_TEXT_LENGTH]))
    text = text.replace("’", "'").replace("ı", "i")
    # One at a time, because normalizing takes time by the square of a run of combining marks.
    letters = "".join(unicodedata.normalize("NFD", letter) for letter in text)
    bare = "".join(filterfalse(unicodedata.combining, letters))
    bare = re.sub(r"(?<![0-9])'", "", bare).replace("_", " ")
    return re.findall(r"[\w'#♠-♧]+|\S", bare)


def plainly(text: str) -> str:
    return " ".join(words_of(text))


NUMBERS = {text: number for number in range(11) for text in (str(number), in_words(number))}
COUNTS = NUMBERS | {"pair of": 2, "triple of": 3}

_INTENT = "i will|ill|im going to|im gonna|i want to|id like to|let me|i"
OPENER = f"(?:(?:ok|okay|alright|please|now) (?:, )?)?(?:(?:{_INTENT}) )?"
#: Other emoji are closers, but these say something, or are suits or cards.
_MEANINGFUL_EMOJI = "[👍✅✔👎❌❎🚫⛔🛑🙅🤔🤷🤨🙄❓❔♠-♧🂠-🃿]"
_EMOJI = "[\u2600-\u27bf\u2b50\U0001f300-\U0001faff\ufe0f\u200d]"
CLOSER = f"please|pls|thanks|thx|lol|(?:ha)+|then|now|[,.!]|(?!{_MEANINGFUL_EMOJI}){_EMOJI}"

_A_CARD = "(?: a card| one card| card| one| 1)"
_PUT = "play|lay down|lay|put down"
#: By the first word of an action's tag: the other ways to say it.
VERBS = {
    "draw": f"(?:(?:draw|pick up){_A_CARD}?|take (?:a card|one))"
    "(?: from the (?:deck|(?:draw )?pile))?",
    "play": f"{_PUT}|discard",
    "lay": _PUT,
    "steal": "(?:steal|rob|nick)(?: a card)?|play|use"
    "|take(?: (?:a|one)(?: random)? card)?(?= from)",
    "keep": "(?:keep|take)(?: it| that| the(?: stolen)? card)|dont discard it"
    "|add (?:it|that|the(?: stolen)? card) to (?:mine|yours|my hand)",
    "discard": "(?:discard|toss|bin|get rid of)(?: it| that| the(?: stolen)? card)?"
    "|throw(?: it)? (?:away|out)|dont keep it|play",
    "end": "end(?: my| your| the)? ?turn|(?:im )?done|pass|your turn|over to you",
    "block": "block it|dont allow it|use",
    "allow": "allow it|dont block(?: it)?",
    "pass": "give",
}
#: Alone, these verbs could be talk, as in "I want to play", so they must be followed by cards. The
#: empty last alternative is for a move with no verb.
NEEDING_CARDS = f"{_PUT}|use|give|"

#: This may follow the cards of a move.
WHERE = "(?: from my hand)?(?: (?:to|on|onto) the (?:discard )?pile)?(?: face down)?"

DETERMINERS = {"the", "my", "both", "all"}
#: These may stand between cards in a move that has no verb.
CONJUNCTIONS = {*DETERMINERS, "a", "an", "and", "with", "of", ","}
#: These may stand between things after a verb.
JOINERS = {*CONJUNCTIONS, "from", "to", "using", "in", "@", "+", "&", "-", "."}

KINDS: dict[str, str] = {
    **{kind_name(kind): kind for kind in ComboKind},
    **{f"{in_words(count)} pairs": ComboKind.MANY_PAIR for count in range(3, 30)},
    "straight": ComboKind.RUN,
    "two pairs": ComboKind.TWO_PAIR,
    "three of a kind": ComboKind.TRIPLE,
    "four of a kind": ComboKind.QUADRUPLE,
}

ANSWER_OPENER = "(?:(?:ok|okay|sadly|unfortunately|hell|heck|declare|i declare|i say) )?"
#: These may stand before or after an answer's clauses, and say nothing by themselves.
ASIDE = "sorry|(?:im |i am )?afraid(?! not)|sadly|unfortunately|alas"
YES = (
    "(?:oh )?(?:yes|yeah|yep|yup)(?: no problem| why not| easily| easy| for sure)?|y|yea|aye|sure"
    "|(?:oh )?(?:absolutely|definitely|certainly)"
    "|of course|you bet|i think so|im going for it|count me in|👍|✅|✔"
)
NO = (
    "yeah no|no way|no chance|no|n|nope|nah|never|not a chance|not this time|i dont think so"
    "|i doubt it|(?:absolutely|definitely|certainly|of course|(?:im |i am )?afraid) not|👎|❌"
)
CAN = (
    "(?:i think )?i can(?: go out| do it)?|(?:i will|ill) (?:go out|do it)|i will"
    "|(?:im|i am) going out|(?:going out|out)(?= in )"
)
CANNOT = (
    "i (?:dont think i can|cant|cannot|can not|wont|will not)(?: go out| do it)?"
    "|i wish i could go out(?= in )"
    "|(?:im not|i am not|not) going out|not(?= in [^ ]+ )"
)
#: The first words of a label that make it the yes, or the no, of a question with two answers.
AGREEING = "yes|accept|agree"
DECLINING = "no|decline|refuse|reject|dont|do not"

LOOSE_OPENER = "(?:(?:ok|okay|so|and|then|also|just|i|im|ill|am|lets|guess|gonna|will|,) )*"
_SHED = "put|lay|drop|dump|ditch|shed|throw|toss|rid|go with|going with|lead|use|using"
#: By the first word of an action's tag. Each may also end in -s or -ing.
LOOSE_VERBS = {
    "draw": "from the pile|pick|take|taking|grab|pull|hit me|deck|(?:a|another|new) card|card$",
    "play": f"{_SHED}|discard",
    "lay": f"{_SHED}|play|choose|pick|try|flip",
    "discard": f"{_SHED}|bin|chuck|trash|away|out|dont (?:want|need|keep)",
    "steal": "rob|nick|swip|pinch|tak",
    "keep": "hold|hang on|mine|my hand|want",
    "end": "done|finish(?:ed)?|pass|my turn|your (?:go|turn)|over to you|thats (?:all|it)|next",
    "block": "stop|defend",
    "allow": "go ahead|let|fine",
    "pass": "giv|send|hand",
}
LOOSE_KINDS = {"trip": "triple", "trips": "triple", "quad": "quadruple", "quads": "quadruple"}
LOOSE_YES = "yes|yeah|yep|yup|sure|definitely|absolutely|can|will|going (?:out|for it)"
LOOSE_NO = "no|nope|nah|not|cant|cannot|wont|never"
NOT = "(?:no|not|dont|wont|cant|never)(?: way| i| be| going to)*"
#: A sentence with one of these is about a move, and is not an attempt at one.
TALK = "is|are|was|were|had|has|should|would|if|you|he|she|they|we"
