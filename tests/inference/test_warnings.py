"""A warning is given for a move that is certain to lose, and for no other."""

import random
from itertools import islice, permutations

import pytest

from quickquash import (
    JOKER,
    Card,
    QuashGame,
    QuickyGame,
    QuickyRules,
    kit,
    quash,
    quicky,
    standard_deck,
)
from quickquash import house_rules as rules
from quickquash.inference.warnings import MOST_TRIES
from quickquash.kit import Place
from tests.support.tables import do, lay, quash_table, quicky_table, random_move

NAMES = ["Ana", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("hands", "options", "before", "command", "warning"),
    [
        (["9c 9d", "4c"], {}, "", "9c 9d", "You said no"),
        (["9c 9d", "4c"], {"say": "yn"}, "", "9c 9d", None),
        (["9c 9d", "4c"], {}, "", "9c 4c", None),
        (["9c 9d", "4c", "5c"], {"on_failure": "eliminate"}, "", "9c 9d", "You said no"),
        (["9c 9d", "4c"], {"house_rules": [rules.PenaltyCards()]}, "", "9c 9d", None),
        (["9c", "4c"], {"say": "yn"}, "draw", "end", None),
        (["9c", "4c"], {"say": "yn", "declared_turns": 1}, "draw", "end", "You said yes"),
        (["Ks 9c", "4c"], {"say": "ny"}, "", "steal Ks", "hands the win to Bo"),
        (["Ks 9c", "4c"], {}, "", "steal Ks", None),
        (
            ["Ks 9c", "4c"],
            {"say": "ny", "house_rules": [rules.BlockSteals()]},
            "",
            "steal Ks",
            "to Bo",
        ),
        (
            ["Ks 9c", "4c", "5c"],
            {"say": "nyn", "house_rules": [rules.PlayOn()]},
            "",
            "steal Ks 1",
            "lets Bo",
        ),
        (["Ks", "4c 5c"], {}, "", "steal Ks", None),
        (["Ks", "4c 5c"], {}, "steal Ks", "discard", "You said no"),
        (["Ks", "4c 5c"], {}, "steal Ks", "keep", None),
    ],
)
def test_quicky_warnings(hands, options, before, command, warning):
    game = quicky_table(*hands, **options)
    if before:
        do(game, before)
    said = game.view(0).warning(game.parse_command(command), NAMES)
    assert warning in said if warning else said is None


@pytest.mark.parametrize(
    ("decks", "options", "is_warned"),
    [
        (["2h 9c", "7h"], {}, False),  # Their last card could be an ace.
        (["2h Ac Ad Ah As", "7h"], {}, True),
        (["2h 9c", "7h"], {"two_beats_ace": False}, True),
        (["2h 9c", "7h", "8h 8d", "9h 9d"], {"two_beats_ace": False}, True),
        (["2h 9c", "7h", "8h"], {}, True),
        (["2h 9c", "7h 8h"], {"two_beats_ace": False}, False),
        (["2h 9c", "7h"], {"two_beats_ace": False, "house_rules": [rules.War()]}, True),
    ],
)
def test_quash_warns_only_of_a_certain_loss(decks, options, is_warned):
    assert bool(quash_table(*decks, **options).view(0).warning(quash.Lay("2h"))) == is_warned


def test_in_random_games_just_the_losing_moves_are_warned_of():
    rng, warned = random.Random(0), 0
    for seed in range(40):
        game = QuickyGame(2, seed=seed, rules=QuickyRules(hand_size=2, max_rounds=4))
        for seat in (0, 1):
            game.apply(seat, quicky.Declare(rng.random() < 0.5))
        while not game.is_over:
            seat = game.waiting_for[0]
            for action in islice(game.legal_actions(seat), 8):
                trial = game.copy()
                trial.apply(seat, action)
                if isinstance(action, quicky.Steal):
                    trial.apply(seat, quicky.KeepStolen())
                loses = trial.is_over and seat in trial.outcome.losers
                assert bool(game.view(seat).warning(action)) == loses
                warned += loses
            game.apply(*random_move(game, rng))
    assert warned > 20


def test_an_ace_is_not_warned_of_when_it_could_share_the_win():
    assert QuashGame.from_decks(["Ah", "3s", "5s"]).view(0).warning(quash.Lay("Ah")) is None


def test_a_lay_is_not_warned_of_when_it_could_start_a_war():
    decks = ["2h Ac Ad Ah As", "7h", "2c 9d"]
    assert quash_table(*decks).view(0).warning(quash.Lay("2h"))
    assert not quash_table(*decks, house_rules=[rules.War()]).view(0).warning(quash.Lay("2h"))


def test_nobody_is_handed_a_win_that_they_have_already():
    game = quicky_table("9c 9d", "4c", "5c", say="ynn", max_rounds=1, house_rules=[rules.PlayOn()])
    do(game, "9c 9d; draw; end; draw")
    assert game.view(2).warning(quicky.EndTurn()) is None
    do(game, "end")
    assert game.outcome.winners == (0,)


def test_there_is_no_warning_where_a_rule_of_your_own_reads_a_hidden_card():
    class Mercy(kit.HouseRule):
        name = "mercy"

        def on_failing(self, table, moment):
            if table.cards(Place.DRAW_PILE)[0] == Card.parse("3s"):
                table.cancel()

    game = quicky_table(
        "9c", "4c", say="yn", declared_turns=1, draw_pile="4s 3s", house_rules=[Mercy()]
    )
    do(game, "draw")
    assert game.view(0).warning(quicky.EndTurn()) is None
    do(game, "end")
    assert not game.is_over


