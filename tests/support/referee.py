"""What must hold in every position and across every action, in both games."""

import json
import pickle
import re
from collections import Counter
from itertools import islice

from quickquash import (
    Forfeit,
    QuashGame,
    describe,
    load,
    parse_cards,
    quash,
    quicky,
    standard_deck,
    to_data,
)
from tests.support.front_end import rebuild
from tests.support.hooks import HOOKS
from tests.support.tables import refusal

OFFERS_TRIED = 25


def readers(game):
    return [*range(game.players), None]


def cards_in_play(game):
    state = game._state  # No public name shows the decks, and that is the point.
    if isinstance(game, QuashGame):
        piles = [*state.hands, *state.decks, state.laid, state.discard_pile]
    else:
        piles = [*state.hands, state.draw_pile, state.discard_pile, [state.stolen_card]]
    return Counter(card for pile in piles for card in pile if card)


def mentioned(*values):
    return set(parse_cards(re.findall(r"\b(?:[2-9TJQKA][cdhs]|Jk)\b", " ".join(map(str, values)))))


def may_know(game, reader):
    state = game._state
    known = {*state.discard_pile, *(() if reader is None else state.hands[reader])}
    if isinstance(game, QuashGame):
        return known | {*state.last_round, None if reader is None else state.laid[reader]}
    is_party = reader is not None and reader in (state.turn, state.steal_victim)
    return known | {state.stolen_card if is_party else None}


def probes(game, seat, rng):
    """Actions of every type, mostly from the seat's own cards, and mostly illegal."""
    pool = [*game.state.hands[seat], rng.choice(standard_deck(jokers=1))]
    some = [rng.sample(pool, min(size, len(pool))) for size in (2, 4, rng.randint(0, 7))]
    if isinstance(game, QuashGame):
        return [quash.Lay(rng.choice(pool)), *map(quash.Discard, some), quicky.Draw(), Forfeit()]
    return [
        *(quicky.Declare(True), quicky.Draw(), quicky.EndTurn(), Forfeit()),
        *(quicky.KeepStolen(), quicky.DiscardStolen(), *map(quicky.Play, some)),
        quicky.Steal(rng.choice(pool), rng.randint(-1, game.players)),
    ]


def take(game, seat, action):
    """Apply or forfeit, checking that cards are conserved and that no event tells a secret."""
    before, logged = game.copy(), len(game.events(None))
    returned = game.forfeit(seat) if action == Forfeit() else game.apply(seat, action)
    assert returned == game.events(seat, since=logged)

    gone = sum(event.count for event in returned if isinstance(event, quash.PlayerLeft))
    assert cards_in_play(game) <= cards_in_play(before)
    assert cards_in_play(game).total() + gone == cards_in_play(before).total()

    played = set(action.cards) if isinstance(action, quicky.Play) else set()
    for reader in readers(game):
        events = game.events(reader, since=logged)
        assert len(events) == len(returned)
        allowed = may_know(before, reader) | may_know(game, reader) | played
        assert mentioned(events, *map(to_data, events), *map(describe, events)) <= allowed
    return returned


def check_legality(game, rng):
    assert game.is_over == (game.outcome is not None) == (game.waiting_for == ())
    if game.outcome and not game.outcome.is_draw:
        assert sorted(game.outcome.winners + game.outcome.losers) == list(range(game.players))
    for seat in range(game.players):
        legal, view = game.legal_actions(seat), game.view(seat)
        offered = list(islice(legal, OFFERS_TRIED))
        assert offered == list(islice(view.legal_actions(), OFFERS_TRIED))
        assert len(set(offered)) == len(offered)
        assert bool(legal) == bool(offered) >= (seat in game.waiting_for)
        assert {type(action) for action in offered} <= set(legal.types())
        for action in offered + [legal.of_type(each).sample(rng) for each in legal.types()]:
            assert action in legal
            assert game.parse_command(str(action)) == action
            assert game.action_from_data(json.loads(json.dumps(to_data(action)))) == action
            assert game.copy().apply(seat, action)
        for action in probes(game, seat, rng):
            if action in legal:
                assert action in offered or len(offered) == OFFERS_TRIED
                assert game.copy().apply(seat, action)
            else:
                assert refusal(game, seat, action) == view.check(action).code


def check_events_rebuild_views(game):
    for reader in readers(game):
        events = json.loads(json.dumps([to_data(event) for event in game.events(reader)]))
        assert describe(game.events(reader)[0]).startswith("A game of Qu")
        assert rebuild(events, reader) == to_data(game.view(reader))


def check_secrets(game, rng):
    """Change the seed and every card that a reader cannot see: they receive just the same."""
    for reader in readers(game):
        view = game.view(reader)
        other = type(game).from_view(view, seed=rng.getrandbits(128))
        assert other.view(reader) == view
        for show in (repr, to_data, lambda seen: seen._repr_html_()):
            assert show(other.view(reader)) == show(view)
        assert pickle.dumps(other.view(reader).legal_actions()).count(b"State") == 0
        _check_pickles(game, reader)
        if reader is not None:
            for action in probes(game, reader, rng):
                assert repr(other.check(reader, action)) == repr(game.check(reader, action))
        _check_hidden_moves(game.copy(), other, reader, rng)
    assert not mentioned(repr(game), repr(game.state))
    assert str(game._state.seed) not in repr(game)


def _check_pickles(game, reader):
    seen = [game.view(reader), *([] if reader is None else [game.legal_actions(reader)])]
    pickled = pickle.dumps(seen, protocol=2)
    texts = re.findall(rb"X\x02\x00\x00\x00(..)", pickled, re.DOTALL)
    wilds = getattr(game.rules, "wilds", set())
    assert mentioned(*(text.decode() for text in texts)) <= may_know(game, reader) | wilds
    assert game._state.seed.to_bytes(17, "little").rstrip(b"\0") not in pickled
    assert pickle.loads(pickled)[0] == seen[0]


def _check_hidden_moves(game, other, reader, rng):
    """Someone else's lay, draw or steal looks the same whatever card it moves."""
    seat = next((seat for seat in game.waiting_for if seat != reader), None)
    if seat is None:
        return
    if isinstance(game, QuashGame):
        if len(game.waiting_for) == 1:
            return
        moves = [quash.Lay(rng.choice(each.state.hands[seat])) for each in (game, other)]
    else:
        moves = [a for a in (quicky.Draw(), quicky.KeepStolen()) if game.is_legal(seat, a)] * 2
    received = []
    for each, move in zip((game, other), moves, strict=False):
        logged = len(each.events(reader))
        each.apply(seat, move)
        received.append((each.events(reader, since=logged), each.view(reader)))
    assert received[:1] == received[1:]


def check_same_game(game, twin):
    assert type(twin) is type(game)
    assert (twin.state, twin.history) == (game.state, game.history)
    assert all(twin.events(reader) == game.events(reader) for reader in readers(game))


def check_saves(game):
    check_same_game(game, load(game.to_json(), HOOKS))
    check_same_game(game, pickle.loads(pickle.dumps(game)))
