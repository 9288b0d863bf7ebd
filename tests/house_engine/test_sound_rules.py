"""A sound rule never trips, whatever it is mixed with and whoever forfeits."""

import random
import re
from itertools import permutations
from pathlib import Path

import attrs
import pytest
from hand_limit import HandLimit
from hypothesis import given
from hypothesis import strategies as st
from jump_in import JumpIn
from open_steal import OpenSteal
from steal_back import StealBack, taken_by
from tribute import Tribute
from turned_up_wild import TurnedUpWild

from quickquash import (
    HookError,
    Memory,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    Reason,
    deal,
    describe,
    format_cards,
    from_data,
    kit,
    parse_cards,
    quicky,
    shuffled,
    standard_deck,
    to_data,
)
from quickquash.house_rules import SHIPPED, Teams
from quickquash.kit import Place
from quickquash.testing import check_game
from tests.support.audits import readers
from tests.support.meddlers import MEDDLERS, handler_of
from tests.support.ordinary_rules import Revolution, ShowTwo
from tests.support.stallers import AskBeforeLeaving
from tests.support.tables import do, lay, quash_table, quicky_table, random_move

ROOT = Path(__file__).parents[2]


def rules_of_the_manual():
    names = {}
    page = (ROOT / "docs/how-to/house-rules.md").read_text(encoding="utf-8")
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    classes = [each for each in names.values() if isinstance(each, type)]
    return {cls.name: cls for cls in classes if issubclass(cls, kit.HouseRule)}


MANUAL = rules_of_the_manual()
EXAMPLES = [JumpIn, OpenSteal, StealBack, Tribute, TurnedUpWild, Revolution, ShowTwo]
SOUND = [HandLimit(3), *(cls() for cls in (*SHIPPED, *MANUAL.values(), *EXAMPLES))]
ASKERS = [meddler("ask") for meddler in MEDDLERS.values()]


@attrs.frozen
class Nod(kit.HouseAction):
    tag = "nod"


def rule_at(method, handler, **members):
    return attrs.frozen(
        type("Own", (kit.HouseRule,), {"name": "own", method: handler, **members})
    )()


def mixed_game(rng):
    name = rng.choice(["quash", "quicky"])
    chosen = rng.sample([rule for rule in SOUND if rule.game in (None, name)], rng.randint(2, 6))
    chosen += rng.sample([rule for rule in ASKERS if rule.game in (None, name)], 2)
    names = {rule.name for rule in chosen}
    chosen = [rule for rule in chosen if names.isdisjoint(rule.excludes)]
    players, seed = 4 if Teams() in chosen else rng.randint(3, 4), rng.getrandbits(32)
    deck = shuffled(standard_deck(ranks="A2347K"), seed)
    hands, rest = deal(deck, players, rng.randint(1, 5))
    if name == "quash":
        rules = QuashRules(house_rules=chosen, max_rounds=12, hand_size=rng.choice([2, 7]))
        return QuashGame.from_decks(hands, seed=seed, rules=rules)
    rules = QuickyRules(house_rules=chosen, on_failure=rng.choice(["end_game", "eliminate"]))
    return QuickyGame.from_hands(hands, draw_pile=rest, seed=seed, rules=rules)


def check_position(game, rng):
    game._now.state.checked()
    reader = rng.choice(readers(game))
    view, rules = game.view(reader), game.rules.house_rules
    assert from_data(to_data(view), type(game), house_rules=rules) == view
    assert (bool(view.buttons()), bool(describe(view))) == (bool(view.legal_actions()), True)
    assert all(map(game.legal_actions, game.waiting_for))
    assert bool(game.waiting_for) != game.is_over


def check_memory_is_true(game):
    places = game.definition.places(game._now.state)
    for reader in readers(game):
        memory = Memory()
        memory.observe(game.events(reader))
        for place in (Place.DRAW_PILE, Place.DISCARD_PILE, *map(Place.deck, range(game.players))):
            pairs = zip(memory.cards(place), places.get(place, ()), strict=True)
            assert all(remembered in (None, card) for remembered, card in pairs)


def play_with_forfeits(rng):
    game = mixed_game(rng)
    while not game.is_over and len(game.history) < 40:
        view = game.view(None)
        if rng.random() < (0.25 if view.house.agenda else 0.01):
            game.forfeit(rng.choice(view.active))
        else:
            game.apply(*random_move(game, rng))
        check_position(game, rng)
    check_memory_is_true(game)


@given(st.integers(0, 2**32))
def test_any_mix_of_sound_rules_survives_forfeits_while_questions_are_open(seed):
    play_with_forfeits(random.Random(seed))


