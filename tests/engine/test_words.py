"""What players are told."""

import pickle

import attrs
import pytest
from crazy_eights import CrazyEights
from jump_in import Jump, JumpIn

from quickquash import (
    Card,
    CardError,
    ComboRules,
    IllegalActionError,
    Pattern,
    QuashGame,
    QuashRules,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    RulesError,
    describe,
    describe_rules,
    explain,
    format_cards,
    from_data,
    kit,
    quash,
    quicky,
    recognize,
    to_data,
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
        (QuashRules(wrap_straights=True, max_rounds=None), ["K-A-2-3"], ["is a draw"]),
        (QuashRules(house_rules=[rules.Jokers(3)]), ["Jokers: The deck has 3 jokers."], []),
        (QuickyRules(), ["jokers, twos, kings, Jh and Js", "within two turns", "a flush (5"], []),
        (QuickyRules(wilds=(), jokers=0, kinds=["pair"]), ["No card is wild"], ["flush"]),
        (QuickyRules(plays_per_turn=None, after_play=MAYHEM), ["as often as", "mayhem/1"], []),
        (QuickyRules(house_rules=[rules.NoDeclarations()]), ["Nobody is asked"], ["you say yes"]),
        (QuickyRules(house_rules=[rules.PenaltyCards()]), ["you draw 3 cards"], ["you lose"]),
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
    assert "Will you go out (empty your hand) within two turns?" in describe(QuickyGame().view(0))
    game = quicky_table("Ks 9c 5d", "4c 4d", say="ny")
    assert describe(game.view(0)) == (
        "You may play a combo, steal with a wild or draw. "
        "You said no, so you lose if you empty your hand this turn or the next."
    )
    assert describe(game.view(1), NAMES) == "Waiting for Ana."
    do(game, "steal Ks")
    assert "from Bo. You may keep it or discard it." in describe(game.view(0), NAMES)
    do(game, "keep; draw")
    assert describe(game.view(0)).startswith("You may end your turn.")
    do(game, "end; draw; end; draw; end")
    assert describe(game.view(1)).endswith("unless you empty your hand this turn.")
    game.forfeit(1)
    assert describe(game.view(1), NAMES) == "Ana won, because Bo gave up."


def test_a_quash_seat_is_told_what_is_possible_and_what_is_at_stake():
    game = quash_table("9h 3c 4c 5c 6c", "7h", "8h 8d")
    assert describe(game.view(1)).startswith("You may lay a card face down. Whoever loses")
    game.apply(0, quash.Lay("9h"))
    game.forfeit(2)
    assert describe(game.view(0), NAMES) == (
        "Your card is down. Waiting for Bo. You may still discard 3c 4c 5c 6c. "
        "Bo has only one card left."
    )
    assert describe(game.view(2), NAMES) == "Your part in this game is over. Waiting for Bo."


def test_a_house_rules_question_and_another_games_turn_are_put_in_words():
    game = QuickyGame(rules=QuickyRules(house_rules=[rules.PassLeft(2)]))
    assert describe(game.view(1)) == "Choose 2 cards to pass to Seat 0."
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
    assert describe(revealed).endswith(f"showed {cards.split()[-1].replace('Jk', 'a joker')}.{why}")


@pytest.mark.parametrize("ace", ["As", "Ah", "Ad", "Ac"])
def test_our_sentences_always_get_the_readers_symbols(ace):
    game, symbol = quicky_table(f"{ace} 3h 7c 9d", "4c"), Card(ace).symbol
    quash_game = QuashGame.from_decks([f"{ace} 3h 7c 9d", "4c"])
    errors = [game.check(0, action) for action in (quicky.Steal(ace, 1), quicky.Play(ace))]
    errors += [quash_game.check(0, quash.Discard(f"{ace} 3h 7c 9d"))]
    errors += [quash_game.check(1, quash.Lay(ace)), game.check(0, quicky.Play(f"{ace} 3h"))]
    for error in errors:
        told = describe(error, symbols=True)
        assert (symbol in told, ace in told, ace in str(error)) == (True, False, True)
        for twin in (pickle.loads(pickle.dumps(error)), from_data(to_data(error), QuickyGame)):
            assert describe(twin, symbols=True) == told
    assert told.startswith(f"{symbol} 3♥ is not a combo: with an ace in place of 3♥ it")


@pytest.mark.parametrize(
    "text", ["Ad hoc rules.", "An Ad hoc rule.", "Ah! As is usual.", "Ah, well.", "Do As You Like"]
)
def test_ordinary_english_is_left_alone(text):
    assert describe(quicky.Announced(rule="mine", text=text, players=()), symbols=True) == text


@pytest.mark.parametrize("write", [format_cards, explain, describe, describe_rules])
def test_symbols_must_be_a_truth_value(write):
    value = {describe: quicky.Draw(), describe_rules: QuickyRules()}.get(write, "7h 7s")
    with pytest.raises(RulesError, match="symbols must be True or False, not 'no'"):
        write(value, symbols="no")


def test_a_warning_wants_an_action_and_not_its_text():
    view = quicky_table("9s 9h", "4c").view(0)
    with pytest.raises(IllegalActionError) as caught:
        view.warning("play 9s 9h")
    assert caught.value.args == view.check("play 9s 9h").args
    assert view.warning(quicky.Play("9s 9h"))


def test_a_wrong_selection_for_an_action_out_of_turn_is_not_blamed_on_the_turn():
    game = quicky_table("9s 9h 4c", "9c Ks 7c", house_rules=[JumpIn()])
    do(game, "play 9s 9h")
    error = game.check(1, Jump("9c Ks"))
    assert describe(error, symbols=True) == "You cannot jump in with 9♣ K♠ now."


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
        ("3c 4d 5h 6c 7d 8h", ["flush"], "with three clubs in place of 4d 5h 7d 8h"),
    ],
)
def test_explanations_read_well(cards, kinds, words):
    assert words in explain(cards, ComboRules(kinds=kinds))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (quicky.Steal("Jk", 1), "Steal from Bo with a joker"),
        (quash.Lay("Td"), "Lay 10♦"),
        (recognize("7h Jk"), "A pair: 7♥ and a joker"),
        (kit.won_by([0, 1, 2], 4, "on points"), "Ana, Bo and Cy won on points."),
        (
            quicky_table("Ks", "4c").check(0, quicky.Steal("Ks", 0)),
            "Only an opponent in the game can be robbed, not Ana.",
        ),
        (CardError("Type 'seat 1' for seat 1, not seat 7."), "Type 'seat 1' for Bo, not seat 7."),
    ],
    ids=range(6),
)
def test_actions_combos_outcomes_and_errors_are_described_with_names(value, text):
    assert describe(value, NAMES, symbols=True) == text


