"""What the person at the terminal is shown: the table, the question, and help."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import attrs

from quickquash import (
    QuashView,
    QuickyView,
    describe_rules,
    find_combos,
    format_cards,
    quash,
    quicky,
)
from quickquash.bots import Bot, GreedyBot
from quickquash.wording import counted, listed, spaced

View = QuashView | QuickyView

_QUASH_HELP = """\
  lay 7h (or just 7h)    lay a card face down
  discard 4c 5d 6s 7h    throw cards out"""
_QUICKY_HELP = """\
  yes, no                declare
  play 9s 9h (or 9s 9h)  play a combo
  steal Ks from 1        play a wild to take a card; then keep, or discard
  draw                   take a card
  end                    end your turn"""
_COMMON_HELP = """\
  hint                   what a bot would do
  save [FILE]            save the game
  forfeit                give up
  quit                   leave"""

_WORDS = {
    quash.Lay: "lay CARD",
    quash.Discard: "discard CARDS",
    quicky.Draw: "draw",
    quicky.EndTurn: "end",
    quicky.Steal: "steal WILD from SEAT",
    quicky.Play: "play CARDS",
}


def help_lines(view: View) -> list[str]:
    game_help = _QUASH_HELP if isinstance(view, QuashView) else _QUICKY_HELP
    return f"{describe_rules(view.rules)}\n{game_help}\n{_COMMON_HELP}".splitlines()


def table_lines(view: View, names: Sequence[str]) -> Iterator[str]:
    yield " | ".join(f"{names[seat]}: {_holding(view, seat)}" for seat in view.active)
    if isinstance(view, QuashView):
        yield f"Your hand: {format_cards(view.hand)}"
        return
    turn = view.turns_taken[view.player] + 1
    yield f"Turn {turn} | Draw pile: {view.draw_pile_size} | Discards: {len(view.discard_pile)}"
    wilds = [card for card in view.hand if view.rules.is_wild(card)]
    others = [card for card in view.hand if card not in wilds]
    yield f"Your hand: {format_cards(others)}" + (f"  wild: {format_cards(wilds)}" if wilds else "")


def _holding(view: View, seat: int) -> str:
    if isinstance(view, QuashView):
        return f"{view.hand_sizes[seat]} in hand, {view.deck_sizes[seat]} in deck"
    said = {True: ", said yes", False: ", said no", None: ""}[view.declarations[seat]]
    return counted(view.hand_sizes[seat], "card") + said


def question(view: View) -> str:
    if isinstance(view, QuickyView) and view.phase is quicky.Phase.DECLARING:
        return f"Will you go out within {counted(view.rules.declared_turns, 'turn')}? (yes or no)"
    if isinstance(view, QuickyView) and view.phase is quicky.Phase.STEALING:
        return f"Keep or discard {view.stolen_card}?"
    forms = (_WORDS.get(each) or _usage(each) for each in view.legal_actions().types())
    return f"You can {listed(forms, 'or')}."


def _usage(action_type: Any) -> str:
    return " ".join([spaced(action_type.tag), *map(str.upper, attrs.fields_dict(action_type))])


def hint_lines(view: View) -> Iterator[str]:
    advisor: Bot = GreedyBot(seed=0)
    yield f"A bot would type: {advisor.choose(view)}"
    if isinstance(view, QuickyView) and (found := find_combos(view.hand, view.rules)):
        for combo in dict.fromkeys([*islice(found, 3), found.largest()]):
            yield f"  you hold {combo}"
