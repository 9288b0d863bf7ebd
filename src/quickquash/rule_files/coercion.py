"""From options as people write them to the strict data that the codec reads."""

import re
from contextlib import suppress
from enum import Enum
from typing import Literal, get_args

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import Cards, cards_or_ranks
from quickquash.checks import LETTERS
from quickquash.errors import CardError, RulesError
from quickquash.house_engine.rule import HouseRule, rule_classes
from quickquash.serialization import codec, forms
from quickquash.serialization.forms import Data, label_of
from quickquash.serialization.hints import Hint, field_types, members, origin
from quickquash.wording import as_name, listed, nearest, quote

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("unlimited", "none", "null")


def as_table(data: object, what: str) -> dict[str, Data]:
    """The data as a table, with each key in its plain spelling. ``what`` begins a sentence."""
    if not isinstance(data, dict):
        raise RulesError(f"{what} must be a table of names and values, not {quote(data)}.")
    table: dict[str, Data] = {}
    for key, value in data.items():
        if as_name(key) in table:
            raise RulesError(f"{what} gives {quote(as_name(key))} twice.")
        table[as_name(key)] = value
    return table


def strict_form(options: dict[str, Data], hint: Hint) -> dict[str, Data]:
    """The data of an attrs class, from its options as a file has them."""
    cls = origin(hint)
    types = field_types(hint)
    data = label_of(cls)
    options = as_table(forms.migrated(cls, data | options), cls.__name__)
    for key in data:
        del options[key]
    names = {as_name(name): name for name in types}
    for key, value in options.items():
        if key not in names:
            raise RulesError(_unknown_option(key, cls))
        name = names[key]
        is_letters = LETTERS.keys() <= attrs.fields_dict(cls)[name].metadata.keys()
        if is_letters and isinstance(value, str):
            value = as_name(value).replace("_", "")
        data[name] = _value(value, types[name], name)
    return data


def _unknown_option(name: str, cls: Hint) -> str:
    """The message for an option that the class does not have."""
    options = field_types(cls)
    if issubclass(cls, HouseRule):
        hint = nearest(name, options) or " In TOML, the game's own options go above any [[table]]."
        return f"The house rule {cls.name!r} has no option {quote(name)}.{hint}"
    if "house_rules" in options and name in rule_classes():
        return f'{quote(name)} is a house rule, not an option. Write house_rules = ["{name}"].'
    return f"{cls.__name__} has no option {quote(name)}.{nearest(name, options)}"


def _value(value: Data, hint: Hint, name: str) -> Data:
    """An option's strict data. What is not understood is left as it is, for the codec to refuse."""
    if value is None:
        return None
    if type(None) in members(hint) and as_name(value) in _NOTHING:
        return None
    choices = [each for each in members(hint) if each is not type(None)]
    if len(choices) != 1:
        return value  # In a union such as `int | str`, the value's own type decides.
    hint = choices[0]
    if hint is bool:
        return _TRUTHS.get(as_name(value), value)
    if hint is int:
        return _whole_number(value)
    if hint is float:
        return _number(value)
    if isinstance(hint, type(Enum)) or origin(hint) is Literal:
        return _choice(value, codec.write(get_args(hint) or list(hint)), name)
    if hint is HouseRule:
        return _house_rule(value)
    return _compound(value, hint, name)


def _whole_number(value: Data) -> Data:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,40}\s*", value):
        return int(value)
    return value


def _number(value: Data) -> Data:
    if isinstance(value, str):
        with suppress(ValueError):
            return float(value)
    return value


def _house_rule(value: Data) -> Data:
    """A rule is written as its name, or as a table of its name and its options."""
    options = {"name": value} if as_name(value) else as_table(value, "A house rule")
    if "name" not in options:
        raise RulesError('Each house rule needs a name, as in name = "war".')
    label = {"name": as_name(options.pop("name"))}
    return strict_form(options, forms.variant_named(label, [HouseRule]))


def _compound(value: Data, hint: Hint, name: str) -> Data:
    """A list, a tuple, a mapping or an attrs class, with each of its parts made strict."""
    cls = origin(hint)
    arguments = get_args(hint)
    item_types = set(arguments) - {...}
    if cls in forms.SEQUENCES and len(item_types) == 1:
        return _items(value, item_types.pop(), name)
    if cls is tuple and isinstance(value, list) and len(value) == len(arguments):
        pairs = zip(value, arguments, strict=True)
        return [_value(item, item_type, name) for item, item_type in pairs]
    if cls in forms.MAPPINGS and arguments and isinstance(value, dict):
        return {key: _value(item, arguments[1], name) for key, item in value.items()}
    if attrs.has(cls) and isinstance(value, dict):
        return strict_form(as_table(value, name), hint)
    return value


def _choice(value: object, choices: list[Data], name: str) -> object:
    """The choice that the value names, in any spelling."""
    if not isinstance(value, str) or value in choices:
        return value
    for choice in choices:
        if as_name(choice) == as_name(value):
            return choice
    wanted = listed(map(str, choices), "or")
    hint = nearest(as_name(value), map(str, choices))
    raise RulesError(f"{name} must be {wanted}, not {quote(value)}.{hint}")


def _items(value: Data, item_type: Hint, name: str) -> Data:
    """A list, which may be written as one string or as its only item."""
    if item_type is Card:
        texts = value if isinstance(value, list) else [value]
        return [str(card) for text in texts for card in _cards_or_ranks(text, name)]
    if isinstance(value, str):
        value = _split(value, item_type)
    elif isinstance(value, dict) and item_type is HouseRule and "name" not in map(as_name, value):
        # [house_rules.war] has the rule's name as its key.
        value = [{**as_table(options, quote(key)), "name": key} for key, options in value.items()]
    elif isinstance(value, dict):  # [patterns] for [[patterns]]
        value = [value]
    if not isinstance(value, list):
        return value
    return [_value(item, item_type, name) for item in value]


def _split(text: str, item_type: Hint) -> list[str]:
    """A list written as one string: by its commas if it has any, or else by its spaces."""
    names: list[str] = []
    if item_type is HouseRule:
        names = list(rule_classes())
    elif isinstance(item_type, type(Enum)):
        names = [as_name(each) for each in item_type]
    if as_name(text) in names:  # One name may have spaces in it, as "take discard" does.
        return [text]
    separator = "[,;]" if re.search("[,;]", text) else r"\s"
    return list(filter(str.strip, re.split(separator, text)))


def _cards_or_ranks(text: object, name: str) -> Cards:
    is_rank_number = type(text) is int and 1 <= text <= 10
    if not (is_rank_number or type(text) is str):
        raise RulesError(f"{name} must be cards or ranks, not {quote(text)}.")
    try:
        return cards_or_ranks(str(text))
    except CardError as error:
        raise RulesError(f"{name} must be cards or ranks. {error}") from error
