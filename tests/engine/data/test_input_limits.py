"""Small inputs that could cost a great deal. Work is counted, and never timed."""

import json
import re
import tracemalloc
import unicodedata
from contextlib import suppress

import attrs
import pytest

from quickquash import (
    CardError,
    Pattern,
    QuashGame,
    QuickquashError,
    QuickyGame,
    QuickyRules,
    RecordError,
    RulesError,
    from_data,
    load,
    parse_cards,
    read_rules,
    to_data,
)
from quickquash.engine.saves import document as saves
from tests.support.edits import changed

MARKS = "a" + "\u0301" * 4000 + "\u0316" * 4000


def saved_with(game, path, value):
    return json.dumps(changed(json.loads(game.to_json()), path, value))


def past_with_marks():
    said = {"type": "announced", "rule": "r", "text": MARKS, "players": []}
    return saved_with(QuashGame(), ["past"], [said])


@pytest.mark.parametrize(
    "read",
    [
        lambda: load(saved_with(QuashGame(), ["rules", "judge"], MARKS)),
        lambda: load(past_with_marks()),
        lambda: parse_cards("\u0f73" * 10_000),
        lambda: QuickyGame().parse_command(MARKS),
        lambda: read_rules(json.dumps({"game": "quash", MARKS: 1})),
        lambda: Pattern(MARKS, [2]),
    ],
    ids=range(6),
)
def test_no_long_run_of_marks_is_normalized(read, monkeypatch):
    lengths, normalize = [0], unicodedata.normalize

    def counting(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", counting)
    monkeypatch.setattr(saves, "normalize", counting)
    with pytest.raises(QuickquashError):
        read()
    assert max(lengths) <= 100


@pytest.mark.parametrize("field", ["skipped", "passed", "active"])
def test_a_list_of_seats_names_each_once(field):
    with pytest.raises(RecordError, match=f"{field} must be seats"):
        load(saved_with(QuickyGame(), ["start", field], [1] * 65_000))


def test_unreadable_text_is_not_compiled(monkeypatch):
    patterns, real = [], re._compile
    monkeypatch.setattr(
        re, "_compile", lambda text, flags: patterns.append(str(text)) or real(text, flags)
    )
    for read in (parse_cards, QuickyGame().parse_command):
        with suppress(CardError, RecordError):
            read("7h " + "zq" * 2000)
    assert [pattern for pattern in patterns if "zqzq" in pattern] == []


@pytest.mark.parametrize("text", ["a = " + "{b = " * 33, "a." * 33 + "a = 1", '{"a":' * 33])
def test_nesting_is_refused_past_a_stated_depth(text):
    with pytest.raises(RulesError, match="over 32 levels"):
        read_rules(text)


def test_brackets_in_text_and_comments_are_no_nesting():
    name = "[" * 40
    rules = read_rules(f'# {name}\n[[patterns]]\nname = "{name}"\ngroups = [2]', QuickyGame)
    assert load(QuickyGame(rules=rules).to_json()).rules.patterns[0].name == name


def test_a_view_with_absurd_sizes_allocates_nothing():
    for game in (QuashGame(), QuickyGame()):
        with pytest.raises(RecordError, match="cards"):
            from_data(changed(to_data(game.view(0)), ["hand_sizes", 1], 10**14), type(game))


def test_a_new_saves_digest_does_not_depend_on_the_unicode_version(monkeypatch):
    save = QuickyGame(rules=QuickyRules(patterns=[Pattern("a\u0897\u0316", [2])])).to_json()
    monkeypatch.setattr(saves, "normalize", lambda form, text: text[::-1])
    assert load(save).rules.patterns


def test_a_long_list_of_wilds_is_read_or_refused_at_once():
    assert read_rules(f'wilds = "{"K " * 4_000}"', QuickyGame) == QuickyRules(wilds="K")
    with pytest.raises(RulesError, match="at most 10,000 characters"):
        read_rules(f'wilds = "{"K " * 49_000}"', QuickyGame)


def test_huge_counts_are_refused_without_being_built():
    game = QuickyGame(seed=0)
    started, *dealt = game.events(0)
    view = to_data(game.view(0)) | {"hand_sizes": [7] * 1_000_000}
    tracemalloc.start()
    with pytest.raises(RulesError):
        QuickyGame.from_events([attrs.evolve(started, draw_pile_size=10**8), *dealt])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.reset_peak()
    with pytest.raises(RecordError):
        from_data(view, QuickyGame)
    peaks = peak, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert max(peaks) < 30_000_000, peaks
