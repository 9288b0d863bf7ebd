"""What the author of a house rule subclasses, and how its faults are blamed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from quickquash import checks
from quickquash.cards.hands import CardsLike
from quickquash.engine.actions import Action
from quickquash.engine.extensions import NamedRule, is_shipped, name_of, shipped_rule_named
from quickquash.engine.offers import ChooseCards
from quickquash.engine.words import Words
from quickquash.errors import HookError, RecordError, RulesError
from quickquash.fields import read_only
from quickquash.serialization import registry
from quickquash.serialization.forms import Data
from quickquash.wording import first_paragraph, nearest, quote, value_in_words

if TYPE_CHECKING:
    from quickquash.house_engine.table import Table


MAX_HOUSE_RULES = 64
NO_ACT_METHOD = "offered an action of its own, but has no act method"
#: The form of a rule's name, an action's tag and an announcement's code.
WORD = "[a-z][a-z0-9_]{0,99}"


@registry.extensible
@attrs.frozen
class HouseAction(Action):
    """The base of the actions that house rules add."""

    #: Whether others learn which action this was. If not, they learn only that a seat acted.
    is_public: ClassVar[bool] = False

    @classmethod
    def _variants(cls) -> Sequence[type]:
        added = [action for rule in registry.subclasses(HouseRule) for action in rule.actions]
        return [SkipQuestion, *added]


@attrs.frozen
class SkipQuestion(HouseAction):
    """The one legal action of a seat that is being asked, when its rule now gives it no choice.

    A seat with no choice is never asked, but the rule may have been edited since it asked.
    """

    tag = "skip_question"

    def describe(self, words: Words) -> str:
        return "Skip the question"

    def button_label(self, view: object, words: Words) -> str:
        return self.describe(words)


@registry.extensible
@attrs.frozen
class HouseRule(NamedRule):
    """The base of house rules. Make yours with ``@attrs.frozen``: its fields are its options.

    Give it a ``name``, a docstring that tells players the rule, and a method for each moment
    that it should hear, such as ``on_stealing(self, table, moment)``. Every method must be pure,
    because seeds must repeat and bots call it on guessed games. If one raises, or does something
    impossible, the caller gets a :class:`~quickquash.HookError` and the game is unchanged.

    >>> @attrs.frozen
    ... class PairsBite(kit.HouseRule):
    ...     "After a pair, the next player draws a card."
    ...     name, game = "pairs_bite", "quicky"
    ...     def after_play(self, table: kit.Table, moment: kit.AfterPlay) -> None:
    ...         if moment.combo.kind == "pair":
    ...             table.draw(table.view(None).next_player)
    >>> QuickyRules(house_rules=[PairsBite()]).house_rules
    (PairsBite(),)
    """

    #: Stands for the rule in files, saves and errors: lower-case letters, digits and underscores.
    name: ClassVar[str]
    #: ``"quash"``, ``"quicky"``, or ``None`` for both.
    game: ClassVar[str | None] = None
    #: The :class:`HouseAction` classes that it adds.
    actions: ClassVar[tuple[type[HouseAction], ...]] = ()
    #: The names of rules that it cannot be mixed with.
    excludes: ClassVar[tuple[str, ...]] = ()
    #: Rules hear a moment from the lowest number up, and then in the order of their names.
    hearing_order: ClassVar[int] = 0
    #: Set it to ``False`` if only a seat that is waited for gets your offers. :meth:`offer` is then
    #: not asked about the others, who are told that it is not their turn.
    offers_out_of_turn: ClassVar[bool] = True
    #: For a Quash rule that offers or vetoes actions: the kinds of combo that it adds to the
    #: discards, such as ``("triple",)``, or ``()`` for none. :func:`~quickquash.is_combo` needs
    #: this to judge a discard without a game.
    discard_kinds: ClassVar[tuple[str, ...] | None] = None

    def check(self, players: int) -> None:
        """Raise :class:`~quickquash.RulesError` if the rule cannot work with this many players."""

    def extra_cards(self) -> CardsLike:
        """Cards to shuffle into Quash's deck. In Quicky, use the options of the deck instead."""
        return ()

    def offer(self, view: Any, /) -> "Iterable[Action | ChooseCards]":
        """Extra actions that this seat may take: your rule's actions, or the game's own.

        Your own may be taken out of turn. One of the game's own is dropped if the game could not
        carry it out now, as with a ``Play`` out of turn.

        You may offer a ``Play`` that is no combo. It counts as one of the turn's plays, and its
        ``kind`` is ``"single_card"`` or ``"group_of_cards"``.

        Here, and in the next four methods, ``view.legal_actions()`` and ``view.check`` answer
        for the game without house rules.
        """
        return ()

    def choices(self, view: Any, moment: Any, /) -> "Iterable[HouseAction | ChooseCards]":
        """The answers that a seat may give to :meth:`Table.ask`.

        A seat that has no choices is not asked.
        """
        return ()

    def veto(self, view: Any, action: Action, /) -> str | None:
        """A sentence that refuses an action which would be legal, or ``None``."""
        return None

    def veto_all(self, view: Any, action_type: type[Action], /) -> str | None:
        """A sentence that refuses every action of a type, or ``None``.

        Use it in place of :meth:`veto` when you can, because a large hand has too many plays to
        veto one by one.
        """
        return None

    def why_not(self, view: Any, action: Action, /) -> str | None:
        """A sentence that says why the rule does not offer this action now, or ``None``."""
        return None

    def act(self, table: "Table", player: int, action: Any, /) -> None:
        """Carry out one of your own actions, which :meth:`offer` offered."""
        raise ImpossibleError(NO_ACT_METHOD)

    def describe(self) -> str:
        """The rule, for players. "Seat 0" in it becomes that player's name.

        The default is the first paragraph of the class's docstring. An option that is named there
        in double backticks is replaced by its value.
        """
        own_classes = takewhile(lambda cls: cls is not HouseRule, type(self).__mro__)
        docstrings = [cls.__doc__ for cls in own_classes if issubclass(cls, HouseRule)]
        text = first_paragraph(next(filter(None, docstrings), None))
        options = attrs.asdict(self, recurse=False)
        return re.sub("``(.*?)``", lambda name: value_in_words(options.get(name[1], name[1])), text)

    def describe_question(self, view: Any, moment: Any, words: Words, /) -> str | None:
        """What to tell a seat that this rule is asking, such as "Choose a card to pass to Bo."

        With ``None``, the seat is told the rule and its choices. To word the buttons, give your
        actions a :meth:`~quickquash.kit.Action.button_label`.
        """
        return None

    def announce_question(self, moment: Any, words: Words, /) -> str | None:
        """What the log tells everyone when this rule asks. It must not give away a hidden card."""
        return None

    def describe_status(self, view: Any, words: Words, /) -> str | None:
        """A sentence that a reader should keep in sight, such as "Your partner is Cy."

        :func:`~quickquash.describe` adds it to every view, a spectator's and a final one too.
        """
        return None

    @property
    def _offers_only_on_turn(self) -> bool:
        return not self.offers_out_of_turn and self._still_holds("offers_out_of_turn", ["offer"])

    @property
    def _known_discard_kinds(self) -> tuple[str, ...] | None:
        about = ["offer", "veto", "veto_all", "extra_cards"]
        return self.discard_kinds if self._still_holds("discard_kinds", about) else None

    def _still_holds(self, declaration: str, about: list[str]) -> bool:
        """A subclass inherits a declaration, unless it overrides a method that it is about."""
        for cls in type(self).__mro__:
            if declaration in vars(cls):
                return True
            if not vars(cls).keys().isdisjoint(about):
                break
        return False

    @property
    def _is_trusted(self) -> bool:
        """Whether it is known what the rule does with a secret, and that it is repeatable."""
        return is_shipped(type(self))

    @classmethod
    def _label(cls) -> dict[str, str]:
        return {"name": cls.name}

    @classmethod
    def _unknown_label(cls, data: Data, known: Iterable[str]) -> RecordError:
        name = data.get("name")
        return registry.UnknownNameError(
            f"No house rule is named {quote(name)}.{nearest(name, known)} "
            "If it is your own, pass its class in house_rules=[...]."
        )


