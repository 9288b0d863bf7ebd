"""The README, the manual and the docstrings say what the code does."""

import doctest
import importlib
import importlib.metadata
import json
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import attrs
import pytest
from sybil import Sybil
from sybil.parsers.myst import CodeBlockParser, PythonCodeBlockParser

import quickquash
from quickquash import ErrorCode, QuashGame, QuickyGame, bots, kit, quash, quicky
from quickquash.house_engine.events import PACKET
from quickquash.house_engine.moments import handler_name
from quickquash.house_rules import SHIPPED

MOMENTS = dict.fromkeys([*QuashGame.definition.moments, *QuickyGame.definition.moments])
ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("**/*.md"))]
GAMES = {"quash": (quash, QuashGame()), "quicky": (quicky, QuickyGame())}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def run_transcript(example):
    transcript = doctest.DocTestParser().get_doctest(
        example.parsed, {}, "", example.path, example.line
    )
    transcript.globs = example.namespace
    failed, attempted = doctest.DocTestRunner().run(transcript, clear_globs=False)
    assert (failed, attempted > 0) == (0, True)


def run_console(example):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", example.parsed, re.MULTILINE):
        ended = subprocess.run(
            command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
        )
        assert doctest.OutputChecker().check_output(expected, ended.stdout, doctest.ELLIPSIS), ended


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_every_code_block_runs(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    parsers = [
        PythonCodeBlockParser(),
        CodeBlockParser("pycon", run_transcript),
        CodeBlockParser("console", run_console),
    ]
    examples = list(Sybil(parsers).parse(page).examples())
    for example in examples:
        example.evaluate()

    fences = re.findall(r"^ *```(.*)", read(page), re.MULTILINE)[::2]
    code = [fence for fence in fences if not fence.startswith("{")]  # The rest are Sphinx's.
    installing = ["sh", "sh", "powershell"] if page.name == "README.md" else []  # CI runs the sh.
    assert code[: len(installing)] == installing
    assert len(examples) == len(code) - len(installing)


def test_the_workflow_runs_every_stage():
    if not (ROOT / ".ci").exists():
        pytest.skip("the source distribution has no CI")
    stages = re.findall(r"^stage_([\w.]+)\(\)", read(".ci/run"), re.MULTILINE)
    by_default = re.search(r"^stages=\((.*)\)", read(".ci/run"), re.MULTILINE)[1]
    in_workflow = re.search(r"stage: \[([^]]*)\]", read(".github/workflows/ci.yml"))[1]
    assert stages == by_default.split() == re.findall(r"[\w.]+", in_workflow)


def test_every_docstring_example_runs():
    names = {**vars(quickquash), "bots": bots, "attrs": attrs, "kit": kit}
    modules = [found.name for found in pkgutil.walk_packages(quickquash.__path__, "quickquash.")]
    results = [doctest.testmod(importlib.import_module(name), extraglobs=names) for name in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30


def test_the_readmes_links_lead_somewhere():
    targets = re.findall(r"\]\((?!http)([^)#]+)", read("README.md"))
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


def table_under(heading, page="docs/reference/action-api.md"):
    section = read(page).split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [
        line.replace("`", "").split("|")[1:-1] for line in section.splitlines() if line[:1] == "|"
    ]
    return [[cell.strip() for cell in row] for row in rows[2:]]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("union", ["Action", "Event"])
def test_the_tables_of_actions_and_events(game, union):
    documented = [row[1:4] for row in table_under(f"{union}s") if row[0] in (game, "both")]
    assert sorted(documented) == sorted(
        [cls.__name__, cls.tag, ", ".join(attrs.fields_dict(cls))]
        for cls in get_args(getattr(GAMES[game][0], union))
        if cls is not kit.HouseAction
    )


def test_the_table_of_commands():
    for game, name, _, _, command in table_under("Actions"):
        action = GAMES[game][1].parse_command(command)
        assert (type(action).__name__, str(action)) == (name, command)


def test_the_table_of_moments():
    def powers(moment):
        amend = [f"amend {field}" for field in moment.can_amend]
        return ", ".join(["cancel"] * moment.can_cancel + ["cause"] * moment.can_cause + amend)

    assert table_under("The moments", "docs/how-to/house-rules.md") == [
        [m.game or "both", m.__name__, handler_name(m), ", ".join(attrs.fields_dict(m)), powers(m)]
        for m in MOMENTS
    ]


def test_the_page_of_house_rules_has_each_one():
    terms = re.findall(r"^`(\w+)`.*\n: ", read("docs/rules/house-rules.md"), re.MULTILINE)
    assert terms == [rule.name for rule in SHIPPED]


def test_the_table_of_error_codes():
    assert [row[0] for row in table_under("Error codes")] == list(ErrorCode)


def test_the_tables_of_json_forms_and_save_fields():
    tagged = {name: value.tag for name, value in vars(quickquash).items() if hasattr(value, "tag")}
    assert dict(table_under("JSON")) == tagged
    assert [row[0] for row in table_under("Saves")] == list(json.loads(QuashGame().to_json()))


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_name_every_option(game):
    options = [field.name for field in attrs.fields(type(GAMES[game][1].rules)) if field.init]
    assert {
        option for option in options if f"`{option}" not in read(f"docs/rules/{game}.md")
    } == set()


@pytest.mark.parametrize("module", [quickquash, quash, quicky, kit], ids=lambda m: m.__name__)
def test_the_reference_has_every_public_name(module):
    pages = "".join(map(read, ROOT.glob("docs/reference/api/*.md")))
    listed = re.findall(r":: (?:\w+\.)*(\w+)", pages)
    assert set(module.__all__) - {*listed, "Effect"} == set()


def test_the_index_of_examples_has_every_example():
    names = {path.stem for path in (ROOT / "examples").iterdir() if path.name[0] not in "._"}
    assert {
        row[0].rstrip("/").removesuffix(".py")
        for row in table_under("The examples", "docs/examples.md")
    } == names


def test_the_table_of_view_fields():
    documented = {
        (game, name) for game, names, _ in table_under("Views") for name in names.split(", ")
    }
    shared = set(attrs.fields_dict(quickquash.View)) | {"house"}
    assert documented == {
        ("both" if name in shared else game, name)
        for game in GAMES
        for name in attrs.fields_dict(type(GAMES[game][1].view(0)))
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_table_of_places(game):
    rows = [row for row in table_under("Places") if row[1] in (game, "both")]
    piles = GAMES[game][1].view(None).piles()
    places = [*(pile.place for pile in piles), kit.Place.out_of_play(None), PACKET]
    assert {(name, seen_by) for name, _, _, seen_by, _ in rows} == {
        (place.name, place.seen_by) for place in places
    }


def test_the_long_description_stands_alone():
    text = importlib.metadata.metadata("quickquash")["Description"]
    assert [
        target for target in re.findall(r"\]\(([^)]+)\)", text) if "https://" not in target
    ] == []
    assert ("pip install" in text, ">>> is_combo" in text, "not on PyPI" in text) == (
        True,
        True,
        False,
    )


def test_the_pictures_of_cards_are_what_the_calls_above_them_return():
    calls = re.findall(r"`((card|hand)_svg\(.*?\))`", read("docs/how-to/front-end.md"))
    assert len(calls) == 2
    for call, name in calls:
        assert read(f"docs/images/{name}.svg") == eval(call, vars(quickquash).copy())


@pytest.mark.slow
def test_the_built_manual_links_names_and_leads_with_what_matters(tmp_path):
    command = [sys.executable, "-m", "sphinx", "-q", ROOT / "docs", tmp_path]
    subprocess.run(command, check=True)
    guide = (tmp_path / "how-to/front-end.html").read_text(encoding="utf-8")
    for name in ("View.buttons", "Game.update_for", "card_svg", "CommandError", "Button.warning"):
        assert f'.html#quickquash.{name}"' in guide
    games = (tmp_path / "reference/api/games.html").read_text(encoding="utf-8")
    assert re.search(r'id="quickquash\.Game\.(\w+)"', games)[1] == "apply"
    page = (tmp_path / "reference/api/quicky.html").read_text(encoding="utf-8")
    assert "declared_turns: int = 2" in re.sub("<[^>]*>", "", page)
