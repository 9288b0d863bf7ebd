"""Refusing a position that came from a save or a view, and that no game could be in."""

from quickquash.cards.hands import in_order
from quickquash.engine.outcome import are_seats, fits_seats
from quickquash.engine.places import Pile, is_at_table, is_reserved
from quickquash.errors import RulesError
from quickquash.house_engine.moments import Acting, why_malformed
from quickquash.house_engine.rule import HouseRule
from quickquash.house_engine.rule_set import rule_set
from quickquash.house_engine.state import NO_HOUSE, HouseState, Pending


def require(holds: bool, otherwise: str) -> None:
    """Refuse the position unless this holds. ``otherwise`` says what is wrong with it."""
    if not holds:
        raise RulesError(f"No game can be in this position: {otherwise}.")


def check_seats(state: HouseState) -> None:
    """The hands, the active seats and the outcome must agree."""
    hands = state.hands
    active = state.active
    outcome = state.outcome
    seats = range(len(hands))
    house_rules = state.rules.house_rules
    require(all(hand == in_order(hand) for hand in hands), "a hand is not sorted")
    in_turn = are_seats(active, seats) and list(active) == sorted(active)
    require(in_turn, "active must be seats, in order")
    for seat in seats:
        require(seat in active or not hands[seat], "a seat that has left holds cards")
    require(len(active) >= 2 or bool(outcome or state.house.agenda), "fewer than two are left")
    if outcome:
        may_win = seats if house_rules else active
        fits = fits_seats(outcome, len(hands)) and are_seats(outcome.winners, may_win)
        require(fits and not state.house.agenda, "the outcome does not fit the seats")
    if not house_rules:
        require(state.house == NO_HOUSE, "it has house-rule data but no house rules")


def check_house(state: HouseState, game: str) -> None:
    """The notes, piles and agenda must fit the table and the house rules in force."""
    rules = rule_set(state.rules).by_name
    players = len(state.hands)
    for name in state.house.notes:
        require(name in rules, "a note belongs to a house rule that is not in force")
    _check_piles(state.house.piles, players)
    for pending in state.house.agenda:
        fault = why_malformed(pending.moment, game, players)
        require(not fault, "a moment does not fit the table")
        require(_is_sound(pending, rules, players), "a question does not fit the house rules")
        if isinstance(pending.moment, Acting):
            # A secret action is not stored, so its rule must have carried it out already.
            is_kept = pending.moment.action is not None or pending.moment.rule in pending.heard
            require(is_kept and pending.moment.rule in rules, "no house rule can finish an action")
    # A question further down has been interrupted, so it may be out of date until it is put again.
    if state.house.agenda:
        _check_open_question(state, state.house.agenda[0])


def _check_piles(piles: tuple[Pile, ...], players: int) -> None:
    places = {pile.place for pile in piles if is_at_table(pile.place, players)}
    is_apart = len(places) == len(piles) and not any(map(is_reserved, places))
    require(is_apart, "a house rule's pile is in an invalid place")
    for pile in piles:
        require(0 < pile.count == len(pile.cards or ()), "a pile is miscounted")


def _check_open_question(state: HouseState, question: Pending) -> None:
    if shown := question.shown:
        held = state.places().get(shown.place) or state.house.cards(shown.place)
        is_true = shown.count == len(held) and shown.cards in (None, held)
        require(is_true, "it shows the wrong cards")
    require(are_seats(question.waiting_for, state.active), "it waits for a seat that has left")


def _is_sound(pending: Pending, rules: dict[str, HouseRule], players: int) -> bool:
    """Whether the seats exist, and the question and its answers belong to a rule in force."""
    asker = rules.get(pending.asker or "")
    asked = (*pending.waiting_for, *pending.answered)
    return (
        are_seats(pending.waiting_for, range(players))
        and are_seats(pending.answered, range(players))
        and (pending.shown is None or is_at_table(pending.shown.place, players))
        and len(pending.answers) == len(pending.answered)
        and (asker is not None or not asked)
        and all(asker and type(each) in asker.actions for each in pending.answers if each)
    )
