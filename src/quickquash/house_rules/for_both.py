"""House rules for either game."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral

import attrs

from quickquash import kit, quash, quicky
from quickquash.cards.card import Card
from quickquash.cards.deck import standard_deck
from quickquash.engine.outcome import Outcome, Reason
from quickquash.engine.view import View
from quickquash.errors import CardError, RulesError
from quickquash.house_rules.phrases import blanks, names_or_you
from quickquash.kit import Place, Table

_TOO_MANY = 65  # One more than the most seats that any game has.
_MOST_POINTS = 1_000_000
_FAILURES = (Reason.FAILED_DECLARATION, Reason.UNDECLARED_EXIT)


def _with_winners(outcome: Outcome, winners: Iterable[int], players: int) -> Outcome:
    result = kit.won_by(winners, players, outcome.reason)
    return attrs.evolve(outcome, winners=result.winners, losers=result.losers)


@attrs.frozen
class PlayOn(kit.HouseRule):
    """The game goes on after someone goes out, to decide second place, third place and so on.

    The note holds the places taken from the top, and those taken from the bottom.
    """

    name = "play_on"

    def after_leaving(self, table: Table, moment: kit.AfterLeaving) -> None:
        best, worst = table.note or ((), ())
        if moment.reason is Reason.WENT_OUT:
            table.note = (*best, moment.players), worst
            text = f"{blanks(moment.players)} took {_place(len(best))}."
            table.say(text, *moment.players, code="took_place")
        else:
            table.note = best, (moment.players, *worst)

    def describe_status(self, view: quash.QuashView | quicky.QuickyView, words: kit.Words) -> str:
        best, _ = view.house.notes.get(self.name, ((), ()))
        takers = [names_or_you(seats, view.player, words) for seats in best if not view.outcome]
        return " ".join(f"{who} took {_place(index)}." for index, who in enumerate(takers))

    def on_ending(self, table: Table, moment: kit.Ending) -> None:
        outcome = moment.outcome
        if moment.players:  # They take their places, and the others play on.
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


def _place(index: int) -> str:
    ordinals = ["first", "second", "third", "fourth", "fifth", "sixth"]
    return f"{ordinals[index]} place" if index < len(ordinals) else f"place {index + 1}"


def _plain(number: int) -> int:
    """NumPy's whole numbers as Python's own."""
    return int(number) if isinstance(number, Integral) and not isinstance(number, int) else number


def _teams(seats: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    """The teams as tuples. An endless list is cut short, and so is refused like any other."""
    try:
        rows = islice(seats, _TOO_MANY)
        teams = tuple(tuple(map(_plain, islice(team, _TOO_MANY))) for team in rows)
    except TypeError:
        teams = ()
    members = [seat for team in teams for seat in team]
    are_numbers = len(members) < _TOO_MANY and all(type(seat) is int for seat in members)
    has_each_seat_once = are_numbers and sorted(members) == list(range(len(members)))
    if len(teams) < 2 or not all(teams) or not has_each_seat_once:
        raise RulesError("teams: seats must be two or more lists that name each seat from 0 once.")
    return teams


@attrs.frozen
class Teams(kit.HouseRule):
    """Partners win and lose together. ``seats`` lists the seats of each team."""

    name = "teams"
    excludes = ("play_on",)
    discard_kinds = ()
    seats: tuple[tuple[int, ...], ...] = attrs.field(default=((0, 2), (1, 3)), converter=_teams)

    def check(self, players: int) -> None:
        named = sum(map(len, self.seats))
        if named != players:
            raise RulesError(f"These teams need {named} players, but the game has {players}.")

    def describe(self) -> str:
        return f"Partners win and lose together. {self._line_up(kit.Words())}"

    def describe_status(self, view: View[object, int | None], words: kit.Words) -> str:
        if view.player is None or view.outcome:
            return self._line_up(words)
        partners = sorted(self._with_partners([view.player]) - {view.player})
        if len(partners) == 1:
            return f"Your partner is {words.names(partners)}."
        return f"Your partners are {words.names(partners)}." if partners else "You have no partner."

    def _line_up(self, words: kit.Words) -> str:
        return f"The teams: {' against '.join(map(words.names, self.seats))}."

    def veto(self, view: View, action: kit.Action) -> str | None:
        if isinstance(action, quicky.Steal) and action.victim in self._with_partners([view.player]):
            return "You cannot steal from your partner."
        return None

    def after_leaving(self, table: Table, moment: kit.AfterLeaving) -> None:
        beaten = self._with_partners(moment.players) if moment.reason in _FAILURES else set()
        left = [seat for seat in table.active if seat not in beaten]
        are_one_team = set(left) <= self._with_partners(left[:1])
        if are_one_team:
            table.then(kit.Ending(kit.won_by(left, table.players, moment.reason)))
        else:
            table.dismiss(seat for seat in table.active if seat in beaten)

    def on_ending(self, table: Table, moment: kit.Ending) -> None:
        winners = self._with_partners(moment.outcome.winners)
        if moment.outcome.reason in _FAILURES:
            winners -= self._with_partners(moment.players)
        table.amend(outcome=_with_winners(moment.outcome, winners, table.players))
        for team in self.seats:
            if len(team) > 1 and winners.issuperset(team):
                table.say(f"{blanks(team)} won as a team.", *team, code="team_won")

    def _with_partners(self, players: Sequence[int]) -> set[int]:
        return {seat for team in self.seats if set(team) & set(players) for seat in team}


def _rank_name(card: Card) -> str:
    return card.rank.letter if card.rank else "joker"


def _points(points: Mapping[str, int]) -> Mapping[str, int]:
    """By the rank's letter, however the rank was written."""
    if not isinstance(points, Mapping):
        raise RulesError("score_cards_left: points must map ranks to whole numbers.")
    by_rank = {}
    for rank, given in points.items():
        name = _read_rank(str(rank).strip().lower())
        worth = _plain(given)
        if name in by_rank or type(worth) is not int or abs(worth) > _MOST_POINTS:
            raise RulesError(f"score_cards_left: {name} needs one whole number, up to a million.")
        by_rank[name] = worth
    return dict(sorted(by_rank.items()))


