"""The SVG for one card. Everything is a path, so it needs no font, and any renderer can draw it.

A card is 100 units wide and 140 high. There is no ``id``, so any number can share a page.
"""

from html import escape

from quickquash.cards.faces import Rank, Suit

WIDTH = 100
HEIGHT = 140

_RED = "#c0182b"
_BLACK = "#1c1c22"
_PURPLE = "#6a2fb0"
_TWO_COLOURS = {Suit.CLUBS: _BLACK, Suit.DIAMONDS: _RED, Suit.HEARTS: _RED, Suit.SPADES: _BLACK}
# These also differ in lightness, which is what tells green from red for most colour-blind players.
_FOUR_COLOURS = {**_TWO_COLOURS, Suit.CLUBS: "#1aa584", Suit.DIAMONDS: "#1660d0"}
_BLANK = '<rect x="1" y="1" width="98" height="138" rx="8" fill="#fffefa" stroke="#8a8a8a"/>'

_FRAME = '<rect x="27" y="26" width="46" height="88" rx="3" fill="#f7ecc9" stroke="{}"/>'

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
_LAYOUTS = {
    Rank.TWO: ((), (36, 104)),
    Rank.THREE: ((), (36, 70, 104)),
    Rank.FOUR: ((36, 104), ()),
    Rank.FIVE: ((36, 104), (70,)),
    Rank.SIX: ((36, 70, 104), ()),
    Rank.SEVEN: ((36, 70, 104), (53,)),
    Rank.EIGHT: ((36, 70, 104), (53, 87)),
    Rank.NINE: ((32, 57, 83, 108), (70,)),
    Rank.TEN: ((32, 57, 83, 108), (45, 95)),
}
# The ranks' letters, as strokes around the origin, 10 units wide and 16 high.
_GLYPHS = {
    "A": "M-5.5 8L0-8L5.5 8M-3.5 3H3.5",
    "2": "M-4.5-4C-4.5-9.4 4.5-9.4 4.5-3.8C4.5 0-3 3.5-4.5 8H5",
    "3": "M-4-8H4.2L-1-1.8C6.8-2.4 6.6 8 0 8Q-3.4 8-4.7 5.4",
    "4": "M2.6 8V-8L-5.4 3.8H5.6",
    "5": "M4-8H-3L-4-.8C1-4 5-1 5 3C5 9-2.8 9.4-4.7 5.4",
    "6": "M2.8-8C-2-7.4-4.7-3-4.7 3C-4.7 9.7 4.7 9.7 4.7 3.2C4.7-2.8-3.6-3-4.7 2.4",
    "7": "M-4.8-8H4.8L-1.6 8",
    "8": "M0-1C-5.4-1.6-5.2-8 0-8C5.2-8 5.4-1.6 0-1C-6.4-.4-6.2 8 0 8C6.2 8 6.4-.4 0-1",
    "9": "M-2.8 8C2 7.4 4.7 3 4.7-3C4.7-9.7-4.7-9.7-4.7-3.2C-4.7 2.8 3.6 3 4.7-2.4",
    "T": "M-8.6-5.6L-5.6-8V8M3.6-8C-1.8-8-1.8 8 3.6 8C9 8 9-8 3.6-8",
    "J": "M-1-8H3.4V3.6C3.4 9.4-4.4 9.4-4.4 4",
    "Q": "M0-8C-7.4-8-7.4 8 0 8C7.4 8 7.4-8 0-8M1 3.4L6 9.4",
    "K": "M-4.4-8V8M4.8-8L-4.4 2.4M-1.2-1L5.2 8",
}
_JESTERS_CAP = "M-9 8Q-9-2-15 1Q-12-8-4-1Q-4-8 0-12Q4-8 4-1Q12-8 15 1Q9-2 9 8Z" + "".join(
    f"M{at}a2 2 0 1 0 4 0a2 2 0 1 0-4 0Z" for at in ("-17 2.5", "-2-13", "13 2.5")
)


def document(drawing: str, label: str, symbols: str, across: int, scale: float) -> str:
    """A whole SVG document, in ASCII, with a label for screen readers."""
    description = escape(symbols).encode("ascii", "xmlcharrefreplace").decode()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}" '
        f'width="{across * scale:g}" height="{HEIGHT * scale:g}" viewBox="0 0 {across} {HEIGHT}">'
        f"<title>{label}</title><desc>{description}</desc>{drawing}</svg>"
    )


def back() -> str:
    """The back of a card."""
    spots = ((x, y) for x in range(18, 90, 16) for y in range(22, 125, 16))
    lattice = "".join(_shape(_PIPS[Suit.DIAMONDS], x, y, 0.6) for x, y in spots)
    field = '<rect x="7" y="7" width="86" height="126" rx="4" fill="#a51c30"/>'
    return f'{_BLANK}{field}<g fill="#e9a3ac">{lattice}</g>'


def front(rank: Rank | None, suit: Suit | None, four_colour: bool = False) -> str:
    """A joker has no rank and no suit."""
    colours = _FOUR_COLOURS if four_colour else _TWO_COLOURS
    colour = colours[suit] if suit else _PURPLE
    pen = (
        f'<g fill="none" stroke="{colour}" stroke-width="2.4" stroke-linecap="round" '
        'stroke-linejoin="round">'
    )
    if rank:
        index = _shape(_GLYPHS[rank.letter], 14, 16, 1)
    else:
        index = _shape(_GLYPHS["J"], 10, 16, 0.8) + _shape(_GLYPHS["K"], 20, 16, 0.8)
    corner = f"{pen}{index}</g>{_shape(_PIPS[suit], 14, 35, 0.6)}"
    far_corner = f'<g transform="rotate(180 50 70)">{corner}</g>'
    middle = _middle(rank, _PIPS[suit], colour)
    return f'{_BLANK}<g fill="{colour}">{corner}{far_corner}{middle}</g>'


def _middle(rank: Rank | None, pip: str, colour: str) -> str:
    """What lies between the corners: one large pip, a hat in a frame, or a pip for each point."""
    if rank is Rank.ACE:
        return _shape(pip, 50, 70, 2.3)
    if rank is None or rank in _HATS:
        frame = _FRAME.format(colour)
        hat = _shape(_HATS[rank], 50, 56, 1.5) if rank else _shape(_JESTERS_CAP, 50, 56, 1.2)
        return frame + hat + _shape(pip, 50, 88, 1.3)
    sides, middle = _LAYOUTS[rank]
    pips = []
    for x, heights in [(34, sides), (66, sides), (50, middle)]:
        for y in heights:
            is_upside_down = y > HEIGHT / 2
            pips.append(_shape(pip, x, y, -0.85 if is_upside_down else 0.85))
    return "".join(pips)


def _shape(path: str, x: int, y: int, scale: float) -> str:
    """A negative scale turns it upside down."""
    return f'<path transform="translate({x} {y}) scale({scale})" d="{path}"/>'
