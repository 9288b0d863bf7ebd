"""Rules of thumb for Quicky."""

from collections.abc import Iterator
from itertools import islice

from quickquash import Card, QuickyView, WorkLimitError, find_combos, plan_going_out, quicky

_TURNS_PLANNED = 2
_WORK_LIMIT = 5_000
_LAST_RESORTS = 50
# With no limit on plays, a hook that refills the hand could make a turn endless.
_MOST_PLAYS = 50

Plan = tuple[tuple[Card, ...], ...]


def choose(view: QuickyView) -> quicky.Action | None:
    if view.phase is quicky.Phase.DECLARING:
        return quicky.Declare(can_keep_promise(view))
    if view.phase is quicky.Phase.STEALING:
        return quicky.KeepStolen() if _wants_stolen_card(view) else quicky.DiscardStolen()
    legal = view.legal_actions()
    return next((wish for wish in _wishes(view) if wish in legal and is_safe(view, wish)), None)


def can_keep_promise(view: QuickyView) -> bool:
    """Whether the hand can be emptied in what is left of the declared turns."""
    return _plan(view, view.hand, _declared_turns_left(view, view.player)) is not None


def is_safe(view: QuickyView, action: quicky.Action) -> bool:
    """Whether the action stops short of losing on the spot."""
    if isinstance(action, quicky.Steal):
        return view.hand_sizes[action.victim] > 1 or not view.may_go_out(action.victim)
    if isinstance(action, quicky.Play) and len(action.cards) == len(view.hand):
        return view.may_go_out(view.player)
    if isinstance(action, quicky.DiscardStolen) and not view.hand:
        return view.may_go_out(view.player)
    return True


def _wishes(view: QuickyView) -> Iterator[quicky.Action]:
    """Actions from best to worst, legal or not."""
    rules, hand = view.rules, view.hand
    plan = _plan(view, hand, _turns_to_plan(view))
    if view.plays_made < (rules.plays_per_turn or _MOST_PLAYS):
        for cards in plan or ():
            yield from _plays(view, cards)
        yield quicky.Draw()
        if not plan:
            naturals = [card for card in hand if not rules.is_wild(card)]
            if combo := find_combos(naturals, rules).largest():
                yield from _plays(view, combo.cards)
    elif not plan:
        yield quicky.Draw()
    yield quicky.EndTurn()
    yield from islice(view.legal_actions(), _LAST_RESORTS)


def _plays(view: QuickyView, cards: tuple[Card, ...]) -> Iterator[quicky.Action]:
    # Too early to go out, one card is too few as well: it could be stolen.
    if len(view.hand) - len(cards) < 2 and not view.may_go_out(view.player):
        return
    if len(cards) > 1:
        yield quicky.Play(cards)
    else:
        yield from (quicky.Steal(cards[0], seat) for seat in view.active)


def _wants_stolen_card(view: QuickyView) -> bool:
    if len(view.hand) < 2 and not view.may_go_out(view.player):
        return True
    turns = _turns_to_plan(view)
    without = _plan(view, view.hand, turns)
    with_it = _plan(view, (*view.hand, *filter(None, [view.stolen_card])), turns)
    return with_it is not None and (without is None or len(with_it) < len(without))


def _turns_to_plan(view: QuickyView) -> int:
    if view.declarations[view.player]:
        return _declared_turns_left(view, view.player)
    return _TURNS_PLANNED


def _declared_turns_left(view: QuickyView, seat: int) -> int:
    return view.rules.declared_turns - view.turns_taken[seat]


def _plan(view: QuickyView, hand: tuple[Card, ...], turns: int) -> Plan | None:
    try:
        return plan_going_out(hand, max(turns, 1), view.rules, work_limit=_WORK_LIMIT)
    except WorkLimitError:
        return None