def _read_rank(text: str) -> str:
    card_text = text if text in ("joker", "jk") else f"{text} of spades"
    try:
        return _rank_name(Card.parse(card_text))
    except CardError:
        raise RulesError(f"score_cards_left: {text[:20]!r} is not a rank or 'joker'.") from None


@attrs.frozen
class ScoreCardsLeft(kit.HouseRule):
    """At the end, each player scores the cards that they have left. ``points`` is by rank."""

    name = "score_cards_left"
    points: Mapping[str, int] = attrs.field(
        default={"K": 10, "joker": 20}, converter=_points, hash=False
    )

    def describe(self) -> str:
        names = {_rank_name(card): card.name.split()[0] for card in standard_deck(jokers=1)}
        worths = [f"each {names[rank]} is worth {points}" for rank, points in self.points.items()]
        worths.append(f"{'every other' if worths else 'each'} card is worth 1")
        *others, listing = worths
        if others:
            listing = f"{', '.join(others)} and {listing}"
        return f"At the end, everyone scores points for the cards that they have left: {listing}."

    def on_ending(self, table: Table, moment: kit.Ending) -> None:
        def score(seat: int) -> int:
            places = Place.hand(seat), Place.deck(seat), Place.laid(seat), Place.out_of_play(seat)
            cards = (card for place in places for card in table.cards(place))
            return sum(self.points.get(_rank_name(card), 1) for card in cards)

        scores = tuple(map(score, range(table.players)))
        table.amend(outcome=attrs.evolve(moment.outcome, scores=scores))
