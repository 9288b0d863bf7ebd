"""What the manual promises about the source, and import-linter cannot state."""

import ast
from pathlib import Path

import quickquash
from quickquash import house_rules, kit


def test_the_rules_that_ship_import_only_public_names():
    public = {*quickquash.__all__, *kit.__all__, *house_rules.__all__, "kit"}
    imported = set()
    for path in Path(house_rules.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_ours = isinstance(node, ast.ImportFrom) and node.module.startswith("quickquash")
            if is_ours and "house_rules" not in node.module:
                imported.update(alias.name for alias in node.names)
    assert imported
    assert imported <= public
