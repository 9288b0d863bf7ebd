"""Refusing moments, and house rules' parts of a position, that fit no game."""

from collections.abc import Sequence

from quickquash.engine.house.moments import Acting, Judging
from quickquash.engine.house.rule import HouseRule
from quickquash.engine.house.state import House, Moment, Pending
from quickquash.engine.soundness import are_seats, fits_seats, require


def is_well_formed(moment: Moment, game: str, players: int) -> bool:
    """Whether it is one of this game's moments, with seats that are at this table."""
    seats, cards = range(players), getattr(moment, "cards", ())
    outcome, source = getattr(moment, "outcome", None), getattr(moment, "source", None)
    return (
        moment.game in (None, game)
        and are_seats(seats_in(moment), seats)
        and len(cards) in (0, players)
        and (outcome is None or fits_seats(outcome, players))
        and (source is None or source._fits(players))
        and (not isinstance(moment, Judging) or all(cards and cards[s] for s in moment.players))
    )


def seats_in(moment: Moment) -> tuple[int, ...]:
    single = (getattr(moment, name) for name in ("player", "victim") if hasattr(moment, name))
    return (*single, *getattr(moment, "players", ()))


def check_house(
    house: House, rules: Sequence[HouseRule], game: str, players: int, active: Sequence[int]
) -> None:
    by_name = {rule.name: rule for rule in rules}
    require(house.notes.keys() <= by_name.keys(), "a note is by no house rule")
    places = {pile.place for pile in house.piles if pile.place._fits(players)}
    is_apart = len(places) == len(house.piles) and not any(p._is_a_games_own for p in places)
    require(is_apart, "a pile is in no place of its own")
    require(all(0 < p.count == len(p.cards or ()) for p in house.piles), "a pile is miscounted")
    for pending in house.agenda:
        require(is_well_formed(pending.moment, game, players), "a moment does not fit the table")
        require(_is_sound(pending, by_name, players), "a question does not fit the house rules")
    if house.agenda:
        require(are_seats(house.agenda[0].waiting_for, active), "it waits for a leaver")


def _is_sound(pending: Pending, rules: dict[str, HouseRule], players: int) -> bool:
    asker, asked = rules.get(pending.asker or ""), (*pending.waiting_for, *pending.answered)
    moment = pending.moment
    if isinstance(moment, Acting) and not (moment.rule in rules and moment.action):
        return False
    return (
        are_seats(asked, range(players))
        and len(pending.answers) == len(pending.answered)
        and (asker is not None or not asked)
        and all(asker and type(each) in asker.actions for each in pending.answers if each)
    )
