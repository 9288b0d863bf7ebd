"""Quicky in words for players: its rules, and what a seat is asked."""

from collections.abc import Iterator

from quickquash.combos.words import combo_paragraphs
from quickquash.engine.house.rule_set import rule_set
from quickquash.engine.house.words import house_paragraphs, question, rule_in_words
from quickquash.engine.view import waiting_sentence
from quickquash.engine.words import Words
from quickquash.quicky.actions import DiscardStolen, Draw, EndTurn, KeepStolen, Play, Steal
from quickquash.quicky.moments import Declaring, Failing
from quickquash.quicky.options import QuickyRules
from quickquash.quicky.view import QuickyView
from quickquash.wording import counted, listed, spaced

_PHRASES: dict[type, str] = {
    Play: "play a combo",
    Steal: "steal with a wild",
    Draw: "draw",
    KeepStolen: "keep it",
    DiscardStolen: "discard it",
    EndTurn: "end your turn",
}


def rule_paragraphs(rules: QuickyRules, words: Words) -> Iterator[str]:
    yield f"Be the first to empty your hand, which starts with {counted(rules.hand_size, 'card')}."
    if _asks_declarations(rules):
        turns = counted(rules.declared_turns, "turn")
        then = "the rest play on" if rules.on_failure == "eliminate" else "the others win"
        cost = "" if _penalties(rules) else f" When a player loses so, {then}."
        opening = f"First, everyone declares whether they will go out within {turns}."
        yield f"{opening} {_stakes(rules)}{cost}"
    most = rules.plays_per_turn
    plays = "once" if most == 1 else f"up to {most} times" if most else "as often as you like"
    yield f"On your turn, play {plays}, draw one card, or do both in any order. Then end the turn."
    last = (
        "Taking a last card makes its owner go out."
        if rules.steal_last_card
        else "A last card cannot be stolen."
    )
    yield (
        "A play is a combo or a steal. To steal, discard one wild and take a random card from an "
        f"opponent, to keep or to discard. {last}"
    )
    yield from combo_paragraphs(rules, words.cards)
    if rules.after_play:
        yield f"At this table a combo may have effects of its own ({rules.after_play.name})."
    if rules.max_rounds:
        yield f"After {counted(rules.max_rounds, 'turn')} each with no winner, it is a draw."
    yield from house_paragraphs(rules.house_rules)


def _asks_declarations(rules: QuickyRules) -> bool:
    """A house rule that hears of the question may drop it, and then its own words must serve."""
    return Declaring not in rule_set(rules).listeners


def _penalties(rules: QuickyRules) -> list[str]:
    return [rule_in_words(rule) for rule, _ in rule_set(rules).listeners.get(Failing, ())]


def _you_lose(rules: QuickyRules) -> str:
    return "you break your declaration" if _penalties(rules) else "you lose"


def _stakes(rules: QuickyRules) -> str:
    lose = _you_lose(rules)
    return (
        f"After yes, {lose} if you still hold cards when your turn {rules.declared_turns} ends. "
        f"After no, {lose} if your hand is empty before then."
    )


def prompt(view: QuickyView[int | None], words: Words) -> Iterator[str]:
    """For an active seat, in a game that is not over."""
    assert view.player is not None
    rules, is_due = view.rules, view.player in view.waiting_for
    if not is_due:
        yield waiting_sentence(view, words)
    if view.house.agenda:
        yield from [question(view)] if is_due else ()
        return
    if is_due and view.phase == "declaring":
        yield f"Will you go out within {counted(rules.declared_turns, 'turn')}? {_stakes(rules)}"
        yield from _penalties(rules)
        return
    if is_due and view.stolen_card and view.steal_victim is not None:
        yield f"You stole {words.cards(view.stolen_card)} from {words.name(view.steal_victim)}."
    types = view.legal_actions().types()
    options = [phrase for each, phrase in _PHRASES.items() if each in types]
    options[:0] = [spaced(each.tag) for each in types if each not in _PHRASES]
    if options:
        yield f"You may {listed(options, 'or')}."
    turns_left = rules.declared_turns - view.turns_taken[view.player]
    if is_due and turns_left > 0 and view.has_declarations:
        when = "this turn" if turns_left == 1 else f"your turn {rules.declared_turns}"
        if view.declarations[view.player]:
            yield f"You said yes, so {_you_lose(rules)} unless you are out by the end of {when}."
        else:
            yield f"You said no, so {_you_lose(rules)} if you go out before {when} is over."
