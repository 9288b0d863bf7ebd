"""A Sphinx extension that shows types as the source spells them.

Left alone, autodoc evaluates annotations, so an alias such as ``CardsLike`` becomes a long union.
"""

import ast
import inspect
import pkgutil
import re
import textwrap
import typing
from enum import Enum

import attrs
from sphinx import addnodes

READABLE = {
    r"A_co|\bA\b": "Action",
    r"E_co|\bE\b": "Event",
    r"V_co|\bV\b": "View",
    r"R_co|\bR\b": "Rules",
    r"\bS\b": "State",
    "Seat_co": "int | None",
    "F_co": "Callable",
    "RulesLike": "ComboRules | QuashRules | None",
    "AgainstBots": "gymnasium.Env",
    "AfterPlayHook": "Callable[[Combo, QuickyView], Iterable[Effect]]",
    r"\bJudge\b": "Callable[[Mapping[int, Card]], int]",
    "_Shared": "Forfeit | Outcome | Combo | NearMiss | ComboRules | Moment | Transfer",
    r"GameClass\[G, Rules\]": "type[Game]",
    r"\bG\b": "Game",
    "AnyHook": "Hook",
    "AnyView": "View",
    "KnownRules": "Iterable[type[HouseRule]]",
    r"\bCards\b": "tuple[Card, ...]",
    r"\bData\b": "Any",
    r"Game\[Any, Any, Any, Rules\]": "Game",
    r"View\[Action, int \| None(, Rules)?\]": "View",
    r"(?<=View)\[int \| None\]": "",
    r" \| EllipsisType": "",
}
# Subclasses override these by the dozen. Each is documented once, on its base class.
BOILERPLATE = {"tag", "describe", "seen_by", "button_label", "can_cancel", "can_cause", "can_amend"}
EVERYDAY_MEMBERS = ["apply", "view", "legal_actions", "waiting_for", "is_over", "outcome", "events"]
BASES = {"Action", "Event", "View", "Moment", "HouseRule"}


def readable(annotation):
    text = ast.unparse(annotation)
    text = text.strip("'") if isinstance(annotation, ast.Constant) else text
    for pattern, replacement in READABLE.items():
        text = re.sub(pattern, replacement, text)
    return text


def parsed(source_object):
    return ast.parse(textwrap.dedent(inspect.getsource(source_object))).body[0]


def function_signature(function):
    node = parsed(inspect.unwrap(function))
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg) and argument.annotation:
            argument.annotation = ast.Name(readable(argument.annotation))
    text = re.sub(r"^(self|cls)(, /)?(, )?", "", ast.unparse(node.args))
    overloads = typing.get_overloads(function)
    returns = parsed(overloads[0]).returns if overloads else node.returns
    return f"({text})", readable(returns)


def default_text(field):
    if isinstance(field.default, attrs.Factory):
        return repr(field.default.factory()) if not field.default.takes_self else "..."
    text = field.repr(field.default) if callable(field.repr) else repr(field.default)
    return "..." if "<" in text else text


def attrs_signature(cls):
    """The types of options are given here. Those of other fields are listed with the fields."""
    parts = []
    for field in (field for field in attrs.fields(cls) if field.init):
        parts += ["*"] if field.kw_only and "*" not in parts else []
        part = field.name
        if cls.__name__.endswith("Rules"):
            part += f": {field_type(cls, field.name)}"
        parts.append(part if field.default is attrs.NOTHING else f"{part} = {default_text(field)}")
    return f"({', '.join(parts)})"


def spell_signature(app, what, name, value, options, signature, returns):
    if what in ("function", "method"):
        return function_signature(value)
    if what != "class" or signature == "()":
        return None
    if attrs.has(value):
        return attrs_signature(value), None
    if inspect.isfunction(value.__init__) and value.__init__.__module__.startswith("quickquash"):
        return function_signature(value.__init__)[0], None
    return ("", None) if issubclass(value, Enum) else None


def field_type(cls, name):
    for base in (base for base in cls.__mro__ if base.__module__.startswith("quickquash")):
        for node in parsed(base).body:
            if isinstance(node, ast.AnnAssign) and node.target.id == name:
                return re.sub(r"ClassVar\['?(.*?)'?\]$", r"\1", readable(node.annotation))
            if isinstance(node, ast.FunctionDef) and node.name == name:
                return readable(node.returns)
    return None


def add_field_types(app, domain, kind, content):
    for signature in content.parent.findall(addnodes.desc_signature):
        if kind in ("attribute", "property") and signature.get("class"):
            cls = pkgutil.resolve_name(f"{signature['module']}.{signature['class']}")
            if text := field_type(cls, signature["fullname"].rpartition(".")[2]):
                (name,) = signature.findall(addnodes.desc_name)
                signature.insert(
                    signature.index(name) + 1, addnodes.desc_annotation("", f": {text}")
                )


def drop_boilerplate(app, domain, kind, content):
    if kind == "class" and content.parent[0]["fullname"] not in BASES:
        for member in list(content.findall(addnodes.desc)):
            if member[0]["fullname"].rpartition(".")[2] in BOILERPLATE:
                member.parent.remove(member)


def skip_discriminator(app, what, name, value, skip, options):
    """``type`` repeats ``tag`` for pydantic. Listed, it would capture links to Python's type."""
    return True if name == "type" else None


def lead_with_everyday_members(app, domain, kind, content):
    if kind == "class" and content.parent[0]["fullname"] == "Game":
        members = {member[0]["fullname"]: member for member in content.findall(addnodes.desc)}
        start = min(map(content.index, members.values()))
        for name in reversed(EVERYDAY_MEMBERS):
            content.remove(members[f"Game.{name}"])
            content.insert(start, members[f"Game.{name}"])


def setup(app):
    app.connect("autodoc-skip-member", skip_discriminator)
    app.connect("object-description-transform", lead_with_everyday_members)
    app.connect("autodoc-process-signature", spell_signature)
    app.connect("object-description-transform", add_field_types)
    app.connect("object-description-transform", drop_boilerplate)
