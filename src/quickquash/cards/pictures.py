"""Cards as SVG. Suits and figures are paths, and there is no id, so any number can share a page."""

from quickquash.cards.card import Card
from quickquash.cards.faces import Rank, Suit
from quickquash.cards.hands import CardsLike, parse_cards
from quickquash.checks import whole_number

_WIDTH, _HEIGHT, _OVERLAP = 100, 140, 30
_RED, _BLACK, _PURPLE = "#c0182b", "#1c1c22", "#6a2fb0"

# Each is drawn round the origin, some 20 units across.
_STEM = "M0 1Q0 8-4 10H4Q0 8 0 1Z"
_LEAF = "a4.8 4.8 0 1 0 9.6 0a4.8 4.8 0 1 0-9.6 0Z"
_PIPS = {
    Suit.HEARTS: "M0 10C-3 5-10 1-10-4C-10-11-2-11 0-5C2-11 10-11 10-4C10 1 3 5 0 10Z",
    Suit.DIAMONDS: "M0-11Q4-5 9 0Q4 5 0 11Q-4 5-9 0Q-4-5 0-11Z",
    Suit.SPADES: "M0-11C-3-6-10-3-10 2C-10 8-2 8 0 3C2 8 10 8 10 2C10-3 3-6 0-11Z" + _STEM,
    Suit.CLUBS: "M0-3L-3 2H3Z"
    + "".join(f"M{at}{_LEAF}" for at in ("-4.8-6", "-10 2", ".4 2"))
    + _STEM,
    None: "M0-11L2.9-3.9L10.5-3.4L4.7 1.5L6.5 8.9L0 4.9L-6.5 8.9L-4.7 1.5L-10.5-3.4L-2.9-3.9Z",
}
_HATS = {
    Rank.JACK: "M-10 6V0Q-10-6 0-6Q3-6 5-5Q8-11 13-10Q12-5 9-2Q10 0 10 6Z",
    Rank.QUEEN: "M-9 6L-12-6L-6 0L-4-8L0-1L4-8L6 0L12-6L9 6Z",
    Rank.KING: "M-10 6L-12-5L-5 0L-1-6V-8H-3V-10H-1V-12H1V-10H3V-8H1V-6L5 0L12-5L10 6Z",
}
# By rank: the heights of the pips in the two side columns, and in the middle one.
_LAYOUTS = [
    *[((), (36, 104)), ((), (36, 70, 104)), ((36, 104), ()), ((36, 104), (70,))],
    *[((36, 70, 104), ()), ((36, 70, 104), (53,)), ((36, 70, 104), (53, 87))],
    *[((32, 57, 83, 108), (70,)), ((32, 57, 83, 108), (45, 95))],
]


def card_svg(card: Card | str | None, *, width: int = 70) -> str:
    """A self-contained picture of a card, named for screen readers. ``None`` is a card's back.

    :param width: In pixels. The height is 1.4 times that.

    >>> "<title>ten of diamonds</title>" in card_svg("Td")
    True
    """
    return hand_svg([card], width=width)


def hand_svg(cards: CardsLike | list[Card | str | None], *, width: int = 70) -> str:
    """A picture of cards in an overlapping row, in the order given. ``None`` is a card's back.

    :param width: That of one card, in pixels.
    """
    if isinstance(cards, list | tuple):
        row = [None if card is None else Card.parse(card) for card in cards]
    else:
        row = [*parse_cards(cards)]
    label = ", ".join(card.name if card else "face-down card" for card in row) or "no cards"
    across = _WIDTH + _OVERLAP * max(0, len(row) - 1)
    scale = whole_number("width", width, 1, 10_000) / _WIDTH
    faces = (f'<g transform="translate({_OVERLAP * n})">{_face(c)}</g>' for n, c in enumerate(row))
    symbols = " ".join(card.symbol for card in row if card)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}" '
        f'width="{across * scale:g}" height="{_HEIGHT * scale:g}" viewBox="0 0 {across} {_HEIGHT}">'
        f"<title>{label}</title><desc>{symbols}</desc>{''.join(faces)}</svg>"
    )


def _face(card: Card | None) -> str:
    blank = '<rect x="1" y="1" width="98" height="138" rx="8" fill="#fffefa" stroke="#8a8a8a"/>'
    if card is None:
        lattice = (
            _shape(_PIPS[Suit.DIAMONDS], x, y, 0.6)
            for x in range(18, 90, 16)
            for y in range(22, 125, 16)
        )
        field = '<rect x="7" y="7" width="86" height="126" rx="4" fill="#a51c30"/>'
        return f'{blank}{field}<g fill="#e9a3ac">{"".join(lattice)}</g>'
    colour = (
        _PURPLE if card.is_joker else _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK
    )
    pip, letters = _PIPS[card.suit], "JK" if card.is_joker else card.symbol[:-1]
    size = 19 if len(letters) == 1 else 15
    corner = (
        f'<text x="14" y="22" font-family="Georgia,serif" font-size="{size}" '
        f'font-weight="bold" text-anchor="middle">{letters}</text>{_shape(pip, 14, 34, 0.6)}'
    )
    far_corner = f'<g transform="rotate(180 50 70)">{corner}</g>'
    return f'{blank}<g fill="{colour}">{corner}{far_corner}{_middle(card.rank, pip, colour)}</g>'


def _middle(rank: Rank | None, pip: str, colour: str) -> str:
    if rank is None or rank is Rank.ACE:
        return _shape(pip, 50, 70, 2.3)
    if rank in _HATS:
        frame = (
            f'<rect x="27" y="24" width="46" height="92" rx="3" fill="#f7ecc9" stroke="{colour}"/>'
        )
        return frame + _shape(_HATS[rank], 50, 56, 1.5) + _shape(pip, 50, 88, 1.3)
    sides, middle = _LAYOUTS[rank - 2]
    spots = [*((x, y) for x in (34, 66) for y in sides), *((50, y) for y in middle)]
    return "".join(_shape(pip, x, y, -0.85 if y > 70 else 0.85) for x, y in spots)


def _shape(path: str, x: int, y: int, scale: float) -> str:
    """A negative scale turns it upside down."""
    return f'<path transform="translate({x} {y}) scale({scale})" d="{path}"/>'
