"""The Quash game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, final, overload

from quickquash.cards.chance import settle_seed
from quickquash.cards.hands import CardsLike
from quickquash.engine.game import Game
from quickquash.engine.setup import cards_by_seat, settle_rules
from quickquash.errors import RulesError
from quickquash.quash.actions import Action
from quickquash.quash.definition import QuashDefinition
from quickquash.quash.events import Event
from quickquash.quash.rules import MAX_PLAYERS, STANDARD_RULES, QuashRules
from quickquash.quash.state import dealt
from quickquash.quash.view import QuashView, guess_state
from quickquash.wording import quote


@final
class QuashGame(Game[Action, Event, QuashView[int], QuashRules]):
    """A game of Quash for 2 to 4 players. It has all the members of :class:`Game`.

    Leave ``seed`` out for real play: a small one can be guessed, and with it every card.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"])
    >>> _ = game.apply(0, quash.Lay("9c"))
    >>> describe(game.apply(1, quash.Lay("5d"))[2])
    'Seat 1 lost the round and took 9c 5d.'
    """

    definition = QuashDefinition()

    @classmethod
    def from_decks(
        cls, decks: Iterable[CardsLike], *, seed: int | None = None, rules: QuashRules | None = None
    ) -> Self:
        """Start from each player's deck, top card first. Other cards are out of play."""
        piles = cards_by_seat("decks", decks, MAX_PLAYERS)
        rules, seed = settle_rules(rules, STANDARD_RULES), settle_seed(seed)
        return cls._at(dealt(rules, seed, piles).checked(), seed, rules)

    @classmethod
    def from_view(cls, view: QuashView[int | None], seed: int | None = None) -> Self:
        """A game that agrees with the view, with the cards that it cannot see dealt afresh."""
        if not isinstance(view, QuashView):
            raise RulesError(f"view must be a QuashView, not {quote(view)}.")
        seed = settle_seed(seed)
        return cls._at(guess_state(view, seed), seed, view.rules)

    if TYPE_CHECKING:  # A spectator's view is a QuashView too.

        @overload
        def view(self, player: int) -> QuashView[int]: ...
        @overload
        def view(self, player: int | None) -> QuashView[int | None]: ...
        def view(self, player: int | None) -> QuashView[int | None]: ...
