"""A Sphinx extension that links names in `code` to the reference.

The pages are also read as plain Markdown, so they have no Sphinx roles to clutter them. A name
is looked for in the package, then in `Game`, and is otherwise linked only if it has one meaning.
"""

import re

from docutils import nodes
from sphinx.util.nodes import make_refnode

# What the manual calls an object of each class.
INSTANCES = {
    "game": "Game",
    "view": "View",
    "button": "Button",
    "legal": "LegalActions",
    "table": "Table",
    "combo": "Combo",
    "found": "FoundCombos",
    "outcome": "Outcome",
    "report": "Report",
}
# The methods of these may be named without their class.
OWNERS = ("Game", "View", "LegalActions", "Table", "HouseRule", "Definition")
# These are more often a field, an option or a plain word.
EVERYDAY = {
    "cards",
    "check",
    "draw",
    "game",
    "hand",
    "name",
    "player",
    "players",
    "rules",
    "strength",
    "tag",
}
# On these pages, a bare word is a command, an option or a name in JSON.
WITHOUT_BARE_WORDS = ("how-to/command", "reference/action-api", "rules/")
LIKELIEST_OWNERS = {"how-to/your-game": ("kit.Definition.", "kit.Position.")}
UNLINKED = (nodes.reference, nodes.title, nodes.term)


def targets(name, objects, page):
    """The documented objects that a name could mean."""
    first, dot, rest = name.partition(".")
    if dot:
        name = f"{INSTANCES.get(first, first)}.{rest}"
    elif name.islower() and (name in EVERYDAY or page.startswith(WITHOUT_BARE_WORDS)):
        return []
    for owner in (*LIKELIEST_OWNERS.get(page, ()), "", "Game."):
        if f"quickquash.{owner}{name}" in objects:
            return [f"quickquash.{owner}{name}"]
    found = [each for each in objects if each.endswith(f".{name}")]
    if dot or not name.islower():
        return found
    return [each for each in found if each.split(".")[-2] in OWNERS or each.islower()]


def is_plain(node):
    return node is None or (not isinstance(node, UNLINKED) and is_plain(node.parent))


def link_names(app, doctree, page):
    known = app.env.get_domain("py").objects
    objects = {name: entry for name, entry in known.items() if not entry.aliased}
    for literal in list(doctree.findall(nodes.literal)):
        named = re.fullmatch(r"([A-Za-z_][\w.]*)(\(.*\))?", literal.astext())
        if page.startswith("reference/api/") or not (named and is_plain(literal)):
            continue
        match targets(named[1], objects, page):
            case [name]:
                entry = objects[name]
                link = make_refnode(app.builder, page, entry.docname, entry.node_id, [], name)
                literal.replace_self(link)
                link.append(literal)


def setup(app):
    app.connect("doctree-resolved", link_names)
