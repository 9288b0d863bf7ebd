"""Every rule with every other, and the two from examples/, under check_game and the bots."""

import random
from itertools import combinations

import attrs
import pytest
from hand_limit import DiscardDown, HandLimit
from tribute import Tribute

from quickquash import QuashGame, QuickyGame, RulesError, quicky, standard_deck
from quickquash.bots import GreedyBot, RandomBot, SearchBot, simulate
from quickquash.house_rules import SHIPPED, NoDeclarations, PenaltyCards, PlayOn, Teams, War
from quickquash.testing import check_game
from tests.support.tables import advance, do, hand, lay, quash_table, quicky_table

BARRED = [{Teams, PlayOn}, {NoDeclarations, PenaltyCards}]
GAMES = {"quash": QuashGame, "quicky": QuickyGame}


def classes(game):
    return [rule for rule in (*SHIPPED, HandLimit, Tribute) if rule.game in (None, game)]


def rules_with(game, rules, **options):
    rules = [HandLimit(4) if rule is HandLimit else rule() for rule in rules]
    return attrs.evolve(GAMES[game].definition.default_rules, house_rules=rules, **options)


def small_game(game, rules, seed):
    """With few cards and few ranks, ties, empty piles and endings come soon."""
    rng = random.Random(seed)
    players = 4 if Teams in rules else rng.randint(2, 4)
    deck = [card for card in standard_deck() if card.rank in (1, 2, 3, 4, 5, 13)]
    rng.shuffle(deck)
    piles = [deck[seat * 5 : seat * 5 + rng.randint(2, 5)] for seat in range(players)]
    if game == "quash":
        options = rules_with(game, rules, max_rounds=15, loser_keeps_own_card=seed % 3 > 0)
        for pile, joker in zip(piles, QuashGame.definition.deck(options)[52:], strict=False):
            pile.append(joker)
        return QuashGame.from_decks(piles, seed=seed, rules=options)
    options = rules_with(game, rules, on_failure=rng.choice(["end_game", "eliminate"]))
    return QuickyGame.from_hands(piles, draw_pile=deck[20:], seed=seed, rules=options)


PAIRS = [
    pytest.param(game, pair, id=f"{game}-{pair[0].name}-{pair[1].name}")
    for game in GAMES
    for pair in combinations(classes(game), 2)
    if set(pair) not in BARRED
]


@pytest.mark.filterwarnings("ignore:check_game never ran")  # These games are very short.
@pytest.mark.parametrize(("game", "pair"), PAIRS)
def test_every_pair_passes_check_game_in_both_orders(game, pair):
    played = []
    for order in (pair, pair[::-1]):
        check_game(
            lambda s, o=order: played.append(small_game(game, o, s)) or played[-1],
            games=2,
            actions=25,
        )
    assert [each.to_json() for each in played[:2]] == [each.to_json() for each in played[2:]]


def most_rules(game):
    left_out = [(Teams, NoDeclarations), (PlayOn, PenaltyCards)]
    return [[rule for rule in classes(game) if rule not in out] for out in left_out]


ALL_AT_ONCE = [(game, rules) for game in GAMES for rules in most_rules(game)]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules"), [*PAIRS, *ALL_AT_ONCE])
def test_every_combination_passes_check_game_over_many_whole_games(game, rules):
    check_game(lambda seed: small_game(game, rules, seed), games=12, actions=100)


@pytest.mark.parametrize(("game", "rules"), ALL_AT_ONCE)
def test_all_at_once_pass_check_game_from_a_full_deal_and_from_a_view(game, rules):
    def new_game(seed):
        dealt = GAMES[game](4, seed=seed, rules=rules_with(game, rules))
        return dealt.from_view(advance(dealt, random.Random(seed), 9).view(1), 0) if seed else dealt

    check_game(new_game, games=2, actions=40)


@pytest.mark.parametrize(("game", "rules"), ALL_AT_ONCE)
def test_every_bot_plays_under_all_rules_at_once(game, rules):
    bots = [GreedyBot, lambda seed: SearchBot(seed, playouts=2), RandomBot, GreedyBot]
    report = simulate(GAMES[game], bots, 2, rules=rules_with(game, rules, max_rounds=12))
    assert sum(report.reasons.values()) == 2


@pytest.mark.parametrize("pair", BARRED)
def test_two_mixes_are_refused(pair):
    with pytest.raises(RulesError, match="do not mix") as caught:
        rules_with("quicky", pair)
    assert all(rule.name in str(caught.value) for rule in pair)


@pytest.mark.parametrize(("game", "rule"), [("quicky", War), ("quash", PenaltyCards)])
def test_a_rule_of_the_other_game_is_named(game, rule):
    with pytest.raises(RulesError, match=f"'{rule.name}' is for {rule.game}"):
        rules_with(game, [rule])


def test_a_hand_limit_never_lists_the_ways_to_choose(monkeypatch):
    deck = standard_deck()
    game = quicky_table(deck[:19], deck[19:21], draw_pile=deck[21:], house_rules=[HandLimit()])
    do(game, "draw; end")
    built, build = [], DiscardDown.__init__
    monkeypatch.setattr(DiscardDown, "__init__", lambda *args: built.append(build(*args)))
    legal = game.legal_actions(0)
    assert legal.types() == (DiscardDown,)
    assert len(legal.additions(deck[:9])) == 11
    assert legal.additions(deck[:10]) == ()
    events = game.apply(0, legal.sample(random.Random(0)))
    assert (len(game.view(0).hand), events[-1]) == (10, quicky.TurnStarted(player=1))
    assert len(built) < 10


def test_tribute_is_paid_only_when_the_war_is_decided():
    game = quash_table("7h 4c 9d", "7s Kd 3c 5h", "Qc Qd", house_rules=[Tribute(), War()])
    lay(game, "7h", "7s", "Qc")
    lay(game, "4c", "Kd")
    assert game.waiting_for == (1,)
    do(game, "give 3c")
    assert (hand(game, 0), hand(game, 1)) == ("3c 4c 7h 7s 9d Qc Kd", "5h")
    assert "3c" not in repr(game.events(2))
