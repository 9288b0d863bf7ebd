"""The Quash game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, cast, final, overload

from quickquash.cards.chance import settle_seed
from quickquash.cards.hands import CardsLike
from quickquash.engine.definition import Definition, cards_by_seat, settle_rules
from quickquash.engine.game import Game
from quickquash.inference.guessing import state_from_events, state_from_view
from quickquash.inference.memory import Memory
from quickquash.quash.actions import Action
from quickquash.quash.definition import DEFINITION
from quickquash.quash.events import Event
from quickquash.quash.options import MAX_PLAYERS, STANDARD_RULES, QuashRules, check_in_deck
from quickquash.quash.state import dealt
from quickquash.quash.view import QuashView


@final
class QuashGame(Game[Action, Event, QuashView[int], QuashRules]):
    """A game of Quash for 2 to 4 players. It has all the members of :class:`Game`.

    :param players: The number of seats.
    :param seed: Fixes the deal and all later chance. Leave it out for real play, because a player
        who guesses a small seed knows every card.
    :param rules: The options, or ``None`` for the standard game.
    :raises RulesError: If the arguments are invalid, or no game can be played with them.

    >>> game = QuashGame.from_decks(["2h 9c", "As 5d"])
    >>> _ = game.apply(0, quash.Lay("9c"))
    >>> describe(game.apply(1, quash.Lay("5d"))[2])
    'Seat 1 lost the round and took 9c 5d.'
    """

    definition = cast("Definition[Any, Action, Event, QuashView[int], QuashRules]", DEFINITION)

    @classmethod
    def from_decks(
        cls, decks: Iterable[CardsLike], *, seed: int | None = None, rules: QuashRules | None = None
    ) -> Self:
        """Start a game with decks of your choice.

        Give one deck for each seat, with its top card first. Any other cards are left out of the
        game.

        :raises CardError: If a card cannot be read, or comes twice.
        :raises RulesError: Unless there are 2 to 4 decks, each with a card.
        """
        piles = cards_by_seat("decks", decks, MAX_PLAYERS)
        rules, seed = settle_rules(rules, STANDARD_RULES), settle_seed(seed)
        check_in_deck(sum(piles, ()), rules)
        return cls._at(dealt(rules, seed, piles), seed, rules)

    @classmethod
    def from_view(
        cls, view: QuashView[int | None], seed: int | None = None, *, memory: Memory | None = None
    ) -> Self:
        """A game that agrees with the view, with the cards that it cannot see dealt afresh.

        :param memory: A :class:`Memory` that has observed that seat's events so far. Each hidden
            card is then dealt only to a place where it could be.
        :raises RulesError: If no game could have this view.
        """
        seed = settle_seed(seed)
        return cls._at(state_from_view(DEFINITION, view, seed, memory), seed, view.rules)

    @classmethod
    def from_events(
        cls,
        events: Iterable[Event],
        seed: int | None = None,
        *,
        view: QuashView[int | None] | None = None,
    ) -> Self:
        """A game that agrees with everything that one reader has seen.

        The hidden cards are dealt at random, but only to places where they could be.

        The new game has no ``history``. Its log shows the other seats only what this reader saw.

        :param events: All of the reader's events, from the first.
        :param view: The reader's view after them. It is needed only under house rules, because the
            events do not record their notes and open questions.
        :raises RulesError: If these are not the events of a game.
        """
        seed = settle_seed(seed)
        start, past = state_from_events(DEFINITION, events, seed, view)
        return cls._at(start, seed, start.rules, past)

    if TYPE_CHECKING:  # A spectator's view is a QuashView too.

        @overload
        def view(self, player: int) -> QuashView[int]: ...
        @overload
        def view(self, player: int | None) -> QuashView[int | None]: ...
        def view(self, player: int | None) -> QuashView[int | None]: ...