def narration(game):
    return " ".join(describe(event, [*NAMES, "Di"]) for event in game.events(0))


def test_a_blocked_steal_is_worded_for_each_party():
    game = quicky_table("Ks 9c", "2h 4c", house_rules=[rules.BlockSteals()])
    do(game, "steal Ks")
    assert describe(game.view(1), NAMES).startswith("Ana is trying to steal a card from you.")
    assert narration(game).endswith("Ana tried to steal from Bo. A wild can block that.")
    assert "4c is not wild" in str(game.check(1, rules.BlockSteal("4c")))


def test_teams_are_named_in_the_rules_the_prompt_and_the_result():
    game = quicky_table("9c 9d", "4c", "5c", "6c", say="ynnn", house_rules=[rules.Teams()])
    assert "Ana and Cy against Bo and Seat 3." in describe_rules(game.rules, NAMES)
    assert describe(game.view(0), NAMES).endswith("Your partner is Cy.")
    do(game, "9c 9d")
    assert "Ana and Cy won as a team." in narration(game)


def test_the_player_in_first_place_is_told_so():
    game = quicky_table("9c 9d", "4c", "5c", say="ynn", house_rules=[rules.PlayOn()])
    do(game, "9c 9d")
    assert describe(game.view(0), NAMES).endswith("Waiting for Bo. You took first place.")


@pytest.mark.parametrize(
    ("decks", "explanation"),
    [
        (["4c 9c", "4d 9d", "4h 9h"], "Ana, Bo and Cy tied for the losing card, so it is war"),
        (["4c 9c", "4d"], "so suits settled this tie"),
        (["9c 3c", "9d 3d", "4h 3h"], "not for the losing card, so there was no war"),
        (["Jk 3c", "Jk 3d"], "Only jokers were shown"),
        (["Jk 3c", "Ad 3d"], "A joker is safe"),
    ],
)
def test_wars_ties_and_jokers_are_explained(decks, explanation):
    game = quash_table(*decks, house_rules=[rules.War(), rules.Jokers()])
    lay(game, *(deck.split()[0] for deck in decks))
    assert explanation in narration(game)


def test_scoring_with_no_special_cards_reads_well():
    assert rules.ScoreCardsLeft({}).describe().endswith("left: each card is worth 1.")


def test_a_quick_game_does_not_say_that_the_loser_takes_every_card():
    view = quash_table("2h 9c", "As 5d", loser_keeps_own_card=False).view(0)
    assert describe(view).endswith("takes the other cards.")


def test_a_partner_who_holds_cards_is_not_said_to_be_rid_of_them():
    assert describe(kit.won_by([0, 2], 4, "went_out")) == "Seat 0 and Seat 2 won together."


def test_a_score_cannot_be_taken_for_part_of_a_name():
    outcome = attrs.evolve(kit.won_by([0], 2, "went_out"), scores=(0, 16))
    assert describe(outcome, ["Ana", "Bot 2"]).endswith("Scores: 0 for Ana and 16 for Bot 2.")


def test_cards_far_from_any_combo_are_told_so():
    rules = ComboRules(kinds=["flush"], min_flush=9)
    assert "holds none, and is more than 4 cards short of one" in explain("3c 4d 5h", rules)
