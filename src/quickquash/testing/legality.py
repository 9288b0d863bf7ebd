"""Checking that what is offered, what is accepted and what is refused all agree."""

import json
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import islice
from random import Random

import attrs

from quickquash import Card, Forfeit, Game, to_data
from quickquash.cards.card import EVERY_CARD
from quickquash.errors import IllegalActionError
from quickquash.kit import Action
from quickquash.testing.copies import take
from quickquash.testing.errors import FaultError, ensure
from quickquash.testing.leaks import Secrets

_OFFERS_LISTED = 25  # A hand may have millions of plays, so only the first are looked at.
_TRIED = 2  # How many listed actions, and how many earlier ones, a seat tries at a position.


def check_legality(game: Game, met: dict[Action, None], secrets: Secrets, rng: Random) -> None:
    """``met`` holds actions that were on offer before, and gains those on offer now."""
    for seat in range(game.players):
        legal = game.legal_actions(seat)
        offered = _offered(seat, game)
        _check_listing(game, seat, offered)
        secrets.check(seat, partial(_offered, seat), "list of legal actions")

        samples = [legal.of_type(each).sample(rng) for each in legal.types()]
        for action in (*samples, *_a_few_of(offered, rng)):
            _check_accepted(game, seat, action)
            met[action] = None

        earlier = _a_few_of(list(met), rng)
        varied = [_varied(action, game.state.hands[seat], rng) for action in earlier]
        for action in (Forfeit(), *earlier, *varied):
            if action in legal:
                is_listed = action in offered or len(offered) == _OFFERS_LISTED
                ensure(is_listed, f"'{action}' is legal for seat {seat}, but is not offered")
                _check_accepted(game, seat, action)
            else:
                _check_refused(game, seat, action)
                secrets.check(seat, partial(_refusal, seat, action), "refusal", own=action)


def _check_listing(game: Game, seat: int, offered: list[Action]) -> None:
    """The game, the seat's view and the summary by type must all offer the same."""
    from_view = list(islice(game.view(seat).legal_actions(), _OFFERS_LISTED))
    ensure(offered == from_view, f"seat {seat}'s view and the game offer different actions")
    ensure(len(set(offered)) == len(offered), f"seat {seat} is offered an action twice")
    legal = game.legal_actions(seat)
    offered_types = {type(action) for action in offered}
    is_summed_up = bool(legal) == bool(offered) and offered_types <= set(legal.types())
    ensure(is_summed_up, f"seat {seat}'s legal types are not those of its legal actions")


def _a_few_of(actions: list[Action], rng: Random) -> list[Action]:
    return rng.sample(actions, min(_TRIED, len(actions)))


def _offered(seat: int, game: Game) -> list[Action]:
    return list(islice(game.legal_actions(seat), _OFFERS_LISTED))


def _refusal(seat: int, action: Action, game: Game) -> str:
    return str(game.check(seat, action))


def _check_accepted(game: Game, seat: int, action: Action) -> None:
    """A legal action must apply, and must read back from its command and from its JSON."""
    try:
        take(game.copy(), seat, copy(action))  # The very object that was sampled goes unchecked.
    except FaultError:
        raise
    except Exception as error:
        fault = f"'{action}' is offered to seat {seat} next, but apply raises {error!r}"
        raise FaultError(fault) from error
    ensure(game.parse_command(str(action)) == action, f"the command '{action}' does not read back")
    data = json.loads(json.dumps(to_data(action)))
    ensure(game.action_from_data(data) == action, f"the JSON of '{action}' does not read back")


def _check_refused(game: Game, seat: int, action: Action) -> None:
    """An illegal action must change nothing, and ``check`` must give the error that
    ``apply`` does.
    """
    before = game._now
    try:
        game.apply(seat, action)
    except IllegalActionError as error:
        ensure(game._now is before, f"refusing '{action}' to seat {seat} changed the game")
        asked = game.check(seat, action), game.view(seat).check(action)
        agree = all(answer and answer.args == error.args for answer in asked)
        ensure(agree, f"check and apply disagree on '{action}' for seat {seat}")
        return
    raise FaultError(f"'{action}' is not legal for seat {seat}, but apply accepts it")


def _varied(action: Action, hand: tuple[Card, ...], rng: Random) -> Action:
    """An action of the same type, mostly with cards from this hand."""
    pool = [*hand, rng.choice(EVERY_CARD)]
    changes: dict[str, object] = {}
    for name, value in attrs.asdict(action, recurse=False).items():
        if isinstance(value, Card):
            changes[name] = rng.choice(pool)
        elif isinstance(value, tuple) and all(isinstance(card, Card) for card in value):
            changes[name] = tuple(sorted(rng.sample(pool, min(len(value), len(pool)))))
        elif type(value) is int:
            changes[name] = value + rng.randint(-2, 2)
    with suppress(ValueError, TypeError):  # The action's own class may refuse the values.
        return attrs.evolve(action, **changes)
    return action
