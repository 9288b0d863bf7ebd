"""Whether cards are a combo, which, and what each wild in it stands for.

The matcher says which shape fits, and with which ranks. ``arrange`` then seats the cards in its
groups: natural cards first, then wilds that can play as themselves, and last the other wilds.
"""

from functools import lru_cache

from quickquash.cards.card import EVERY_CARD, Card
from quickquash.cards.faces import RANKS, SUITS, Rank, Suit
from quickquash.cards.hands import Cards, CardsLike, in_order
from quickquash.combos.combo import Combo, ComboKind, Face
from quickquash.combos.matcher import Match, Matcher, Work
from quickquash.combos.rules import STANDARD_MATCHER, DiscardRules, RulesLike, matcher_of
from quickquash.combos.shapes import size_of
from quickquash.combos.suitless import (
    cards_and_bare_ranks,
    read_with_bare_ranks,
    whole_cards,
    with_suits,
)
from quickquash.combos.tally import SHORT_BIAS, SHORT_CARDS, SHORT_SHAPE
from quickquash.errors import CardError
from quickquash.wording import listed

_COMBOS_REMEMBERED = 2048
_OWN_FACE = {card: Face(card.rank, card.suit) for card in EVERY_CARD}


def is_combo(cards: CardsLike, rules: RulesLike = None) -> bool:
    """Whether these cards, all of them, make one combo.

    :param cards: Text, or an iterable of cards or their texts. A card's suit may be left out if
        no suit that it could have would change the answer.
    :param rules: What counts as a combo. By default, standard Quicky.
    :raises CardError: If the cards cannot be read, the rules' decks have too few of one, or a
        suit that matters is missing.

    >>> is_combo("Qs Kh Ad 2c 3s"), is_combo("7h 7d 9c"), is_combo("7 7 7 K")
    (True, False, True)
    """
    matcher = STANDARD_MATCHER if rules is None else matcher_of(rules)
    # A short cut for cards that all differ, which takes 30% less time than `Matcher.match`.
    if type(cards) is list or type(cards) is tuple:
        keys = matcher.short_keys_by_index
        total = SHORT_BIAS
        try:
            for card in cards:
                total += keys[card._index]
            if (total >> SHORT_CARDS).bit_count() == len(cards):
                return matcher.verdicts[total & SHORT_SHAPE]
        except KeyError:
            return matcher.remember_verdict(total & SHORT_SHAPE, cards)
        except (AttributeError, IndexError, TypeError):
            pass  # They are not all cards.
    try:
        return matcher.judge(cards)
    except CardError as error:
        whole, ranks = read_with_bare_ranks(cards, error)
    return matcher.match(with_suits(matcher, whole, ranks).cards) is not None


def is_wild(cards: CardsLike, rules: RulesLike = None) -> bool:
    """Whether a card is wild. Given several, whether all of them are.

    :param cards: As for :func:`is_combo`, so a suit that does not matter may be left out.
    :param rules: By default, standard Quicky. In Quash, nothing is wild.
    :raises CardError: If the cards cannot be read, the rules' decks have too few of one, or a
        suit that matters is missing.

    >>> is_wild("Jh"), is_wild("Jd"), is_wild("K"), is_wild("Jh", QuashRules())
    (True, False, True, False)
    """
    whole, ranks = cards_and_bare_ranks(cards)
    if isinstance(rules, DiscardRules):
        return False
    matcher = matcher_of(rules)
    if not matcher.wilds.issuperset(matcher.checked(whole)):
        return False
    every_wild = in_order(matcher.wilds)
    wilds_by_rank = [[card for card in every_wild if card.rank is rank] for rank in ranks]
    if not all(wilds_by_rank):
        return False
    for wilds in wilds_by_rank:
        if len(wilds) < len(SUITS):
            raise CardError(
                f"The suit matters here, because only {listed(map(str, wilds))} of that rank "
                f"{'is' if len(wilds) == 1 else 'are'} wild. Give each card its suit."
            )
    return bool(whole or ranks)


def recognize(cards: CardsLike, rules: RulesLike = None) -> Combo | None:
    """The combo that the cards make, or ``None``.

    Of several kinds, it is the first that fits with only jokers substituting, or else the first
    that fits at all. The name never affects whether a play is legal.

    :param cards: Text, or an iterable of cards or their texts.
    :param rules: What counts as a combo. By default, standard Quicky.
    :raises CardError: If the cards cannot be read, or the rules' decks have too few of one.

    >>> print(recognize("Ts Js Qs Ks As"))
    flush: As Ts Js Qs Ks
    """
    return name_combo(matcher_of(rules), whole_cards(cards))


