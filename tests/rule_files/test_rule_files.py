import json
import re

import attrs
import pytest
from hand_limit import HandLimit
from hypothesis import given
from hypothesis import strategies as st

from quickquash import (
    Pattern,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    RulesError,
    read_rules,
    to_data,
    write_rules,
)
from quickquash.house_rules import SHIPPED, Jokers, PenaltyCards, ScoreCardsLeft, Teams, War
from tests.support import strategies
from tests.support.hooks import HOOKS

FILE = """\
game = "quicky"
decks = 2
wilds = ["K", "2", "Js"]  # and the jokers
plays_per_turn = "unlimited"
on_failure = "eliminate"

[[patterns]]
name = "tractor"
groups = [2, 2, 2]
consecutive = true

[[house_rules]]
name = "penalty_cards"
count = 4
"""
RULES = QuickyRules(
    decks=2,
    wilds="Kc Kd Kh Ks 2c 2d 2h 2s Js",
    plays_per_turn=None,
    on_failure="eliminate",
    patterns=[Pattern("tractor", (2, 2, 2), consecutive=True)],
    house_rules=[PenaltyCards(4)],
)
WILDS = '["K", "2", "Js"]'


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        "\ufeff" + FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.upper().replace("TRACTOR", "tractor"),
        FILE.replace("_", "-"),
        FILE.replace("penalty_cards", " Penalty Cards ").replace("true", "True"),
        FILE.replace(" = ", "\u00a0=\u00a0").replace('"quicky"', "“Quicky”"),
        FILE.replace(WILDS, '"K 2 Js"'),
        FILE.replace(WILDS, '"kings, twos and the jack of spades"'),
        FILE.replace(WILDS, '["k", 2, "J♠", "jokers"]'),
        FILE.replace("[2, 2, 2]", '"2 2 2"').replace("= 4", '= "4"').replace("true", '"yes"'),
        FILE.replace("[[", "[").replace("]]", "]"),
        FILE.replace('[[house_rules]]\nname = "penalty_cards"', "[house_rules.penalty_cards]"),
        f"```toml\n{FILE}```".replace("quicky", "ｑｕｉｃｋｙ").replace("= 4", "= 4.0"),
        "// Ours\n" + write_rules(RULES, "json").replace("\n}", ",\n}"),
        write_rules(RULES),
        write_rules(RULES, "json"),
        write_rules(RULES, comments=True),
        json.dumps(to_data(RULES)),
    ],
    ids=range(21),
)
def test_a_file_as_people_type_it_reads_the_same(text):
    assert read_rules(text) == RULES


def test_rules_may_be_just_named_and_the_game_may_be_the_callers():
    rules = QuashRules(suit_order="shdc", house_rules=[War(), Jokers()])
    for names in ('["war", "Jokers"]', '"war, jokers"', '"war jokers"'):
        assert read_rules(f'suit-order = "SHDC"\nhouse_rules = {names}', QuashGame) == rules
    assert read_rules('kinds = "Two pair"', QuickyGame).kinds == {"two_pair"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("decks", "dekcs", "no option 'dekcs'. Did you mean 'decks'"),
        ("count", "cuont", "'penalty_cards' has no option 'cuont'. Did you mean 'count'"),
        ("count = 4", "wrap_runs = false", "options go above"),
        ("penalty_cards", "penalty_card", "Did you mean 'penalty_cards'"),
        ('name = "penalty_cards"', "", "needs a name"),
        ('"penalty_cards"\ncount = 4', '"war"', "'war' is for quash"),
        ("decks = 2", "pass_left = true", "is a house rule, not an option"),
        ("eliminate", "eliminated", "Did you mean 'eliminate'"),
        ("groups", "group", "Did you mean 'groups'"),
        ('"quicky"', '"quickie"', "Did you mean 'quicky'"),
        ('game = "quicky"', "", "naming its game"),
        ("decks = 2", "decks = 2\nDecks = 3", "'decks' twice"),
        ("decks = 2", "decks = 2.5", "decks.*whole number"),
        ("decks = 2", "decks = 99", "from 1 to 8"),
        ("decks = 2", "decks 2", "not valid TOML.*line 2"),
        ("decks = 2", "decks = " + "[" * 99, "nested too deeply"),
        ("decks = 2", 'after_play = "mine/1"', "this needs the hook 'mine/1'"),
        ("count = 4", "count = 0", "count must be"),
        ('"Js"', '"Jx"', "wilds must be cards or ranks.*'Jx'"),
        ('"Js"', "true", "wilds must be cards or ranks"),
    ],
)
def test_a_mistake_is_named(old, new, cause):
    with pytest.raises(RulesError, match=cause):
        read_rules(FILE.replace(old, new))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((FILE, QuashGame), "for quicky, not for quash"),
        ((FILE, "quicky"), "game must be a class such as"),
        ((None,), "text of a file"),
        ((b"\n\xe9",), "not UTF-8, at line 2"),
        ((" " * 100_001,), "at most 100,000"),
    ],
    ids=range(5),
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(RulesError, match=cause):
        read_rules(*arguments)


def test_your_own_rule_is_handed_in():
    text = write_rules(QuickyRules(house_rules=[HandLimit(8)]))
    assert read_rules(text, house_rules=[HandLimit]).house_rules == (HandLimit(8),)
    with pytest.raises(RulesError, match="If it is your own"):
        read_rules(text)


@given(
    strategies.quash_rules | strategies.quicky_options(),
    st.sampled_from(["toml", "json"]),
    st.booleans(),
)
def test_any_rules_read_back(rules, form, comments):
    rules = attrs.evolve(rules, house_rules=[Teams([[1], [0, 2]]), ScoreCardsLeft({"10": 3})])
    assert read_rules(write_rules(rules, form, comments=comments), hooks=HOOKS) == rules


@pytest.mark.parametrize("standard", [QuashRules(), QuickyRules()])
def test_the_commented_file_has_every_option_and_rule_and_each_can_be_switched_on(standard):
    text = write_rules(standard, comments=True)
    assert read_rules(text) == standard
    assert "`" not in text  # The notes come from docstrings, whose markup must not show.
    options = set(to_data(standard)) - {"type", "judge", "after_play", "patterns", "house_rules"}
    assert all(re.search(f"^## .*\n#{option} = ", text, re.MULTILINE) for option in options)
    switched_on = [
        read_rules(text.replace(block, re.sub("^#(?!#)", "", block, flags=re.MULTILINE)))
        for block in text.split("\n\n")
    ]
    game = to_data(standard)["type"].removesuffix("_rules")
    assert {rule for rules in switched_on for rule in rules.house_rules} == {
        rule() for rule in SHIPPED if rule.game in (None, game)
    }


@pytest.mark.parametrize(
    ("word", "value"), [("yes", True), ("On", True), ("no", False), ("OFF", False)]
)
def test_a_word_for_true_or_false_has_its_own_meaning(word, value):
    text = f'two_beats_ace = "{word}"\nwrap_straights = "{word}"'
    assert read_rules(text, QuashGame) == QuashRules(two_beats_ace=value, wrap_straights=value)


@pytest.mark.parametrize("ten", ["10", "T", "0", "tens"])
def test_each_spelling_of_a_rank_is_read(ten):
    assert read_rules(f'wilds = "{ten}"', QuickyGame) == QuickyRules(wilds="Tc Td Th Ts")
