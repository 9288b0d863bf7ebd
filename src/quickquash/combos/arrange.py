"""Putting cards into a layout, to say what each wild stands for."""

from quickquash.cards.card import EVERY_CARD, JOKER, Card
from quickquash.cards.faces import RANKS, Rank, Suit
from quickquash.cards.hands import Cards, in_order
from quickquash.combos.combo import Combo, ComboKind, Face
from quickquash.combos.matcher import Match, Matcher

_OWN_FACE = {card: Face(card.rank, card.suit) for card in EVERY_CARD}


class _Group:
    def __init__(self, rank: Rank | None, size: int) -> None:
        self.rank = rank
        self.size = size
        self.own: list[Card] = []  # The cards that play as themselves.

    def take_from(self, cards: list[Card], suit: Suit | None) -> None:
        if self.rank is not None:
            fitting = [c for c in cards if c.rank is self.rank and (not suit or c.suit is suit)]
            for card in fitting[: self.size - len(self.own)]:
                cards.remove(card)
                self.own.append(card)


def arrange(matcher: Matcher, match: Match, cards: Cards, *, open_wilds: bool = False) -> Combo:
    """A wild plays as itself where it can. With ``open_wilds``, its printed face means nothing."""
    shape, layout = match
    cards = in_order(cards)
    naturals = [card for card in cards if card not in matcher.wilds]
    wilds = [card for card in cards if card in matcher.wilds]
    leader = (naturals or ([JOKER] if open_wilds else wilds))[0]
    suit = leader.suit if shape.same_suit else None

    groups = [_Group(None if rank is None else RANKS[rank], size) for rank, size in layout]
    by_rank: dict[Rank | None, list[Card]] = {}
    for card in naturals:
        by_rank.setdefault(card.rank, []).append(card)
    for group in groups:
        if waiting := by_rank.get(group.rank):
            group.own, by_rank[group.rank] = waiting[: group.size], waiting[group.size :]
    if wilds and not open_wilds:
        _seat_wilds_as_themselves(groups, wilds, suit, shape.distinct)
    if not shape.consecutive:
        groups.sort(key=lambda group: (-group.size, group.rank is None, group.rank))

    shown: list[Card] = []
    faces: list[Face] = []
    for group in groups:
        shown += group.own
        faces += map(_OWN_FACE.__getitem__, group.own)
        for _ in range(group.size - len(group.own)):
            shown.append(wilds.pop(0))
            faces.append(Face(group.rank, suit))
    is_ladder = shape.consecutive and shape.kind is not ComboKind.RUN
    return Combo(kind=shape.kind, cards=tuple(shown), stands_for=tuple(faces), is_ladder=is_ladder)


def _seat_wilds_as_themselves(
    groups: list[_Group], wilds: list[Card], suit: Suit | None, distinct: bool
) -> None:
    for group in groups:
        group.take_from(wilds, suit)
    for group in groups:
        if group.rank is None:  # An all-wild group takes the rank that most of them have.
            ranks = [card.rank for card in wilds if card.rank and (not suit or card.suit is suit)]
            taken = [other.rank for other in groups] if distinct else []
            ranks = [rank for rank in ranks if rank not in taken]
            group.rank = max(ranks, key=ranks.count, default=None)
            group.take_from(wilds, suit)