def has_gone_badly(before, after, seat):
    events = after.events(None, len(before.events(None)))
    left = {e.player: e.reason for e in events if isinstance(e, kit.PlayerLeft)}
    if left.get(seat) == "went_out" or (after.outcome and seat not in after.outcome.losers):
        return False
    return bool(after.outcome or seat in left or "went_out" in left.values())


QUASH_HOUSES = [[], [rules.War()], [rules.War(), rules.Jokers(1)], [rules.PlayOn()]]


@pytest.mark.parametrize("house_rules", QUASH_HOUSES, ids=str)
def test_a_quash_warning_holds_for_every_card_that_the_others_could_lay(house_rules):
    rng, deck, warned = random.Random(0), standard_deck(), 0
    options = {"house_rules": house_rules}
    for case in range(24):
        own = rng.sample([card for card in deck if card.rank in (1, 2, 3)], rng.choice([1, 5]))
        own = [*dict.fromkeys([Card.parse("2h"), *own])][case % 2 :] or own
        options["two_beats_ace"] = case % 3 == 0
        *unseen, spare_a, spare_b = [card for card in deck if card not in own]
        spares = [[], [spare_a, spare_b][: rng.randrange(3)]]

        def dealt(first, second, own=own, spares=spares):
            return quash_table(own, [first, *spares[0]], [second, *spares[1]], **options)

        if dealt(*unseen[:2]).view(0).warning(quash.Lay(own[0])):
            warned += 1
            pool = [*unseen[:12], *rng.sample(unseen[12:], 4), *[JOKER] * (len(house_rules) == 2)]
            for cards in permutations(pool, 2):
                before = dealt(*cards)
                lay(after := before.copy(), own[0], *cards)
                assert has_gone_badly(before, after, 0), (own, cards, spares)
    assert warned


def endings(game):
    """Each way in which a steal can be settled."""
    if game.view(None).phase not in ("stealing", "answering"):
        yield game
        return
    for reply in game.legal_actions(seat := game.waiting_for[0]):
        (after := game.copy()).apply(seat, reply)
        yield from endings(after)


QUICKY_HOUSES = [
    [],
    [rules.BlockSteals(), rules.PlayOn()],
    [rules.BlockSteals(), rules.PenaltyCards(1), rules.Teams()],
]


@pytest.mark.parametrize("house_rules", QUICKY_HOUSES, ids=str)
def test_a_quicky_warning_holds_for_other_deals_and_for_every_reply(house_rules):
    rng, warned = random.Random(0), 0
    options = QuickyRules(hand_size=2, max_rounds=4, house_rules=house_rules)
    for seed in range(25):
        game = QuickyGame(4, seed=seed, rules=options)
        while not game.is_over:
            view = game.view(seat := game.waiting_for[0])
            for action in filter(view.warning, islice(view.legal_actions(), 8)):
                warned += 1
                for before in [game, *(game.from_view(view, other) for other in range(8))]:
                    (after := before.copy()).apply(seat, action)
                    assert all(has_gone_badly(before, end, seat) for end in endings(after))
            game.apply(seat, view.legal_actions().sample(rng))
    assert warned


def test_a_warning_allows_for_a_discard_that_comes_first():
    decks, options = ["2h 9c", "5d", "7c 7d 7h 7s", "8d 9d"], {"two_beats_ace": False}
    game = quash_table(*decks, house_rules=[rules.Teams()], **options)
    assert game.view(0).warning(quash.Lay("2h")) is None
    game.apply(0, quash.Lay("2h"))
    game.apply(2, quash.Discard("7c 7d 7h 7s"))
    assert game.outcome.winners == (0, 2)
    assert quash_table(*decks, **options).view(0).warning(quash.Lay("2h")) == "That loses the game."


def test_a_warning_allows_for_the_players_own_discard():
    game = quash_table("9c 7c 7d 7h 7s", "5d", "6d")
    assert game.view(0).warning(quash.Lay("9c")) is None
    for seat in (1, 2):
        game.apply(seat, quash.Lay(game.view(seat).hand[0]))
    assert game.view(0).warning(quash.Lay("9c"))


def test_a_warning_tries_a_bounded_number_of_steps(monkeypatch):
    view = quash_table("3h 9c", "4d", "5d", "6d", house_rules=[rules.PlayOn()]).view(0)
    step, steps = type(QuashGame.definition).step, []
    monkeypatch.setattr(
        type(QuashGame.definition), "step", lambda *args: steps.append(args) or step(*args)
    )
    view.buttons("9c")
    assert 0 < len(steps) <= MOST_TRIES / 2 + 1


def test_no_lay_is_warned_of_while_a_rule_of_your_own_might_offer_something():
    class Offering(kit.HouseRule):
        name = "offering"

        def offer(self, view):
            return ()

    game = quash_table("2h 9c", "7h", two_beats_ace=False, house_rules=[Offering()])
    assert game.view(0).warning(quash.Lay("2h")) is None
    game.apply(1, quash.Lay("7h"))
    assert game.view(0).warning(quash.Lay("2h"))