def readings(cards: CardsLike, rules: RulesLike = None) -> tuple[Combo, ...]:
    """One combo for each kind that the cards fit: patterns first, then the built-in kinds.

    :param cards: Text, or an iterable of cards or their texts.
    :param rules: What counts as a combo. By default, standard Quicky.
    :returns: Nothing, if they make no combo.
    :raises CardError: If the cards cannot be read, or the rules' decks have too few of one.

    >>> [str(combo.kind) for combo in readings("7c 7d 7h 7s")]
    ['quadruple', 'two_pair']
    """
    matcher = matcher_of(rules)
    cards = whole_cards(cards)
    if not matcher.match(cards):
        return ()
    found: dict[str, Combo] = {}
    for reader in (matcher.at_face_value, matcher):
        exactly = reader.tally(cards)
        for shape, layout, _ in reader.fits(exactly, exactly):
            if shape.kind not in found:
                found[shape.kind] = arrange(reader, (shape, layout), cards)
    return tuple(found[shape.kind] for shape in matcher.shapes if shape.kind in found)


def placings(
    cards: CardsLike, rules: RulesLike = None, *, work_limit: int = 100_000
) -> tuple[Combo, ...]:
    """One combo for each kind that the cards fit and each way that the wilds can give it ranks.

    Use it to find the strongest way to read the wilds. A wild's printed rank and suit mean
    nothing here. A rank that no natural card fixes, as in a flush or a pair of wilds, is left
    open, and :meth:`Combo.strength` counts it as the highest.

    :raises WorkLimitError: After trying ``work_limit`` partial placings.

    >>> [format_cards(combo) for combo in placings("Jk 5h 6d 7c 8s")]
    ['Jk 5h 6d 7c 8s', '5h 6d 7c 8s Jk']
    """
    matcher = matcher_of(rules)
    cards = matcher.checked(whole_cards(cards))
    work = Work(work_limit, "Not every placing was found in {} tries. Raise work_limit.")
    exactly = matcher.tally(cards)
    ranks, wilds, _ = matcher.unpack(exactly)
    found = []
    for shape in dict.fromkeys(fit[0] for fit in matcher.fits(exactly, exactly)):
        for layout in shape.every(ranks, wilds, work.step):
            if size_of(layout) == len(cards):  # Then it has no room to leave a card out.
                found.append(arrange(matcher, (shape, layout), cards, open_wilds=True))
    return tuple(dict.fromkeys(found))


def name_combo(matcher: Matcher, cards: Cards) -> Combo | None:
    """The first kind that fits at face value, or else the first that fits with the wilds."""
    with_wilds = matcher.match(cards)
    if with_wilds is None:
        return None
    at_face_value = matcher.at_face_value.match(cards)
    if at_face_value:
        return arrange(matcher.at_face_value, at_face_value, cards)
    return arrange(matcher, with_wilds, cards)


@lru_cache(_COMBOS_REMEMBERED)  # Most plays are of the same few hundred pairs.
def known_combo(matcher: Matcher, cards: Cards) -> Combo:
    """The combo of cards that may be played. Only a house rule allows cards of no kind."""
    combo = name_combo(matcher, cards)
    if combo:
        return combo
    kind = "single_card" if len(cards) == 1 else "group_of_cards"
    return Combo(kind=kind, cards=cards, stands_for=tuple(map(_OWN_FACE.__getitem__, cards)))


class _Group:
    """One group of a layout, while cards are seated in it."""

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
    suit = _suit_of_flush(naturals, wilds, open_wilds) if shape.same_suit else None

    groups = [_Group(None if rank is None else RANKS[rank], size) for rank, size in layout]
    _seat_naturals(groups, naturals)
    if wilds and not open_wilds:
        _seat_wilds_as_themselves(groups, wilds, suit, shape.distinct)
    if not shape.consecutive:  # The largest group is shown first, and an open one last.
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
    """Those that find a place are removed from ``wilds``."""
    for group in groups:
        group.take_from(wilds, suit)
    for group in groups:
        if group.rank is not None:
            continue
        # An all-wild group takes the rank that most of the wilds have.
        taken = [other.rank for other in groups] if distinct else []
        ranks = [card.rank for card in wilds if card.rank and suit in (None, card.suit)]
        ranks = [rank for rank in ranks if rank not in taken]
        group.rank = max(ranks, key=ranks.count, default=None)
        group.take_from(wilds, suit)


def _seat_naturals(groups: list[_Group], naturals: list[Card]) -> None:
    by_rank: dict[Rank | None, list[Card]] = {}
    for card in naturals:
        by_rank.setdefault(card.rank, []).append(card)
    for group in groups:
        waiting = by_rank.get(group.rank, [])
        group.own = waiting[: group.size]
        del waiting[: group.size]


def _suit_of_flush(naturals: list[Card], wilds: list[Card], open_wilds: bool) -> Suit | None:
    if naturals:
        return naturals[0].suit
    return None if open_wilds else wilds[0].suit
