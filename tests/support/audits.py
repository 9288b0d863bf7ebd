"""Checks on our two games that go beyond check_game, because they know the games."""

import json
import pickle
import re
from hashlib import sha256

from quickquash import (
    Forfeit,
    QuashGame,
    describe,
    parse_cards,
    quash,
    quicky,
    standard_deck,
    to_data,
)
from tests.support.front_end import rebuild


def readers(game):
    return [*range(game.players), None]


def mentioned(*values):
    return set(parse_cards(re.findall(r"\b(?:[2-9TJQKA][cdhs]|Jk)\b", " ".join(map(str, values)))))


def may_know(game, reader):
    state = game._now.state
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
    assert str(game._origin.seed) not in repr(game)


def _check_pickles(game, reader):
    seen = [game.view(reader), *([] if reader is None else [game.legal_actions(reader)])]
    pickled = pickle.dumps(seen, protocol=2)
    texts = re.findall(rb"X\x02\x00\x00\x00(..)", pickled, re.DOTALL)
    wilds = getattr(game.rules, "wilds", set())
    assert mentioned(*(text.decode() for text in texts)) <= may_know(game, reader) | wilds
    assert game._origin.seed.to_bytes(17, "little").rstrip(b"\0") not in pickled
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


def check_all(game, rng):
    check_secrets(game, rng)
    check_events_rebuild_views(game)
    check_same_game(game, pickle.loads(pickle.dumps(game)))


def as_recorded(view):
    """The golden fingerprints were taken when JSON left these options out at their defaults."""
    data, left_out = (
        to_data(view),
        {"ace": "either", "max_flush": None, "min_naturals": 0, "house_rules": []},
    )
    for option, default in left_out.items():
        if data["rules"].get(option, ...) == default:
            del data["rules"][option]
    return data


def fingerprint(game):
    """A hash of every reader's view, and of the types of their events. Wording is left out."""
    seen = [
        (as_recorded(game.view(reader)), [event.tag for event in game.events(reader)])
        for reader in readers(game)
    ]
    return sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
