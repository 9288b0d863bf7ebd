"""The rules of the source's layout that import-linter cannot state."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import quickquash
from quickquash import house_rules, kit

PACKAGE = Path(quickquash.__file__).parent
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_text(encoding="utf-8"))
    )
    for path in PACKAGE.rglob("*.py")
}


def our_imports(nodes):
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("quickquash"):
            yield from ((node.module, alias.name) for alias in node.names)


def test_no_modules_import_each_other_in_a_cycle():
    graph = {
        name: {f"{m}.{n}" if f"{m}.{n}" in TREES else m for m, n in our_imports(tree.body)}
        for name, tree in TREES.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


@pytest.mark.parametrize("name", TREES)
def test_no_function_imports_one_of_our_modules(name):
    functions = (node for node in ast.walk(TREES[name]) if isinstance(node, ast.FunctionDef))
    assert [found for each in functions for found in our_imports(ast.walk(each))] == []


def test_a_private_attribute_is_used_only_in_its_own_module_or_by_a_subclass():
    def is_foreign(node, own_names):
        is_private = isinstance(node, ast.Attribute) and re.fullmatch("_[a-z_]*[a-z]", node.attr)
        return is_private and node.attr not in own_names and not node.attr.startswith("__")

    foreign = set()
    for tree in TREES.values():
        own = set(re.findall(r"(?:def |self\.|cls\.|^ +)(_\w+)", ast.unparse(tree), re.MULTILINE))
        foreign |= {node.attr for node in ast.walk(tree) if is_foreign(node, own)}
    # A card's index is read in the hottest loops. The rest are the standard library's.
    assert foreign == {"_index", "_exit", "_fields", "_replace"}


def test_the_engines_code_names_neither_game():
    for name, tree in TREES.items():
        if name.split(".")[1:2] in (["engine"], ["inference"], ["serialization"]):
            docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
            constants = (n for n in ast.walk(tree) if isinstance(n, ast.Constant))
            texts = [str(node.value) for node in constants if id(node) not in docstrings]
            assert not [text for text in texts if re.match("quash|quicky", text)], name


def test_the_rules_that_ship_import_only_public_names():
    public = {*quickquash.__all__, *kit.__all__, *house_rules.__all__, "kit"}
    trees = [tree for name, tree in TREES.items() if name.startswith("quickquash.house_rules")]
    imports = [each for tree in trees for each in our_imports(tree.body)]
    assert {name for module, name in imports if "house_rules" not in module} <= public
