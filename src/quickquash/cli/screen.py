"""Text with coloured cards."""

import re
import sys

from rich.console import Console
from rich.text import Text

from quickquash import Card, Suit
from quickquash.wording import plain

_CARD = r"(?<!\w)([2-9TJQKA][cdhs]|(?:10|[2-9JQKA])[♣♦♥♠]|Jk)(?!\w)"
_STYLES = {Suit.HEARTS: "bold red", Suit.DIAMONDS: "bold red", None: "bold magenta"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Left to itself, rich would exit with 1, which means something else here."""
        raise BrokenPipeError


class Screen:
    """Prints through ``Text``, so that nothing in a message is ever read as markup."""

    def __init__(self) -> None:
        # On Windows, rich takes a pipe for an old console, and so would ignore FORCE_COLOR there.
        is_legacy = None if sys.stdout.isatty() else False
        self._console = _Console(highlight=False, legacy_windows=is_legacy)
        self._console.soft_wrap = not self._console.is_terminal
        self.has_symbols = self._console.encoding.startswith("utf")

    def say(self, message: str = "", style: str = "") -> None:
        """Print a line as it is."""
        self._console.print(Text(plain(message), style))

    def show(self, message: str, style: str = "") -> None:
        """Print a line, with every card in it written in the one way that suits this terminal."""
        line = Text(style=style)
        for place, piece in enumerate(re.split(_CARD, plain(message))):
            if place % 2:
                card = Card.parse(piece)
                text = card.symbol if self.has_symbols else str(card)
                line.append(text, _STYLES.get(card.suit, "bold"))
            else:
                line.append(piece)
        self._console.print(line)