def test_a_rule_may_hand_back_the_seats_of_a_judging_after_a_forfeit():
    asker = MEDDLERS[kit.Judging]("ask")
    lucky = type("Lucky", (MANUAL["lucky_seven"],), {"hearing_order": 1})()
    game = quash_table("7h 3c", "Kd 4c", "2s 5c", house_rules=[asker, lucky])
    lay(game, "7h", "Kd", "2s")
    game.forfeit(2)
    while game.view(None).house.agenda:
        do(game, "nod judging")
    assert game.view(None).last_loser == 1


def seats_of(moment):
    values = attrs.asdict(moment)
    return [*values.get("players", ()), *(values[n] for n in ("player", "victim") if n in values)]


def hand_back(self, table, moment):
    for seat in set(seats_of(moment)) - {None, *table.active}:
        hand = Place.hand(table.active[0]) if table.active else Place.DISCARD_PILE
        table.draw(seat)
        table.move(table.cards(hand), hand, Place.hand(seat))
        table.dismiss([seat])
        table.then(kit.GoingOut((seat,)))
        table.say("{} has left.", seat)
        table.note = True
    table.amend(**{name: getattr(moment, name) for name in moment.can_amend})


@pytest.mark.parametrize("game_type", [QuashGame, QuickyGame])
def test_a_rule_may_hand_back_the_seats_of_every_moment(game_type):
    def ask(self, table, moment):
        table.ask(*table.active[:2])

    methods = [handler_of(moment) for moment in game_type.definition.moments]
    asker = dict.fromkeys(methods, ask) | {"name": "ask", "actions": (Nod,)}
    rules = [
        rule_at("choices", lambda *_: [Nod()], **asker),
        rule_at("after_deal", hand_back, **dict.fromkeys(methods[1:], hand_back)),
    ]
    options = attrs.evolve(game_type.definition.default_rules, house_rules=rules)
    for seed in range(30):
        game, rng = game_type(4, seed=seed, rules=options), random.Random(seed)
        while not game.is_over and len(game.history) < 80:
            if rng.random() < 0.04:
                game.forfeit(rng.choice(game.view(None).active))
            else:
                game.apply(*random_move(game, rng))
        assert ("own" in game.view(None).house.notes) == (len(game.view(None).active) < 4)


def test_a_question_that_shows_a_leavers_hand_may_wait_behind_another():
    rules = [OpenSteal(), MEDDLERS[kit.AfterLeaving]("ask")]
    game = quicky_table("Ks 9h", "9s 3d", "5d", house_rules=rules)
    do(game, "steal Ks from 1")
    game.forfeit(1)
    assert len(game.view(None).house.agenda) == 2
    for seed in range(8):
        check_position(game, random.Random(seed))


def test_an_answered_question_may_wait_behind_another():
    game = quicky_table("Ks 9h", "9s 3d", "5d", house_rules=[StealBack(), AskBeforeLeaving(1)])
    do(game, "steal Ks from 1; discard; retain no")
    assert game.view(None).house.agenda[1].answered == (1,)
    check_position(game, random.Random(0))


def test_the_cards_of_a_round_are_logged_even_if_a_rule_hands_out_the_pile_first():
    rule = rule_at("on_judging", lambda self, table, moment: table.then(kit.TakingPile(1)))
    game = quash_table("7h 3c", "Kd 4c", house_rules=[rule])
    lay(game, "7h", "Kd")
    assert "Round 1: Seat 0 showed 7h and Seat 1 showed Kd." in map(describe, game.events(None))
    check_memory_is_true(game)


def test_steal_back_leaves_no_card_behind_a_victim_who_forfeits():
    game = quicky_table("Ks 9h 4c", "9s 3d 7c", "5d", house_rules=[StealBack()])
    do(game, "steal Ks from 1; keep")
    game.forfeit(1)
    piles = {pile.place: pile.count for pile in game.view(None).house.piles}
    assert (taken_by(1) in piles, piles[Place.out_of_play(1)]) == (False, 3)


@pytest.mark.parametrize("method", ["after_deal", "after_declare"])
def test_a_skipped_declaration_takes_the_place_of_that_seats_first_turn(method):
    def skip_once(self, table, moment):
        if not table.note:
            table.note = True
            table.then(kit.Skipping())

    game = QuickyGame(3, seed=1, rules=QuickyRules(house_rules=[rule_at(method, skip_once)]))
    for command in ("no", "no", "draw", "end", "no", "draw"):
        do(game, command)
        check_position(game, random.Random(0))
    assert [seat for seat, _ in game.history] == [0, 2, 0, 0, 1, 2]


@pytest.mark.parametrize(
    ("reason", "result"),
    [
        (Reason.OTHER, "The game was a draw under a house rule."),
        (Reason.FORFEIT, "The game was a draw."),
        (Reason.WENT_OUT, "The game was a draw."),
        (Reason.STALEMATE, "The game was a draw, because nobody could draw or play."),
    ],
)
def test_everyone_may_be_dismissed(reason, result):
    rule = rule_at("after_deal", lambda self, table, moment: table.dismiss(table.active, reason))
    game = QuickyGame(rules=QuickyRules(house_rules=[rule]))
    assert (describe(game.outcome), game.view(0).next_player) == (result, 0)
    check_position(game, random.Random(0))


