"""public_api.txt describes today's names, signatures, JSON forms and flags, one fact on each line.

Removing a line is a deliberate act: it breaks programs, so it needs a step in the changelog.
"""

import inspect
import subprocess
import sys
import tomllib
from enum import Enum
from pathlib import Path
from typing import get_args

import attrs

import quickquash
from quickquash import bots, envs, house_rules, kit, quash, quicky, testing
from quickquash.cli.entry import _parsers

SNAPSHOT = Path(__file__).with_name("public_api.txt")
PROTOCOLS = {"__iter__", "__contains__", "__bool__", "__len__", "__lt__"}
NOT_BUILT_BY_USERS = (
    "FoundCombos",
    "Game",
    "LegalActions",
    "View",
    "QuashView",
    "QuickyView",
    "Bot",
    "Position",
    "State",
    "Table",
    "Update",
    "Words",
)


def parameters(name, function):
    """A line for each, so that a new optional one changes no old line."""
    found = inspect.signature(function).parameters.values()
    for place, each in enumerate(each for each in found if each.name != "self"):
        position = "*" if each.kind is each.KEYWORD_ONLY else place
        default = (
            sorted(map(str, each.default)) if type(each.default) is frozenset else each.default
        )
        yield f"{name}({position}: {each.name}{'' if default is each.empty else f'={default!r}'})"
    yield f"{name} requires {[each.name for each in found if each.default is each.empty]}"


def class_lines(name, cls):
    if issubclass(cls, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in cls)
    elif issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-3])
    elif cls.__name__ not in NOT_BUILT_BY_USERS:
        yield from parameters(name, cls)
    if attrs.has(cls) and hasattr(cls, "tag"):
        yield f"{name} has the JSON type {cls.tag}"
    ours = [base for base in cls.__mro__ if base.__module__.startswith("quickquash")]
    for member in {member for base in ours for member in vars(base)} - {"type"}:  # For pydantic.
        if (member in PROTOCOLS or member[0] != "_") and not member.isupper():
            yield f"{name}.{member}"
            if (
                member[0] != "_"
                and inspect.isroutine(method := getattr(cls, member))
                and callable(method)
            ):
                yield from parameters(f"{name}.{member}", method)


def module_lines(module):
    for short_name in module.__all__:
        name, value = f"{module.__name__}.{short_name}", getattr(module, short_name)
        yield name
        if (
            inspect.isclass(value)
            and getattr(quickquash, short_name, None) is value
            and module is not quickquash
        ):
            continue
        if inspect.isclass(value):
            yield from class_lines(name, value)
        elif inspect.isfunction(value):
            yield from parameters(name, value)
        elif short_name in ("Action", "Event", "Effect"):
            yield from (f"{name} includes {member.__name__}" for member in get_args(value))


def command_lines():
    for command, parser in _parsers()[1].items():
        for argument in parser._actions[1:]:
            line = f"$ quickquash {command} {' '.join(argument.option_strings) or argument.dest}"
            yield f"{line} = {argument.default}"
            yield from (f"{line} {choice}" for choice in argument.choices or ())


def current():
    modules = [
        quickquash,
        quash,
        quicky,
        bots,
        kit,
        house_rules,
        testing,
        envs,
        envs.quash_v0,
        envs.quicky_v0,
    ]
    return {*command_lines(), *(line for module in modules for line in module_lines(module))}


def test_nothing_public_was_removed_or_changed():
    gone = sorted(set(SNAPSHOT.read_text().splitlines()) - current())
    advice = "If a program could depend on these, put its upgrade step in the changelog."
    assert not gone, f"{advice} Then delete them from the snapshot:\n" + "\n".join(gone)


def test_whatever_is_new_is_in_the_snapshot():
    new = sorted(current() - set(SNAPSHOT.read_text().splitlines()))
    assert not new, "If these are meant to be public, add them:\n" + "\n".join(new)


def test_importing_the_package_loads_no_extra_and_no_json_machinery():
    program = "import sys, quickquash; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "quickquash.quicky" in loaded
    assert {"cattrs", "rich", "numpy", "pettingzoo"}.isdisjoint(loaded)


def test_the_version_is_that_of_the_project():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert quickquash.__version__ == project["project"]["version"]


def test_our_values_can_be_inspected_without_pydantic():
    subprocess.run([sys.executable, Path(__file__).with_name("bare_wheel.py")], check=True)
