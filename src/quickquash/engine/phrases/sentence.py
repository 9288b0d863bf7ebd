"""Whether an action accounts for every token of a sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

import attrs

from quickquash.cards.hands import Cards, in_order, without
from quickquash.combos.recognize import readings
from quickquash.combos.rules import ComboRules
from quickquash.engine.actions import Action, cards_in, field_values
from quickquash.engine.buttons import Group
from quickquash.engine.phrases.tokens import Token, tokens_of
from quickquash.engine.phrases.vocabulary import OPPOSITES, WITH_CARDS, WITH_PLAYER

#: If one button has more actions than this, the cards that are named are tried instead.
MOST_LISTED = 300
_MOST_READINGS = 64
_NOTHING = Token("")
_SIZES = {"pair": 2, "triple": 3, "quadruple": 4}


class Sentence:
    def __init__(self, tokens: Sequence[Token], hand: Cards, rules: object) -> None:
        self._tokens, self._hand, self._rules = tokens, hand, rules
        self._kinds = [token.kind for token in tokens if token.kind]
        self._things = [t for t in tokens if (t.cards or t.values) and t.text != "one"]
        self._words = [t for t in tokens if not (t.cards or t.values or t.kind)]

    def actions(self, group: Group, label: Sequence[Token]) -> Iterator[Action]:
        """The actions of one button that fit."""
        values = field_values(group.pattern)
        fields = {str(value).casefold() for value in values.values()}
        fields |= {*values, *(name.removesuffix("ing") for name in values)}  # "Call spades".
        has_verb = self._has_verb(group.pattern.tag, {token.text for token in label} | fields)
        if has_verb is None:
            return
        # What the label names may be said too, as in "keep the 5d" or "pass Qc to Bo".
        extras = [_slot(card) for token in label if len(token.cards) == 1 for card in token.cards]
        extras += [value for token in label for value in token.values]
        listed = list(islice(group.actions(), MOST_LISTED + 1))
        for wanted in islice(self._readings(), _MOST_READINGS):
            actions = listed if len(listed) <= MOST_LISTED else self._selected(group, wanted)
            for action in actions:
                cards = [*map(_slot, cards_in(action))]
                others = [*map(_slot, field_values(action).values()), *extras]
                others = [slot for slot in others if slot not in cards]
                # The cards are named in full or not at all, and without a verb they must be.
                is_named = cards and _fills(wanted, cards, others)
                is_implied = (has_verb or self._kinds) and _fills(wanted, [], others)
                if (is_named or is_implied) and self._is_of_kind(action):
                    yield action

    def _has_verb(self, tag: str, also_known: set[str]) -> bool | None:
        """Whether a verb names this tag, or ``None`` if any word speaks against it."""
        parts, has_verb = tag.split("_"), False
        negations = sum("NOT" in token.meanings for token in self._words)
        for token in self._words:
            meanings = {token.text, *token.meanings}
            if negations:
                meanings = {OPPOSITES[each] for each in meanings if each in OPPOSITES}
            elif self._things:
                has_player = any(thing.values and not thing.cards for thing in self._things)
                meanings |= WITH_CARDS.get(token.text, set())
                meanings |= WITH_PLAYER.get(token.text, set()) if has_player else set()
            has_verb = has_verb or parts[0] in meanings
            is_known = token.is_filler or "NOT" in token.meanings or token.text in also_known
            if meanings.isdisjoint(parts) and not is_known:
                return None
        return None if negations > has_verb else has_verb

    def _readings(self) -> Iterator[list[Token]]:
        """Each way to read the things that are named, with one token for each single card."""
        choices: list[list[list[Token]]] = []
        padded = [_NOTHING, *self._tokens, _NOTHING]
        for before, token, after in zip(padded, padded[1:], padded[2:], strict=False):
            if token.text == "a" and after is not _NOTHING:  # An article, or perhaps an ace.
                may_be_ace = after.cards and len(after.text) <= len("10h")
                choices.append([[], [token]] if may_be_ace else [[]])
            elif token in self._things and self._may_be_plural(token, before):
                if before.cards and before.number:  # In "two nines", the two is a count.
                    choices[-1] = [[self._plural(token)] * before.number]
                    if before.text.isdigit() and not token.is_plural:  # But not always in "2 9s".
                        choices[-1].append([before, token])
                else:
                    choices.append(self._as_plural(token))
            elif token in self._things:
                choices.append([[token]])
        return ([token for part in parts for token in part] for parts in product(*choices))

    def _may_be_plural(self, token: Token, before: Token) -> bool:
        """Text such as "9s" is the nine of spades, unless other words suggest the nines."""
        has_hint = self._kinds or before.number or any("OWN" in t.meanings for t in self._tokens)
        return token.is_plural or bool(has_hint and re.fullmatch("[0-9]+s", token.text))

    def _plural(self, token: Token) -> Token:
        return token if token.is_plural else next(tokens_of(f"{token.text[:-1]}'s", ()))

    def _as_plural(self, token: Token) -> list[list[Token]]:
        """A plural is all that are held of its rank, unless a kind such as "pair" says how many."""
        plural = self._plural(token)
        held = sum(card in plural.cards for card in self._hand)
        counts = range(2, held + 1) if len(self._kinds) == 1 else [held] * (held > 1)
        # It may also be one thing: the nine of spades, or a field's value, as in "ask for nines".
        single = attrs.evolve(token, cards=()) if token.is_plural else token
        return [[single], *([plural] * count for count in counts)]

    def _selected(self, group: Group, wanted: list[Token]) -> Iterator[Action]:
        selections: set[Cards] = {()}
        for token in (token for token in wanted if token.cards):
            selections = {
                in_order((*chosen, card))
                for chosen in selections
                for card in without(self._hand, chosen)
                if card in token.cards
            }
            if len(selections) > MOST_LISTED:
                return
        yield from filter(None, map(group.action_for, sorted(selections)))

    def _is_of_kind(self, action: Action) -> bool:
        cards = cards_in(action)
        if len(self._kinds) != 1:
            return not self._kinds or len(cards) > 1
        if isinstance(self._rules, ComboRules):
            return any(combo.kind == self._kinds[0] for combo in readings(cards, self._rules))
        is_one_rank = len({card.rank for card in cards}) == 1
        size = _SIZES.get(self._kinds[0])
        return (is_one_rank and len(cards) == size) if size else not is_one_rank


Slot = tuple[type, object]


def _slot(value: object) -> Slot:
    return type(value), value


def _fills(tokens: Sequence[Token], required: list[Slot], optional: list[Slot]) -> bool:
    """Whether each token can name a slot of its own, and leave no required slot over."""
    slots = [*required, *optional]
    if not len(required) <= len(tokens) <= len(slots):
        return False
    choices = [
        [
            at
            for at, slot in enumerate(slots)
            if slot in token.values or slot in map(_slot, token.cards)
        ]
        for token in tokens
    ]
    owners: dict[int, int] = {}

    def place(token: int, tried: set[int], limit: int) -> bool:  # An augmenting path.
        for at in choices[token]:
            if at < limit and at not in tried:
                tried.add(at)
                if at not in owners or place(owners[at], tried, limit):
                    owners[at] = token
                    return True
        return False

    spare = [token for token in range(len(tokens)) if not place(token, set(), len(required))]
    return len(owners) == len(required) and all(place(each, set(), len(slots)) for each in spare)