def test_a_win_at_the_round_limit_is_told_in_a_sentence():
    told = describe(kit.won_by([0], 2, Reason.ROUND_LIMIT))
    assert told == "Seat 0 won, because the round limit was reached."


DISCARDS = "4d 5c 6s 3c 7h"


def recycling(pieces, bottom):
    def recycle(self, table, moment):
        cards = table.shuffled(table.cards(Place.DISCARD_PILE))
        for piece in cards if pieces else [cards]:
            table.move(piece, Place.DISCARD_PILE, Place.DRAW_PILE, bottom=bottom)

    return QuickyRules(house_rules=[rule_at("after_deal", recycle)])


@pytest.mark.parametrize("bottom", [False, True])
@pytest.mark.parametrize("pieces", [False, True])
def test_nobody_learns_the_order_of_cards_that_are_shuffled_out_of_sight(pieces, bottom):
    cards = {"draw_pile": "9c", "discard_pile": DISCARDS, "rules": recycling(pieces, bottom)}
    games = [QuickyGame.from_hands(["Ac", "Qd"], seed=seed, **cards) for seed in range(6)]
    assert len({game._now.state.draw_pile for game in games}) > 1
    assert len({repr(game.events(0)) for game in games}) == 1
    game, memory = games[0], Memory()
    memory.observe(game.events(0))
    assert memory.cards(Place.DRAW_PILE) == (None,) * 6
    guesses = [QuickyGame.from_view(game.view(0), seed, memory=memory) for seed in range(6)]
    mixed = {guess._now.state.draw_pile[bottom:][:5] for guess in guesses}
    assert len(mixed) > 1
    assert mixed <= set(permutations(parse_cards(DISCARDS)))
    check_game(lambda seed: games[seed], games=2, actions=30)
    check_memory_is_true(game)


@pytest.mark.parametrize(
    ("source", "cards", "bottom", "pile", "told"),
    [
        (Place.hand(0), "9c 4d", True, "3s 4s 9c 4d", "to the bottom of the draw pile."),
        (Place.DRAW_PILE, "3s", True, "4s 3s", "to the bottom of the draw pile."),
        (Place.DRAW_PILE, "4s 3s", False, "4s 3s", "2 cards were moved in the draw pile."),
    ],
)
def test_cards_may_go_under_a_pile_and_the_log_says_so(source, cards, bottom, pile, told):
    def move(self, table, moment):
        table.move(cards, source, Place.DRAW_PILE, bottom=bottom)

    rules = [rule_at("after_deal", move)]
    game = quicky_table("9c 4d Ah", "5c", draw_pile="3s 4s", house_rules=rules)
    (event,) = [each for each in game.events(0) if isinstance(each, quicky.Moved)]
    assert format_cards(game._now.state.draw_pile) == pile
    assert (describe(event).endswith(told), game.transfers(event)[0].bottom) == (True, bottom)
    check_memory_is_true(game)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"choices": lambda *_: [Nod()]}, "gave a choice whose class is not among its actions"),
        ({"choices": lambda *_: None, "actions": (Nod,)}, "returned nothing from choices"),
    ],
)
def test_a_fault_in_choices_is_named_by_the_error_itself(members, cause):
    rule = rule_at("after_deal", lambda self, table, moment: table.ask(0), **members)
    with pytest.raises(HookError, match=f"^House rule 'own' {cause}"):
        QuickyGame(rules=QuickyRules(house_rules=[rule]))


def test_every_announcement_of_the_shipped_rules_has_a_code_that_the_manual_lists():
    page = (ROOT / "docs/rules/house-rules.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `(\w+)` \| `([a-z_]+)` \|", page, re.MULTILINE))
    said = set()
    for seed in range(400):
        rng = random.Random(seed)
        game = mixed_game(rng)
        while not game.is_over and len(game.history) < 40:
            game.apply(*random_move(game, rng))
        said.update((e.rule, e.code) for e in game.events(None) if isinstance(e, quicky.Announced))
    shipped = {(rule, code) for rule, code in said if rule in [cls.name for cls in SHIPPED]}
    assert shipped == listed - {("jokers", "joker_safe"), ("jokers", "only_jokers")}
    for cards, code in [(("Jk", "3c"), "joker_safe"), (("Jk", "Jk"), "only_jokers")]:
        game = quash_table(f"{cards[0]} 9c", f"{cards[1]} 9d", house_rules=[SHIPPED[6]()])
        lay(game, *cards)
        assert code in [to_data(event).get("code") for event in game.events(None)]
        assert ("jokers", code) in listed
