"""What gin rummy, Big Two and President borrow."""

import random
from itertools import chain

import pytest

from quickquash import (
    CardError,
    ComboRules,
    Pattern,
    QuickyGame,
    QuickyRules,
    Rank,
    RulesError,
    WorkLimitError,
    best_partition,
    find_combos,
    format_cards,
    from_data,
    is_combo,
    is_wild,
    parse_cards,
    placings,
    plan_going_out,
    recognize,
    sort_cards,
    standard_deck,
    to_data,
)
from quickquash.combos import uneven_groups as uneven

BIG_TWO = "3456789TJQKA2"
PLAIN = ComboRules(wilds=(), patterns=[Pattern("single", [1])])


@pytest.mark.parametrize(("ace", "low", "high"), [("low", 1, 0), ("high", 0, 1), ("either", 1, 1)])
def test_where_the_ace_stands(ace, low, high):
    rules = ComboRules(wilds=(), wrap_runs=False, ace=ace)
    assert (is_combo("Ac 2d 3h 4s 5c", rules), is_combo("Tc Jd Qh Ks Ac", rules)) == (low, high)


def test_distinct_groups_a_longest_flush_and_single_cards():
    two_pair = ComboRules(kinds=(), patterns=[Pattern("two_pair", [2, 2], distinct=True)])
    assert (is_combo("7c 7d 7h 7s", two_pair), is_combo("7c 7d Kh Ks", two_pair)) == (False, True)
    assert not is_combo("3h 4h 6h 7h 9h Qh", ComboRules(max_flush=5))
    assert len(plan_going_out("3c 5d 9h", 3, PLAIN)) == 3
    assert (
        len(plan_going_out("7c 7d 7h 7s Jk", rules=ComboRules(kinds=["quadruple"]))),
        plan_going_out("Jk", steals=False),
    ) == (2, None)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ComboRules(ace="low"), "turn wrap_runs off"),
        (lambda: ComboRules(max_flush=4), "less than min_flush"),
        (lambda: Pattern("p", [1] * 14, distinct=True), "at most 13"),
        (lambda: standard_deck(ranks="789X"), "ranks must be letters"),
        (lambda: sort_cards("2c", ranks="789"), "leaves out '2'"),
        (lambda: sort_cards("2c", by="colour"), "'rank' or 'suit'"),
        (lambda: recognize("7c 7d").strength(suits="ccdd"), "once each"),
        (lambda: best_partition("2c", cost=lambda card: -1), "from 0"),
        (lambda: best_partition("2c", cost=lambda card: None), "gave None for 2c"),
        (lambda: best_partition("2c", cost=lambda card: "3"), "gave '3' for 2c"),
    ],
)
def test_an_invalid_argument_is_named_in_the_error(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


@pytest.mark.parametrize(
    "rising",
    [["3d", "3s", "As", "2d"], ["9c 9h", "9d 9s", "2c 2d"], ["3c 4d 5h 6s 7d", "3d 4d 5h 6s 7s"]],
)
def test_strength_in_big_two(rising):
    keys = [recognize(cards, PLAIN).strength(BIG_TWO, suits="dchs") for cards in rising]
    assert keys == sorted(set(keys))


def test_a_consecutive_pattern_goes_by_its_last_group_even_from_json():
    rules = ComboRules(wilds=(), patterns=[Pattern("tractor", [2, 2], consecutive=True)])
    low, high = (recognize(cards, rules) for cards in ("Ac Ad 2c 2d", "3c 3d 4c 4d"))
    assert from_data(to_data(low), QuickyGame).strength() < high.strength()


def test_every_placing_of_the_wilds():
    assert [combo.strength() for combo in placings("Jk 5h 6d 7c 8s")] == [(6,), (7,)]
    houses = {format_cards(combo) for combo in placings("7c 7d 9c 9d Jk")}
    assert houses == {"7c 7d Jk 9c 9d", "9c 9d Jk 7c 7d"}
    assert placings("7c 9d") == ()


def test_a_partition_stops_at_its_work_limit():
    with pytest.raises(WorkLimitError, match="50 combos"):
        best_partition(standard_deck(), work_limit=50)


def points(card):
    return card.rank or 25


@pytest.mark.parametrize("size", [20, 25, 30])
@pytest.mark.parametrize("wilds", [0, 1, 2, 6])
def test_a_large_hand_is_partitioned_well_within_the_work_limit(size, wilds):
    rng, deck = random.Random(size), standard_deck(jokers=2)
    for _ in range(5):
        hand = rng.sample([card for card in deck if is_wild(card)], wilds)
        hand += rng.sample([card for card in deck if not is_wild(card)], size - wilds)
        best = best_partition(hand, cost=points, work_limit=250_000)
        assert all(map(is_combo, best.combos))
        assert sorted([*best.rest, *chain(*best.combos)]) == sorted(hand)


def test_a_card_that_can_be_placed_in_only_one_way_is_found_early():
    hand = "Ac Ad Ah As 2s 3c 3d 3h 3s 4d 4h 5c 5d 6c 6d 6h 7c 7d 7h 7s 8d 8h 9d Tc Th Jd Qs"
    assert best_partition(hand, cost=points, work_limit=100_000).cost == 0


@pytest.mark.parametrize(
    ("hand", "rules"),
    [
        ("3c 4d 5h 6s 7c 8d 9h Ts Jc", None),
        ("3c 4d 5h 6s 7c 8d 9h Ts Jc Qd", None),
        ("Ah 3h 4h 6h 7h 8h 9h Th Qh", ComboRules(kinds=["flush"])),
        ("3c 4d 5h 6s Jk Kc Kd Kh Ks 2c", ComboRules(kinds=["run"], min_naturals=4)),
        ("7c 7d 7h 9c 9d", ComboRules(kinds=["pair", "full_house"])),
        ("7c 7d 7h 7s 9c 9d 9h", ComboRules(kinds=["triple", "fuller_house"])),
    ],
)
def test_a_long_combo_is_left_untried_only_if_shorter_ones_do_as_well(hand, rules):
    assert best_partition(hand, rules).rest == ()


def test_a_pattern_of_many_sizes_takes_little_work(monkeypatch):
    tried, ways = [], uneven._ways
    monkeypatch.setattr(uneven, "_ways", lambda *given: tried.append(1) or ways(*given))
    rules = QuickyRules(
        decks=2, kinds=(), wilds=(), patterns=[Pattern("p", (2, 3, 4, 5) + (7,) * 9)]
    )
    hand = [card for card in standard_deck() * 2 if card.suit != "clubs"] + [*standard_deck()[::4]]
    assert len(find_combos(hand, rules).additions()) == 52
    assert 0 < len(tried) <= 13 * 52


def test_sorting_and_short_decks():
    assert (
        format_cards(sort_cards("Jk 2d As 3s 3d", ranks=BIG_TWO, suits="♠♥♦♣")) == "3s 3d As 2d Jk"
    )
    assert format_cards(sort_cards("Jk 2d As 3d", "suit")) == "2d 3d As Jk"
    assert len(standard_deck(2, ranks="7 8 9 10 j q k a")) == 34


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("ACE OF SPADES (As)", "As"),
        ("TREY OF CLUBS (3c), As (ace of spades)", "3c As"),
        ("As (As) Kd (2c)", "As As Kd 2c"),
        ("0H X1 X2 10H BJ RJ", "Th Jk Jk Th Jk Jk"),
        ("[T\x1b[31m♦\x1b[0m] , [A♠]", "Td As"),
    ],
)
def test_other_libraries_card_text(text, cards):
    assert format_cards(parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Аs", "U.0410, cyrillic capital letter a"),
        ("7x", "'x' is no suit"),
        ("Zh", "'z' is no rank"),
    ],
)
def test_a_refusal_names_the_character_at_fault(text, cause):
    with pytest.raises(CardError, match=cause):
        parse_cards(text)


def test_a_placing_does_not_hold_a_wild_to_its_printed_rank():
    (placing,) = placings("2c Jk")
    assert placing.strength() == recognize("Ac Ad").strength()


def test_a_wild_is_not_placed_on_a_rank_that_a_short_deck_lacks():
    best = max(placings("Jk 7h 8d 9c Ts"), key=lambda combo: combo.strength("789TJQKA"))
    assert best.stands_for[-1].rank is Rank.JACK
