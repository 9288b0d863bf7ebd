"""New combos, as data."""

from collections.abc import Iterable

import attrs

from quickquash import checks
from quickquash.cards.faces import RANKS
from quickquash.errors import RulesError
from quickquash.serialization.pydantic import Serializable

MAX_GROUPS = 64
MAX_GROUP_SIZE = 32
# Free groups of uneven size are placed by search, which must stay small.
MAX_UNEVEN_GROUPS = 4


def _group_sizes(groups: Iterable[int]) -> tuple[int, ...]:
    sizes = checks.collection("groups", groups, MAX_GROUPS)
    if not sizes:
        raise RulesError("groups must have at least one size.")
    return tuple(checks.whole_number("Each of groups", size, 1, MAX_GROUP_SIZE) for size in sizes)


@attrs.frozen
class Pattern(Serializable):
    """A house-rule combo, made of groups of one rank each. Wilds fill any place in it.

    >>> tractor = Pattern("tractor", groups=(2, 2, 2), consecutive=True)
    >>> recognize("7h 7d 8s Jk 9c 9d", ComboRules(patterns=[tractor])).kind
    'tractor'
    """

    #: The ``kind`` of the combos that it makes.
    name: str = attrs.field(converter=checks.printable_name)
    #: The size of each group. Groups may share a rank, unless consecutive or distinct.
    groups: tuple[int, ...] = attrs.field(converter=_group_sizes)
    #: The groups have rising neighbouring ranks, in the order given. ``wrap_runs`` applies.
    consecutive: bool = attrs.field(default=False, kw_only=True, validator=checks.true_or_false)
    #: All the cards are of one suit.
    same_suit: bool = attrs.field(default=False, kw_only=True, validator=checks.true_or_false)
    #: The last group may repeat any number of times.
    extendable: bool = attrs.field(default=False, kw_only=True, validator=checks.true_or_false)
    #: No two groups have the same rank.
    distinct: bool = attrs.field(default=False, kw_only=True, validator=checks.true_or_false)

    def __attrs_post_init__(self) -> None:
        if self.distinct and len(self.groups) > len(RANKS):
            raise RulesError("groups may have at most 13 sizes if the pattern is distinct.")
        uneven = len(self.groups) - self.groups.count(self.groups[-1])
        if uneven > MAX_UNEVEN_GROUPS and not self.consecutive:
            raise RulesError(
                f"groups may have at most {MAX_UNEVEN_GROUPS} sizes that differ from the last, "
                "unless the pattern is consecutive."
            )
