"""Pictures of cards, as SVG."""

from quickquash.cards import drawing
from quickquash.cards.card import Card
from quickquash.cards.hands import CardsLike, parse_cards
from quickquash.checks import flag, whole_number

_STEP = 30  # From one card of a row to the next: just enough to show its corner.
_WIDEST = 10_000


class _Svg(str):
    """Text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def card_svg(card: Card | str | None, *, width: int = 70, four_colour: bool = False) -> str:
    """A picture of a card, as a self-contained SVG document in ASCII. It needs no font.

    The result is a ``str``, which a notebook displays as the picture.

    :param card: The card, or ``None`` for the back of one.
    :param width: In pixels. The height is 1.4 times that.
    :param four_colour: Draw clubs in green and diamonds in blue, so that each suit has its own
        colour. This helps colour-blind players.
    :raises CardError: If the card cannot be read.

    >>> "<title>ten of diamonds</title>" in card_svg("Td")
    True
    """
    return hand_svg([card], width=width, four_colour=four_colour)


def hand_svg(
    cards: CardsLike | list[Card | str | None], *, width: int = 70, four_colour: bool = False
) -> str:
    """A picture of cards in an overlapping row, as an SVG document.

    :param cards: In the order to draw them. In a list, ``None`` is the back of a card.
    :param width: The width of one card, in pixels.
    :param four_colour: As for :func:`card_svg`.
    :raises CardError: If a card cannot be read.
    """
    if isinstance(cards, list | tuple):
        row = [None if card is None else Card.parse(card) for card in cards]
    else:
        row = [*parse_cards(cards)]
    four_colour = flag("four_colour", four_colour)
    scale = whole_number("width", width, 1, _WIDEST) / drawing.WIDTH
    faces = []
    for place, card in enumerate(row):
        face = drawing.front(card.rank, card.suit, four_colour) if card else drawing.back()
        faces.append(f'<g transform="translate({_STEP * place})">{face}</g>')
    names = [card.name if card else "face-down card" for card in row]
    svg = drawing.document(
        "".join(faces),
        label=", ".join(names) or "no cards",
        symbols=" ".join(card.symbol for card in row if card),
        across=drawing.WIDTH + _STEP * max(0, len(row) - 1),
        scale=scale,
    )
    return _Svg(svg)
