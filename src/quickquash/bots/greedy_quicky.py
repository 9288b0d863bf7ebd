"""Rules of thumb for Quicky.

A *plan* is the combos that would empty the hand, one for each turn. ``_wishes`` lists
actions from best to worst, given the plan or the lack of one, and the bot takes the
first that is legal and does not lose on the spot.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter

import quickquash
from quickquash import Card, find_combos, is_combo, plan_going_out, quicky, remove_cards
from quickquash.errors import WorkLimitError
from quickquash.house_rules import TakeTopDiscard, Teams
from quickquash.quash import QuashView
from quickquash.quicky import QuickyRules, QuickyView

_TURNS_PLANNED = 2  # Longer plans are slow to find, and the hand will have changed by then.
_WORK_LIMIT = 5_000  # A plan that takes more work than this to find counts as no plan.

_LAST_RESORTS = 50  # A hand may have millions of combos, so only this many are looked through.
_WORTH_TAKING = 0.3  # The turns that the top discard must save, to be taken before a play.
_COMBOS_WEIGHED = 12  # Weighing one means planning the hand that it leaves, which is slow.
_HANDS_REMEMBERED = 50_000
# With no limit on plays, a hook that refills the hand could make a turn endless.
_MOST_PLAYS = 50
# The turns that a hand needs if it has no plan and misses its draw: so many, and by card.
_STUCK = 2.6
_PER_NATURAL = 0.02
_PER_WILD = -0.5

Cards = tuple[Card, ...]
Plan = tuple[Cards, ...]


def choose(view: QuickyView, threats: Sequence[int] = ()) -> quicky.Action | None:
    """``threats`` are seats that are thought to go out on their next turn."""
    if view.phase is quicky.Phase.DECLARING:
        # Under teams, two rivals have a turn in which to rob a plan of two turns.
        has_partner = len(rivals_of(view)) < len(view.active) - 1
        is_sure = not has_partner or _plan(view.hand, 1, view.rules) is not None
        return quicky.Declare(is_sure and can_keep_promise(view))
    if view.phase is quicky.Phase.STEALING:
        return quicky.KeepStolen() if _wants_stolen_card(view) else quicky.DiscardStolen()
    legal = view.legal_actions()
    wishes = _wishes(view, threats)
    if view.rules.house_rules and TakeTopDiscard() in legal:
        wishes = _with_top_discard(view, wishes)
    for wish in wishes:
        if wish in legal and is_safe(view, wish):
            return wish
    return None


def rivals_of(view: QuashView | QuickyView) -> list[int]:
    """The other seats that are still in, except for partners."""
    own_side = _own_side(view)
    return [seat for seat in view.active if seat not in own_side]


def _own_side(view: QuashView | QuickyView) -> tuple[int, ...]:
    for rule in view.rules.house_rules:
        if isinstance(rule, Teams):
            for team in rule.seats:
                if view.player in team:
                    return team
    return (view.player,)


def _with_top_discard(view: QuickyView, wishes: Iterator[quicky.Action]) -> Iterator[quicky.Action]:
    """Take the top discard first if it saves a turn, and in place of a draw if it helps at all."""
    top = view.discard_pile[0]
    rules = view.rules
    with_it = turns_needed(tuple(sorted((*view.hand, top))), rules)
    gain = turns_needed(view.hand, rules) - with_it
    if gain >= _WORTH_TAKING and (with_it > 1 or view.may_go_out(view.player)):
        yield TakeTopDiscard()
    for wish in wishes:
        if isinstance(wish, quicky.Draw) and (gain > 0 or rules.is_wild(top)):
            yield TakeTopDiscard()
        yield wish


def can_keep_promise(view: QuickyView) -> bool:
    """Whether the hand can be emptied in what is left of the declared turns."""
    return _plan(view.hand, _declared_turns_left(view, view.player), view.rules) is not None


def is_safe(view: QuickyView, action: quicky.Action) -> bool:
    """Whether the action stops short of losing on the spot. It is a quick ``view.warning``."""
    if isinstance(action, quicky.Steal):
        return view.hand_sizes[action.victim] > 1 or not view.may_go_out(action.victim)
    if isinstance(action, quicky.Play) and len(action.cards) == len(view.hand):
        return view.may_go_out(view.player)
    if isinstance(action, quicky.DiscardStolen) and not view.hand:
        return view.may_go_out(view.player)
    return True


def _wishes(view: QuickyView, threats: Sequence[int]) -> Iterator[quicky.Action]:
    """Actions from best to worst, legal or not."""
    rules = view.rules
    hand = view.hand
    plan = _plan(hand, _turns_to_plan(view), rules)
    if view.plays_made < (rules.plays_per_turn or _MOST_PLAYS):
        if plan and len(plan) == 1:
            yield from _plays(view, hand)
        yield from _robberies(view, plan)
        for seat in threats:
            yield quicky.Draw()  # It may bring a win, or the wild to steal with.
            yield from (quicky.Steal(card, seat) for card in hand if rules.is_wild(card))
        if plan and _would_end_too_soon(view, plan):
            yield quicky.EndTurn()
        for cards in plan or ():
            yield from _plays(view, cards)
        if plan and len(plan) == 1:  # It is too early to go out, so keep a combo back.
            yield from _first_halves(view)
        yield quicky.Draw()
        if not plan:
            yield from _best_plays(view)
    elif not plan or (len(plan) > 1 and view.declarations[view.player]):
        yield quicky.Draw()
    yield quicky.EndTurn()
    yield from islice(view.legal_actions(), _LAST_RESORTS)


def _robberies(view: QuickyView, plan: Plan | None) -> Iterator[quicky.Action]:
    """Take the last card of one who may not go out yet, or spoil a promise that would be kept."""
    wild = next(filter(view.rules.is_wild, view.hand), None)
    rivals = rivals_of(view)
    for seat in rivals:
        if wild and view.hand_sizes[seat] == 1 and not view.may_go_out(seat):
            yield quicky.Steal(wild, seat)
    own_turns = _declared_turns_left(view, view.player)
    for seat in sorted(rivals, key=lambda seat: _declared_turns_left(view, seat)):
        turns = _declared_turns_left(view, seat)
        if not view.declarations[seat] or turns <= 0:
            continue
        if plan and view.declarations[view.player] and min(len(plan), own_turns) <= turns:
            continue  # This seat will have gone out first.
        if turns > 1:  # Robbed now, they would have time to recover. Keep the wilds till then.
            yield quicky.Draw()
            yield quicky.EndTurn()
        elif wild:
            yield quicky.Steal(wild, seat)
        else:
            yield quicky.Draw()  # It may bring a wild.


def _would_end_too_soon(view: QuickyView, plan: Plan) -> bool:
    """Begun now, the plan would leave a turn with nothing to do but draw, which may spoil it."""
    turns = _declared_turns_left(view, view.player)
    return not view.may_go_out(view.player) and len(plan) <= turns


def _plays(view: QuickyView, cards: Cards) -> Iterator[quicky.Action]:
    """The ways to get rid of these cards in one play. A lone wild is spent on a steal."""
    # Too early to go out, one card is too few as well: it could be stolen.
    if len(view.hand) - len(cards) < 2 and not view.may_go_out(view.player):
        return
    if len(cards) > 1 or is_combo(cards, view.rules):
        yield quicky.Play(cards)
    else:
        yield from (quicky.Steal(cards[0], seat) for seat in view.active)


def _first_halves(view: QuickyView) -> Iterator[quicky.Action]:
    """Plays that leave a hand which is itself one combo."""
    for combo in islice(find_combos(view.hand, view.rules), _LAST_RESORTS):
        if is_combo(remove_cards(view.hand, combo), view.rules):
            yield quicky.Play(combo)


def _best_plays(view: QuickyView) -> Iterator[quicky.Action]:
    """The combos that leave a better hand than this, the best first."""
    rules = view.rules
    hand = view.hand
    naturals = find_combos([card for card in hand if not rules.is_wild(card)], rules)
    combos = filter(None, [naturals.largest(), *islice(naturals, _COMBOS_WEIGHED)])
    after = {combo.cards: turns_needed(remove_cards(hand, combo.cards), rules) for combo in combos}
    for cards, turns in sorted(after.items(), key=itemgetter(1)):
        if turns < turns_needed(hand, rules):
            yield from _plays(view, cards)


def _wants_stolen_card(view: QuickyView) -> bool:
    if len(view.hand) < 2 and not view.may_go_out(view.player):
        return True
    stolen = [view.stolen_card] if view.stolen_card else []
    with_it = tuple(sorted([*view.hand, *stolen]))
    return turns_needed(with_it, view.rules) < turns_needed(view.hand, view.rules)


@lru_cache(_HANDS_REMEMBERED)
def turns_needed(hand: Cards, rules: QuickyRules) -> float:
    """A guess, from any plan and from the outs: the draws that would make the hand one combo."""
    plan = _plan(hand, _TURNS_PLANNED, rules)
    if plan is not None and len(plan) < _TURNS_PLANNED:
        return len(plan)
    draws = [card for card in quickquash.standard_deck(rules.jokers) if card not in hand]
    luck = sum([is_combo((*hand, card), rules) for card in draws]) / max(1, len(draws))
    wilds = sum(map(rules.is_wild, hand))
    stuck = _STUCK + _PER_NATURAL * (len(hand) - wilds) + _PER_WILD * bool(wilds)
    turns_if_unlucky = _TURNS_PLANNED if plan else stuck + 1
    return luck + (1 - luck) * turns_if_unlucky


def _turns_to_plan(view: QuickyView) -> int:
    """What is left of a promise, if the seat has made one. Otherwise the usual number."""
    turns = _declared_turns_left(view, view.player)
    return turns if view.declarations[view.player] and turns > 0 else _TURNS_PLANNED


def _declared_turns_left(view: QuickyView, seat: int) -> int:
    return view.rules.declared_turns - view.turns_taken[seat]


@lru_cache(_HANDS_REMEMBERED)
def _plan(hand: Cards, turns: int, rules: QuickyRules) -> Plan | None:
    try:
        return plan_going_out(hand, max(turns, 1), rules, work_limit=_WORK_LIMIT)
    except WorkLimitError:
        return None
