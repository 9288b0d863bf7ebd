"""House rules for either game."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral

import attrs

from quickquash import kit, quicky
from quickquash.cards.card import Card
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.view import View
from quickquash.errors import CardError, RulesError
from quickquash.kit import Place, Table

_FAILURES = (Reason.FAILED_DECLARATION, Reason.UNDECLARED_EXIT)


def _with_winners(outcome: Outcome, winners: Iterable[int], players: int) -> Outcome:
    result = kit.won_by(winners, players, outcome.reason)
    return attrs.evolve(outcome, winners=result.winners, losers=result.losers)


@attrs.frozen
class PlayOn(kit.HouseRule):
    """Whoever goes out takes the best place left, and the rest play on for the others.

    The note holds the places taken from the top, and those taken from the bottom.
    """

    name = "play_on"

    def after_leaving(self, table: Table, moment: kit.AfterLeaving) -> None:
        best, worst = table.note or ((), ())
        if moment.reason is Reason.WENT_OUT:
            table.note = (*best, moment.players), worst
        else:
            table.note = best, (moment.players, *worst)

    def on_ending(self, table: Table, moment: kit.Ending) -> None:
        outcome = moment.outcome
        if moment.players:
            table.cancel()
            table.dismiss(moment.players, outcome.reason)
            return
        best, worst = table.note or ((), ())
        ahead = tuple(seat for seat in table.active if seat in outcome.winners)
        behind = tuple(seat for seat in table.active if seat not in ahead)
        if best:
            outcome = attrs.evolve(outcome, reason=Reason.WENT_OUT, how=None)
            outcome = _with_winners(outcome, best[0], table.players)
        places = tuple(filter(None, (*best, ahead, behind, *worst)))
        table.amend(outcome=attrs.evolve(outcome, places=places))


def _plain(number: int) -> int:
    """NumPy's whole numbers as Python's own."""
    return int(number) if isinstance(number, Integral) and not isinstance(number, int) else number


def _teams(seats: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    try:
        teams = tuple(tuple(map(_plain, team)) for team in seats)
    except TypeError:
        teams = ()
    members = [seat for team in teams for seat in team]
    are_seats = all(type(seat) is int for seat in members)
    if len(teams) < 2 or not (all(teams) and are_seats) or {*members} != {*range(len(members))}:
        raise RulesError("teams: seats must be two or more lists that name each seat from 0 once.")
    return teams


@attrs.frozen
class Teams(kit.HouseRule):
    """Partners win and lose together. The teams, by seat number, are ``seats``."""

    name, excludes = "teams", ("play_on",)
    seats: tuple[tuple[int, ...], ...] = attrs.field(default=((0, 2), (1, 3)), converter=_teams)

    def check(self, players: int) -> None:
        if (named := sum(map(len, self.seats))) != players:
            raise RulesError(f"teams: seats names {named} players, but the game has {players}.")

    def veto(self, view: View, action: kit.Action) -> str | None:
        if isinstance(action, quicky.Steal) and action.victim in self._with_partners([view.player]):
            return "You cannot steal from your partner."
        return None

    def after_leaving(self, table: Table, moment: kit.AfterLeaving) -> None:
        beaten = self._with_partners(moment.players) if moment.reason in _FAILURES else set()
        left = [seat for seat in table.active if seat not in beaten]
        if set(left) <= self._with_partners(left[:1]):
            table.then(kit.Ending(kit.won_by(left, table.players, moment.reason)))
        else:
            table.dismiss(seat for seat in table.active if seat in beaten)

    def on_ending(self, table: Table, moment: kit.Ending) -> None:
        winners = self._with_partners(moment.outcome.winners)
        if moment.outcome.reason in _FAILURES:
            winners -= self._with_partners(moment.players)
        table.amend(outcome=_with_winners(moment.outcome, winners, table.players))

    def _with_partners(self, players: Sequence[int]) -> set[int]:
        return {seat for team in self.seats if set(team) & set(players) for seat in team}


def _rank_name(card: Card) -> str:
    return card.rank.letter if card.rank else "joker"


def _points(points: Mapping[str, int]) -> Mapping[str, int]:
    """By the rank's letter, however the rank was written."""
    if not isinstance(points, Mapping):
        raise RulesError("score_cards_left: points must map ranks to whole numbers.")
    by_rank = {}
    for rank, worth in points.items():
        text = str(rank).strip().lower()
        try:
            name = _rank_name(Card.parse(text if text in ("joker", "jk") else f"{text} of spades"))
        except CardError:
            raise RulesError(f"score_cards_left: {text[:20]!r} is no rank or 'joker'.") from None
        if name in by_rank or type(worth := _plain(worth)) is not int or abs(worth) > 1_000_000:
            raise RulesError(f"score_cards_left: {name} needs one whole number, up to a million.")
        by_rank[name] = worth
    return dict(sorted(by_rank.items()))


@attrs.frozen
class ScoreCardsLeft(kit.HouseRule):
    """At the end, each scores the cards that they have left: 1 each, except ``points``."""

    name = "score_cards_left"
    points: Mapping[str, int] = attrs.field(
        default={"K": 10, "joker": 20}, converter=_points, hash=False
    )

    def on_ending(self, table: Table, moment: kit.Ending) -> None:
        def score(seat: int) -> int:
            places = Place.hand(seat), Place.deck(seat), Place.laid(seat), Place.out_of_play(seat)
            cards = (card for place in places for card in table.cards(place))
            return sum(self.points.get(_rank_name(card), 1) for card in cards)

        scores = tuple(map(score, range(table.players)))
        table.amend(outcome=attrs.evolve(moment.outcome, scores=scores))
