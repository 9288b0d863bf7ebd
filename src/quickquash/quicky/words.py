"""Quicky in words for players: its rules, and what a seat is asked."""

from collections.abc import Iterator

from quickquash.combos.words import combo_paragraphs
from quickquash.engine.view import waiting_sentence
from quickquash.engine.words import Words
from quickquash.house_engine.rule_set import rule_set
from quickquash.house_engine.view import house_choices, own_choices, question, rule_in_words
from quickquash.quicky.actions import DiscardStolen, Draw, EndTurn, KeepStolen, Play, Steal
from quickquash.quicky.moments import Declaring, Failing
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.state import Phase
from quickquash.quicky.view import QuickyView
from quickquash.wording import counted, in_words, listed

#: How the prompt words each type of action, after "You may".
_PHRASES: dict[type, str] = {
    Play: "play a combo",
    Steal: "steal with a wild",
    Draw: "draw",
    KeepStolen: "keep it",
    DiscardStolen: "discard it",
    EndTurn: "end your turn",
}


def rule_paragraphs(rules: QuickyRules, words: Words) -> Iterator[str]:
    """The rules that these options give, for a player who has never played."""
    yield (
        "The first player to empty their hand wins. That is called going out. "
        f"Everyone starts with {counted(rules.hand_size, 'card')}."
    )
    if _asks_declarations(rules):
        then = "the others play on" if rules.on_failure == "eliminate" else "all the others win"
        cost = "" if _penalties(rules, words) else f" If someone loses in this way, {then}."
        opening = f"Before play starts, everyone says whether they will go out {_within(rules)}."
        yield f"{opening} {_stakes(rules)}{cost}"
    plays = _how_often(rules.plays_per_turn)
    yield f"On your turn you may play {plays}, draw one card, or do both in either order."
    last = "You cannot steal someone's last card."
    if rules.steal_last_card:
        last = "If you take someone's last card, they go out."
    yield (
        "A play is either a combo or a steal. To steal, discard one wild and take a random card "
        f"from an opponent. Look at it, and then keep it or discard it. {last}"
    )
    yield from combo_paragraphs(rules, words.cards)
    if rules.after_play:
        yield f"At this table a combo may have effects of its own ({rules.after_play.name})."
    if rules.max_rounds:
        yield f"If nobody has won after {counted(rules.max_rounds, 'turn')} each, it is a draw."


def _how_often(most: int | None) -> str:
    if most is None:
        return "as often as you like"
    return "once" if most == 1 else f"up to {most} times"


def _asks_declarations(rules: QuickyRules) -> bool:
    """A house rule that hears of the question may drop it, and then its own words must serve."""
    return Declaring not in rule_set(rules).listeners


def _penalties(rules: QuickyRules, words: Words) -> list[str]:
    """The words of each house rule that has a say when a declaration is broken."""
    return [rule_in_words(rule, words) for rule, _ in rule_set(rules).listeners.get(Failing, ())]


def _you_lose(rules: QuickyRules) -> str:
    return "you pay a penalty" if Failing in rule_set(rules).listeners else "you lose"


def _within(rules: QuickyRules) -> str:
    turns = rules.declared_turns
    return "on the first turn" if turns == 1 else f"within {in_words(turns)} turns"


def _stakes(rules: QuickyRules) -> str:
    lose = _you_lose(rules)
    return (
        f"If you say yes and do not make it, {lose}. If you say no and go out that early anyway, "
        f"{lose} too."
    )


def prompt(view: QuickyView[int | None], words: Words) -> Iterator[str]:
    """For an active seat, in a game that is not over."""
    assert view.player is not None
    rules = view.rules
    is_due = view.player in view.waiting_for
    if not is_due:
        yield waiting_sentence(view, words)
    if view.house.agenda:
        if is_due:
            yield question(view, words)
        return
    if is_due and view.phase is Phase.DECLARING:
        yield f"Will you go out (empty your hand) {_within(rules)}? {_stakes(rules)}"
        yield from _penalties(rules, words)
        return
    if is_due and view.stolen_card and view.steal_victim is not None:
        yield f"You stole {words.cards(view.stolen_card)} from {words.name(view.steal_victim)}."
    options = [*house_choices(view, words), *own_choices(view, _PHRASES)]
    if options:
        yield f"You may {listed(options, 'or')}."
    turns_left = rules.declared_turns - view.turns_taken[view.player]
    if is_due and turns_left > 0 and view.has_declarations:
        yield _reminder(rules, bool(view.declarations[view.player]), turns_left)


def _reminder(rules: QuickyRules, said_yes: bool, turns_left: int) -> str:
    if turns_left == 1:
        when = "this turn"
    elif turns_left == 2:
        when = "this turn or the next"
    else:
        when = f"in your next {turns_left} turns"
    if said_yes:
        return f"You said yes, so {_you_lose(rules)} unless you empty your hand {when}."
    return f"You said no, so {_you_lose(rules)} if you empty your hand {when}."