class ImpossibleError(Exception):
    """What a rule did wrong. The text never repeats the rule's values: they could be secrets."""


def blame(rule: HouseRule, error: Exception) -> HookError:
    """The error to report for one that a rule's method raised."""
    if isinstance(error, HookError):  # One of its methods led to another, which failed.
        return HookError(str(error))
    fault = error if isinstance(error, ImpossibleError) else f"raised {type(error).__name__}"
    return HookError(f"House rule {rule.name!r} {fault}.")


@contextmanager
def blaming(rule: HouseRule) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise blame(rule, error) from error


def rule_classes() -> dict[str, type[HouseRule]]:
    """The known rules by name. A caller's rule replaces one that ships under the same name."""
    return {cls.name: cls for cls in registry.subclasses(HouseRule)}


def to_house_rules(rules: Iterable[HouseRule | str]) -> tuple[HouseRule, ...]:
    """Sorted by name, so that the order in which they are given can change nothing."""
    given = checks.collection("house_rules", rules, MAX_HOUSE_RULES)
    return tuple(sorted(map(_to_house_rule, given), key=lambda rule: name_of(type(rule))))


def _to_house_rule(given: HouseRule | str) -> HouseRule:
    rule = shipped_rule_named(given, RulesError)() if isinstance(given, str) else given
    if not isinstance(rule, HouseRule):
        what = f"the class {rule.__name__}" if isinstance(rule, type) else quote(rule)
        raise RulesError(
            f"house_rules may hold only rules such as War(), or names such as 'war', not {what}."
        )
    return read_only(rule)
