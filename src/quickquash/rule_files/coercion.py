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
    options = field_types(cls)
    if issubclass(cls, HouseRule):
        hint = nearest(name, options) or " In TOML, the game's own options go above any [[table]]."
        return f"The house rule {cls.name!r} has no option {quote(name)}.{hint}"
    if "house_rules" in options and name in rule_classes():
        return f'{quote(name)} is a house rule, not an option. Write house_rules = ["{name}"].'
    return f"{cls.__name__} has no option {quote(name)}.{nearest(name, options)}"


def _value(value: Data, hint: Hint, name: str) -> Data:
    """Whatever is not understood goes on unchanged, for the codec to refuse."""
    word = as_name(value)
    if value is None or (type(None) in members(hint) and word in _NOTHING):
        return None
    choices = [each for each in members(hint) if each is not type(None)]
    if len(choices) != 1:
        return value  # In a union such as `int | str`, the value's own type decides.
    hint = choices[0]
    if hint is float and word:
        with suppress(ValueError):
            return float(value)
    if hint is bool:
        return _TRUTHS.get(word, value)
    if hint is int and isinstance(value, float):
        return int(value) if value.is_integer() else value
    if hint is int:
        return int(value) if word and re.fullmatch(r"\s*[+-]?[0-9]{1,40}\s*", value) else value
    if isinstance(hint, type(Enum)) or origin(hint) is Literal:
        return _choice(value, codec.write(get_args(hint) or list(hint)), name)
    if hint is HouseRule:
        options = {"name": value} if word else as_table(value, "A house rule")
        if "name" not in options:
            raise RulesError('Each house rule needs a name, as in name = "war".')
        cls = forms.variant_named({"name": as_name(options.pop("name"))}, [HouseRule])
        return strict_form(options, cls)
    if origin(hint) in forms.SEQUENCES and len(types := {*get_args(hint)} - {...}) == 1:
        return _items(value, types.pop(), name)
    if origin(hint) is tuple and isinstance(value, list) and len(value) == len(get_args(hint)):
        return [_value(*pair, name) for pair in zip(value, get_args(hint), strict=True)]
    if origin(hint) in forms.MAPPINGS and get_args(hint) and isinstance(value, dict):
        return {key: _value(item, get_args(hint)[1], name) for key, item in value.items()}
    if attrs.has(origin(hint)) and isinstance(value, dict):
        return strict_form(as_table(value, name), hint)
    return value


def _choice(value: object, choices: list[Data], name: str) -> object:
    if not isinstance(value, str) or value in choices:
        return value
    for choice in choices:
        if as_name(choice) == as_name(value):
            return choice
    wanted, hint = listed(map(str, choices), "or"), nearest(as_name(value), map(str, choices))
    raise RulesError(f"{name} must be {wanted}, not {quote(value)}.{hint}")


def _items(value: Data, item_type: Hint, name: str) -> Data:
    if item_type is Card:
        texts = value if isinstance(value, list) else [value]
        return [str(card) for text in texts for card in _cards_or_ranks(text, name)]
    if isinstance(value, str):
        value = _split(value, item_type)
    elif isinstance(value, dict) and item_type is HouseRule and "name" not in map(as_name, value):
        value = [{**as_table(options, quote(key)), "name": key} for key, options in value.items()]
    elif isinstance(value, dict):  # [patterns] for [[patterns]]
        value = [value]
    return [_value(item, item_type, name) for item in value] if isinstance(value, list) else value


def _split(text: str, item_type: Hint) -> list[str]:
    """A list written as one string: by its commas if it has any, or else by its spaces."""
    names = [as_name(each) for each in item_type] if isinstance(item_type, type(Enum)) else []
    if as_name(text) in (rule_classes() if item_type is HouseRule else names):
        return [text]
    separator = "[,;]" if re.search("[,;]", text) else r"\s"
    return list(filter(str.strip, re.split(separator, text)))


def _cards_or_ranks(text: object, name: str) -> Cards:
    if type(text) not in (str, int) or (type(text) is int and text not in range(1, 11)):
        raise RulesError(f"{name} must be cards or ranks, not {quote(text)}.")
    try:
        return cards_or_ranks(str(text))
    except CardError as error:
        raise RulesError(f"{name} must be cards or ranks. {error}") from error
