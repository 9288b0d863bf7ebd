"""The words that have a place in a move. A sentence with any other word is refused.

These are patterns over lower-case words that have no apostrophes and are set apart by single
spaces. Keep them short: a word that is also used to talk about the game makes wrong moves.
"""

from quickquash.combos.combo import ComboKind, kind_name
from quickquash.wording import in_words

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
    "draw": f"(?:(?:draw|pick up){_A_CARD}?|take (?:a card|one))(?: from the (?:deck|pile))?",
    "play": f"{_PUT}|discard",
    "lay": _PUT,
    "steal": "(?:steal|rob|nick)(?: a card)?|take(?: a card)?(?= from)|play|use",
    "keep": "(?:keep|take)(?: it| that| the(?: stolen)? card)|dont discard it",
    "discard": "(?:discard|toss|bin|get rid of)(?: it| that| the(?: stolen)? card)?"
    "|throw(?: it)? (?:away|out)|dont keep it|play",
    "end": "end(?: my)? ?turn|(?:im )?done|pass|your turn|over to you",
    "block": "block it|dont allow it|use",
    "allow": "allow it|dont block(?: it)?",
    "pass": "give",
}
#: Alone, these verbs could be talk, as in "I want to play", so they must be followed by cards. The
#: empty last alternative is for a move with no verb.
NEEDING_CARDS = f"{_PUT}|use|give|"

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
YES = (
    "(?:oh )?(?:yes|yeah|yep|yup)(?: no problem| why not)?|y|yea|aye|sure|absolutely|definitely"
    "|of course|you bet|i think so|im going for it|count me in|👍|✅|✔"
)
NO = (
    "yeah no|no way|no chance|no|n|nope|nah|never|not a chance|not this time|i dont think so"
    "|i doubt it|(?:absolutely|definitely|of course) not|👎|❌"
)
CAN = (
    "(?:i think )?i can(?: go out| do it)?|(?:i will|ill) (?:go out|do it)|i will"
    "|(?:im|i am) going out|(?:going out|out)(?= in )"
)
CANNOT = (
    "i (?:dont think i can|cant|cannot|can not|wont|will not|wish i could)(?: go out| do it)?"
    "|(?:im not|i am not|not) going out|not(?= in [^ ]+ )"
)
#: The first words of a label that make it the yes, or the no, of a question with two answers.
AGREEING = "yes|accept|agree"
DECLINING = "no|decline|refuse|reject|dont|do not"
