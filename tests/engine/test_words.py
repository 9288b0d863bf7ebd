"""What players are told."""

import pytest
from crazy_eights import CrazyEights

from quickquash import (
    CardError,
    ComboRules,
    Pattern,
    QuashGame,
    QuashRules,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    describe,
    describe_rules,
    explain,
    quash,
    quicky,
)
from quickquash import house_rules as rules
from tests.support.hooks import HIGHEST_LOSES, MAYHEM
from tests.support.tables import do, lay, quash_table, quicky_table

NAMES = ["Ana", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        (QuashRules(), ["two beats an ace", "hearts are lowest", "1,000 rounds"], ["house rules"]),
        (QuashRules(two_beats_ace=False, suit_order="hdcs"), ["spades are lowest"], ["two beats"]),
        (QuashRules(judge=HIGHEST_LOSES), ["highest-loses/1"], ["lowest card"]),
        (QuashRules(wrap_straights=True, max_rounds=None), ["K-A-2-3"], ["draw"]),
        (QuashRules(house_rules=[rules.Jokers(3)]), ["Jokers: The deck has jokers (3)."], []),
        (QuickyRules(), ["jokers, twos, kings, Jh and Js", "within 2 turns", "a flush (5"], []),
        (QuickyRules(wilds=(), jokers=0, kinds=["pair"]), ["No card is wild"], ["flush"]),
        (QuickyRules(plays_per_turn=None, after_play=MAYHEM), ["as often as", "mayhem/1"], []),
        (QuickyRules(house_rules=[rules.NoDeclarations()]), ["Nobody declares"], ["After yes"]),
        (QuickyRules(house_rules=[rules.PenaltyCards()]), ["draws cards (3)"], ["you lose"]),
        (
            ComboRules(patterns=[Pattern("tractor", (2, 2), consecutive=True)]),
            ["tractor (2 + 2"],
            [],
        ),
        (CrazyEights().rules, ["play an eight"], []),
    ],
    ids=range(12),
)
def test_the_rules_in_force_are_the_ones_described(options, said, unsaid):
    text = describe_rules(options)
    assert [phrase for phrase in (*said, *unsaid) if phrase in text] == said


@pytest.mark.parametrize("value", [None, QuashRules, QuashGame().view(0), rules.War()])
def test_describe_rules_wants_rules(value):
    with pytest.raises(QuickquashError, match="takes a game's rules"):
        describe_rules(value)


def test_a_quicky_seat_is_told_only_what_is_possible_and_what_is_at_stake():
    assert "After no, you lose if your hand is empty" in describe(QuickyGame().view(0))
    game = quicky_table("Ks 9c 5d", "4c 4d", say="ny")
    assert describe(game.view(0)) == (
        "You may play a combo, steal with a wild or draw. "
        "You said no, so you lose if you go out before your turn 2 is over."
    )
    assert describe(game.view(1), NAMES) == "Waiting for Ana."
    do(game, "steal Ks")
    assert "from Bo. You may keep it or discard it." in describe(game.view(0), NAMES)
    do(game, "keep; draw")
    assert describe(game.view(0)).startswith("You may end your turn.")
    do(game, "end; draw; end; draw; end")
    assert describe(game.view(1)).endswith("unless you are out by the end of this turn.")
    game.forfeit(1)
    assert describe(game.view(1), NAMES) == "Ana won, because Bo forfeited."


def test_a_quash_seat_is_told_what_is_possible_and_what_is_at_stake():
    game = quash_table("9h 3c 4c 5c 6c", "7h", "8h 8d")
    assert describe(game.view(1)).startswith("You may lay a card face down. The round's loser")
    game.apply(0, quash.Lay("9h"))
    game.forfeit(2)
    assert describe(game.view(0), NAMES) == (
        "Your card is down. Waiting for Bo. You may still discard. Just one card is left for Bo."
    )
    assert describe(game.view(2), NAMES) == "You have left. Waiting for Bo."


def test_a_house_rules_question_and_another_games_turn_are_put_in_words():
    game = QuickyGame(rules=QuickyRules(house_rules=[rules.PassLeft(2)]))
    assert describe(game.view(1)).endswith("next seat. Your choice: pass cards (choose 2 cards).")
    assert describe(CrazyEights(seed=1).view(0)).endswith("draw.")
    assert describe(CrazyEights().view(1), NAMES) == "Waiting for Ana."


@pytest.mark.parametrize(
    ("cards", "options", "why"),
    [
        ("9c 4h", {}, ""),
        ("4c 4h 9d", {}, " 4h lost, because hearts rank below clubs."),
        ("2h As", {}, " As lost, because a two beats an ace."),
        ("2h As", {"two_beats_ace": False}, ""),
        ("2h As 6c 8d", {}, " 6c lost, because an ace and a two together are safe."),
        ("2h As Ad", {}, " Ad lost, because a two beats an ace, and diamonds rank below spades."),
        ("4c 4h", {"judge": HIGHEST_LOSES}, ""),
        (
            "4c 4h Jk",
            {"house_rules": [rules.Jokers()]},
            " 4h lost, because hearts rank below clubs.",
        ),
    ],
)
def test_a_round_says_why_its_card_lost(cards, options, why):
    game = quash_table(*cards.split(), **options)
    lay(game, *cards.split())
    (revealed,) = [event for event in game.events(0) if isinstance(event, quash.Revealed)]
    assert describe(revealed).endswith(f"showed {cards.split()[-1]}.{why}")


def test_symbols_replace_cards_and_nothing_else():
    game = quicky_table("Td Th As", "4c", patterns=[Pattern("lucky 7s", [2])])
    assert describe(game.check(0, quicky.Play("Td 9c")), symbols=True) == "You do not hold 9♣."
    assert describe(game.check(0, quicky.Play("As")), symbols=True).startswith("A♠ is not a combo")
    assert describe(do(game, "Td Th")[0], ["As"], symbols=True) == "As played a lucky 7s: 10♦ 10♥."
    assert explain("Td Ks", symbols=True) == "10♦ K♠ is a pair, with K♠ as a ten."
    assert "J♥ and J♠" in describe_rules(QuickyRules(), symbols=True)
    assert describe(CardError("As a rule, write 'Td' for Td."), symbols=True) == (
        "As a rule, write 'Td' for 10♦."
    )


@pytest.mark.parametrize(
    ("cards", "kinds", "words"),
    [
        ("3c 5d 7h", ["many_pair"], "3 cards short of three pairs"),
        ("3d 5d 9d", ["flush"], "(add two diamonds)"),
        ("6d", ["triple"], "(add two sixes)"),
        ("3c 4d 5h 6c 7d 8h", ["flush"], "holds none, and is more than 4 cards short of one"),
    ],
)
def test_explanations_read_well(cards, kinds, words):
    assert words in explain(cards, ComboRules(kinds=kinds))
