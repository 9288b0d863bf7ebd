"""The words that have a place in a move, and how text is split into words.

These are patterns over lower-case words that have no apostrophes and are set apart by single
spaces. Keep the strict ones short: a word that is also used to talk about the game makes wrong
moves. The loose ones only lead to suggestions, so they may be generous.
"""

import re
import unicodedata
from itertools import filterfalse
from typing import NamedTuple

from quickquash.cards.notation import MAX_TEXT_LENGTH
from quickquash.combos.combo import ComboKind, kind_name
from quickquash.engine.parsing.commands import tidy
from quickquash.wording import in_words


def words_of(text: str) -> list[str]:
    """Words and single marks, without case, accents or apostrophes. "9's" keeps its apostrophe."""
    # In lower case, the ace of spades could be the word "as".
    text = re.sub(r"\bAs\b", "A♠", text[:MAX_TEXT_LENGTH])
    text = tidy(text).replace("’", "'").replace("ı", "i")
    # One at a time, because normalizing takes time by the square of a run of combining marks.
    letters = "".join(unicodedata.normalize("NFD", letter) for letter in text)
    bare = "".join(filterfalse(unicodedata.combining, letters))
    bare = re.sub(r"(?<![0-9])'", "", bare).replace("_", " ")
    return re.findall(r"[\w'#♠-♧]+|\S", bare)


def plainly(text: str) -> str:
    """The text as the patterns of this module expect it."""
    return " ".join(words_of(text))


#: From 0 to 10, in digits and in words.
NUMBERS = {text: number for number in range(11) for text in (str(number), in_words(number))}
#: What may count a plural, as in "two nines" or "pair of nines".
COUNTS = NUMBERS | {"pair of": 2, "triple of": 3}

_INTENT = "i will|ill|im going to|im gonna|i want to|id like to|let me|i"
OPENER = f"(?:(?:ok|okay|alright|please|now) (?:, )?)?(?:(?:{_INTENT}) )?"
#: Other emoji are closers, but these say something, or are suits or cards.
_MEANINGFUL_EMOJI = "[👍✅✔👎❌❎🚫⛔🛑🙅🤔🤷🤨🙄❓❔♠-♧🂠-🃿]"
_EMOJI = "[\u2600-\u27bf\u2b50\U0001f300-\U0001faff\ufe0f\u200d]"
CLOSER = f"please|pls|thanks|thx|lol|(?:ha)+|then|now|[,.!]|(?!{_MEANINGFUL_EMOJI}){_EMOJI}"


class Verb(NamedTuple):
    """The ways to name one type of action, from the most exact to the loosest."""

    #: A whole exact command, for an action that has no fields.
    command: str = ""
    #: What may open a typed move, besides the words of the action's tag.
    strict: str = ""
    #: What suggests the action, anywhere in the text. Each may also end in -s or -ing.
    loose: str = ""


_A_CARD = "(?: a card| one card| card| one| 1)"
_THE_STOLEN = "(?: it| that| the(?: stolen)? card)"
_STOLEN_IN_A_COMMAND = "(?: it| that|(?: the)?(?: stolen)?(?: card)?)"
_PUT = "play|lay down|lay|put down"
_SHED = "put|lay|drop|dump|ditch|shed|throw|toss|rid|go with|going with|lead|use|using"
_ROB = "rob|nick"
_DONE = "done|pass"

#: By the first word of an action's tag. Every reading of text takes its verbs from here.
VERBS = {
    "draw": Verb(
        command="draw(?: a card| card| one| 1)?",
        strict=f"(?:(?:draw|pick up){_A_CARD}?|take (?:a card|one))"
        "(?: from the (?:deck|(?:draw )?pile))?",
        loose="from the pile|pick|take|taking|grab|pull|hit me|deck|(?:a|another|new) card|card$",
    ),
    "play": Verb(strict=f"{_PUT}|discard", loose=f"{_SHED}|discard"),
    "lay": Verb(strict=_PUT, loose=f"{_SHED}|play|choose|pick|try|flip"),
    "steal": Verb(
        strict=f"(?:steal|{_ROB})(?: a card)?|play|use"
        "|take(?: (?:a|one)(?: random)? card)?(?= from)",
        loose=f"{_ROB}|swip|pinch|tak",
    ),
    "keep": Verb(
        command=f"keep{_STOLEN_IN_A_COMMAND}",
        strict=f"(?:keep|take){_THE_STOLEN}|dont discard it"
        f"|add{_THE_STOLEN} to (?:mine|yours|my hand)",
        loose="hold|hang on|mine|my hand|want",
    ),
    "discard": Verb(
        command=f"discard{_STOLEN_IN_A_COMMAND}",
        strict=f"(?:discard|toss|bin|get rid of){_THE_STOLEN}?"
        "|throw(?: it)? (?:away|out)|dont keep it|play",
        loose=f"{_SHED}|bin|chuck|trash|away|out|dont (?:want|need|keep)",
    ),
    "end": Verb(
        command=f"end(?: ?turn| my turn)?|{_DONE}",
        strict=f"end(?: my| your| the)? ?turn|im done|{_DONE}|your turn|over to you",
        loose=f"{_DONE}|finish(?:ed)?|my turn|your (?:go|turn)|over to you|thats (?:all|it)|next",
    ),
    "block": Verb(strict="block it|dont allow it|use", loose="stop|defend"),
    "allow": Verb(strict="allow it|dont block(?: it)?", loose="go ahead|let|fine"),
    "pass": Verb(strict="give", loose="giv|send|hand"),
}


def first_word(tag: str) -> str:
    """The verb of an action's tag, such as "end" for "end_turn"."""
    return tag.partition("_")[0]


def verb_of(tag: str) -> Verb:
    """The ways to name the action with this tag. A user's verb has none but the tag's words."""
    return VERBS.get(first_word(tag), Verb())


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

#: The kinds of combo, by the names that players give them.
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
LOOSE_KINDS = {"trip": "triple", "trips": "triple", "quad": "quadruple", "quads": "quadruple"}
LOOSE_YES = "yes|yeah|yep|yup|sure|definitely|absolutely|can|will|going (?:out|for it)"
LOOSE_NO = "no|nope|nah|not|cant|cannot|wont|never"
NOT = "(?:no|not|dont|wont|cant|never)(?: way| i| be| going to)*"
#: A sentence with one of these is about a move, and is not an attempt at one.
TALK = "is|are|was|were|had|has|should|would|if|you|he|she|they|we"
