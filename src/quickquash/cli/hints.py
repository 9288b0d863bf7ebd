"""Advice for a player: what a bot would do, the chance of going out, and some combos."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from quickquash import Card, Combo, Memory, View, chance_of_going_out, find_combos, kit, quicky
from quickquash.bots import Bot
from quickquash.errors import RulesError, WorkLimitError
from quickquash.quicky import QuickyRules, QuickyView
from quickquash.wording import counted

_COMBOS_HINTED = 3


def odds_sentence(chance: Fraction, rules: QuickyRules) -> str:
    turns = counted(rules.declared_turns, "turn")
    if not chance:
        return f"This hand cannot go out within {turns}, whatever is drawn."
    share = min(max(float(chance), 0.001), 0.999)  # Rounding must not make it look certain.
    figure = "100%" if chance == 1 else f"{share:.1%} ({chance})"
    return (
        f"With best play, the chance of going out within {turns} is {figure}. "
        "An opponent's steal can spoil that."
    )


def hint_lines(view: View[kit.Action], events: Sequence[kit.Event], advisor: Bot) -> Iterator[str]:
    yield f"A bot would type: {advisor.choose(view)}"
    if not isinstance(view, QuickyView):
        return
    may_declare = not view.check(quicky.Declare(going_out=True))
    if may_declare:
        with suppress(RulesError, WorkLimitError):  # Some rules have no exact odds.
            chance = chance_of_going_out(view.hand, view.rules, seen=_seen(view, events))
            yield odds_sentence(chance, view.rules)
    for combo in _combos_to_suggest(view):
        play = quicky.Play(combo)
        if not view.check(play) and not view.warning(play):
            yield f"  you could play {combo}"


def _combos_to_suggest(view: QuickyView) -> list[Combo]:
    """Wilds are worth keeping, so a combo that uses any must be mostly of other cards."""
    naturals = [card for card in view.hand if not view.rules.is_wild(card)]
    combos = list(islice(find_combos(naturals, view.rules), _COMBOS_HINTED))
    largest = find_combos(view.hand, view.rules).largest()
    if largest and largest not in combos:
        naturals_used = sum(card in naturals for card in largest)
        if naturals_used > len(largest) / 2:
            combos.append(largest)
    return combos


def _seen(view: QuickyView, events: Sequence[kit.Event]) -> list[Card]:
    """The cards that are known to be neither in this hand nor in the draw pile."""
    memory = Memory()
    memory.observe(events)
    seen: list[Card] = []
    for pile in view.piles():
        if pile.place not in (kit.Place.hand(view.player), kit.Place.DRAW_PILE):
            seen += filter(None, memory.cards(pile.place))
    return seen
